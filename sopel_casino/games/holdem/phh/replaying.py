"""A recorded hand, played through the real rules."""

from collections.abc import Sequence

from sopel_casino.games.cards import DECK, Card
from sopel_casino.games.events import Refused
from sopel_casino.games.game import Step
from sopel_casino.games.holdem import engine, rules
from sopel_casino.games.holdem.phh.reading import (
    BadHistory,
    ChipScale,
    RecordedAction,
    RecordedHand,
)
from sopel_casino.games.holdem.phh.writing import LEAVES
from sopel_casino.games.holdem.ranking import strength
from sopel_casino.games.holdem.rules import CALL, FOLD, HoldemSeat, Move, State, Verb


def replay(history: RecordedHand) -> list[Step[State]]:
    """Every step from the deal to the end."""
    steps = [engine.start(_dealt(history))]
    showing = 0
    for entry in history.entries:
        state = steps[-1].state
        if entry.verb == "db":
            showing += len(entry.cards)
            if showing > state.showing:
                raise entry.error("the hand is over" if state.over else _due(state))
        elif entry.verb == "sm":
            if not state.over:
                raise entry.error(_due(state))
        elif entry.verb == LEAVES:
            steps.append(engine.leave(state, entry.seat))
        elif entry.verb != "dh":
            if showing < state.showing and not state.over:
                raise entry.error("the board is dealt first")
            steps.append(_play(state, entry, history.scale))
    state = steps[-1].state
    if not state.over:
        raise BadHistory(f"the actions stop before the hand is over: {_due(state)}")
    if showing < state.showing:
        raise BadHistory("the actions stop before the board is complete")
    live = [seat for seat in state.seats if not seat.folded]
    if len(live) > 1 and not any(seat.shown for seat in live):
        raise BadHistory("no hand at the showdown is known")
    return steps


def _play(state: State, entry: RecordedAction, scale: ChipScale) -> Step[State]:
    move = {"f": FOLD, "cc": CALL}.get(entry.verb, Move(Verb.RAISE, scale.chips(entry.amount)))
    try:
        return engine.play(state, entry.seat, move)
    except Refused as refused:
        match refused.objection:
            case rules.HandOver():
                reason = "the betting is over"
            case rules.TooLittle(least):
                reason = f"the least is {scale.spell(least)}"
            case rules.TooMuch(most):
                reason = f"the player's chips only reach to {scale.spell(most)}"
            case rules.NotReopened():
                reason = "a short all-in does not reopen the betting"
            case rules.NobodyToRaise():
                reason = "nobody could call a raise"
            case _:
                reason = _due(state)
        raise entry.error(reason) from None


def _due(state: State) -> str:
    return f"it is p{(state.turn or 0) + 1}'s turn"


def _dealt(history: RecordedHand) -> State:
    """The engine deals for itself, so it gets all the cards beforehand."""
    holes = _hole_cards(history)
    board = _board(history.entries)
    seen: set[Card] = set()
    for entry in history.entries:
        if entry.verb in ("dh", "db"):
            for card in holes[entry.seat] if entry.verb == "dh" else filter(None, entry.cards):
                if card in seen:
                    raise entry.error("a card is dealt twice")
                seen.add(card)
    # Stand-ins let a file that stops early be played as far as it goes.
    board += [card for card in DECK if card not in seen][: 5 - len(board)]
    seats = [_seat(history, index, cards) for index, cards in enumerate(holes)]
    return State(
        blinds=history.blinds,
        dead_small_blind=history.dead_small_blind,
        seats=seats,
        full_board=tuple(board),
        mucked=_mucked(history.entries, seats, board),
        number=history.number,
    )


def _seat(history: RecordedHand, index: int, cards: tuple[Card, ...]) -> HoldemSeat:
    """With its ante paid. A trimmed ante counts like any bet, and the other kind is dead money."""
    stack = history.stacks[index]
    ante = min(history.antes[index], stack)
    if history.trims_antes:
        ante = min(ante, sorted(map(min, history.antes, history.stacks))[-2])
    dead = 0 if history.trims_antes else ante
    return HoldemSeat(
        cards=cards if len(cards) == 2 else (),
        stack=stack - ante,
        started_with=stack - dead,
        ante=dead,
        paid=ante - dead,
        straddle=history.straddles[index],
        shown=any(e.verb == "sm" and e.shows and e.seat == index for e in history.entries),
    )


def _hole_cards(history: RecordedHand) -> list[tuple[Card, ...]]:
    """Those that are known, from the deal or the showdown."""
    seats = len(history.stacks)
    known: dict[int, dict[Card, None]] = {}
    for entry in history.entries:
        if (entry.verb == "dh") != (len(known) < seats):
            raise entry.error("every player is dealt two cards, once, before anything else")
        if entry.verb == "dh" and entry.seat in known:
            raise entry.error("that player has cards already")
        if entry.verb in ("dh", "sm"):
            named = [card for card in entry.cards if card]
            known.setdefault(entry.seat, {}).update(dict.fromkeys(named))
            if len(set(named)) < len(named):
                raise entry.error("a card is dealt twice")
            if len(known[entry.seat]) > 2:
                raise entry.error("those are not the cards that were dealt")
    if len(known) < seats:
        raise BadHistory("the actions stop before everyone has cards")
    return [tuple(known[seat]) for seat in range(seats)]


def _board(entries: Sequence[RecordedAction]) -> list[Card]:
    board: list[Card] = []
    for entry in entries:
        if entry.verb == "db":
            if None in entry.cards:
                raise entry.error("the board must be known")
            if len(board) == 5 or len(entry.cards) != (1 if board else 3):
                raise entry.error("the board comes as three cards, then one, then one")
            board += filter(None, entry.cards)
    return board


def _mucked(
    entries: Sequence[RecordedAction], seats: list[HoldemSeat], board: list[Card]
) -> tuple[int, ...]:
    """The engine mucks a beaten hand itself. It is told of one that is unknown or might win."""
    folded = {entry.seat for entry in entries if entry.verb in ("f", LEAVES)}
    live = [index for index in range(len(seats)) if index not in folded]
    mucks = [e.seat for e in entries if e.verb == "sm" and not e.shows and e.seat in live]
    gave_up = dict.fromkeys(mucks + [index for index in live if not seats[index].cards])
    strengths = {index: strength((*seats[index].cards, *board)) for index in live}
    weakest = min((strengths[index] for index in live if index not in gave_up), default=0)
    if len(gave_up) == 1 and all(seats[i].cards and strengths[i] < weakest for i in gave_up):
        return ()
    return tuple(gave_up)
