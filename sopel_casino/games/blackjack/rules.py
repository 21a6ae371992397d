"""Blackjack's settings, the state of a round, and which moves that state allows.

A round is frozen data. Each seat has one hand, or more after a split, and plays the first that is
still open. `fault_in` is the one judge of a move, behind the prompt, the hint and the move itself.
"""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import zip_longest

from msgspec import Struct

from sopel_casino.core.options import switch, timer
from sopel_casino.games.cards import ACE, DECK, RANK, Card
from sopel_casino.games.events import Illegal, Refused

SHOE = DECK * 6
MOST_HANDS = 4
DEALER_STANDS_ON = 17

COVER_SECONDS = 8
"""How long a duellist with 21 or more keeps the turn, so as to stand like anybody else."""
INSURANCE_SECONDS = 15
"""Short, because the whole table waits and silence costs nothing."""
INSURANCE_PAYS = 2

SECONDS = timer("blackjack_seconds", 60, "seconds for each blackjack decision", 1)
HITS_SOFT_17 = switch("dealer_hits_soft_17", False, "the dealer takes a card on a soft 17")
INSURANCE = switch("insurance", False, "offer insurance when the dealer shows an ace")


class BlackjackRules(Struct, frozen=True, kw_only=True):
    duel: bool = False
    dealer_hits_soft_17: bool = False
    seconds: int = 60
    insurance: bool = False


BLACKJACK = 21

POINTS = {card: 1 if rank == ACE else min(rank, 10) for card, rank in RANK.items()}
"""An ace is 1 here; `count` makes it 11 where that is better."""


