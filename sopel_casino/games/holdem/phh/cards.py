"""Cards as PHH spells them: `AsTd`, and `??` for one that nobody saw."""

from collections.abc import Iterable

from sopel_casino.games.cards import DECK, Card

UNKNOWN = "??"

_LETTERS = str.maketrans("♠♥♦♣", "shdc")
_SPELLINGS = {card: card.replace("10", "T").translate(_LETTERS) for card in DECK}
_CARDS = {spelling: card for card, spelling in _SPELLINGS.items()}


def spell(cards: Iterable[Card]) -> str:
    return "".join(_SPELLINGS[card] for card in cards)


def read(text: str) -> list[Card | None]:
    """None stands for an unknown card."""
    pairs = [text[at : at + 2] for at in range(0, len(text), 2)]
    if any(pair not in _CARDS and pair != UNKNOWN for pair in pairs):
        raise ValueError("cards are written like AsTd, or ?? if unknown")
    return [_CARDS.get(pair) for pair in pairs]
