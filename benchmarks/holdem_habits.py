"""What the hold'em expert would have done at the decisions in a folder of .phh files.

It gets each player's cards and the betting so far. Two moves agree in kind if both fold, both
check or call, or both bet or raise.
"""

import argparse
import sys
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from sopel_casino.cli.simulate import wilson
from sopel_casino.games.holdem.computer import expert
from sopel_casino.games.holdem.phh.reading import read
from sopel_casino.games.holdem.phh.replaying import replay
from sopel_casino.games.holdem.rules import Verb
from sopel_casino.games.holdem.view import view_of

TARGETS = {
    "folds to a 3-bet": (0.4, 0.6),
    "folds to a continuation bet": (0.35, 0.55),
    "leads into the raiser": (0, 0.1),
    "agrees on the flop": (0.68, 1),
    "agrees on the turn": (0.68, 1),
}
_STREETS = {0: "before the flop", 3: "on the flop", 4: "on the turn", 5: "on the river"}


def habits(view, verb, recorded):
    """Those that this decision tests, and whether the verb shows each."""
    yield f"agrees {_STREETS[len(view.board)]}", verb is recorded
    raisers = [a.seat for a in view.actions if a.verb is Verb.RAISE and not a.board]
    if not view.board and len(raisers) == 2 and raisers[0] == view.seat:
        yield "folds to a 3-bet", verb is Verb.FOLD
    if len(view.board) == 3 and raisers:
        if [action.seat for action in view.raises] == raisers[-1:]:
            yield "folds to a continuation bet", verb is Verb.FOLD
        if not view.raises and raisers[-1] > view.seat:
            yield "leads into the raiser", verb is Verb.RAISE


def decisions(path):
    """Each view of a player whose cards are known, and what they did."""
    steps = replay(read(path.read_text("utf-8")))
    for step in steps[:-1]:
        view = view_of(step.state, step.state.turn)
        if view.cards:
            yield view, steps[-1].state.actions[len(view.actions)].verb


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    dice, ours, theirs = Random(7001), defaultdict(Counter), defaultdict(Counter)
    for path in sorted(parser.parse_args().folder.rglob("*.phh")):
        for view, recorded in decisions(path):
            for tally, verb in ((ours, expert.decide(view, dice).verb), (theirs, recorded)):
                for habit, shown in habits(view, verb, recorded):
                    tally[habit][shown] += 1
    passed = TARGETS.keys() <= ours.keys()
    for habit, tally in sorted(ours.items()):
        share, low, high = wilson(tally[True], tally.total())
        least, most = TARGETS.get(habit, (0, 1))
        passed &= least <= share <= most
        print(
            f"{habit}: {share:.1%} ({low:.1%} to {high:.1%}) of {tally.total():,}; "
            f"the players {theirs[habit][True] / tally.total():.1%}"
        )
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