class BlackjackMove(Enum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "no"


INSURANCE_MOVES = (BlackjackMove.INSURE, BlackjackMove.DECLINE)


class HandStatus(Enum):
    OPEN = "open"
    DONE = "done"
    """Stood or bust."""
    DOUBLED = "doubled"
    SURRENDERED = "surrendered"


def count(cards: Iterable[Card]) -> tuple[int, bool]:
    """The best total, and whether it is soft, which is to say that an ace counts 11."""
    total, has_ace = 0, False
    for card in cards:
        points = POINTS[card]
        total += points
        if points == 1:
            has_ace = True
    if has_ace and total + 10 <= BLACKJACK:
        return total + 10, True
    return total, False


class Hand(Struct, frozen=True):
    cards: tuple[Card, ...]
    status: HandStatus = HandStatus.OPEN
    from_split: bool = False

    @property
    def total(self) -> int:
        return count(self.cards)[0]

    @property
    def bust(self) -> bool:
        return self.total > BLACKJACK

    @property
    def natural(self) -> bool:
        return len(self.cards) == 2 and not self.from_split and self.total == BLACKJACK

    @property
    def bets(self) -> int:
        return 2 if self.status is HandStatus.DOUBLED else 1


class BlackjackSeat(Struct, frozen=True):
    hands: tuple[Hand, ...]
    stake: int = 0
    """The opening bet."""
    conceded: bool = False
    """Left a duel, and so cannot win it."""
    insurance: int = 0
    """The chips bet on a dealer's natural."""

    @property
    def on_hands(self) -> int:
        return self.stake * sum(hand.bets for hand in self.hands)

    @property
    def staked(self) -> int:
        return self.on_hands + self.insurance

    @property
    def insurance_price(self) -> int:
        return self.stake // 2

    @property
    def playing(self) -> int | None:
        """Which of the hands is next to be played."""
        for index, hand in enumerate(self.hands):
            if hand.status is HandStatus.OPEN:
                return index
        return None


class BlackjackState(Struct, frozen=True):
    rules: BlackjackRules
    shoe: tuple[Card, ...]
    """Top card first."""
    dealer: Hand
    """The second card is the hole card. In a duel there are none."""
    seats: tuple[BlackjackSeat, ...]
    acting: int | None = None
    """The seat on turn; None while insurance is on offer, and once the round is over."""
    decisions: int = 0
    offered: tuple[int, ...] = ()
    """The seats that have yet to take or decline insurance. The dealer peeks when none is left."""

    @property
    def is_over(self) -> bool:
        return self.acting is None and not self.offered

    @property
    def contenders(self) -> list[int]:
        """The seats that have not conceded."""
        return [index for index, seat in enumerate(self.seats) if not seat.conceded]

    @property
    def hand(self) -> Hand:
        """The hand being played."""
        assert self.acting is not None
        seat = self.seats[self.acting]
        return seat.hands[seat.playing or 0]


class BlackjackFault(Enum):
    ROUND_OVER = auto()
    NOT_YET = auto()
    FINISHED = auto()
    NOT_IN_A_DUEL = auto()
    CARD_TAKEN = auto()
    UNEQUAL_CARDS = auto()
    TOO_MANY_HANDS = auto()
    ALREADY_SPLIT = auto()
    TOO_FEW_CHIPS = auto()
    NO_INSURANCE = auto()
    OTHERS_INSURING = auto()


class IllegalBlackjackMove(Illegal, frozen=True):
    fault: BlackjackFault
    move: BlackjackMove
    wallet: int | None = None


def fault_in(
    state: BlackjackState, seat: int, move: BlackjackMove, wallet: int | None = None
) -> BlackjackFault | None:
    """Without a `wallet`, chips are no object."""
    if state.is_over:
        return BlackjackFault.ROUND_OVER
    if state.offered:
        return _fault_in_answer(state, seat, move, wallet)
    if move in INSURANCE_MOVES:
        return BlackjackFault.NO_INSURANCE
    if seat != state.acting:
        return (
            BlackjackFault.FINISHED if state.seats[seat].playing is None else BlackjackFault.NOT_YET
        )
    if move is BlackjackMove.HIT or move is BlackjackMove.STAND:
        return None
    if state.rules.duel:
        return BlackjackFault.NOT_IN_A_DUEL
    return _fault_in_extra(state.seats[seat], state.hand, move, wallet)


def _fault_in_answer(
    state: BlackjackState, number: int, move: BlackjackMove, wallet: int | None
) -> BlackjackFault | None:
    """Playing on is an answer too. It is judged before the peek, so a refusal tells nothing."""
    seat = state.seats[number]
    if number not in state.offered:
        return BlackjackFault.OTHERS_INSURING
    if move is BlackjackMove.INSURE:
        return None if _covers(wallet, seat.insurance_price) else BlackjackFault.TOO_FEW_CHIPS
    if move in (BlackjackMove.DECLINE, BlackjackMove.HIT, BlackjackMove.STAND):
        return None
    return _fault_in_extra(seat, seat.hands[0], move, wallet)


def _fault_in_extra(
    seat: BlackjackSeat, hand: Hand, move: BlackjackMove, wallet: int | None
) -> BlackjackFault | None:
    """A double, a split or a surrender."""
    if len(hand.cards) > 2:
        return BlackjackFault.CARD_TAKEN
    if move is BlackjackMove.SURRENDER and hand.from_split:
        return BlackjackFault.ALREADY_SPLIT
    if move is BlackjackMove.SPLIT:
        if POINTS[hand.cards[0]] != POINTS[hand.cards[1]]:
            return BlackjackFault.UNEQUAL_CARDS
        if len(seat.hands) == MOST_HANDS:
            return BlackjackFault.TOO_MANY_HANDS
    if move is not BlackjackMove.SURRENDER and not _covers(wallet, seat.stake):
        return BlackjackFault.TOO_FEW_CHIPS
    return None


def _covers(wallet: int | None, chips: int) -> bool:
    return wallet is None or wallet >= chips


def insurable(state: BlackjackState, wallets: Sequence[int | None]) -> tuple[int, ...]:
    """The seats that are offered insurance on this deal."""
    if not state.rules.insurance or state.rules.duel or POINTS[state.dealer.cards[0]] != 1:
        return ()
    prices = (seat.insurance_price for seat in state.seats)
    return tuple(
        number
        for number, (price, wallet) in enumerate(zip_longest(prices, wallets))
        if price and _covers(wallet, price)
    )


def legal_moves(state: BlackjackState, seat: int, wallet: int | None = None) -> list[BlackjackMove]:
    moves = [move for move in BlackjackMove if fault_in(state, seat, move, wallet) is None]
    if state.rules.duel and moves and state.hand.total >= BLACKJACK:
        moves.remove(BlackjackMove.HIT)  # it would only stand
    return moves


def allows(state: BlackjackState, move: BlackjackMove, wallet: int | None = None) -> bool:
    """Whether the seat on turn may make this move."""
    return state.acting is not None and fault_in(state, state.acting, move, wallet) is None


def check(state: BlackjackState, seat: int, move: BlackjackMove, wallet: int | None) -> None:
    if fault := fault_in(state, seat, move, wallet):
        raise Refused(IllegalBlackjackMove(fault, move, wallet))


MOVES = {
    "card": BlackjackMove.HIT,
    "hit": BlackjackMove.HIT,
    "draw": BlackjackMove.HIT,
    "stand": BlackjackMove.STAND,
    "double": BlackjackMove.DOUBLE,
    "split": BlackjackMove.SPLIT,
    "surrender": BlackjackMove.SURRENDER,
    "insure": BlackjackMove.INSURE,
    "no": BlackjackMove.DECLINE,
}

_TAUGHT = {BlackjackMove.HIT: "card", BlackjackMove.STAND: "enough"}


def spell(move: BlackjackMove) -> str:
    """The command that prompts and hints teach."""
    return _TAUGHT.get(move, move.value)
