"""The 52 cards and the joker. A card is its own spelling: `A♠`, `10♦`, `WILD`."""

from collections.abc import Iterable
from typing import NewType

from sopel_casino.phrases import Painted, Text, _, joined
from sopel_casino.text import Ink

Card = NewType("Card", str)

ACE = 14
"""Ranks run from 2 to the ace."""

_SUIT_NAMES = {"♠": _("spades"), "♥": _("hearts"), "♦": _("diamonds"), "♣": _("clubs")}
_FACES = {ACE: "A", **{rank: str(rank) for rank in range(2, 11)}, 11: "J", 12: "Q", 13: "K"}

RANK_NAMES = {
    2: _("two"),
    3: _("three"),
    4: _("four"),
    5: _("five"),
    6: _("six"),
    7: _("seven"),
    8: _("eight"),
    9: _("nine"),
    10: _("ten"),
    11: _("jack"),
    12: _("queen"),
    13: _("king"),
    ACE: _("ace"),
}
SUITS = tuple(_SUIT_NAMES)
RANK = {Card(face + suit): rank for suit in SUITS for rank, face in _FACES.items()}
SUIT = {card: card[-1] for card in RANK}

DECK = tuple(RANK)
"""Ace to king of spades, hearts, diamonds and clubs. Published shuffles depend on this order."""
WILD = Card("WILD")

FACE_DOWN = Painted("[??]", Ink.BLACK_SUIT, _("[face down]"))


def painted(cards: Iterable[Card]) -> Text:
    return joined(" ", map(_painted, cards))


def _painted(card: Card) -> Text:
    if card == WILD:
        return Painted(f"[{card}]", Ink.WILD, _("[wild]"))
    ink = Ink.RED_SUIT if SUIT[card] in "♥♦" else Ink.BLACK_SUIT
    spoken = _("[{rank} of {suit}]", rank=RANK_NAMES[RANK[card]], suit=_SUIT_NAMES[SUIT[card]])
    return Painted(f"[{card}]", ink, spoken)
