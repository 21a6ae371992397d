"""All that a table's rules ask of the world outside."""

from collections.abc import Iterable
from typing import Protocol

from sopel_casino.core.host import Identity
from sopel_casino.core.options import Values
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Text
from sopel_casino.store.results import Result
from sopel_casino.tables.model.round import Round
from sopel_casino.tables.model.seats import Member
from sopel_casino.tables.model.table import Table


class Books(Protocol):
    """Records, chips and scores, within one transaction. Merged records are followed."""

    def enrol(self, person: Person) -> int:
        """The id of the person's record, which is made if need be."""

    def current(self, player: int) -> int:
        """The record that this one has been merged into, or itself."""

    def is_same_record(self, person: Person, player: int) -> bool: ...

    def may_use_chips(self, person: Person) -> bool: ...

    def balance(self, player: int) -> int: ...

    def stake(self, table_id: str, player: int, amount: int) -> bool:
        """False if the wallet cannot cover it. A negative amount takes chips back."""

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

    def opening_news(self, channel: str, game: str) -> Iterable[Text]:
        """The standings of a month or a period that has ended since the last deal."""


class Venue(Protocol):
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
