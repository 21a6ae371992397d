"""What a seat's cards are worth, as one of the columns of the expert's table.

Before the flop, starting hands that play alike share a column. After it, the column tells how many
of the possible hands the cards beat, whether they draw to a straight or a flush, and whether the
board is dangerous.

The trainer compiles the functions that take cards as `bits`, so those use only numbers and tuples.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from sopel_casino.games.cards import DECK, RANK, SUIT, SUITS, Card
from sopel_casino.games.holdem.computer.starting_hands import kind
from sopel_casino.games.holdem.ranking import CODE, code, strength, strength_of_code

_ALIKE = """
    AA, KK, QQ, JJ, TT, 99 88, 77 66, 55 44, 33 22,
    AKs, AQs, AJs ATs, A9s A8s A7s A6s, A5s A4s A3s A2s, KQs, KJs KTs, QJs QTs JTs, K9s K8s K7s,
    K6s K5s K4s K3s K2s, Q9s J9s T9s, Q8s J8s T8s, 98s 87s, 76s 65s 54s, Q7s Q6s Q5s Q4s Q3s Q2s,
    J7s T7s 97s 86s, 96s 85s 75s 64s 53s 43s, J6s J5s J4s J3s J2s T6s,
    T5s T4s T3s T2s 95s 84s 74s 63s, 94s 93s 92s 83s 82s 73s 72s 62s 52s 42s 32s,
    AKo, AQo, AJo, ATo, A9o A8o A7o, A6o A5o A4o A3o A2o, KQo, KJo KTo, QJo QTo JTo, K9o K8o Q9o,
    J9o T9o T8o 98o, K7o K6o K5o K4o K3o K2o, Q8o Q7o J8o, J7o T7o 97o 87o 76o 65o,
    Q6o Q5o Q4o Q3o Q2o, T6o 96o 86o 75o 64o 54o, J6o J5o J4o J3o J2o,
    T5o T4o T3o T2o 95o 85o 74o 53o 43o, 94o 93o 92o 84o 83o 82o 73o 72o 63o 62o 52o 42o 32o
"""
STARTING_COLUMNS = {
    name: index for index, names in enumerate(_ALIKE.split(",")) for name in names.split()
}
COLUMNS = len(set(STARTING_COLUMNS.values()))

SHARES = (0.15, 0.3, 0.42, 0.52, 0.62, 0.7, 0.77, 0.83, 0.88, 0.92, 0.95, 0.975, 0.99)
"""Closer together at the top, where the big pots are decided."""
DRAW_SHARES = (0.35, 0.62, 0.83)
ON_DANGEROUS_BOARD, GOOD_DRAWS, THIN_DRAWS = 14, 28, 40  # where those columns begin
BEST_COLUMNS = (len(SHARES), ON_DANGEROUS_BOARD + len(SHARES))
"""After the flop. Before it, the first is the best."""
GOOD_DRAW, THIN_DRAW = 8, 4
"""In outs: an open-ended straight draw, and one with a gap."""

_ONE_SUIT = (1 << 13) - 1
_ONE_RANK = 1 | 1 << 13 | 1 << 26 | 1 << 39


def column(cards: tuple[Card, ...], board: tuple[Card, ...]) -> int:
    if not board:
        return STARTING_COLUMNS[kind(cards)]
    return column_after_flop(share_beaten(cards, board), bits(cards), bits(board))


def share_beaten(cards: tuple[Card, ...], board: tuple[Card, ...]) -> float:
    """Of all the hands that the board allows, as things stand. A tie counts half.

    A hand that nothing beats has 1, even if the board gives it to everyone.
    """
    possible, own = _strengths_on(board), strength(cards + board)
    if own == possible[-1]:
        return 1
    return (bisect_left(possible, own) + bisect_right(possible, own)) / (2 * len(possible))


def share_worse(cards: tuple[Card, ...], board: tuple[Card, ...]) -> float:
    """As `share_beaten`, but a tie does not count."""
    possible = _strengths_on(board)
    return bisect_left(possible, strength(cards + board)) / len(possible)


@lru_cache(maxsize=64)
def _strengths_on(board: tuple[Card, ...]) -> list[int]:
    shared = code(board)
    others = combinations([CODE[card] for card in DECK if card not in board], 2)
    return sorted([strength_of_code(shared + first + second) for first, second in others])


def bits(cards: Iterable[Card]) -> int:
    """Thirteen bits for each suit, the two lowest."""
    return sum(1 << 13 * SUITS.index(SUIT[card]) + RANK[card] - 2 for card in cards)


def column_after_flop(share: float, own: int, board: int) -> int:
    drawing, dangerous = outs(own, board), _is_dangerous(board)
    if drawing >= GOOD_DRAW and share < 0.95:
        sort = 2 if dangerous else 1 if drawing >= GOOD_DRAW + THIN_DRAW else 0
        return GOOD_DRAWS + 4 * sort + grade(share, DRAW_SHARES)
    if share >= 0.62:
        return grade(share, SHARES) + ON_DANGEROUS_BOARD * dangerous
    if drawing >= THIN_DRAW:
        return THIN_DRAWS + 3 * dangerous + grade(share, (0.25, 0.45))
    return grade(share, SHARES)


def grade(value: float, limits: tuple[float, ...]) -> int:
    """How many of the limits the value reaches."""
    reached = 0
    for limit in limits:
        reached += value >= limit
    return reached


def outs(own: int, board: int) -> int:
    """How many cards would complete a straight or a flush that is not just the board's."""
    if _count(board) == 5:
        return 0
    both, wanted = own | board, 0
    for shift in range(0, 52, 13):
        suit = _ONE_SUIT << shift
        suited = _count(both & suit)
        if suited > 4:
            return 0
        if suited == 4 and own & suit:
            wanted |= suit
    held, shared = _ranks(both), _ranks(board)
    if not _has_straight(held):
        for rank in range(13):
            if _has_straight(held | 1 << rank) and not _has_straight(shared | 1 << rank):
                wanted |= _ONE_RANK << rank
    return _count(wanted & ~both)


def _is_dangerous(board: int) -> bool:
    """It is paired, or has three to a flush or four to a straight."""
    ranks = _ranks(board)
    found = _count(ranks) < _count(board)
    for shift in range(0, 52, 13):
        found |= _count(board >> shift & _ONE_SUIT) >= 3
    for rank in range(13):
        found |= _has_straight(ranks | 1 << rank)
    return found


def _ranks(cards: int) -> int:
    return (cards | cards >> 13 | cards >> 26 | cards >> 39) & _ONE_SUIT


def _has_straight(ranks: int) -> bool:
    run = ranks << 1 | ranks >> 12  # the ace is low too
    return run & run >> 1 & run >> 2 & run >> 3 & run >> 4 != 0


def _count(cards: int) -> int:
    """numba has no `int.bit_count`."""
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count
