"""All that a table's rules ask of the world outside."""

from collections.abc import Iterable
from typing import Protocol

from sopel_casino.chat.people import Person
from sopel_casino.phrases import Text
from sopel_casino.store.results import Result


class Books(Protocol):
    """Records, chips and scores, within one transaction. Merged records are followed."""

    def enrol(self, person: Person) -> int:
        """The id of the person's record, which is made if need be."""

    def is_same_record(self, person: Person, player: int) -> bool: ...

    def may_use_chips(self, person: Person) -> bool: ...

    def balance(self, player: int) -> int: ...

    def stake(self, table_id: str, player: int, amount: int) -> bool:
        """False if the wallet cannot cover it. A negative amount takes chips back."""

    def forfeit(self, table_id: str, player: int) -> None: ...

    def refund(self, table_id: str) -> None:
        """All that is not forfeited."""

    def pay(self, table_id: str, payouts: Iterable[tuple[int, int]]) -> None:
        """Clear the table, paying each (player, amount). The house covers or keeps the rest."""

    def score(self, result: Result) -> Iterable[Text]:
        """Returns the records that it broke."""

    def opening_news(self, channel: str, game: str) -> Iterable[Text]:
        """The standings of a month or a period that has ended since the last deal."""
