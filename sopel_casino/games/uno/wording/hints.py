"""The expert's move as advice."""

from sopel_casino.games.uno.moves import Challenge, Draw, Move, NameColour, Play
from sopel_casino.games.uno.notation import spell
from sopel_casino.games.uno.view import View


def typed(move: Move, view: View, prefix: str) -> str:
    match move:
        case Play(card, colour):
            calls = view.rules.uno_call == "manual" and len(view.hand) == 2
            words = ("pl", spell(card), colour.name.lower() if colour else "", "uno" * calls)
            return " ".join(filter(None, words))
        case NameColour(colour):
            return f"co {colour.name.lower()}"
        case Challenge():
            return f"{prefix}challenge"
    return "dr" if isinstance(move, Draw) else "pa"
