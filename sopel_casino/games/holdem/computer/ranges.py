"""What an opponent may hold, going by their position and the moves in this hand."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from sopel_casino.games.cards import DECK, Card
from sopel_casino.games.holdem.computer.draws import outs
from sopel_casino.games.holdem.computer.starting_hands import DEEPEST_PUSH, place
from sopel_casino.games.holdem.ranking import code, strength_of_code
from sopel_casino.games.holdem.rules import Action, Verb, blind_seats
from sopel_casino.games.holdem.view import View

HANDS = tuple(combinations(DECK, 2))
CODES = tuple(map(code, HANDS))

_OPENING_WIDTHS = (0.3, 0.6, 0.55, 0.35, 0.26, 0.2, 0.16, 0.14, 0.12)
"""By the number of players still to act."""
_BLUFFS = 0.12
"""How often a hand that is worth no bet makes one."""
_WILD_TABLE = 0.05
"""The odds, before any move, that the others pay no heed to their cards."""


class Ramp(NamedTuple):
    """A chance that is `below` up to `low`, `above` from `high`, and slopes between."""

    low: float
    high: float
    below: float
    above: float

    def of(self, values: Iterable[float]) -> list[float]:
        low, high, below, above = self
        slope = (above - below) / (high - low)
        return [
            below if value < low else above if value > high else below + slope * (value - low)
            for value in values
        ]


def opening_width(seat: int, seats: int) -> float:
    """The share of hands that a sound player raises when nobody has yet."""
    behind = (blind_seats(seats)[1] - seat) % seats
    return 0.85 if seats == 2 and behind else _OPENING_WIDTHS[behind]


def wildness(view: View) -> float:
    """How likely it is that the others' moves say nothing, as sound players seldom move so."""
    odds = _WILD_TABLE
    raises = dict.fromkeys((0, 3, 4, 5), 0)
    for action in view.actions:
        if action.seat != view.seat:
            odds *= 1 / 3 / _usual_chance(action, raises[action.board], view.big_blind)
        raises[action.board] += action.verb is Verb.RAISE
    return 1 - 1 / (1 + odds)


def width(view: View, seat: int) -> float:
    """How wide a sound player's range would be after the seat's moves before the flop."""
    result, raises, raised_with = 1.0, 0, 1.0
    for action in view.actions:
        if action.board:
            break
        if action.verb is Verb.RAISE:
            usual = 0.22 * raised_with if raises else opening_width(action.seat, len(view.stacks))
            chips = view.stacks[action.seat] + view.paid[action.seat]
            # A huge raise says more than an ordinary one, unless a short stack had no other.
            is_short = chips <= DEEPEST_PUSH * view.big_blind
            scale = 1 if is_short else min(max((2.5 * action.price / action.to) ** 0.7, 0.3), 1)
            raised_with = max(usual * scale, 0.03)
            raises += 1
        if action.seat == seat and action.verb is Verb.RAISE:
            result = min(result, raised_with)
        elif action.seat == seat and action.verb is Verb.CALL:
            is_cheap = action.added < 0.55 * action.pot and raises == 1
            called_with = raised_with * (0.9 if is_cheap else 0.55)
            result = min(result, max(called_with, 0.3 if is_cheap else 0.06) if raises else 0.7)
    return result


def weights(view: View, seat: int, wild: float) -> list[float]:
    """How likely the seat is to hold each of `HANDS`."""
    edge = width(view, seat)
    likely = Ramp(0.85 * edge, 1.25 * edge, 1, 0.02 * edge).of(_places())
    for action in view.actions:
        if action.seat == seat and action.board:
            chances = _chances(action).of(powers_on(view.board[: action.board]))
            likely = [weight * chance for weight, chance in zip(likely, chances, strict=True)]
    sound, any_two = (1 - wild) / sum(likely), wild / len(HANDS)
    seen = {*view.cards, *view.board}
    return [
        sound * weight + any_two if seen.isdisjoint(hand) else 0
        for weight, hand in zip(likely, HANDS, strict=True)
    ]


def calls(size: float) -> Ramp:
    """From a hand's power to how often it calls a bet of that part of the pot."""
    needed = 0.33 + 0.75 * min(size / (1 + size), 0.7)
    return Ramp(needed - 0.12, needed + 0.08, 0.06, 1)


@lru_cache(maxsize=16)
def powers_on(board: tuple[Card, ...]) -> Sequence[float]:
    """For each of `HANDS`, the share of hands that it beats now, or more for a good draw."""
    shared, taken = code(board), set(board)
    strengths = [
        strength_of_code(shared + held) if taken.isdisjoint(hand) else 0
        for hand, held in zip(HANDS, CODES, strict=True)
    ]
    ordered = sorted(filter(None, strengths))
    beats = {
        strength: (bisect_left(ordered, strength) + bisect_right(ordered, strength))
        / (2 * len(ordered))
        for strength in set(strengths)
    }
    per_out = 0.05 if len(board) == 3 else 0.04
    return [
        max(beats[strength], min(0.3 + per_out * outs(hand, board), 0.85))
        for hand, strength in zip(HANDS, strengths, strict=True)
    ]


def _chances(action: Action) -> Ramp:
    """From a hand's power to how often a sound player makes that move with it."""
    if action.verb is Verb.CHECK:
        return Ramp(0.65, 0.9, 1, 0.25)
    if action.verb is Verb.CALL:
        return calls(action.added / max(action.pot - action.added, 1))
    increase = action.to - action.price
    size = min(increase / (action.pot + action.added - increase), 1.5)
    bluffs = max(_BLUFFS / 4 if action.price else _BLUFFS, 1 - 3 * size)  # a token bet says little
    needed = (0.86 if action.price else 0.72) + 0.1 * size
    return Ramp(needed - 0.1, min(needed + 0.05, 0.98), bluffs, 1)


def _usual_chance(action: Action, raises: int, big_blind: int) -> float:
    """Of a move like this from a sound player."""
    if action.verb is Verb.RAISE:
        increase = action.to - action.price
        is_usual = max(big_blind, action.pot / 5) < increase <= action.pot + action.added - increase
        return (0.12 if raises else 0.35) * (1 if is_usual else 0.2)
    if action.verb is Verb.CALL:
        return 0.4 if action.board else 0.2 if raises else 0.1
    return 0.6


@cache
def _places() -> list[float]:
    return [place(hand) for hand in HANDS]
