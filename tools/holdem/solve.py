"""Work out the hold'em opponent's starting-hand tables: `python -m tools.holdem.solve`."""

import argparse
import json
import random
from itertools import combinations
from pathlib import Path

import numpy as np

from sopel_casino.games.cards import DECK
from sopel_casino.games.holdem.computer import starting_hands
from sopel_casino.games.holdem.computer.starting_hands import DEEPEST_PUSH, kind
from sopel_casino.games.holdem.ranking import code, strength_of_code

HANDS = list(combinations(DECK, 2))
KINDS = sorted({kind(hand) for hand in HANDS})
OF_KIND = np.array([[kind(hand) == name for name in KINDS] for hand in HANDS], float)
HOLDS = np.array([[card in hand for card in DECK] for hand in HANDS], float)
APART = HOLDS @ HOLDS.T == 0
SHARES = OF_KIND.sum(0) / len(HANDS)
MEETINGS = OF_KIND.T @ APART @ OF_KIND
"""In how many ways one kind can be dealt against another."""


def equities(boards: int, seed: int) -> np.ndarray:
    """Each kind's share of the pot against each other, every pair of hands on the same boards."""
    rng = random.Random(seed)
    codes = [code(hand) for hand in HANDS]
    wins = np.zeros(APART.shape, np.int32)
    dealt = np.zeros((boards, len(HANDS)), np.float32)
    for possible in dealt:
        cards = rng.sample(range(len(DECK)), 5)
        board = code(DECK[card] for card in cards)
        possible[:] = HOLDS[:, cards].sum(1) == 0
        # Comparisons with NaN are false, which leaves out hands that share a card with the board.
        strengths = np.full(len(HANDS), np.nan, np.float32)
        for hand in np.flatnonzero(possible).tolist():
            strengths[hand] = strength_of_code(board + codes[hand])
        wins += strengths[:, None] > strengths
    lead = OF_KIND.T @ ((wins - wins.T) * APART) @ OF_KIND
    return 0.5 + lead / (OF_KIND.T @ (dealt.T @ dealt * APART) @ OF_KIND) / 2


def against(equity: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return (equity * MEETINGS) @ weights / (MEETINGS @ weights)


def places_by(worth: np.ndarray) -> np.ndarray:
    order = np.argsort(-worth)
    places = np.empty(len(KINDS))
    places[order] = np.cumsum(SHARES[order]) - SHARES[order] / 2
    return places


def places(equity: np.ndarray) -> np.ndarray:
    """Ordered by equity against a wide and a narrow range.

    Pairs and suited or connected cards win more than that says once there is betting to come.
    """
    raw = places_by(against(equity, np.ones(len(KINDS))))
    worth = against(equity, raw < 0.6) + against(equity, raw < 0.15)
    for index, name in enumerate(KINDS):
        gap = "23456789TJQKA".index(name[0]) - "23456789TJQKA".index(name[1])
        worth[index] += 0.04 * (not name.endswith("o")) + 0.015 * max(0, 4 - max(gap, 1))
    return places_by(worth)


def push_or_fold(equity: np.ndarray, stack: int, rounds: int = 3000) -> tuple:
    """The small blind's pushes and the big blind's calls, by fictitious play.

    The third value is what best replies to them would gain together, in big blinds a hand.
    """
    chances = MEETINGS / MEETINGS.sum()
    showdown = chances * stack * (2 * equity - 1)

    def gains(push: np.ndarray, call: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each kind, over folding."""
        pushing = showdown @ call + chances @ (1 - call) + chances.sum(1) / 2
        return pushing, (showdown + chances) @ push

    push, call = np.ones(len(KINDS)), np.ones(len(KINDS))
    for played in range(rounds):
        pushing, calling = gains(push, call)
        push += ((pushing > 0) - push) * 2 / (played + 2)
        call += ((calling > 0) - call) * 2 / (played + 2)
    push, call = push.round(), call.round()
    pushing, calling = gains(push, call)
    regret = pushing @ ((pushing > 0) - push) + calling @ ((calling > 0) - call)
    return push, call, regret


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    equity = equities(arguments.boards, arguments.seed)
    place = places(equity)
    order = np.argsort(place)
    tables = {
        "places": {KINDS[i]: round(place[i], 4) for i in order},
        "pushes": {},
        "calls": {},
    }
    print("big blinds  pushes   calls  best replies gain")
    for stack in range(1, DEEPEST_PUSH + 1):
        push, call, regret = push_or_fold(equity, stack)
        if stack == 1:  # the big blind is all in already
            call[:] = 1
        tables["pushes"][stack] = [KINDS[i] for i in order if push[i]]
        tables["calls"][stack] = [KINDS[i] for i in order if call[i]]
        print(f"{stack:10}{SHARES @ push:8.1%}{SHARES @ call:8.1%}{regret:19.5f}")
    path = Path(starting_hands.__file__).with_name(starting_hands.FILE_NAME)
    path.write_text(json.dumps(tables, separators=(",", ":")).replace("],", "],\n") + "\n")


if __name__ == "__main__":
    main()
