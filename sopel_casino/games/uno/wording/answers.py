"""Replies to questions, and help."""

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Text, _, joined, sections
from sopel_casino.core.text import unhighlighted
from sopel_casino.games.events import Event
from sopel_casino.games.uno import events
from sopel_casino.games.uno.events import Topic
from sopel_casino.games.uno.hints import Hint
from sopel_casino.games.uno.state import State
from sopel_casino.games.uno.wording import display
from sopel_casino.games.uno.wording.hints import advice
from sopel_casino.games.wording import Say, Scene

HELP = (
    # TRANSLATORS: Keep `classic` `official` `quick` `stack` `mixed`.
    _(
        "UNO: match the top card's colour, number or action, and be first to run out. "
        "{prefix}uno opens a game (add classic, official or quick; house rules stack, mixed, 7-0, "
        "drawtomatch). {prefix}uno 20 bets 20 chips each. {prefix}uno to 200 or {prefix}uno match "
        "plays a match. "
        "jo joins, {prefix}aijoin expert 3 adds computers, {prefix}start deals, "
        "{prefix}uwait waits longer."
    ),
    # TRANSLATORS: "w red" and "wd red" are typed, and may have your word for red. Keep `rs` `gr`
    # `yd` `w` `wd` `again`.
    _(
        "Moves: pl b4 plays blue 4 (rs skip, gr reverse, yd draw two, w red wild, wd red wild draw "
        "four), dr draws, pa passes, co b picks a colour, UNO calls it, {prefix}challenge doubts a "
        "draw four or catches a missed call. Under 7-0, pl r7 bob swaps hands with bob. "
        "After a game, again plays another."
    ),
    _(
        "Ask: ca your cards, cd top card, tu turn, od order, ct counts, st statistics, ti time, "
        "{prefix}hint advice. {prefix}leave leaves, {prefix}stop stops. "
        "Scores: {prefix}unowon, {prefix}unotop10, {prefix}utop, {prefix}ustats."
    ),
)


def reply(state: State, event: Event, scene: Scene) -> Say | None:
    """None for an event of the play itself."""
    match event:
        case events.Asked(topic):
            return Say(_about(topic, state, scene))
        case events.HandAsked(seat):
            return Say(display.show_hand(state, seat, scene), seat, Kind.HAND)
        case events.Recapped():
            return Say("", prompt=display.prompt(state, scene))
        case events.HandRecapped(seat):
            return display.hand_line(state, seat, scene)
        case Hint(seat):
            return Say(advice(event, scene), seat)
    return None


def _about(topic: Topic, state: State, scene: Scene) -> Text:
    order = {seat: unhighlighted(scene.names[seat]) for seat in state.order_from(state.turn)}
    match topic:
        case Topic.TOP if state.owes_colour:
            return _("Top: {card}, colour to come", card=display.show_card(state.top))
        case Topic.TOP:
            return display.show_top(state)
        case Topic.TURN:
            return display.show_turn(state, scene)
        case Topic.STATUS:
            return display.prompt(state, scene)
        case Topic.ORDER:
            return _("Order of play: {names}", names=joined(", ", order.values()))
        case Topic.COUNT:
            counts = (f"{name} {len(state.seats[seat].hand)}" for seat, name in order.items())
            return sections(
                # TRANSLATORS: {counts} is "bob 3, carol 5".
                _("Cards held: {counts}", counts=joined(", ", counts)),
                # TRANSLATORS: The cards left to draw.
                _("Deck: {n}", n=len(state.deck)),
            )
        case Topic.STATS:
            tally = state.tally
            # TRANSLATORS: All are counts. Draw cards are the Draw Two and Draw Four.
            return _(
                "This game: played {played}, drawn {drawn}, passes {passes}, "
                "skips and reverses {skips}, draw cards {draw_cards}, wilds {wilds}",
                played=tally.played,
                drawn=tally.drawn,
                passes=tally.passes,
                skips=tally.skips_and_reverses,
                draw_cards=tally.draw_cards,
                wilds=tally.wilds,
            )
