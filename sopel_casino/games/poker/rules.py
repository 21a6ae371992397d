"""Draw poker's settings, the state of a hand, which draws it allows, and how they are typed.

Every hand lies face up, and everyone chooses at once. A draw is a set of places in the hand as it
is shown. `fault_in` is the one judge of a draw or a fold, behind the hint and the move itself.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import combinations

from msgspec import Struct

from sopel_casino.core.options import number, timer
from sopel_casino.games.cards import ACE, DECK, RANK, SUITS, WILD, Card
from sopel_casino.games.events import Illegal, Refused, Unreadable
from sopel_casino.games.poker.ranking import evaluate
from sopel_casino.games.poker_hands import Value

HAND_SIZE = 5
MOST_DRAWN = 3
"""One more when the only card kept is an ace or a WILD."""
MOST_JOKERS = 2

SECONDS = timer("poker_seconds", 45, "seconds for the draw in poker", 1)
JOKERS = number("poker_jokers", MOST_JOKERS, "wild cards in the poker deck", 0, MOST_JOKERS)


class PokerRules(Struct, frozen=True, kw_only=True):
    seconds: int = 45


def deck(jokers: int) -> tuple[Card, ...]:
    return DECK + (WILD,) * jokers


Cards = tuple[Card, ...]
Places = frozenset[int]
"""Positions in a hand as shown, counted from 0."""


class DrawStatus(Enum):
    CHOOSING = "choosing"
    READY = "ready"
    FOLDED = "folded"
    LEFT = "left"


class PokerSeat(Struct, frozen=True):
    cards: Cards
    """As shown. They change only at the showdown."""
    status: DrawStatus = DrawStatus.CHOOSING
    discards: Places = frozenset()
    """Among the five first dealt."""
    wild_is_ace: bool = False
    never_draws: bool = False

    @property
    def in_hand(self) -> bool:
        return self.status in (DrawStatus.CHOOSING, DrawStatus.READY)

    @property
    def value(self) -> Value:
        return evaluate(self.cards, wild_is_ace=self.wild_is_ace)


class PokerState(Struct, frozen=True):
    rules: PokerRules
    deck: Cards
    """Top card first."""
    seats: tuple[PokerSeat, ...]
    discarded: Cards = ()
    over: bool = False

    @property
    def choosing(self) -> tuple[int, ...]:
        return tuple(i for i, seat in enumerate(self.seats) if seat.status is DrawStatus.CHOOSING)

    @property
    def contenders(self) -> tuple[int, ...]:
        return tuple(i for i, seat in enumerate(self.seats) if seat.in_hand)


def without(cards: Cards, discards: Places) -> Cards:
    return tuple(card for place, card in enumerate(cards) if place not in discards)


def turns_into_ace(kept: Cards) -> bool:
    """The price of drawing four to a WILD."""
    return kept == (WILD,)


_EVERY_DRAW = [
    frozenset(places)
    for size in range(HAND_SIZE + 1)
    for places in combinations(range(HAND_SIZE), size)
]


class PokerFault(Enum):
    HAND_OVER = auto()
    OUT_OF_HAND = auto()
    TOO_MANY = auto()


class IllegalDraw(Illegal, frozen=True):
    fault: PokerFault


def fault_in(state: PokerState, seat: int, discards: Places | None) -> PokerFault | None:
    """Judge a draw, or with None a fold."""
    player = state.seats[seat]
    if state.over:
        return PokerFault.HAND_OVER
    if not player.in_hand:
        return PokerFault.OUT_OF_HAND
    if discards is None:
        return None
    if len(discards) > MOST_DRAWN and not any(
        card == WILD or RANK[card] == ACE for card in without(player.cards, discards)
    ):
        return PokerFault.TOO_MANY
    return None


def legal_draws(state: PokerState, seat: int) -> list[Places]:
    """The smallest first."""
    return [draw for draw in _EVERY_DRAW if fault_in(state, seat, draw) is None]


def check(state: PokerState, seat: int, discards: Places | None) -> None:
    if fault := fault_in(state, seat, discards):
        raise Refused(IllegalDraw(fault))


_ALL = frozenset(range(HAND_SIZE))


class NoSuchPlace(Unreadable, frozen=True):
    verb: str
    number: int


class NotHeld(Unreadable, frozen=True):
    card: Card


_SUIT_LETTERS = dict(zip("shdc", SUITS, strict=True))
# With a letter for the suit only after a number, since `as` and `ah` are words.
_CARD = re.compile(r"(?<!\w)(?:(10|[2-9jqka])([♠♥♦♣])\ufe0f?|(10|[2-9])([shdc])|(?<=\[)wild)(?!\w)")


def read_discards(verb: str, words: str, hand: Sequence[Card] = ()) -> Places:
    """Read `draw` or `keep`. Only cards and digits count, and with none all five cards stay."""
    places = {int(digit) - 1 for digit in re.findall("[0-9]", _CARD.sub("", words))}
    if strays := places - _ALL:
        raise Refused(NoSuchPlace(verb, min(strays) + 1))
    for card in map(_named, _CARD.finditer(words)):
        if card not in hand:
            raise Refused(NotHeld(card))
        places |= {place for place, held in enumerate(hand) if held == card}
    return _ALL - places if verb == "keep" and places else frozenset(places)


def _named(match: re.Match[str]) -> Card:
    if match[0] == "wild":
        return WILD
    return Card((match[1] or match[3]).upper() + (match[2] or _SUIT_LETTERS[match[4]]))


def is_only_cards(words: str) -> bool:
    """By their places, or as they are shown."""
    places = re.sub(r"[][]", "", _CARD.sub("1", words))
    return re.fullmatch(r"[1-5]+(?:(?:[ ,]+|,? and )[1-5])*", places) is not None


def spell(discards: Places) -> str:
    if not discards:
        return "keep"
    return f"draw {' '.join(str(place + 1) for place in sorted(discards))}"
