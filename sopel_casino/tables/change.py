"""A change to a table while it is being worked out, and all that it may ask of the world outside.

Every rule in this package takes a `Change`. A refusal drops it with its transaction, and nothing
has changed. Otherwise its table is saved, and only then is its news told.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from sopel_casino.core.host import Host
from sopel_casino.core.options import Values
from sopel_casino.core.people import Contact, Identity, Person
from sopel_casino.core.phrases import Text
from sopel_casino.games.events import Event
from sopel_casino.games.game import Circumstances
from sopel_casino.games.outcome import Verdict
from sopel_casino.games.wording import Say, Scene
from sopel_casino.store.results import Result
from sopel_casino.tables.clocks import Clocks
from sopel_casino.tables.news import News
from sopel_casino.tables.seats import Member, Seat, numbers_by_name
from sopel_casino.tables.table import Round, Table


class Books(Protocol):
    """Records, chips and scores, within one transaction. Merged records are followed."""

    def enrol(self, person: Person) -> int:
        """The id of the person's record, which is made if need be."""

    def current(self, player: int) -> int:
        """The record that this one has been merged into, or itself."""

    def is_same_record(self, person: Person, player: int) -> bool: ...

    def is_owner(self, person: Person, player: int) -> bool:
        """Whether the record is theirs, by its account or from its home address."""

    def names_of(self, player: int) -> Collection[str]: ...

    def may_use_chips(self, person: Person) -> bool: ...

    def balance(self, player: int) -> int: ...

    def spendable(self, seat: Seat) -> int:
        """Less than the balance for someone who is not at the wallet's home address."""

    def require_cover(self, seat: Seat, amount: int, min_bet: int) -> None:
        """Raises a `Refusal` that says what would work."""

    def stake(self, table_id: str, seat: Seat, amount: int, min_bet: int) -> None:
        """Refuses as `require_cover` does. A negative amount takes chips back."""

    def shift(self, table_id: str, gains: Iterable[tuple[int, int]]) -> None:
        """Move chips between the stakes on a table: each (player, gain), adding up to nothing."""

    def forfeit(self, table_id: str, player: int, amount: int) -> None: ...

    def refund(self, table_id: str) -> None:
        """All that is not forfeited."""

    def pay(self, table_id: str, payouts: Iterable[tuple[int, int]]) -> None:
        """Clear the table, paying each (player, amount). The house covers or keeps the rest."""

    def score(self, result: Result) -> Iterable[Text]:
        """Returns the records that it broke."""

    def keep_history(self, round_id: str, channel: str, text: str) -> None: ...

    @property
    def tuition(self) -> "Lessons": ...

    def opening_news(self, channel: str, game: str) -> Iterable[Text]:
        """The standings of a month or a period that has ended since the last deal."""


class Lessons(Protocol):
    """What each player has been taught of each game, within the same transaction."""

    def count_deal(self, seat: Seat, game: str) -> None: ...

    def lessons_had(self, seat: Seat, game: str) -> Collection[str] | None:
        """None for someone who gets no tips."""

    def note_lesson(self, seat: Seat, game: str, name: str) -> None: ...


class Surroundings(Protocol):
    """What a table's channel and people have chosen, as it stands now."""

    def settings(self, table: Table) -> Values: ...

    def is_on(self, table: Table) -> bool: ...

    def bans(self, channel: str, who: Identity) -> bool: ...

    def wants_autopass(self, member: Member) -> bool: ...

    def accepts_draft(self, person: Person) -> bool:
        """Whether someone else may deal them in."""

    def has_moved(self, member: Member) -> bool:
        """At any table, on their present connection."""

    def new_id(self) -> str: ...

    def new_round(self) -> Round:
        """With a fresh id and a secret seed."""


@dataclass
class Change:
    table: Table
    """A copy, which becomes the table once it is saved."""
    host: Host
    books: Books
    around: Surroundings
    news: News
    now: float
    clocks: Clocks
    """They are not part of the copy."""
    events: list[Event] = field(default_factory=list)
    """Of the steps that the game has taken, for those who listen to commits."""
    has_seen_prompt: bool = True
    is_opening: bool = False
    is_move: bool = False
    is_timeout: bool = False
    lone_player: Contact | None = None
    """Who has just finished a hand with no other person."""
    ended: Round | None = None
    """The round that this change finished or called off."""
    verdicts: Sequence[tuple[str, Verdict]] = ()
    """Of that round, or of the tournament that it decided, by nick."""
    dealt: Sequence[Seat] = ()
    """The seats of that round, as it ended."""
    retold: Text = ""
    """What `!last` is to say of it, if that is more than its result."""
    retold_before: Text = ""
    """Set if `retold` only corrects this story of a hand that had ended already."""

    def circumstances(self, seat: Seat | None = None, *, typed: bool = False) -> Circumstances:
        """A `typed` move is tried on the whole wallet, so that a limit gives its own reason."""
        seats = numbers_by_name(self.table.seats)
        if seat is None:
            return Circumstances(self.now, None, seats)
        return Circumstances(
            self.now,
            self._wallet(seat, whole=typed),
            seats,
            self.has_seen_prompt,
            self.around.wants_autopass(seat),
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

    def _wallet(self, seat: Seat, *, whole: bool = False) -> int | None:
        if not (seat.stake and self.table.format.against_house):
            return None
        return self.books.balance(seat.player_id) if whole else self.books.spendable(seat)
