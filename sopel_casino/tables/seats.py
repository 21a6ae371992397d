"""The people at a table.

A `Member` is anyone whom the table would know again after a nick change or a lost connection: a
player, the opener, someone on the waiting list. A `Seat` adds what a player has at stake and how
their part in the game stands. Their cards are the game's business.
"""

from collections.abc import Sequence
from enum import Enum

from msgspec import Struct

from sopel_casino.core.people import Contact, Person


class Member(Struct, kw_only=True, omit_defaults=True):
    nick: str
    account: str | None = None
    userhost: str = ""
    contact: Contact | None = None
    away: bool = False

    def follow(self, person: Person) -> None:
        self.contact, self.nick, self.userhost = person.contact, person.nick, person.userhost
        self.account = self.account or person.account
        self.away = False


class Exit(Enum):
    """How a seat goes, if not by simply leaving."""

    AFTER_PAUSE = "after pause"
    EXCUSED = "excused"
    KNOCKED_OUT = "knocked out"
    ELSEWHERE = "elsewhere"
    """To another table of the same tournament."""


class Alibi(Struct, frozen=True):
    """In this deal someone else has kicked the player, or set a ban, +i or +k."""

    kicker: int = 0
    """The record of a player who kicked them, until they are back."""


class Auto(Struct, frozen=True):
    """A player's word, given ahead, that they will play on."""

    hands: int
    bet: int = 0
    """Against the house, if they have named a new one."""


class Seat(Member, kw_only=True, omit_defaults=True):
    player_id: int = 0
    """The record that the person had on sitting down."""
    computer: str | None = None
    """Its level."""
    suffix: str = ""
    """Tells a computer from the others."""
    fills_in: bool = False
    """A computer that sits only because the person was alone."""

    stake: int = 0
    forfeited: int = 0
    """The part of the stake that will never be refunded."""
    bet: int = 0
    """Against the house: what `again` stakes."""
    points: int = 0
    """In a match."""
    auto: Auto | None = None

    drafted: bool = False
    """Seated by someone else."""
    moved: bool = False
    sits_out: bool = False
    """Not dealt into the running hand, though the series goes on."""
    left: bool = False
    exit: Exit | None = None
    alibi: Alibi | None = None

    def follow(self, person: Person) -> None:
        super().follow(person)
        self.alibi = self.alibi and Alibi()

    def for_next_game(self) -> "Seat":
        return Seat(
            **{name: getattr(self, name) for name in Member.__struct_fields__},
            player_id=self.player_id,
            computer=self.computer,
            suffix=self.suffix,
            bet=self.next_bet,
            auto=self.auto and Auto(self.auto.hands),
        )

    def is_same_player(self, other: "Seat") -> bool:
        """By record or by connection. After a restart, those who are away have none."""
        return self.key == other.key or (self.contact is not None and self.contact == other.contact)

    def plays_on_for(self, hands: int) -> None:
        self.auto = Auto(hands, self.auto.bet if self.auto else 0) if hands else None

    @property
    def next_bet(self) -> int:
        return self.auto.bet if self.auto and self.auto.bet else self.bet

    @property
    def key(self) -> str:
        """Its name in a game's session."""
        return f"computer{self.suffix}" if self.computer else str(self.player_id)

    @property
    def is_answerable(self) -> bool:
        """Whether going is a loss: a hand that was seen counts, unless it was never asked for."""
        return self.exit is not Exit.EXCUSED and (self.moved or not self.drafted)


def numbers_by_name(seats: Sequence[Seat]) -> dict[str, int]:
    """By nick in lower case. One that was given up means whoever has it now."""
    gone_first = sorted(enumerate(seats), key=lambda one: (not one[1].left, not one[1].away))
    return {seat.nick.lower(): number for number, seat in gone_first}
