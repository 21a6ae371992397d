"""Rounds against the dealer through the real engine, with no table and no wording."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from sopel_casino.games.blackjack import engine
from sopel_casino.games.blackjack.rules import DEALER_STANDS_ON, SHOE, Rules
from sopel_casino.games.blackjack.settlement import half_bets_won
from sopel_casino.games.blackjack.state import Move, State, count
from sopel_casino.games.blackjack.strategy import basic_move
from sopel_casino.games.shuffle import dealing

Strategy = Callable[[State], Move]


class Result(NamedTuple):
    half_bets_won: int
    natural: bool


def _like_the_dealer(state: State) -> Move:
    return Move.HIT if state.hand.total < DEALER_STANDS_ON else Move.STAND


def _never_bust(state: State) -> Move:
    total, soft = count(state.hand.cards)
    return Move.HIT if total <= (17 if soft else 11) else Move.STAND


STRATEGIES: dict[str, Strategy] = {
    "basic": basic_move,
    "dealer": _like_the_dealer,
    "cautious": _never_bust,
}


def play_games(players: Sequence[str], seed: int, games: range) -> list[Counter[Result]]:
    """How often each player, all at one table under the default rules, had each result."""
    strategies = [STRATEGIES[name] for name in players]
    tallies: list[Counter[Result]] = [Counter() for _ in players]
    for game in games:
        state = play_round(Rules(), strategies, f"{seed}:{game}".encode())
        for tally, seat in zip(tallies, state.seats, strict=True):
            gain = sum(half_bets_won(hand, state.dealer) for hand in seat.hands)
            tally[Result(gain, seat.hands[0].natural)] += 1
    return tallies


def play_round(rules: Rules, strategies: Sequence[Strategy], key: bytes) -> State:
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
