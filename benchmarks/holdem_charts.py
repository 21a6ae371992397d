"""Search for a simple chart of rules that beats the hold'em expert heads-up.

A chart names one move for each street, position, kind of bet faced and grade of hand. A blind chart
has one grade for all hands. The search plays the expert's table in the trainer's fast model. Each
rule adds up how much better every move would have done, moves are made in proportion to those
regrets, and the move with the most becomes the rule. The best chart then meets the real expert in
the real engine, on new cards.
"""

import argparse
import sys

import numpy as np
from numba import njit
from numba.extending import register_jitable

from benchmarks import holdem_players
from benchmarks.holdem_players import GRADES, MOVES, PARTS, RULES, chart_player, report, rule_for
from sopel_casino.games.holdem.computer import expert
from sopel_casino.games.holdem.computer.holdings import COLUMNS
from sopel_casino.games.holdem.computer.situations import PLAYS, situation
from tools.holdem import model
from tools.holdem.model import BIG_BLIND, CALLS, FOLDS, OVER, TINY

MOST_WINNINGS = 100
"""In big blinds per 100 hands."""
_MOVES, _PLAYS = len(MOVES), len(PLAYS)
_ALL_MOVES, _ALL_PLAYS = (1 << _MOVES) - 1, (1 << _PLAYS) - 1
_ROUNDS = 20
_SECOND_LOOKS = 0.2

register_jitable(rule_for)


@register_jitable
def _expert_moves(hand, seat, keys, rows):
    """Returns whether the chart's seat has a move to make afterwards."""
    while hand.turn not in (OVER, seat):
        spot = model.spot_of(hand)
        key = situation(spot)
        row = np.searchsorted(keys, key, "right") - 1
        while keys[row] != key:
            key //= 10
            row = np.searchsorted(keys, key, "right") - 1
        play = model.roll(rows[row, hand.columns[hand.turn, hand.street]], _ALL_PLAYS)
        model.move(hand, model.expert_move(spot, play))
    return hand.turn == seat


@register_jitable
def _chart_move(spot, move):
    if move == 0 and spot.to_call:
        return FOLDS
    if move <= 1 or not spot.can_raise:
        return CALLS
    return max(round(PARTS[move] * (spot.pot + spot.to_call)), 1)


@njit
def _walk(hands, results, depth, seat, grades, regrets, weight, keys, rows):
    """What the hand is worth to the chart. With no weight it only plays, and learns nothing."""
    hand = hands[depth]
    if not _expert_moves(hand, seat, keys, rows):
        return model.winnings(hand, seat)
    spot = model.spot_of(hand)
    rule = rule_for(spot, grades[hand.street, hand.columns[seat, hand.street]])
    usual = model.roll(regrets[rule], _ALL_MOVES)
    # Other moves are tried on the main line only, and then played out by the chart.
    for move in range(_MOVES):
        results[depth, move] = np.nan
        looks = regrets[rule, move] > TINY or move == 0 or np.random.random() < _SECOND_LOOKS
        if move == usual or (weight and looks):
            hands[depth + 1] = hand
            model.move(hands[depth + 1], _chart_move(spot, move))
            learns = weight if move == usual or np.random.random() < _SECOND_LOOKS else 0.0
            results[depth, move] = _walk(
                hands, results, depth + 1, seat, grades, regrets, learns, keys, rows
            )
    for move in range(_MOVES):
        if not np.isnan(results[depth, move]):
            regrets[rule, move] += weight * (results[depth, move] - results[depth, usual])
    return results[depth, usual]


@njit
def _play(count, chips, grades, regrets, weight, hands, boards, ranked, keys, rows):
    """Returns the chart's big blinds per 100 hands."""
    results, won = np.zeros((len(hands), _MOVES)), 0.0
    for number in range(count):
        hand, board = hands[0], np.random.randint(len(boards))
        hand.seats = 2
        hand.chips[0] = hand.chips[1] = chips
        model.deal(hand, boards[board], ranked[board])
        won += _walk(hands, results, np.int64(0), number % 2, grades, regrets, weight, keys, rows)
    return 100 * won / BIG_BLIND / count


def search(depth, grades, start, count, stock, table):
    """A chart, found from that one in so many hands, and what it wins in half as many more."""
    keys = np.array(sorted(table))
    rows = np.frombuffer(b"".join(map(table.get, keys)), np.uint8).reshape(-1, COLUMNS, _PLAYS)
    fixed = np.zeros(500, model.HAND), *stock, keys, rows
    regrets = np.zeros((RULES, _MOVES)) if start is None else 1000 * np.eye(_MOVES)[start]
    for done in range(1, _ROUNDS + 1):
        _play(count // _ROUNDS, depth * BIG_BLIND, grades, regrets, done / _ROUNDS, *fixed)
    chart = regrets.argmax(1)
    gain = _play(count // 2, depth * BIG_BLIND, grades, np.eye(_MOVES)[chart], 0.0, *fixed)
    return gain, chart.tolist()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=7001)
    parser.add_argument("--hands", type=int, default=400_000, help="for each search")
    parser.add_argument("--deals", type=int, default=10_000, help="to confirm each best chart")
    arguments = parser.parse_args()
    model.seed_dice(arguments.seed)
    stock, passed = model.stock(4_000, arguments.seed), True
    starts = {"nothing": None, "the bully": holdem_players.CHARTS["the bully"]}
    for depth in (100, 20, 200):
        found = []
        for sight, grades in (("blind", 0 * np.array(GRADES)), ("sighted", np.array(GRADES))):
            for name, start in starts.items():
                gain, chart = search(depth, grades, start, arguments.hands, stock, expert.table())
                print(f"{depth} big blinds, {sight}, from {name}: {gain:+.0f} in the model")
                found.append((gain, chart, grades.tolist()))
        _, chart, grades = max(found)
        players = [chart_player(chart, grades), expert.decide]
        title = f"{depth} big blinds, the best chart"
        _, high = report(title, players, arguments.seed, arguments.deals, depth)
        passed &= high < MOST_WINNINGS
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
