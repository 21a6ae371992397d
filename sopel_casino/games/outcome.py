"""How a game ended, in terms that the scores and the chips understand."""

from enum import Enum

from msgspec import Struct


class Verdict(Enum):
    WIN = "win"
    WALKOVER = "walkover"
    """A win because everyone else left: it earns no points, streak or record."""
    PUSH = "push"
    LOSS = "loss"

    @classmethod
    def by_gain(cls, net: int) -> "Verdict":
        return cls.WIN if net > 0 else cls.LOSS if net < 0 else cls.PUSH


class Placing(Struct, frozen=True, kw_only=True):
    """One seat's part of a result."""

    verdict: Verdict
    points: int = 0
    showing: str = ""
    """The name of a poker hand at the showdown, in plain text."""
    strength: int = 0
    """Orders `showing`: higher is better, and 0 means that nothing was shown."""
    payout: int = 0
    """Against the house: all the chips that go back to the wallet, the stake included."""
    counts: dict[str, int] = {}
    """Whatever else the game counts, by the keys that its `Scores` read."""
    behind: int = 0
    """How far from winning it ended. A tournament places a hand's seats by it, the least first."""
    takes_pot: bool = False
    """In a game for a pot: the seats marked so share it."""


class Outcome(Struct, frozen=True):
    placings: tuple[Placing, ...]
    """One per seat, in seat order."""
    scored: bool = True
    """If not, only `payout` and `takes_pot` count, and leavers still record their losses."""
