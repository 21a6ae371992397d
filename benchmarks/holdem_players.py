"""Hold'em players who follow a chart of rules, and a way to measure any player's winnings."""

from itertools import product
from math import sqrt
from statistics import fmean, stdev

from sopel_casino.games.holdem.computer import holdings
from sopel_casino.games.holdem.computer.situations import PREFLOP, RIVER, spot_of
from sopel_casino.games.holdem.computer.starting_hands import solved
from sopel_casino.games.holdem.simulation import BIG_BLIND, play_deal

MOVES = ("fold", "call", "min", "third", "half", "most", "pot", "double", "all")
"""Where there is nothing to call, the first two both check."""
PARTS = (0.0, 0.0, 0.0, 1 / 3, 0.5, 0.75, 1.0, 2.0, 1000.0)
"""Of the pot, for the moves that raise."""
NO_BET, SMALL_BET, LARGE_BET, RAISE = range(4)
WEAK, DRAW, FAIR, GOOD, BEST = range(5)
"""Before the flop there are no draws, and the second grade is just the second worst."""
_CASES = list(product(range(RIVER + 1), (False, True), range(RAISE + 1), range(BEST + 1)))
RULES = len(_CASES)


def _grades():
    before, after = [WEAK] * holdings.COLUMNS, [DRAW] * holdings.COLUMNS
    for name, column in holdings.STARTING_COLUMNS.items():
        grade = holdings.grade(1 - solved().places[name], (0.35, 0.65, 0.85, 0.95))
        before[column] = max(before[column], grade)
    for step, share in enumerate((0, *holdings.SHARES)):
        grade = (WEAK, FAIR, GOOD, BEST)[holdings.grade(share, (0.52, 0.77, 0.95))]
        after[step] = after[holdings.ON_DANGEROUS_BOARD + step] = grade
    return [before, after, after, after]


GRADES = _grades()
"""For each street and column of the expert's table."""


def rule_for(spot, grade):
    """Its place in a chart."""
    faces = RAISE if spot.raises > 1 else spot.raises
    if faces == SMALL_BET and spot.to_call > 0.31 * (spot.pot + spot.to_call):
        faces = LARGE_BET
    return ((spot.street * 2 + spot.acts_last) * (RAISE + 1) + faces) * (BEST + 1) + grade


def chart_player(chart, grades=GRADES):
    def decide(view, dice):
        spot = spot_of(view)
        move = chart[rule_for(spot, grades[spot.street][holdings.column(view.cards, view.board)])]
        if move < 2:
            return view.stay() if move else view.give_up()
        return view.raise_to(view.part_of_pot(PARTS[move]))

    return decide


def _bully(street, faces, grade):
    """Never looks at the cards, attacks on every street, and folds to any raise."""
    if faces == RAISE:
        return "fold"
    first, answer = (("pot", "pot"), ("third", "min"), ("half", "call"), ("pot", "fold"))[street]
    return first if faces == NO_BET else answer


def _station(street, faces, grade):
    if street != PREFLOP and grade == BEST:
        return "half"
    return "fold" if grade == WEAK and (street == RIVER or faces == RAISE) else "call"


def _maniac(street, faces, grade):
    return "call" if faces == RAISE and grade < GOOD else "pot"


def _nit(street, faces, grade):
    if grade == BEST or (grade == GOOD and faces == NO_BET):
        return "most"
    return "call" if grade == GOOD and faces != RAISE else "fold"


CHARTS = {
    name: [MOVES.index(rule(street, faces, grade)) for street, _, faces, grade in _CASES]
    for name, rule in (
        ("the bully", _bully),
        ("a calling station", _station),
        ("a maniac", _maniac),
        ("a nit", _nit),
    )
}


def report(title, players, seed, deals, depth=100):
    """Print the first player's big blinds per 100 hands, and return the 95% interval."""
    gains = [play_deal(players, f"{seed}:{deal}", depth * BIG_BLIND)[0] for deal in range(deals)]
    scale = 100 / BIG_BLIND / len(players)
    mean, margin = scale * fmean(gains), scale * 1.96 * stdev(gains) / sqrt(deals)
    print(f"{title}: {mean:+,.1f} ± {margin:,.1f} in {deals:,} deals", flush=True)
    return mean - margin, mean + margin
