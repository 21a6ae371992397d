"""Everything that players read at UNO.

The channel gets one line, a sentence for each event and then the prompt. Only a call of UNO begins
another, since it leads its line. Each seat with a new hand or a new decision gets one private line.
In order, this file has: the lines of a step, its sentences, cards and prompts, answers, refusals,
and hints.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import groupby

from msgspec.structs import replace

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import (
    Painted,
    Text,
    _,
    joined,
    listed,
    ngettext,
    pgettext,
    sections,
    sentences,
)
from sopel_casino.core.text import Ink, quoted, unhighlighted
from sopel_casino.games.events import (
    Asked,
    Event,
    HandAsked,
    Left,
    Objection,
    SeatEvent,
    TimedOut,
    Topic,
)
from sopel_casino.games.uno import events, scores
from sopel_casino.games.uno.cards import Card, Cards, Colour, Rank, in_order
from sopel_casino.games.uno.computer.hints import UnoHint, UnoReason
from sopel_casino.games.uno.events import Cost, Warned
from sopel_casino.games.uno.notation import NotACard, NotAColour, WhichCard, spell
from sopel_casino.games.uno.rules import (
    Call,
    Catch,
    Challenge,
    Draw,
    Ending,
    IllegalUnoMove,
    NameColour,
    Play,
    UnoFault,
    UnoMove,
    UnoState,
    allows,
    needs_target,
    swaps_hands,
)
from sopel_casino.games.uno.view import UnoView, view_from
from sopel_casino.games.wording import Say, Scene, Wording, command, dealt_to, on_turn


class UnoWording(Wording[UnoState]):
    def narrate(self, state: UnoState, events: Sequence[Event], scene: Scene) -> list[Say]:
        happened, replies = [], []
        for event in events:
            if reply := _reply(state, event, scene):
                replies.append(reply)
            else:
                happened.append(event)
        return [*_narrate_play(state, happened, scene), *replies]

    def warn(self, warning: Event) -> Text:
        assert isinstance(warning, Warned)
        return WARNINGS[warning.cost]

    def explain(self, state: UnoState, seat: int, objection: Objection, scene: Scene) -> Text:
        return _explain(state, seat, objection, scene)


_NO_WINNER: dict[Ending | None, Text] = {
    Ending.ABANDONED: _("Everyone timed out, so the game ends unscored."),
    Ending.STALLED: _("This game is going nowhere, so it ends unscored."),
    Ending.BLOCKED: _("Nobody can move, so the game ends unscored."),
}


def _narrate_play(state: UnoState, happened: Sequence[Event], scene: Scene) -> list[Say]:
    """The lines for the events that led to `state`."""
    computers = {seat for seat, player in enumerate(state.seats) if player.computer}
    seen = [event for event in happened if not isinstance(event, SeatEvent)]
    *earlier, news = (_story(run, scene.names, computers) for run in _split_at_calls(seen))
    secrets = [
        event for event in happened if isinstance(event, SeatEvent) and event.seat not in computers
    ]
    shown = [_shown(event, scene) for event in secrets if isinstance(event, events.Revealed)]
    if any(isinstance(event, events.GameEnded) for event in happened):
        result = sections(sentences(news, _result(state, scene)), _losing_hands(state, scene))
        return [*shown, *map(Say, earlier), Say(result, kind=Kind.RESULT)]
    ending: Text = ""
    if any(isinstance(event, events.Prompted) for event in happened):
        top = "" if any(map(_shows_top, _split_at_calls(seen)[-1])) else show_top(state)
        ending = sections(top, show_turn(state, scene))
    public = [Say(news, prompt=ending)] if news else []
    return [*map(Say, earlier), *public, *shown, *_hands(state, secrets, scene)]


def _split_at_calls(seen: Sequence[Event]) -> list[list[Event]]:
    """The events of each line. A call goes first in its line, ahead of the move that it is for."""
    lines: list[list[Event]] = [[]]
    for event in seen:
        if not isinstance(event, events.Called):
            lines[-1].append(event)
            continue
        line = lines.pop()
        moves = [at for at, earlier in enumerate(line) if isinstance(earlier, events.Played)]
        is_own = moves and _is_play_by(line[moves[-1]], event.seat)
        start = moves[-1] if is_own else len(line)
        lines += filter(None, (line[:start], [event, *line[start:]]))
    return lines


def _is_play_by(event: Event, seat: int) -> bool:
    return isinstance(event, events.Played) and event.seat == seat


def _shows_top(event: Event) -> bool:
    if isinstance(event, events.Started):
        return event.first_card.colour is not None
    return isinstance(event, events.Played)


def _shown(event: events.Revealed, scene: Scene) -> Say:
    cards = show_cards(event.hand)
    # TRANSLATORS: The hand that a challenge has revealed.
    return Say(_("{nick} held {cards}", nick=scene.names[event.attacker], cards=cards), event.seat)


def _hands(state: UnoState, secrets: Sequence[SeatEvent], scene: Scene) -> Iterator[Say]:
    """One line for each seat with a new hand or a new decision, the awaited seat first."""
    due = {
        event.seat
        for event in secrets
        if isinstance(event, events.NewHand)
        or (isinstance(event, events.Prompted) and event.seat == state.awaited)
    }
    drawn: dict[int, Cards] = {}
    for event in secrets:
        if isinstance(event, events.Drew):
            drawn[event.seat] = drawn.get(event.seat, ()) + event.cards
    for seat in sorted({*due, *drawn}, key=lambda seat: (seat != state.awaited, seat)):
        hand = hand_line(state, seat, scene)
        if seat not in drawn:
            yield hand
        elif seat in due or seat != state.turn:
            yield replace(hand, text=sections(_drew(drawn[seat]), hand.text))
        else:
            drew = _drew(drawn[seat])
            yield Say(sections(drew, show_choices(state, seat, scene)), seat, gist=drew)


def _drew(cards: Cards) -> Text:
    if not cards:
        return _("You drew nothing: no cards are left.")
    return _("You drew {cards}.", cards=show_cards(cards))


def _result(state: UnoState, scene: Scene) -> Text:
    winner = scores.winner(state)
    if winner is None:
        lowest = listed([scene.names[seat] for seat in scores.lowest_hands(state)])
        return sentences(
            _NO_WINNER[state.ending],
            # TRANSLATORS: Those whose cards are worth least.
            _("Lowest hand: {names}.", names=lowest),
        )
    points = scores.points(state)
    told: list[Text] = [Painted(_win(state, scene.names[winner], points.get(winner, 0)), Ink.BOLD)]
    for seat in state.places[1:2]:
        # TRANSLATORS: {n} is points.
        told.append(_("{nick} is second with {n}.", nick=scene.names[seat], n=points[seat]))
    for seat in state.places[2:3]:
        told.append(_("{nick} is third with {n}.", nick=scene.names[seat], n=points[seat]))
    return sentences(*told)


def _losing_hands(state: UnoState, scene: Scene) -> Text:
    losers = (seat for seat in state.players if seat != scores.winner(state))
    hands = {scene.names[seat]: state.seats[seat].hand for seat in losers}
    is_brief = sum(map(len, hands.values())) > _MOST_CARDS_SHOWN
    each = (
        sentences(name, _count(hand) if is_brief else joined(" ", map(show_card, in_order(hand))))
        for name, hand in hands.items()
    )
    # TRANSLATORS: What the losers still held. {hands} is "bob [R3] [G4], carol [W]".
    return _("Left: {hands}", hands=joined(", ", each)) if hands else ""


def _count(cards: Cards) -> Text:
    return ngettext("{n} card", "{n} cards", len(cards))


def _draws(nick: str, cards: int) -> Text:
    return ngettext("{nick} draws {n} card.", "{nick} draws {n} cards.", cards, nick=nick)


def _win(state: UnoState, nick: str, points: int) -> Text:
    if state.ending is Ending.WALKOVER and len(state.players) > 1:
        return _("Only computers are left, so {name} wins, for no points.", name=nick)
    if state.ending is Ending.WALKOVER:
        return _("{nick} wins as the last player left, for no points.", nick=nick)
    if not state.rules.win_bonus:
        return ngettext(
            "{nick} wins with {n} point!", "{nick} wins with {n} points!", points, nick=nick
        )
    # TRANSLATORS: The {bonus} points are among the {n}.
    return ngettext(
        "{nick} wins with {n} point ({bonus} bonus)!",
        "{nick} wins with {n} points ({bonus} bonus)!",
        points,
        nick=nick,
        bonus=state.rules.win_bonus,
    )


_UNO = Painted(_("UNO!"), Ink.BOLD)
_MOST_CARDS_SHOWN = 40
"""Of the losers. More would bury the result, so they are only counted."""


def _story(happened: Sequence[Event], names: Sequence[str], computers: Collection[int]) -> Text:
    told: list[Text] = []
    match happened:
        case [events.Called(seat), move, *_rest] if _is_play_by(move, seat):
            told, happened = [_UNO], happened[1:]
    for in_vain, group in groupby(happened, _drew_in_vain):
        if in_vain:
            passes = [event for event in group if isinstance(event, events.Passed)]
            told += _passes(passes, names, computers)
        else:
            told += (_sentence(event, names) for event in group)
    return sentences(*told)


def _passes(
    run: Sequence[events.Passed], names: Sequence[str], computers: Collection[int]
) -> Iterator[Text]:
    """Players who drew and passed, one after another."""
    draws: Counter[int] = Counter()
    for event in run:
        draws[event.seat] += event.drew
    if len(draws) < len(run):
        yield _("Nothing fits for a while.")
        yield from (_draws(names[seat], n) for seat, n in draws.items())
        return
    for alike, group in groupby(run, lambda event: event.seat in computers and event.drew == 1):
        passes = list(group)
        if alike and len(passes) > 1:
            yield _("{names} draw.", names=listed(names[event.seat] for event in passes))
        else:
            yield from (_sentence(event, names) for event in passes)


def _drew_in_vain(event: Event) -> bool:
    return isinstance(event, events.Passed) and event.drew > 0


def _sentence(event: Event, names: Sequence[str]) -> Text:
    match event:
        case events.Started(card):
            first = _("The first card is {card}.", card=show_card(card))
            return sentences(dealt_to(names), first if _shows_top(event) else "")
        case events.Played(seat):
            return _played(event, names[seat])
        case events.ColourNamed(seat, colour):
            return _("{nick} picks {colour}.", nick=names[seat], colour=show_colour(colour))
        case events.ColourPicked(seat, colour):
            return _("I pick {colour} for {name}.", colour=show_colour(colour), name=names[seat])
        case events.Passed(seat, drew=0):
            return _("{nick} finds nothing to draw and passes.", nick=names[seat])
        case events.Passed(seat, drew=1):
            # TRANSLATORS: They take a card, and their turn ends.
            return _("{nick} draws.", nick=names[seat])
        case events.Passed(seat, drew):
            return _draws(names[seat], drew)
        case events.Swapped(seat, other, gave, got):
            # TRANSLATORS: They give {n} cards and get {got}.
            return ngettext(
                "{nick} swaps hands with {other}, {n} card for {got}.",
                "{nick} swaps hands with {other}, {n} cards for {got}.",
                gave,
                nick=names[seat],
                other=names[other],
                got=got,
            )
        case events.HandsPassed():
            return _("Every hand passes to the next player.")
        case events.Skipped(seat):
            return _("{nick} is skipped.", nick=names[seat])
        case events.Reversed():
            # TRANSLATORS: Its direction does.
            return _("Play reverses.")
        case events.Took(seat, count):
            return ngettext(
                "{nick} takes {n} card.", "{nick} takes {n} cards.", count, nick=names[seat]
            )
        case events.Called(seat):
            # TRANSLATORS: {uno} is "UNO!".
            return _("{uno} {nick} calls it.", nick=names[seat], uno=_UNO)
        case events.Caught(seat, by):
            return _("{nick} catches {other} not calling UNO.", nick=names[by], other=names[seat])
        case events.Challenged(seat, by, bluffed=True):
            return _(
                "{nick} challenges {other} and it was a bluff.", nick=names[by], other=names[seat]
            )
        case events.Challenged(seat, by):
            return _(
                "{nick} challenges {other} and the card was legal.",
                nick=names[by],
                other=names[seat],
            )
        case events.Reshuffled():
            return _("The discards are shuffled into a new deck.")
        case events.GameEnded():
            return ""
    return _seating(event, names)


def _played(event: events.Played, nick: str) -> Text:
    card = joined(" ", (show_card(event.card), show_colour(event.colour)))
    if event.drew > 1:
        return ngettext(
            "{nick} draws {n} card, then plays {card}.",
            "{nick} draws {n} cards, then plays {card}.",
            event.drew,
            nick=nick,
            card=card,
        )
    if event.drew:
        return _("{nick} draws and plays {card}.", nick=nick, card=card)
    # TRANSLATORS: {card} is "[B4]", or "[W] blue". Most turns say this, so keep it short.
    return _("{nick} plays {card}.", nick=nick, card=card)


def _seating(event: Event, names: Sequence[str]) -> Text:
    match event:
        case TimedOut(seat):
            return _("{nick} is out of time.", nick=names[seat])
        case events.Resumed(seat):
            return _("{nick} is back and draws.", nick=names[seat])
        case events.PassedOver(seat, count=0):
            # TRANSLATORS: They were too slow, and the next player has moved.
            return _("{nick} is passed over.", nick=names[seat])
        case events.PassedOver(seat, count):
            return ngettext(
                "{nick} is passed over and takes {n} card.",
                "{nick} is passed over and takes {n} cards.",
                count,
                nick=names[seat],
            )
        case events.IdledOut(seat):
            return _("{nick} loses the seat.", nick=names[seat])
        case Left(seat):
            return _("{nick} leaves the game.", nick=names[seat])
        case events.JoinedLate(seat, count, again=True):
            return ngettext(
                "{nick} is back with {n} card.",
                "{nick} is back with {n} cards.",
                count,
                nick=names[seat],
            )
        case events.JoinedLate(seat, count):
            return ngettext(
                "{nick} joins with {n} card.",
                "{nick} joins with {n} cards.",
                count,
                nick=names[seat],
            )
        case events.WentOut(seat, place=1):
            # TRANSLATORS: They have played their last card.
            return _("{nick} goes out first. Play goes on.", nick=names[seat])
        case events.WentOut(seat, place=2):
            return _("{nick} goes out second. Play goes on.", nick=names[seat])
    raise TypeError(f"No wording for {type(event).__name__}")


COLOUR_NAMES = {
    # TRANSLATORS: On its own: "bob picks red", "Top: [W] red", "cards in red". Players may type it.
    Colour.RED: pgettext("colour", "red"),
    Colour.GREEN: pgettext("colour", "green"),
    Colour.BLUE: pgettext("colour", "blue"),
    Colour.YELLOW: pgettext("colour", "yellow"),
}
# TRANSLATORS: {colours} is "red, green, blue or yellow".
PICK_A_COLOUR = _("Pick a colour: type {colours}.", colours=listed(COLOUR_NAMES.values(), "or"))
# Whole names, since a colour may have to agree with its card.
_NUMBER_NAMES: dict[Colour | None, Callable[[str], Text]] = {
    # TRANSLATORS: UNO cards by name, for screen readers. Keep them short.
    Colour.RED: lambda number: _("red {number}", number=number),
    Colour.GREEN: lambda number: _("green {number}", number=number),
    Colour.BLUE: lambda number: _("blue {number}", number=number),
    Colour.YELLOW: lambda number: _("yellow {number}", number=number),
}
_OTHER_NAMES = {
    Card(Colour.RED, Rank.SKIP): _("red skip"),
    Card(Colour.GREEN, Rank.SKIP): _("green skip"),
    Card(Colour.BLUE, Rank.SKIP): _("blue skip"),
    Card(Colour.YELLOW, Rank.SKIP): _("yellow skip"),
    Card(Colour.RED, Rank.REVERSE): _("red reverse"),
    Card(Colour.GREEN, Rank.REVERSE): _("green reverse"),
    Card(Colour.BLUE, Rank.REVERSE): _("blue reverse"),
    Card(Colour.YELLOW, Rank.REVERSE): _("yellow reverse"),
    Card(Colour.RED, Rank.DRAW_TWO): _("red draw two"),
    Card(Colour.GREEN, Rank.DRAW_TWO): _("green draw two"),
    Card(Colour.BLUE, Rank.DRAW_TWO): _("blue draw two"),
    Card(Colour.YELLOW, Rank.DRAW_TWO): _("yellow draw two"),
    Card(None, Rank.WILD): pgettext("UNO card", "wild"),
    Card(None, Rank.WILD_DRAW_FOUR): pgettext("UNO card", "wild draw four"),
}


def name_of(card: Card) -> Text:
    return _OTHER_NAMES.get(card) or _NUMBER_NAMES[card.colour](card.rank.value)


@cache
def show_card(card: Card) -> Text:
    return Painted(f"[{card}]", _ink(card.colour), name_of(card))


def show_colour(colour: Colour | None) -> Text:
    return Painted(COLOUR_NAMES[colour], _ink(colour)) if colour else ""


def show_cards(cards: Cards) -> Text:
    groups = groupby(in_order(cards), key=lambda card: card.colour)
    runs = (joined(" ", map(show_card, group)) for colour, group in groups)
    # TRANSLATORS: "Your cards: none".
    return joined(" · ", runs) or pgettext("cards", "none")


def top_card(state: UnoState) -> Text:
    """A wild is followed by the colour named for it."""
    return joined(
        " ", (show_card(state.top), "" if state.top.colour else show_colour(state.colour))
    )


def show_top(state: UnoState) -> Text:
    if state.colour or state.owes_colour:
        # TRANSLATORS: The card on top of the discard pile.
        return _("Top: {card}", card=top_card(state))
    return _("Top: {card} any colour", card=top_card(state))


def show_turn(state: UnoState, scene: Scene) -> Text:
    *idlers, seat = state.open_seats
    name, cards = on_turn(scene.names[seat]), _count(state.seats[seat].hand)
    if idlers:
        names = listed([scene.names[idler] for idler in idlers], "or")
        # TRANSLATORS: {cards} is "5 cards". {names} timed out, and may still move: "alice or bob".
        return _(
            "Turn: {name} ({cards}), unless {names} is first", name=name, cards=cards, names=names
        )
    if state.owes_colour:
        return _("Turn: {name} ({cards}), to pick a colour", name=name, cards=cards)
    if state.penalty:
        # TRANSLATORS: They must take {n} cards, unless they can answer.
        return _("Turn: {name} ({cards}), facing {n} more", name=name, cards=cards, n=state.penalty)
    return _("Turn: {name} ({cards})", name=name, cards=cards)


def prompt(state: UnoState, scene: Scene) -> Text:
    return sections(show_top(state), show_turn(state, scene))


def show_choices(state: UnoState, seat: int, scene: Scene) -> Text:
    """What can follow `pl`, and then what else the seat can type."""
    view = view_from(state, seat)
    if not view.playable:
        return _without_a_card(view)
    return sections(
        _with_a_card(view),
        _about_swaps(state, seat, view, scene),
        # TRANSLATORS: Keep `uno`.
        _("Add uno to call it") if _may_owe_a_call(state, seat, view) else "",
    )


def _may_owe_a_call(state: UnoState, seat: int, view: UnoView) -> bool:
    if state.rules.uno_call == "auto" or state.seats[seat].called:
        return False
    plays = (Play(card, target=view.shortest_rival) for card in view.playable)
    return any(view.cards_after(play) == 1 for play in plays)


def _about_swaps(state: UnoState, seat: int, view: UnoView, scene: Scene) -> Text:
    cards = [card for card in in_order(view.playable) if swaps_hands(state, seat, card)]
    if cards and len(view.rivals) == 1:
        return _("A 7 or a 0 swaps hands")
    zero = any(card.rank is Rank.ZERO for card in cards)
    notes: list[Text] = [_("A 0 passes every hand on") if zero else ""]
    if seven := next((card for card in cards if needs_target(state, seat, card)), None):
        counts = (
            f"{scene.names[other]} {len(state.seats[other].hand)}" for other in view.rival_seats
        )
        notes.append(
            # TRANSLATORS: {counts} is "bob 3, carol 5".
            _(
                "A 7 swaps hands with the player you name, like pl {card} {name} (cards: {counts})",
                card=spell(seven),
                name=scene.names[view.shortest_rival],
                counts=joined(", ", counts),
            )
        )
    return sections(*notes)


def _without_a_card(view: UnoView) -> Text:
    if view.owes_colour:
        return PICK_A_COLOUR
    if view.suspect:
        # TRANSLATORS: {n} is a number of penalty cards.
        return _("Playable: none, dr to take {n} or {prefix}challenge", n=view.penalty)
    if view.penalty:
        return _("Playable: none, dr to take {n}", n=view.penalty)
    return _("Playable: none, pa to pass") if view.has_drawn else _("Playable: none, dr to draw")


def _with_a_card(view: UnoView) -> Text:
    cards, owed = " ".join(map(spell, in_order(view.playable))), view.penalty
    if view.suspect:
        return _("Playable: {cards}, or dr to take {n} or {prefix}challenge", cards=cards, n=owed)
    if owed:
        return _("Playable: {cards}, or dr to take {n}", cards=cards, n=owed)
    if view.has_drawn:
        return _("Playable: {cards}, or pa to pass", cards=cards)
    # TRANSLATORS: {cards} are as typed: "r4 b4 w".
    return _("Playable: {cards}", cards=cards)


def show_hand(state: UnoState, seat: int, scene: Scene) -> Text:
    may_move = not state.ending and seat in state.open_seats
    return sections(
        _("Your cards: {cards}", cards=show_cards(state.seats[seat].hand)),
        show_top(state),
        show_choices(state, seat, scene) if may_move else "",
    )


def hand_line(state: UnoState, seat: int, scene: Scene) -> Say:
    kind = Kind.TURN_HAND if seat == state.awaited else Kind.HAND
    return Say(show_hand(state, seat, scene), seat, kind)


def _ink(colour: Colour | None) -> Ink:
    return Ink[colour.name] if colour else Ink.WILD


def _reply(state: UnoState, event: Event, scene: Scene) -> Say | None:
    """None for an event of the play itself."""
    match event:
        case Asked(topic):
            return Say(_about(topic, state, scene))
        case HandAsked(seat):
            return Say(show_hand(state, seat, scene), seat, Kind.HAND)
        case events.Recapped():
            return Say("", prompt=prompt(state, scene))
        case events.HandRecapped(seat):
            return hand_line(state, seat, scene)
        case UnoHint(seat):
            return Say(_advice(event, scene), seat)
    return None


def _about(topic: Topic, state: UnoState, scene: Scene) -> Text:
    order = {seat: unhighlighted(scene.names[seat]) for seat in state.order_from(state.turn)}
    match topic:
        case Topic.TOP if state.owes_colour:
            return _("Top: {card}, colour to come", card=show_card(state.top))
        case Topic.TOP:
            return show_top(state)
        case Topic.TURN:
            return show_turn(state, scene)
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
    return prompt(state, scene)


WARNINGS = {
    Cost.SEAT: _("Move now, or you lose your seat."),
    Cost.COLOUR: _("Pick a colour now, or I pick one for you."),
    Cost.GAME: _("Move now, or the game ends."),
    Cost.TURN: _("Move now, or the next player may jump in."),
}
_REASONS = {
    UnoFault.NOT_PLAYING: _("You are no longer in this game."),
    UnoFault.NOT_THE_DRAWN_CARD: _("After drawing you may only play the card you drew."),
    UnoFault.NO_TARGET: _("Swap with whom? Put the nick of one other player after the card."),
    UnoFault.COLOUR_OWED: _("Your wild needs a colour first."),
    UnoFault.NO_COLOUR_OWED: _("You pick a colour when you play a wild, like pl w red."),
    UnoFault.ALREADY_DRAWN: _("You have had this turn's draw."),
    UnoFault.NOT_DRAWN: _("Draw with dr before you pass."),
    UnoFault.CALL_IS_AUTOMATIC: _("No need: at this table I call UNO for you."),
    UnoFault.ALREADY_CALLED: _("You have called UNO already."),
    UnoFault.TOO_EARLY_TO_CALL: _("Call UNO when you are down to two cards or one."),
    UnoFault.NOTHING_TO_CHALLENGE: _("There is nothing for you to challenge now."),
    UnoFault.CLOSED: _("The cards are dealt. Join the next game."),
    UnoFault.FULL: _("There is no room at this table. Join the next game."),
    UnoFault.ALREADY_SEATED: _("You are in this game already."),
}


def _explain(state: UnoState, seat: int, objection: Objection, scene: Scene) -> Text:
    match objection:
        case NotACard(words):
            return sentences(
                _("{words} is not a card.", words=quoted(words)) if words else _("Which card?"),
                # TRANSLATORS: The colours may be your language's. Keep `skip` `w`.
                _("Type it like pl b4, pl red skip or pl w green."),
            )
        case WhichCard() if seat not in state.open_seats:
            return _("It is not your turn: wait for {name}.", name=scene.names[state.awaited])
        case WhichCard(()):
            return sections(_("You have no such card to play."), show_choices(state, seat, scene))
        case WhichCard(fitting):
            # TRANSLATORS: {cards} are as typed: "rs or gs".
            return _("Which one? Type {cards}.", cards=listed(map(spell, fitting), "or"))
        case NotAColour(words):
            return sentences(
                _("{words} is not a colour.", words=quoted(words)) if words else _("Which colour?"),
                _("Type co r, co g, co b or co y."),
            )
        case IllegalUnoMove(UnoFault.CALL_JUST_SETTLED):
            again = _("For the Wild Draw Four, type {prefix}challenge again in a moment.")
            return sentences(
                _("Too late: that missed call is settled."),
                again if allows(state, seat, Challenge()) else "",
            )
        case IllegalUnoMove(move=move):
            may_move = move and not state.ending and seat in state.open_seats
            choices = show_choices(state, seat, scene) if may_move else ""
            return sections(_reason(state, seat, objection, scene), choices)
    raise TypeError(f"No wording for {objection}")


def _reason(state: UnoState, seat: int, illegal: IllegalUnoMove, scene: Scene) -> Text:
    card = show_card(illegal.move.card) if isinstance(illegal.move, Play) else ""
    match illegal.fault:
        case UnoFault.NOT_PLAYING if seat in state.places:
            # TRANSLATORS: They have played their last card.
            return _("You have gone out. The others are playing on for their places.")
        case UnoFault.NOT_YOUR_TURN:
            return _("It is not your turn: wait for {name}.", name=scene.names[state.awaited])
        case UnoFault.NOT_HELD:
            return _("You do not hold {card}.", card=card)
        case UnoFault.NO_MATCH:
            return _("{card} does not go on {top}.", card=card, top=top_card(state))
        case UnoFault.HOLDS_COLOUR:
            # TRANSLATORS: {colour} is not inflected: say "a card in {colour}" if need be.
            return _(
                "You cannot play {card} while you hold a {colour} card.",
                card=card,
                colour=show_colour(state.colour),
            )
        case UnoFault.PENALTY_OWED:
            # TRANSLATORS: {top} is a Draw Two or a Wild Draw Four.
            return _("You have {top} to answer first.", top=top_card(state))
    return _REASONS[illegal.fault]


def _advice(hint: UnoHint, scene: Scene) -> Text:
    move, colour = _to_type(hint.move, scene), show_colour(hint.colour)
    cards = joined(" ", map(show_card, hint.then))
    return {
        # TRANSLATORS: In every hint, {move} is what to type: "pl b4", "dr".
        UnoReason.CALL_MISSED: _("{move}: someone has not called UNO.", move=move),
        UnoReason.CALL_OWED: _("{move}: call it before someone catches you.", move=move),
        UnoReason.LIKELY_BLUFF: _(
            "{move}: catching a bluff is worth the risk of two more cards.", move=move
        ),
        UnoReason.LIKELY_LEGAL: _(
            "{move}: that card was probably legal, and a wrong challenge costs two more.", move=move
        ),
        UnoReason.NOTHING_FITS: _("{move}: you have nothing to play.", move=move),
        UnoReason.BETTER_LATER: _("{move}: what you could play is worth more later.", move=move),
        UnoReason.SAVES_WILD: _("{move}: save your wild for the finish.", move=move),
        # TRANSLATORS: It is their last card, so they win.
        UnoReason.GOES_OUT: _("{move}: it takes you out.", move=move),
        # TRANSLATORS: They get another turn, and can then play {cards}.
        UnoReason.GOES_AGAIN: _("{move}: you go again, with {cards}.", move=move, cards=cards),
        UnoReason.GOES_AGAIN_AND_OUT: _(
            "{move}: you go again, with {cards} to go out.", move=move, cards=cards
        ),
        UnoReason.PASSES_PENALTY: _("{move}: it passes the penalty on.", move=move),
        UnoReason.SWAPS_FOR_FEWER: _("{move}: it gets you a shorter hand.", move=move),
        UnoReason.SWAPS_ANYWAY: _(
            "{move}: it costs you your hand, but waiting would cost more.", move=move
        ),
        UnoReason.KEEPS_HAND: _("{move}: a swap would not pay now.", move=move),
        UnoReason.BLUFFS: _("{move}: a bluff, but worth the risk.", move=move),
        # TRANSLATORS: It delays a player who has nearly won.
        UnoReason.HOLDS_UP_RIVAL: _(
            "{move}: it holds up the next player, who is nearly out.", move=move
        ),
        UnoReason.HARD_TO_ANSWER: _(
            "{move}: the next player probably cannot answer it in {colour}.",
            move=move,
            colour=colour,
        ),
        UnoReason.MORE_IN_COLOUR: ngettext(
            "{move}: you have {n} more card in {colour} to follow it.",
            "{move}: you have {n} more cards in {colour} to follow it.",
            hint.left_in_colour,
            move=move,
            colour=colour,
        ),
        UnoReason.ONLY_CARD: _("{move}: it is the only card that fits.", move=move),
        UnoReason.STRONGEST_HAND: _("{move}: it leaves you the strongest hand.", move=move),
    }[hint.reason]


def _to_type(move: UnoMove, scene: Scene) -> Text:
    match move:
        case Play(card, colour, call, target):
            name = "" if target is None else scene.names[target]
            words = ("pl", spell(card), colour.name.lower() if colour else name, "uno" * call)
            return " ".join(filter(None, words))
        case NameColour(colour):
            return f"co {colour.name.lower()}"
        case Challenge() | Catch():
            return command("challenge")
        case Call():
            return "UNO"
    return "dr" if isinstance(move, Draw) else "pa"
