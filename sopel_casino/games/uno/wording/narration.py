"""Events as lines. However much happened, the channel gets one line and each seat what it needs."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Painted, Text, _, listed, ngettext, sections, sentences
from sopel_casino.core.text import Ink
from sopel_casino.games.events import Event, SeatEvent
from sopel_casino.games.uno import events, scoring
from sopel_casino.games.uno.cards import Cards
from sopel_casino.games.uno.state import Ending, State
from sopel_casino.games.uno.wording import display
from sopel_casino.games.uno.wording.story import story
from sopel_casino.games.wording import Say, Scene

_NO_WINNER: dict[Ending | None, Text] = {
    Ending.ABANDONED: _("Everyone timed out, so the game ends unscored."),
    Ending.STALLED: _("This game is going nowhere, so it ends unscored."),
    Ending.BLOCKED: _("Nobody can move, so the game ends unscored."),
}


def narrate(state: State, happened: Sequence[Event], scene: Scene) -> list[Say]:
    """The lines for the events that led to `state`."""
    computers = {seat for seat, player in enumerate(state.seats) if player.computer}
    seen = [event for event in happened if not isinstance(event, SeatEvent)]
    news = story(seen, scene.names, computers)
    secrets = [
        event for event in happened if isinstance(event, SeatEvent) and event.seat not in computers
    ]
    shown = [_shown(event, scene) for event in secrets if isinstance(event, events.Shown)]
    if any(isinstance(event, events.Ended) for event in happened):
        return [*shown, Say(sentences(news, _result(state, scene)), kind=Kind.RESULT)]
    moved_on = any(isinstance(event, events.Prompted) for event in happened)
    public = [Say(news, prompt=display.prompt(state, scene) if moved_on else "")] if news else []
    return [*public, *shown, *_hands(state, secrets, scene)]


def _shown(event: events.Shown, scene: Scene) -> Say:
    cards = display.show_cards(event.hand)
    # TRANSLATORS: The hand that a challenge has revealed.
    return Say(_("{nick} held {cards}", nick=scene.names[event.attacker], cards=cards), event.seat)


def _hands(state: State, secrets: Sequence[SeatEvent], scene: Scene) -> Iterator[Say]:
    """One line for each seat with a new hand or a new decision, the awaited seat first."""
    due = {
        event.seat
        for event in secrets
        if isinstance(event, events.Dealt)
        or (isinstance(event, events.Prompted) and event.seat == state.awaited)
    }
    drawn: dict[int, Cards] = {}
    for event in secrets:
        if isinstance(event, events.Drew):
            drawn[event.seat] = drawn.get(event.seat, ()) + event.cards
    for seat in sorted({*due, *drawn}, key=lambda seat: (seat != state.awaited, seat)):
        hand = display.hand_line(state, seat, scene)
        if seat not in drawn:
            yield hand
        elif seat in due or seat != state.turn:
            yield replace(hand, text=sections(_drew(drawn[seat]), hand.text))
        else:
            yield Say(sections(_drew(drawn[seat]), display.show_choices(state, seat, scene)), seat)


def _drew(cards: Cards) -> Text:
    if not cards:
        return _("You drew nothing: no cards are left.")
    return _("You drew {cards}.", cards=display.show_cards(cards))


def _result(state: State, scene: Scene) -> Text:
    winner = scoring.winner(state)
    if winner is None:
        lowest = listed([scene.names[seat] for seat in scoring.lowest_hands(state)])
        return sentences(
            _NO_WINNER[state.ending],
            # TRANSLATORS: Those whose cards are worth least.
            _("Lowest hand: {names}.", names=lowest),
        )
    points = scoring.points(state)
    told: list[Text] = [Painted(_win(state, scene.names[winner], points.get(winner, 0)), Ink.BOLD)]
    for seat in state.places[1:2]:
        # TRANSLATORS: {n} is points.
        told.append(_("{nick} is second with {n}.", nick=scene.names[seat], n=points[seat]))
    for seat in state.places[2:3]:
        told.append(_("{nick} is third with {n}.", nick=scene.names[seat], n=points[seat]))
    return sentences(*told)


def _win(state: State, nick: str, points: int) -> Text:
    if state.ending is Ending.WALKOVER and len(state.players) > 1:
        return _("Only computers are left, so {name} wins, for no points.", name=nick)
    if state.ending is Ending.WALKOVER:
        return _("{nick} wins as the last player left, for no points.", nick=nick)
    if not state.rules.win_bonus:
        return ngettext(
            "{nick} wins with {n} point!", "{nick} wins with {n} points!", points, nick=nick
        )
    return ngettext(
        "{nick} wins with {n} point ({cards} in cards + {bonus} bonus)!",
        "{nick} wins with {n} points ({cards} in cards + {bonus} bonus)!",
        points,
        nick=nick,
        cards=state.card_points,
        bonus=state.rules.win_bonus,
    )
