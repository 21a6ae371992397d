"""A change to a table while it is being worked out. A refusal drops it, and nothing has changed."""

from collections.abc import Sequence
from dataclasses import dataclass

from sopel_casino.core.host import Host
from sopel_casino.core.people import Contact
from sopel_casino.core.phrases import Text
from sopel_casino.games.events import Event
from sopel_casino.games.game import Circumstances
from sopel_casino.games.outcome import Verdict
from sopel_casino.games.wording import Say, Scene
from sopel_casino.tables.clocks import Clocks
from sopel_casino.tables.model.round import Round
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.news import News
from sopel_casino.tables.ports import Books, Venue


@dataclass
class Draft:
    table: Table
    """A copy, which becomes the table once it is saved."""
    host: Host
    books: Books
    venue: Venue
    news: News
    now: float
    clocks: Clocks
    """They are not part of the copy."""
    has_seen_prompt: bool = True
    is_opening: bool = False
    is_move: bool = False
    is_timeout: bool = False
    lone_player: Contact | None = None
    """Who has just finished a hand with no other person."""
    ended: Round | None = None
    """The round that this change finished or called off."""
    verdicts: Sequence[tuple[str, Verdict]] = ()
    """Of that round, by nick."""

    def circumstances(self, seat: Seat | None = None) -> Circumstances:
        seats = {other.nick.lower(): number for number, other in enumerate(self.table.seats)}
        if seat is None:
            return Circumstances(self.now, None, seats)
        return Circumstances(
            self.now,
            self._wallet(seat),
            seats,
            self.has_seen_prompt,
            self.venue.wants_autopass(seat),
        )

    def scene(self) -> Scene:
        table = self.table
        awaited = table.waiting().seats if table.is_dealt and not self.ended else ()
        wallets = {number: self._wallet(table.seats[number]) for number in awaited}
        known = {number: chips for number, chips in wallets.items() if chips is not None}
        return Scene([seat.nick for seat in table.dealt_seats], known)

    def word(self, events: Sequence[Event]) -> list[Say]:
        table = self.table
        return table.game.wording.narrate(table.state, events, self.scene()) if events else []

    def relay(self, events: Sequence[Event], notes: Sequence[Text] = ()) -> None:
        self.news.relay(self.word(events), self.table.seats, notes)

    def repeat_prompt(self, *, public: bool = True, to: Sequence[Seat] | None = None) -> None:
        """With the cards of everyone, or of those in `to`."""
        table = self.table
        seats = {table.number(seat) for seat in (table.seats if to is None else to)}
        says = self.word(table.game.recap(table.state))
        wanted = [say for say in says if say.seat in seats or (public and say.seat is None)]
        self.news.relay(wanted, table.seats)

    def _wallet(self, seat: Seat) -> int | None:
        bets = seat.stake and self.table.format.against_house
        return self.books.balance(seat.player_id) if bets else None
