"""The best move, the reason to give for it, and simulated rounds to measure it by.

Against the dealer it is basic strategy, from a chart for six decks with late surrender and
doubling after a split. In a duel it is worked out, supposing an endless shoe and rivals who draw
to 17. `play_games` runs strategies through the real engine, with no table and no wording.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache
from itertools import islice
from math import comb
from typing import NamedTuple

from sopel_casino.games.blackjack import engine
from sopel_casino.games.blackjack.engine import half_bets_won
from sopel_casino.games.blackjack.rules import (
    BLACKJACK,
    DEALER_STANDS_ON,
    POINTS,
    SHOE,
    BlackjackMove,
    BlackjackRules,
    BlackjackState,
    Hand,
    allows,
    check,
    count,
)
from sopel_casino.games.cards import DECK
from sopel_casino.games.events import SeatEvent
from sopel_casino.games.fairness import dealing


class BlackjackReason(Enum):
    CANNOT_BUST = auto()
    STANDING_IS_WORSE = auto()
    DEALER_MAY_BUST = auto()
    DRAWING_IS_WORSE = auto()
    FAVOURITE = auto()
    BETTER_AS_TWO = auto()
    CHEAPER_TO_GIVE_UP = auto()
    NO_CARD_HELPS = auto()
    TOO_LOW_FOR_DUEL = auto()
    ENOUGH_FOR_DUEL = auto()
    POOR_ODDS = auto()


class BlackjackHint(SeatEvent, frozen=True):
    move: BlackjackMove
    reason: BlackjackReason


def hint(state: BlackjackState, seat: int, wallet: int | None) -> BlackjackHint:
    check(state, seat, BlackjackMove.STAND, wallet)
    if state.offered:
        return BlackjackHint(seat, BlackjackMove.DECLINE, BlackjackReason.POOR_ODDS)
    total, soft = count(state.hand.cards)
    if not state.rules.duel:
        move = basic_move(state, wallet)
        return BlackjackHint(seat, move, _against_dealer(move, total, soft))
    move = duel_move(state.hand, len(state.contenders) - 1)
    if total >= BLACKJACK:
        return BlackjackHint(seat, move, BlackjackReason.NO_CARD_HELPS)
    return BlackjackHint(
        seat,
        move,
        BlackjackReason.TOO_LOW_FOR_DUEL
        if move is BlackjackMove.HIT
        else BlackjackReason.ENOUGH_FOR_DUEL,
    )


def _against_dealer(move: BlackjackMove, total: int, soft: bool) -> BlackjackReason:
    match move:
        case BlackjackMove.HIT:
            return (
                BlackjackReason.CANNOT_BUST
                if soft or total <= 11
                else BlackjackReason.STANDING_IS_WORSE
            )
        case BlackjackMove.STAND:
            return (
                BlackjackReason.DEALER_MAY_BUST if total < 17 else BlackjackReason.DRAWING_IS_WORSE
            )
        case BlackjackMove.DOUBLE:
            return BlackjackReason.FAVOURITE
        case BlackjackMove.SPLIT:
            return BlackjackReason.BETTER_AS_TWO
        case BlackjackMove.SURRENDER:
            return BlackjackReason.CHEAPER_TO_GIVE_UP
        case BlackjackMove.INSURE | BlackjackMove.DECLINE:
            return BlackjackReason.POOR_ODDS


_UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)

# Each cell lists moves in order of preference, and the first one allowed is made.
_CELLS = {
    "H": (BlackjackMove.HIT,),
    "S": (BlackjackMove.STAND,),
    "P": (BlackjackMove.SPLIT,),
    "Dh": (BlackjackMove.DOUBLE, BlackjackMove.HIT),
    "Ds": (BlackjackMove.DOUBLE, BlackjackMove.STAND),
    "Rh": (BlackjackMove.SURRENDER, BlackjackMove.HIT),
    "Rs": (BlackjackMove.SURRENDER, BlackjackMove.STAND),
    "Rp": (BlackjackMove.SURRENDER, BlackjackMove.SPLIT),
    ".": (),
}

_STANDS_ON_SOFT_17 = {
    # The dealer shows 2  3  4  5  6  7  8  9  10 A
    ("hard", 8): "     H  H  H  H  H  H  H  H  H  H",
    ("hard", 9): "     H  Dh Dh Dh Dh H  H  H  H  H",
    ("hard", 10): "    Dh Dh Dh Dh Dh Dh Dh Dh H  H",
    ("hard", 11): "    Dh Dh Dh Dh Dh Dh Dh Dh Dh H",
    ("hard", 12): "    H  H  S  S  S  H  H  H  H  H",
    ("hard", 13): "    S  S  S  S  S  H  H  H  H  H",
    ("hard", 14): "    S  S  S  S  S  H  H  H  H  H",
    ("hard", 15): "    S  S  S  S  S  H  H  H  Rh H",
    ("hard", 16): "    S  S  S  S  S  H  H  Rh Rh Rh",
    ("hard", 17): "    S  S  S  S  S  S  S  S  S  S",
    ("hard", 18): "    S  S  S  S  S  S  S  S  S  S",
    ("soft", 13): "    H  H  H  Dh Dh H  H  H  H  H",
    ("soft", 14): "    H  H  H  Dh Dh H  H  H  H  H",
    ("soft", 15): "    H  H  Dh Dh Dh H  H  H  H  H",
    ("soft", 16): "    H  H  Dh Dh Dh H  H  H  H  H",
    ("soft", 17): "    H  Dh Dh Dh Dh H  H  H  H  H",
    ("soft", 18): "    S  Ds Ds Ds Ds S  S  H  H  H",
    ("soft", 19): "    S  S  S  S  S  S  S  S  S  S",
    ("soft", 20): "    S  S  S  S  S  S  S  S  S  S",
    ("pair", 1): "     P  P  P  P  P  P  P  P  P  P",
    ("pair", 2): "     P  P  P  P  P  P  .  .  .  .",
    ("pair", 3): "     P  P  P  P  P  P  .  .  .  .",
    ("pair", 4): "     .  .  .  P  P  .  .  .  .  .",
    ("pair", 5): "     .  .  .  .  .  .  .  .  .  .",
    ("pair", 6): "     P  P  P  P  P  .  .  .  .  .",
    ("pair", 7): "     P  P  P  P  P  P  .  .  .  .",
    ("pair", 8): "     P  P  P  P  P  P  P  P  P  P",
    ("pair", 9): "     P  P  P  P  P  .  P  P  .  .",
    ("pair", 10): "    .  .  .  .  .  .  .  .  .  .",
}
_HITS_SOFT_17 = _STANDS_ON_SOFT_17 | {
    ("hard", 11): "    Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh",
    ("hard", 15): "    S  S  S  S  S  H  H  H  Rh Rh",
    ("hard", 17): "    S  S  S  S  S  S  S  S  S  Rs",
    ("soft", 18): "    Ds Ds Ds Ds Ds S  S  H  H  H",
    ("soft", 19): "    S  S  S  S  Ds S  S  S  S  S",
    ("pair", 8): "     P  P  P  P  P  P  P  P  P  Rp",
}

_CHARTS = {
    hits_soft_17: {
        (*hand, up_card): _CELLS[cell]
        for hand, row in rows.items()
        for up_card, cell in zip(_UP_CARDS, row.split(), strict=True)
    }
    for hits_soft_17, rows in ((False, _STANDS_ON_SOFT_17), (True, _HITS_SOFT_17))
}


def basic_move(state: BlackjackState, wallet: int | None = None) -> BlackjackMove:
    """The best move allowed now, going by the hand's total and the dealer's up card."""
    chart = _CHARTS[state.rules.dealer_hits_soft_17]
    cards, up_card = state.hand.cards, POINTS[state.dealer.cards[0]]
    total, soft = count(cards)
    if soft:
        choices = chart["soft", max(total, 13), up_card]
    else:
        choices = chart["hard", min(max(total, 8), 18), up_card]
    if allows(state, BlackjackMove.SPLIT, wallet):
        choices = chart["pair", POINTS[cards[0]], up_card] or choices
    first, last = choices[0], choices[-1]
    return first if first is last or allows(state, first, wallet) else last


_ONE_SUIT = [POINTS[card] for card in DECK[:13]]
_BUST = BLACKJACK + 1


def duel_move(hand: Hand, rivals: int) -> BlackjackMove:
    total, soft = count(hand.cards)
    if total < BLACKJACK and _share_by_hitting(total, soft, rivals) > _share(total, rivals):
        return BlackjackMove.HIT
    return BlackjackMove.STAND


def _after_a_card(total: int, soft: bool) -> Iterator[tuple[int, bool]]:
    """The thirteen equally likely hands."""
    for points in _ONE_SUIT:
        hard = total - 10 * soft + points
        if (soft or points == 1) and hard + 10 <= BLACKJACK:
            yield hard + 10, True
        else:
            yield min(hard, _BUST), False


@cache
def _rival_ends_on(final: int, total: int = 0, soft: bool = False) -> float:
    if total >= DEALER_STANDS_ON:
        return float(total == final)
    return sum(_rival_ends_on(final, *hand) for hand in _after_a_card(total, soft)) / 13


def _share(total: int, rivals: int) -> float:
    """The expected part of the pot for standing."""
    level = _rival_ends_on(total)
    beaten = 0.0 if total == _BUST else sum(map(_rival_ends_on, (_BUST, *range(total))))
    return sum(
        comb(rivals, ties) * level**ties * beaten ** (rivals - ties) / (ties + 1)
        for ties in range(rivals + 1)
    )


@cache
def _share_by_hitting(total: int, soft: bool, rivals: int) -> float:
    return sum(_best_share(*hand, rivals) for hand in _after_a_card(total, soft)) / 13


def _best_share(total: int, soft: bool, rivals: int) -> float:
    if total >= BLACKJACK:
        return _share(total, rivals)
    return max(_share(total, rivals), _share_by_hitting(total, soft, rivals))


Strategy = Callable[[BlackjackState], BlackjackMove]


class RoundResult(NamedTuple):
    half_bets_won: int
    natural: bool


def _like_the_dealer(state: BlackjackState) -> BlackjackMove:
    return BlackjackMove.HIT if state.hand.total < DEALER_STANDS_ON else BlackjackMove.STAND


def _never_bust(state: BlackjackState) -> BlackjackMove:
    total, soft = count(state.hand.cards)
    return BlackjackMove.HIT if total <= (17 if soft else 11) else BlackjackMove.STAND


STRATEGIES: dict[str, Strategy] = {
    "basic": basic_move,
    "dealer": _like_the_dealer,
    "cautious": _never_bust,
}


def play_games(players: Sequence[str], seed: int, games: range) -> list[Counter[RoundResult]]:
    """How often each player, all at one table under the default rules, had each result."""
    strategies = [STRATEGIES[name] for name in players]
    tallies: list[Counter[RoundResult]] = [Counter() for _ in players]
    for game in games:
        state = play_round(BlackjackRules(), strategies, f"{seed}:{game}".encode())
        for tally, seat in zip(tallies, state.seats, strict=True):
            gain = sum(half_bets_won(hand, state.dealer) for hand in seat.hands)
            tally[RoundResult(gain, seat.hands[0].natural)] += 1
    return tallies


def play_round(rules: BlackjackRules, strategies: Sequence[Strategy], key: bytes) -> BlackjackState:
    """Shuffles only the top of the shoe, and starts over with more in the rare long round."""
    shuffle = dealing(SHOE, key)
    shoe: engine.Cards = ()
    while True:
        shoe += tuple(islice(shuffle, 4 + 4 * len(strategies)))
        try:
            state = engine.deal(rules, [0] * len(strategies), shoe).state
            while state.acting is not None:
                state = engine.play(state, state.acting, strategies[state.acting](state)).state
        except engine.ShoeEmpty:
            continue
        return state
