"""A hand as lines of chat: one for each player's cards, and one for everything else."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import (
    Painted,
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
from sopel_casino.games.events import Event
from sopel_casino.games.poker import events
from sopel_casino.games.poker.state import Seat, State, Status
from sopel_casino.games.poker_hands import deciding_card, hand_name
from sopel_casino.games.wording import Say, Scene

_HOW_TO_DRAW = _(
    "Cards are 1 to 5 from the left: {prefix}draw 4 5 swaps those two, {prefix}keep holds "
    "all five, {prefix}fold gives up."
)


def narrate(state: State, happened: Sequence[Event], scene: Scene) -> list[Say]:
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
    return [Say(news, prompt=waiting_for(state, scene))] if news else []


def table(state: State, scene: Scene) -> list[Say]:
    """Every hand still in, and how to draw."""
    says = [Say(hand(state, seat, scene)) for seat in state.contenders]
    return [*says, Say(_HOW_TO_DRAW, prompt=waiting_for(state, scene))]


def hand(state: State, seat: int, scene: Scene) -> Text:
    player = state.seats[seat]
    if player.status is Status.CHOOSING:
        note: Text = ""
    elif not player.in_hand:
        note = _("(folded)")
    elif player.discards:
        note = ngettext("(draws {n} card)", "(draws {n} cards)", len(player.discards))
    else:
        note = _("(holds all five)")
    return _cards(scene.names[seat], player, note)


def waiting_for(state: State, scene: Scene) -> Text:
    if state.over:
        return ""
    return _("Turn: {names}", names=joined(", ", (scene.names[seat] for seat in state.choosing)))


def _cards(name: str, seat: Seat, note: Text = "") -> Text:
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
        case events.Left(seat):
            return _("{nick} leaves the table.", nick=names[seat])
        case events.TimedOut((seat,)):
            return _("Time is up, so {nick} holds all five.", nick=names[seat])
        case events.TimedOut(seats):
            silent = listed(names[seat] for seat in seats)
            return _("Time is up, so {names} hold all five.", names=silent)
    return ""


def _final_hand(name: str, seat: Seat) -> Text:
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
