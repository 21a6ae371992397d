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
    "insure": Move.INSURE,
    "no": Move.DECLINE,
}

_TAUGHT = {Move.HIT: "card", Move.STAND: "enough"}


def spell(move: Move) -> str:
    """The command that prompts and hints teach."""
    return _TAUGHT.get(move, move.value)
