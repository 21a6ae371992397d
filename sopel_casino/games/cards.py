"""The 52 cards and the joker. A card is its own spelling: `A♠`, `10♦`, `WILD`."""

from collections.abc import Iterable
from typing import NewType

from sopel_casino.text import Ink, paint

Card = NewType("Card", str)

ACE = 14
"""Ranks run from 2 to the ace."""

_SUIT_NAMES = {"♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs"}
_FACES = {ACE: "A", **{rank: str(rank) for rank in range(2, 11)}, 11: "J", 12: "Q", 13: "K"}

RANK_NAMES = {
    2: "two",
    3: "three",
    4: "four",
    5: "five",
    6: "six",
    7: "seven",
    8: "eight",
    9: "nine",
    10: "ten",
    11: "jack",
    12: "queen",
    13: "king",
    ACE: "ace",
}
SUITS = tuple(_SUIT_NAMES)
RANK = {Card(face + suit): rank for suit in SUITS for rank, face in _FACES.items()}
SUIT = {card: card[-1] for card in RANK}

DECK = tuple(RANK)
"""Ace to king of spades, hearts, diamonds and clubs. Published shuffles depend on this order."""
WILD = Card("WILD")

FACE_DOWN = paint("[??]", Ink.BLACK_SUIT, "[face down]")


def painted(cards: Iterable[Card]) -> str:
    return " ".join(map(_painted, cards))


def _painted(card: Card) -> str:
    if card == WILD:
        return paint(f"[{card}]", Ink.WILD, "[wild]")
    ink = Ink.RED_SUIT if SUIT[card] in "♥♦" else Ink.BLACK_SUIT
    return paint(f"[{card}]", ink, f"[{RANK_NAMES[RANK[card]]} of {_SUIT_NAMES[SUIT[card]]}]")
