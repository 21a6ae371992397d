"""Everything that players read at draw poker.

Each player's cards get a line, and everything else in a step shares one. The play comes first
here, then refusals and hints.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import (
    Painted,
    Percentage,
    Text,
    _,
    joined,
    listed,
    ngettext,
    npgettext,
    sentences,
)
from sopel_casino.core.text import Ink
from sopel_casino.games.cards import painted
from sopel_casino.games.events import Asked, Event, Left, Objection, Topic
from sopel_casino.games.poker import events
from sopel_casino.games.poker.events import DealtFaceUp, OpenHandAsked, PokerHint
from sopel_casino.games.poker.rules import (
    DrawStatus,
    IllegalDraw,
    NoSuchPlace,
    NotHeld,
    PokerFault,
    PokerSeat,
    PokerState,
    spell,
    without,
)
from sopel_casino.games.poker_hands import deciding_card, hand_name
from sopel_casino.games.wording import Say, Scene, Wording, command, on_turn


class PokerWording(Wording[PokerState]):
    def narrate(self, state: PokerState, events: Sequence[Event], scene: Scene) -> list[Say]:
        says = _narrate_play(state, events, scene)
        for event in events:
            match event:
                case DealtFaceUp() | Asked(Topic.STATUS):
                    says += _table(state, scene)
                case Asked(Topic.TURN):
                    says.append(Say(_waiting_for(state, scene)))
                case OpenHandAsked(seat):
                    says.append(Say(hand(state, seat, scene)))
                case PokerHint(seat):
                    says.append(Say(_hint(state, event), seat))
        return says

    def explain(self, state: PokerState, seat: int, objection: Objection, scene: Scene) -> Text:
        if isinstance(objection, IllegalDraw):
            return _WHY_NOT[objection.fault]
        if isinstance(objection, NotHeld):
            return _("You do not hold {card}.", card=painted([objection.card]))
        assert isinstance(objection, NoSuchPlace)
        return _(
            "There is no card {number}. They are numbered 1 to 5 from the left, as in {example}.",
            number=objection.number,
            example=command(f"{objection.verb} 1 2"),
        )


_HOW_TO_DRAW = _(
    "{prefix}draw 4 5 swaps the 4th and 5th card, {prefix}keep holds all, {prefix}fold gives up."
)


def _narrate_play(state: PokerState, happened: Sequence[Event], scene: Scene) -> list[Say]:
    for event in happened:
        if isinstance(event, events.Unopposed):
            verdict = _("{nick} wins as the last player in.", nick=scene.names[event.winner])
            line = sentences(_news(happened, scene), Painted(verdict, Ink.BOLD))
            return [Say(line, kind=Kind.RESULT)]
        if isinstance(event, events.Showdown):
            # A last draw needs no announcing: the hands show it.
            news = _news((e for e in happened if not isinstance(e, events.Chose)), scene)
            lines = [_final_hand(scene.names[i], seat) for i, seat in event.hands.items()]
            lines.append(sentences(news, Painted(_verdict(event, scene), Ink.BOLD)))
            return [Say(line, kind=Kind.RESULT) for line in lines]
    news = _news(happened, scene)
    return [Say(news, prompt=_waiting_for(state, scene))] if news else []


def _table(state: PokerState, scene: Scene) -> list[Say]:
    """Every hand still in, and how to draw."""
    says = [Say(hand(state, seat, scene)) for seat in state.contenders]
    return [*says, Say(_HOW_TO_DRAW, prompt=_waiting_for(state, scene))]


def hand(state: PokerState, seat: int, scene: Scene) -> Text:
    return _cards(scene.names[seat], state.seats[seat], choice_of(state.seats[seat]))


def choice_of(seat: PokerSeat) -> Text:
    if seat.status is DrawStatus.CHOOSING:
        return ""
    if not seat.in_hand:
        return _("(folded)")
    if seat.discards:
        return ngettext("(draws {n} card)", "(draws {n} cards)", len(seat.discards))
    return _("(never draws)") if seat.never_draws else _("(holds all five)")


def _waiting_for(state: PokerState, scene: Scene) -> Text:
    if state.over:
        return ""
    names = (on_turn(scene.names[seat]) for seat in state.choosing)
    return _("Turn: {names}", names=joined(", ", names))


def _cards(name: str, seat: PokerSeat, note: Text = "") -> Text:
    return _(
        "{name}: {cards}",
        name=name,
        cards=joined(" ", (painted(seat.cards), hand_name(seat.value), note)),
    )


def _news(happened: Iterable[Event], scene: Scene) -> Text:
    return sentences(*(_sentence(event, scene.names) for event in happened))


def _sentence(event: Event, names: Sequence[str]) -> Text:
    match event:
        case events.Chose(seat, is_correction=True):
            choice = _sentence(replace(event, is_correction=False), names)
            return sentences(_("{nick} chooses again.", nick=names[seat]), choice)
        case events.Chose(seat, cards_wanted=0):
            return _("{nick} holds all five.", nick=names[seat])
        case events.Chose(seat, wild_is_ace=True):
            return _("{nick} draws 4 cards; the WILD becomes an ace.", nick=names[seat])
        case events.Chose(seat, wanted):
            return npgettext(
                "poker",
                "{nick} draws {n} card.",
                "{nick} draws {n} cards.",
                wanted,
                nick=names[seat],
            )
        case events.Folded(seat):
            return _("{nick} folds.", nick=names[seat])
        case Left(seat):
            return _("{nick} leaves the table.", nick=names[seat])
        case events.TimeRanOut((seat,)):
            return _("Time is up, so {nick} holds all five.", nick=names[seat])
        case events.TimeRanOut(seats):
            silent = listed(names[seat] for seat in seats)
            return _("Time is up, so {names} hold all five.", names=silent)
    return ""


def _final_hand(name: str, seat: PokerSeat) -> Text:
    if seat.wild_is_ace:
        return _cards(name, seat, _("(took 4, so the WILD kept is an ace)"))
    # TRANSLATORS: {n} new cards.
    return _cards(name, seat, _("(took {n})", n=len(seat.discards)) if seat.discards else "")


def _verdict(showdown: events.Showdown, scene: Scene) -> Text:
    best = showdown.hands[showdown.winners[0]].value
    names, hand = listed(scene.names[seat] for seat in showdown.winners), hand_name(best)
    beaten = [seat.value for seat in showdown.hands.values() if seat.value < best]
    rank = deciding_card(best, max(beaten)) if beaten else ""
    return sentences(
        # TRANSLATORS: {hand} is "a pair of kings".
        _("{nick} wins with {hand}.", nick=names, hand=hand)
        if len(showdown.winners) == 1
        else _("{names} tie and win with {hand}.", names=names, hand=hand),
        # TRANSLATORS: The kicker: "queen", without an article. If that would have to agree, say
        # "Deciding card: {rank}."
        _("The {rank} decides.", rank=rank) if rank else "",
    )


LIMIT = _("You may take three new cards, or four if the one you keep is an ace or a WILD.")
_WHY_NOT = {
    PokerFault.HAND_OVER: _("This hand is over. {prefix}poker calls another."),
    PokerFault.OUT_OF_HAND: _("You have folded. You can play again in the next hand."),
    PokerFault.TOO_MANY: sentences(LIMIT, _("Try {prefix}draw 3 4 5 or {prefix}keep 1 2.")),
}


def _hint(state: PokerState, hint: PokerHint) -> Text:
    move = command(spell(hint.discards))
    kept = without(state.seats[hint.seat].cards, hint.discards)
    # TRANSLATORS: "holding all five".
    cards = painted(kept) if hint.discards else _("all five")
    if hint.chance < 0.01:
        return _(
            "{move} (holding {cards} comes out best less than {odds} of the time, "
            "and no draw does better)",
            move=move,
            cards=cards,
            odds=Percentage(0.01),
        )
    if hint.chance > 0.99:
        return _(
            "{move} (holding {cards} comes out best more than {odds} of the time)",
            move=move,
            cards=cards,
            odds=Percentage(0.99),
        )
    # TRANSLATORS: {move} is a command, {cards} are those kept, and {odds} is "40%".
    return _(
        "{move} (holding {cards} comes out best about {odds} of the time)",
        move=move,
        cards=cards,
        odds=Percentage(hint.chance),
    )
