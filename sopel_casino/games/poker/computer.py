"""The best draw from what the whole table can see, and simulated hands to measure it by.

`DrawOdds` counts the exact chance of each hand after a draw. `best_draw` rates every legal draw by
its chance of beating all rivals. `play_games` runs strategies through the real engine, with no
table and no wording.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations
from math import comb, prod

from sopel_casino.games.cards import SUIT, SUITS, WILD
from sopel_casino.games.fairness import shuffled
from sopel_casino.games.poker import engine
from sopel_casino.games.poker.engine import winners
from sopel_casino.games.poker.ranking import evaluate, evaluate_ranks, ranks_of, suits_of
from sopel_casino.games.poker.rules import (
    HAND_SIZE,
    MOST_DRAWN,
    MOST_JOKERS,
    Cards,
    DrawStatus,
    Places,
    PokerRules,
    PokerSeat,
    PokerState,
    deck,
    legal_draws,
    turns_into_ace,
    without,
)
from sopel_casino.games.poker_hands import Category, Value


def rule_of_thumb(cards: Cards) -> Places:
    """Hold a straight or better; otherwise keep WILDs and matched cards, or else the highest."""
    if evaluate(cards).category >= Category.STRAIGHT:
        return frozenset()
    ranks = ranks_of(cards)
    loose = [i for i, card in enumerate(cards) if card != WILD and ranks.count(ranks[i]) == 1]
    loose.sort(key=ranks.__getitem__)
    return frozenset(loose[: MOST_DRAWN - 1 if cards.count(WILD) == 2 else MOST_DRAWN])


def best_draw(state: PokerState, seat: int) -> tuple[Places, float]:
    """The draw likeliest to end with the best hand, and roughly that chance.

    Rivals are taken to draw independently, by the rule of thumb unless they have chosen.
    """
    # Every dealt card is face up, so what the deck holds is no secret; its order is.
    odds = DrawOdds(tuple(sorted(state.deck)))
    rivals = [
        _chance_to_beat(odds.after_keeping(_likely_kept(state.seats[rival])))
        for rival in state.contenders
        if rival != seat
    ]

    @cache
    def chance_with(value: Value) -> float:
        return prod([beats(value) for beats in rivals])

    def prospects(discards: Places) -> tuple[float, float]:
        tally = odds.after_keeping(without(state.seats[seat].cards, discards))
        draws = sum(tally.values())
        chance = sum([chance_with(value) * ways for value, ways in tally.items()]) / draws
        # Where the result is certain either way, aim for the finer hand.
        fineness = sum([value.category * ways for value, ways in tally.items()]) / draws
        return round(chance, 9), fineness

    rated = {discards: prospects(discards) for discards in legal_draws(state, seat)}
    best = max(rated, key=rated.__getitem__)
    return best, rated[best][0]


def _likely_kept(rival: PokerSeat) -> Cards:
    chosen = rival.status is DrawStatus.READY
    return without(rival.cards, rival.discards if chosen else rule_of_thumb(rival.cards))


def _chance_to_beat(tally: dict[Value, int]) -> Callable[[Value], float]:
    """A tie counts as half."""
    values = sorted(tally)
    below = [0, *accumulate(tally[value] for value in values)]
    return lambda value: (below[bisect_left(values, value)] + tally.get(value, 0) / 2) / below[-1]


Ranks = tuple[int, ...]


class DrawOdds:
    """Counts draws by their ranks, and visits single cards only where a flush is possible."""

    def __init__(self, unseen: Cards) -> None:
        self._unseen = unseen
        self._draws = _draws_by_size(Counter(ranks_of(unseen)))

    def after_keeping(self, kept: Cards) -> dict[Value, int]:
        """In how many of the equally likely draws the hand ends with each value."""
        held = tuple(ranks_of(kept, wild_is_ace=turns_into_ace(kept)))
        wanted = HAND_SIZE - len(kept)
        suited = self._suited_draws(kept, wanted)
        tally: dict[Value, int] = {}
        for drawn, ways in self._draws[wanted]:
            ranks = tuple(sorted(held + drawn))
            if suited_ways := suited.get(drawn):
                value = evaluate_ranks(ranks, True)
                tally[value] = tally.get(value, 0) + suited_ways
                ways -= suited_ways
            if ways:
                value = evaluate_ranks(ranks, False)
                tally[value] = tally.get(value, 0) + ways
        return tally

    def _suited_draws(self, kept: Cards, wanted: int) -> Counter[Ranks]:
        draws: Counter[Ranks] = Counter()
        for suit in SUITS:
            if suits_of(kept) <= {suit}:
                fitting = (card for card in self._unseen if card == WILD or SUIT[card] == suit)
                draws.update(combinations(sorted(ranks_of(fitting)), wanted))
        return draws


def _draws_by_size(supply: Counter[int]) -> list[list[tuple[Ranks, int]]]:
    """For draws of 0 to 4 cards: each sorted set of ranks, and the ways to get it."""
    by_size: list[list[tuple[Ranks, int]]] = [[((), 1)], [], [], [], []]
    for rank, copies in sorted(supply.items()):
        for size in range(len(by_size) - 1, 0, -1):
            for taken in range(1, min(size, copies) + 1):
                more, choices = (rank,) * taken, comb(copies, taken)
                by_size[size] += [
                    (drawn + more, ways * choices) for drawn, ways in by_size[size - taken]
                ]
    return by_size


STRATEGIES: dict[str, Callable[[PokerState, int], Places]] = {
    "expert": lambda state, seat: best_draw(state, seat)[0],
    "simple": lambda state, seat: rule_of_thumb(state.seats[seat].cards),
    "fixed": lambda state, seat: frozenset(),
}


def play_games(players: Sequence[str], seed: int, games: range) -> list[Fraction]:
    """Wins per entry of `players`, a tie being shared. Seats rotate from game to game."""
    wins = [Fraction()] * len(players)
    for game in games:
        seated = [(game + seat) % len(players) for seat in range(len(players))]
        cards = tuple(shuffled(deck(MOST_JOKERS), f"{seed}:{game}".encode()))
        dealt = engine.deal(PokerRules(), [False] * len(players), cards).state
        state = dealt
        for seat, player in enumerate(seated):  # all choose from the table as it was dealt
            state = engine.draw(state, seat, STRATEGIES[players[player]](dealt, seat)).state
        won = winners(state)
        for seat in won:
            wins[seated[seat]] += Fraction(1, len(won))
    return wins
