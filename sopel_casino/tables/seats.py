"""The people at a table."""

from typing import ClassVar

from msgspec import Struct

from sopel_casino.core.people import Contact, Person


class Member(Struct, kw_only=True, omit_defaults=True):
    """Someone whom the table would know again."""

    nick: str
    account: str | None = None
    userhost: str = ""
    contact: Contact | None = None
    away: bool = False

    def follow(self, person: Person) -> None:
        self.contact, self.nick, self.userhost = person.contact, person.nick, person.userhost
        self.account = self.account or person.account
        self.away = False


class Seat(Member, kw_only=True, omit_defaults=True):
    player_id: int = 0
    """The record that the person had on sitting down."""
    computer: str | None = None
    stake: int = 0
    drafted: bool = False
    """Seated by someone else."""
    moved: bool = False
    left: bool = False
    wants_stop: bool = False
    forfeited: int = 0
    """The part of the stake that will never be refunded."""
    is_leaving: bool = False
    """When the pause is over."""
    is_excused: bool = False
    has_alibi: bool = False
    """In this deal someone else has kicked them, or the channel has gained a ban, +i or +k."""
    kicked_by: int = 0
    """The record of the player whose kick the seat is away by."""
    has_paused: bool = False
    fills_in: bool = False
    """A computer that sits only because the person was alone."""
    suffix: str = ""
    """Tells a computer from the others, after the bot's nick."""
    bet: int = 0
    """Against the house: what `again` stakes."""
    next_bet: int = 0
    """Named during a hand. It counts only while `auto` stands."""
    auto: int = 0
    """How many more hands the person has given their word for."""
    sat_on_auto: bool = False
    """Or from the waiting list: by a word given earlier."""
    points: int = 0
    """In a match."""
    is_counted: bool = False
    """The scores know that they play this match."""
    sits_out: bool = False
    """Not dealt into the running hand, though the series goes on."""
    knocked_out: bool = False
    """Has `left`, but not by choice."""

    CARRIED_OVER: ClassVar = (
        *Member.__struct_fields__,
        "player_id",
        "computer",
        "suffix",
        "bet",
        "auto",
    )
    """From one game to the next."""

    def follow(self, person: Person) -> None:
        super().follow(person)
        self.kicked_by = 0

    @property
    def key(self) -> str:
        """Its name in a game's session."""
        return f"computer{self.suffix}" if self.computer else str(self.player_id)

    @property
    def is_answerable(self) -> bool:
        """Whether going is a loss: a hand that was seen counts, unless it was never asked for."""
        return not self.is_excused and (self.moved or not self.drafted)
