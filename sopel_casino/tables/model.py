"""A table as it is saved. Later releases must read every format that was ever written."""

from copy import copy
from typing import Any

import msgspec
from msgspec import Struct

from sopel_casino.chat.people import Contact, Person
from sopel_casino.games.base import Format, Game, Wait
from sopel_casino.games.catalog import GAMES
from sopel_casino.options import Value

FORMAT = 1
PAUSE_SECONDS = 600

_LOBBY_TURN, _PAUSE_TURN = -1, -2


class Member(Struct, kw_only=True):
    """Someone whom the table would know again."""

    nick: str
    account: str | None = None
    userhost: str = ""
    contact: Contact | None = None
    away_since: float | None = None

    def follow(self, person: Person) -> None:
        self.contact, self.nick, self.userhost = person.contact, person.nick, person.userhost
        self.account = self.account or person.account
        self.away_since = None


class Seat(Member, kw_only=True):
    player_id: int | None = None
    computer: str | None = None
    stake: int = 0
    drafted: bool = False
    moved: bool = False
    left: bool = False
    wants_stop: bool = False


class Table(Struct, kw_only=True):
    id: str
    channel: str
    game_name: str
    variant: str
    settings: dict[str, Value]
    """As they stood when the lobby opened."""
    opener: Member | None
    seats: list[Seat] = []
    ante: int = 0
    lobby_seconds: int
    extensions: int = 0
    seed: str
    cuts: dict[int, str] = {}
    """By the contact that made each."""
    proof: str = ""
    state: Any = None
    """The game's own state; None in the lobby."""
    started_at: float = 0.0
    """Moved forward by each break, so that it measures playing time."""
    moved_at: float
    paused_at: float | None = None
    revision: int = 0
    saved_at: float = 0.0

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.game_name]

    @property
    def format(self) -> Format:
        return self.game.formats[self.variant]

    @property
    def is_dealt(self) -> bool:
        return self.state is not None

    @property
    def people(self) -> list[Seat]:
        """The seats of the people who are still playing."""
        return [seat for seat in self.seats if not seat.computer and not seat.left]

    @property
    def has_chips(self) -> bool:
        return any(seat.stake for seat in self.seats)

    def seat_of(self, contact: Contact) -> Seat | None:
        return next((seat for seat in self.people if seat.contact == contact), None)

    def number(self, seat: Seat) -> int:
        return next(number for number, other in enumerate(self.seats) if other is seat)

    def opened_by(self, contact: Contact | None) -> bool:
        return bool(contact and self.opener and self.opener.contact == contact)

    def playing_seconds(self, now: float) -> float:
        return max(0.0, (self.paused_at or now) - self.started_at)

    def waiting(self) -> Wait:
        if not self.is_dealt:
            return Wait(_LOBBY_TURN, (), self.lobby_seconds)
        if self.paused_at is not None:
            return Wait(_PAUSE_TURN, (), PAUSE_SECONDS)
        return self.game.waiting(self.state)

    def draft(self) -> "Table":
        """A copy that can be changed and thrown away. Game states are never changed in place."""
        return msgspec.structs.replace(
            self, opener=copy(self.opener), seats=list(map(copy, self.seats)), cuts=dict(self.cuts)
        )


def encode(table: Table) -> bytes:
    return msgspec.json.encode(table)


def decode(body: bytes) -> Table:
    """The table, with everyone in it still to be found again."""
    table = msgspec.json.decode(body, type=Table)
    if table.variant not in table.game.formats:
        raise ValueError(f"unknown format {table.variant!r}")
    if table.is_dealt:
        state = msgspec.json.encode(table.state)
        table.state = msgspec.json.decode(state, type=table.game.state_type)
    for member in filter(None, (table.opener, *table.seats)):
        member.contact = None
    table.cuts = {-place: word for place, word in enumerate(table.cuts.values(), 1)}
    return table
