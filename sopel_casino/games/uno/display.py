"""UNO as data: what one reader sees, and the moves open to them."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from sopel_casino.core.phrases import _, joined, ngettext, pgettext
from sopel_casino.games.uno.cards import COLOURS, NUMBERS, Card, Colour, in_order
from sopel_casino.games.uno.notation import spell
from sopel_casino.games.uno.rules import (
    Call,
    Catch,
    Challenge,
    Draw,
    NameColour,
    Pass,
    Play,
    UnoState,
    allows,
    needs_target,
    penalty_owed,
)
from sopel_casino.games.uno.scores import winner
from sopel_casino.games.uno.view import view_from
from sopel_casino.games.uno.wording import COLOUR_NAMES, name_of
from sopel_casino.games.view import FaceUp, HandView, Offer, SeatView, TableView

_UNO = _("UNO!")


def table_view(state: UnoState, reader: int | None, seats_by_name: Mapping[str, int]) -> TableView:
    owed = ngettext("{n} card to take", "{n} cards to take", state.penalty)
    nicks = {seat: nick for nick, seat in seats_by_name.items()}
    return TableView(
        reader=reader,
        seats=tuple(_seat(state, seat, reader) for seat in range(len(state.seats))),
        board=HandView((_face_up(state.top),)),
        colour=_colour(state.colour),
        direction=state.direction,
        notes=(_("Deck: {n}", n=len(state.deck)), *([owed] if state.penalty else [])),
        on_turn=() if state.ending else tuple(state.open_seats),
        offers=() if reader is None else tuple(_offers(state, reader, nicks)),
    )


def _seat(state: UnoState, seat: int, reader: int | None) -> SeatView:
    player = state.seats[seat]
    if seat == reader or (state.ending and player.playing and seat != winner(state)):
        hand = HandView(tuple(map(_face_up, in_order(player.hand))))
    else:
        hand = HandView(hidden=len(player.hand))
    notes = (_UNO,) if player.called and player.playing else ()
    return SeatView(hands=(hand,), is_in=player.playing, notes=notes)


def _face_up(card: Card) -> FaceUp:
    rank = card.rank.value if card.rank in NUMBERS else card.rank.name.lower()
    return FaceUp(spell(card), rank, _colour(card.colour), name_of(card))


def _colour(colour: Colour | None) -> str:
    return colour.name.lower() if colour else ""


def _offers(state: UnoState, seat: int, nicks: Mapping[int, str]) -> Iterator[Offer]:
    if state.ending or not state.seats[seat].playing:
        return
    view = view_from(state, seat)
    must_call = state.rules.uno_call == "manual" and not state.seats[seat].called
    for card in in_order(view.playable):
        for offer in _ways_to_play(state, seat, card, nicks):
            yield offer
            if must_call and view.cards_after(Play(card, target=offer.target)) == 1:
                yield _with_call(offer)
    for colour in COLOURS:
        if allows(state, seat, NameColour(colour)):
            offer = _naming(Offer("colour", ""), colour)
            yield offer
            if allows(state, seat, Call()):
                yield _with_call(offer)
    if allows(state, seat, Draw()):
        owed = penalty_owed(state, seat)
        take = ngettext("Take {n} card", "Take {n} cards", owed)
        yield Offer("draw", take if owed else pgettext("button", "Draw"))
    if allows(state, seat, Pass()):
        yield Offer("pass", pgettext("button", "Pass"))
    if allows(state, seat, Call()):
        yield Offer("call", _UNO)
    if allows(state, seat, Catch()):
        yield Offer("challenge", _("Catch the missed UNO"), target=state.missed_call)
    if allows(state, seat, Challenge()):
        yield Offer("challenge wd", _("Challenge the Wild Draw Four"))


def _ways_to_play(state: UnoState, seat: int, card: Card, nicks: Mapping[int, str]) -> list[Offer]:
    play = Offer(f"play {spell(card)}", name_of(card), (spell(card),))
    if not card.colour:
        return [play, *(_naming(play, colour) for colour in COLOURS)]
    if needs_target(state, seat, card):
        rivals = state.order_from(seat)[1:]  # one who is away may have lost their nick to another
        return [_swapping(play, rival, nicks[rival]) for rival in rivals if rival in nicks]
    return [play]


def _swapping(offer: Offer, rival: int, nick: str) -> Offer:
    label = _("Swap with {nick}", nick=nick)
    return replace(offer, command=f"{offer.command} {nick}", label=label, target=rival)


def _naming(offer: Offer, colour: Colour) -> Offer:
    command = f"{offer.command} {colour.value.lower()}"
    return replace(offer, command=command, label=COLOUR_NAMES[colour], colour=_colour(colour))


def _with_call(offer: Offer) -> Offer:
    return replace(offer, command=f"{offer.command} uno", label=joined(", ", (offer.label, _UNO)))
