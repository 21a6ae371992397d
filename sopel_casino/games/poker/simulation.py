"""Hands between strategies through the real engine, with no table and no wording."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from sopel_casino.games.poker import engine
from sopel_casino.games.poker.rules import MOST_JOKERS, Rules, deck
from sopel_casino.games.poker.settlement import winners
from sopel_casino.games.poker.state import Places, State
from sopel_casino.games.poker.strategy import best_draw, rule_of_thumb
from sopel_casino.games.shuffle import shuffled

STRATEGIES: dict[str, Callable[[State, int], Places]] = {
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
        dealt = engine.deal(Rules(), [False] * len(players), cards).state
        state = dealt
        for seat, player in enumerate(seated):  # all choose from the table as it was dealt
            state = engine.draw(state, seat, STRATEGIES[players[player]](dealt, seat)).state
        won = winners(state)
        for seat in won:
            wins[seated[seat]] += Fraction(1, len(won))
    return wins
