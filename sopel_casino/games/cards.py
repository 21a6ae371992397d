"""The 52 cards and the joker. A card is its own spelling: `A♠`, `10♦`, `WILD`."""

from collections.abc import Iterable
from typing import NewType

from sopel_casino.core.phrases import Painted, Text, _, joined, pgettext
from sopel_casino.core.text import Ink
from sopel_casino.games.view import FaceUp

Card = NewType("Card", str)

ACE = 14
"""Ranks run from 2 to the ace."""

_SUIT_NAMES = {
    "♠": pgettext("suit", "spades"),
    "♥": pgettext("suit", "hearts"),
    "♦": pgettext("suit", "diamonds"),
    "♣": pgettext("suit", "clubs"),
}
_FACES = {ACE: "A", **{rank: str(rank) for rank in range(2, 11)}, 11: "J", 12: "Q", 13: "K"}

RANK_NAMES = {
    # TRANSLATORS: Each rank is a noun without article, for "{rank} of {suit}" and "{rank} high".
    2: pgettext("card rank", "two"),
    3: pgettext("card rank", "three"),
    4: pgettext("card rank", "four"),
    5: pgettext("card rank", "five"),
    6: pgettext("card rank", "six"),
    7: pgettext("card rank", "seven"),
    8: pgettext("card rank", "eight"),
    9: pgettext("card rank", "nine"),
    10: pgettext("card rank", "ten"),
    11: pgettext("card rank", "jack"),
    12: pgettext("card rank", "queen"),
    13: pgettext("card rank", "king"),
    ACE: pgettext("card rank", "ace"),
}
SUITS = tuple(_SUIT_NAMES)
RANK = {Card(face + suit): rank for suit in SUITS for rank, face in _FACES.items()}
SUIT = {card: card[-1] for card in RANK}

DECK = tuple(RANK)
"""Ace to king of spades, hearts, diamonds and clubs. Published shuffles depend on this order."""
WILD = Card("WILD")

# TRANSLATORS: Read aloud by screen readers, in place of [??].
FACE_DOWN = Painted("[??]", Ink.BLACK_SUIT, _("[face down]"))


def painted(cards: Iterable[Card]) -> Text:
    return joined(" ", map(_painted, cards))


def _painted(card: Card) -> Text:
    if card == WILD:
        return Painted(f"[{card}]", Ink.WILD, _spoken(card))
    ink = Ink.RED_SUIT if SUIT[card] in "♥♦" else Ink.BLACK_SUIT
    return Painted(f"[{card}]", ink, _spoken(card))


def _spoken(card: Card) -> Text:
    if card == WILD:
        # TRANSLATORS: The joker in poker, read aloud.
        return _("[wild]")
    # TRANSLATORS: A card read aloud: "[ace of spades]". Keep it short.
    return _("[{rank} of {suit}]", rank=RANK_NAMES[RANK[card]], suit=_SUIT_NAMES[SUIT[card]])


def face_up(cards: Iterable[Card]) -> tuple[FaceUp, ...]:
    return tuple(map(_face_up, cards))


def _face_up(card: Card) -> FaceUp:
    if card == WILD:
        return FaceUp("wild", "joker", "", _spoken(card))
    rank, suit = _FACES[RANK[card]], _SUIT_NAMES[SUIT[card]].message
    return FaceUp(rank.replace("10", "T") + suit[0], rank, suit, _spoken(card))
