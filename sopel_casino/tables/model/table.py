"""People in seats, with the round that they are playing and the series that it is part of."""

from copy import copy
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sopel_casino.chat.people import Contact
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Format, Game, Wait
from sopel_casino.options import Value
from sopel_casino.tables.model import lifecycle
from sopel_casino.tables.model.lifecycle import Cue, Phase
from sopel_casino.tables.model.round import Round
from sopel_casino.tables.model.seats import Member, Seat
from sopel_casino.tables.model.series import OneRound, Series

PAUSE_SECONDS = 600


class Table(Struct, kw_only=True):
    id: str
    channel: str
    game_name: str
    variant: str
    settings: dict[str, Value]
    """As they stood when the lobby opened."""
    phase: Phase = Phase.LOBBY
    round: Round
    series: Series = OneRound()
    opener: Member | None
    seats: list[Seat] = []
    ante: int = 0
    lobby_seconds: int
    extensions: int = 0

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.game_name]

    @property
    def format(self) -> Format:
        return self.game.formats[self.variant]

    @property
    def state(self) -> Any:
        return self.round.state

    @property
    def is_dealt(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.PAUSED)

    @property
    def awaits_computer(self) -> bool:
        return self.is_dealt and self.game.waiting(self.state).computer

    @property
    def people(self) -> list[Seat]:
        """The seats of the people who are still playing."""
        return [seat for seat in self.seats if not seat.computer and not seat.left]

    @property
    def members(self) -> list[Member]:
        """Everyone whom the table keeps track of."""
        return [*self.people, *filter(None, [self.opener])]

    @property
    def has_chips(self) -> bool:
        return any(seat.stake for seat in self.seats)

    def enter(self, cue: Cue) -> None:
        self.phase = lifecycle.after(self.phase, cue)

    def seat_of(self, contact: Contact) -> Seat | None:
        return next((seat for seat in self.people if seat.contact == contact), None)

    def number(self, seat: Seat) -> int:
        return next(number for number, other in enumerate(self.seats) if other is seat)

    def opened_by(self, contact: Contact | None) -> bool:
        return bool(contact and self.opener and self.opener.contact == contact)

    def vacate(self, seat: Seat) -> None:
        seat.left, seat.wants_stop = True, False
        if self.opened_by(seat.contact):
            self.opener = None

    def waiting(self) -> Wait:
        if self.phase is Phase.PLAYING:
            return self.game.waiting(self.state)
        return Wait(0, (), PAUSE_SECONDS if self.phase is Phase.PAUSED else self.lobby_seconds)

    def copy(self) -> "Table":
        """One that can be changed and thrown away. Game states are never changed in place."""
        return replace(
            self,
            round=replace(self.round, cuts=dict(self.round.cuts)),
            opener=copy(self.opener),
            seats=list(map(copy, self.seats)),
        )
