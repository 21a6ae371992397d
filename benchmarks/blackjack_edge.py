"""Basic strategy through the real engine must give the house its known edge."""

import sys

from sopel_casino.cli.simulate import blackjack_edges

ROUNDS = 10_000_000
SEED = 1
KNOWN_EDGE = 0.0033
"""For six decks, a dealer who stands on soft 17, doubling after a split and late surrender."""


def main() -> int:
    (result,) = blackjack_edges(["basic"], SEED, ROUNDS)
    edge, low, high = result.house_edge
    print(f"{ROUNDS:,} rounds of basic strategy, seed {SEED}")
    print(f"house edge          {edge:.3%} (95% interval {low:.3%} to {high:.3%})")
    print(f"naturals            {result.naturals:.3%}")
    print(f"standard deviation  {result.standard_deviation:.3f} bets a round")
    inside = low <= KNOWN_EDGE <= high
    print(
        f"The known edge of {KNOWN_EDGE:.2%} is {'inside' if inside else 'OUTSIDE'} the interval."
    )
    return 0 if inside else 1


if __name__ == "__main__":
    sys.exit(main())
