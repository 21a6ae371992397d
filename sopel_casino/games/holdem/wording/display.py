"""The table as it stands: board, pots, stacks and whose turn it is."""

from collections.abc import Sequence

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Text, _, joined, listed, sections
from sopel_casino.games.cards import Card, painted
from sopel_casino.games.holdem.events import Holding, Topic
from sopel_casino.games.holdem.legality import choices
from sopel_casino.games.holdem.pots import pots
from sopel_casino.games.holdem.state import Seat, State
from sopel_casino.games.holdem.wording.names import held, highest_first
from sopel_casino.games.wording import Say


def holding(event: Holding) -> Say:
    cards = _("Your cards: {cards}", cards=painted(highest_first(event.cards)))
    # TRANSLATORS: {hand} is "a pair of kings".
    made = _("You have {hand}.", hand=held(event.cards, event.board)) if event.board else ""
    kind = Kind.TURN_HAND if event.prompts else Kind.HAND
    return Say(sections(cards, board(event.board), made), event.seat, kind)


def board(cards: Sequence[Card]) -> Text:
    # TRANSLATORS: The community cards.
    return _("Board: {cards}", cards=painted(cards)) if cards else ""


def prompt(state: State, names: Sequence[str], *, with_board: bool = True) -> Text:
    if state.over:
        return ""
    pot = _("Pot: {n}", n=state.pot)
    return sections(board(state.board) if with_board else "", pot, turn(state, names))


def turn(state: State, names: Sequence[str]) -> Text:
    if state.turn is None:
        return _("The hand is over.")
    open_ = choices(state, state.turn)
    name, stack, n = names[state.turn], state.seats[state.turn].stack, open_.to_call
    if not state.price:
        # TRANSLATORS: The choices after "Turn: bob (470):". These are ordinary words, not commands.
        offer = _("check or bet")
    elif not n:
        offer = _("check, or raise to {least} or more", least=open_.least)
    elif n == stack:
        offer = _("{n} to call, which is all in", n=n)
    elif open_.no_raise is not None:
        offer = _("{n} to call", n=n)
    elif open_.least == open_.most:
        offer = _("{n} to call, or go all in", n=n)
    else:
        offer = _("{n} to call, raise to {least} or more", n=n, least=open_.least)
    # TRANSLATORS: {offer} is "30 to call, raise to 50 or more".
    return _("Turn: {name} ({stack}): {offer}", name=name, stack=stack, offer=offer)


def stacks(amounts: Sequence[int], names: Sequence[str]) -> Text:
    each = (_("{name} {n}", name=name, n=n) for name, n in zip(names, amounts, strict=True))
    return _("Stacks: {stacks}", stacks=joined(", ", each))


def answer(topic: Topic, state: State, names: Sequence[str]) -> Text:
    if topic is Topic.TURN:
        return prompt(state, names) or turn(state, names)
    if state.over:
        return sections(board(state.board), stacks([seat.stack for seat in state.seats], names))
    seats = _("Stacks: {stacks}", stacks=joined(", ", map(_seat, state.seats, names)))
    if topic is Topic.STACKS:
        return seats
    if topic is Topic.POT:
        return sections(board(state.board), _pots(state, names))
    blinds = _("Blinds: {small}/{big}", small=state.blinds.small, big=state.blinds.big)
    button = _("Button: {name}", name=names[state.button])
    return sections(
        blinds, button, seats, board(state.board), _pots(state, names), turn(state, names)
    )


def _seat(seat: Seat, name: str) -> Text:
    if not seat.contends:
        return _("{name} {n} (folded)", name=name, n=seat.stack)
    if seat.all_in:
        return _("{name} {n} (all in)", name=name, n=seat.stack)
    if seat.bet:
        # TRANSLATORS: {n} is the stack, and {bet} what they have bet in this round.
        return _("{name} {n} (bet {bet})", name=name, n=seat.stack, bet=seat.bet)
    return _("{name} {n}", name=name, n=seat.stack)


def _pots(state: State, names: Sequence[str]) -> Text:
    whole = _("Pot: {n}", n=state.pot)
    parts = pots(state.seats)
    if len(parts) == 1 or not any(seat.all_in for seat in state.seats):
        return whole
    main, *sides = parts
    side_pots = (
        # TRANSLATORS: {names} can win it.
        _(
            "Side pot: {n} for {names}",
            n=side.amount,
            names=listed((names[i] for i in side.seats if i in state.contenders), "or"),
        )
        for side in sides
        if set(side.seats) & set(state.contenders)
    )
    return sections(whole, _("Main pot: {n}", n=main.amount), *side_pots)
