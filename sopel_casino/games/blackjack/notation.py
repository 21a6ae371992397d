"""Moves as they are typed."""

from sopel_casino.games.blackjack.state import Move

MOVES = {
    "card": Move.HIT,
    "hit": Move.HIT,
    "draw": Move.HIT,
    "stand": Move.STAND,
    "double": Move.DOUBLE,
    "split": Move.SPLIT,
    "surrender": Move.SURRENDER,
}

_TAUGHT = {Move.HIT: "card", Move.STAND: "enough"}


def typed(move: Move, prefix: str) -> str:
    """The spelling that prompts and hints use."""
    return prefix + _TAUGHT.get(move, move.value)
