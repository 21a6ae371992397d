"""How often one expert among eleven simple players wins an UNO tournament.

`python -m benchmarks.uno_tournament` uses the tournament's own rules, draw, points and ties.
"""

import argparse
import math
import random
from collections.abc import Sequence

from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Entrant
from sopel_casino.games.uno import engine, scores
from sopel_casino.games.uno.computer import LEVELS, decide
from sopel_casino.games.uno.rules import CLASSIC
from sopel_casino.tables.options import CHANNEL_OPTIONS
from sopel_casino.tables.series import by_places
from sopel_casino.tables.series.by_places import ByPlaces, Earned, Earnings, added
from sopel_casino.tournaments import rounds, wishes

PLAYERS = 12
MEASURED = "0"
_DEFAULTS = {name: option.default for name, option in CHANNEL_OPTIONS.items()}
RULES = CLASSIC.overridden(wishes.for_a_table(GAMES["uno"], 0, _DEFAULTS).settings)


def play_hand(keys: Sequence[str], level: str, dice: random.Random) -> Earnings:
    strategies = [LEVELS[level if key == MEASURED else "simple"] for key in keys]
    state = engine.deal(RULES, [Entrant()] * len(keys), dice.randbytes(32)).state
    while not state.ending:
        seat = state.turn
        state = engine.apply(state, seat, decide(state, seat, strategies[seat])).state
    behind = (placing.behind for placing in scores.outcome(state).placings)
    return by_places.earned_by(dict(zip(keys, behind, strict=True)), len(keys))


def place(level: str, dice: random.Random) -> int:
    """Of the measured player. A final without them is not played."""
    keys = dice.sample(list(map(str, range(PLAYERS))), PLAYERS)
    night, draws = ByPlaces(in_rounds=dict.fromkeys(keys, Earned())), list[rounds.Draw]()
    for _ in range(by_places.ROUNDS):
        draws.append(rounds.draw(dice.sample(keys, PLAYERS), draws))
        for table in draws[-1]:
            night.in_rounds = added(night.in_rounds, play_hand(table, level, dice))
    final = night.order()[: by_places.FINALISTS]
    night.in_final = dict.fromkeys(final, Earned())
    for _ in range(by_places.FINAL_HANDS if MEASURED in final else 0):
        night.in_final = added(night.in_final, play_hand(final, level, dice))
        final = [*final[1:], final[0]]
    return night.order().index(MEASURED) + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=2000)
    parser.add_argument("--level", choices=LEVELS, default="expert")
    arguments = parser.parse_args()
    places = [place(arguments.level, random.Random(n)) for n in range(arguments.tournaments)]
    for what, best in (("wins", 1), ("reaches the final of", by_places.FINALISTS)):
        share = sum(one <= best for one in places) / len(places)
        margin = 1.96 * math.sqrt(share * (1 - share) / len(places))
        print(
            f"{arguments.level} {what} {share:.1%} of {len(places):,} "
            f"(95%: {share - margin:.1%} to {share + margin:.1%}; by luck {best / PLAYERS:.1%})"
        )


if __name__ == "__main__":
    main()
