"""What listeners are told once a change to a table is safely in the database.

They are called on the worker, in the order in which they were added, so they must not wait for
anything. Nothing that was refused or rolled back reaches them, and neither does an answer to a
question. One that fails is logged, and costs the others nothing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from sopel_casino.core.log import LOGGER
from sopel_casino.core.messages import Line, Receipt
from sopel_casino.core.people import Contact
from sopel_casino.games.events import Event
from sopel_casino.games.outcome import Verdict
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Round, Table


@dataclass(frozen=True, kw_only=True)
class Committed:
    """What one commit did to one table."""

    table: Table
    """As it now stands. A table's last commit leaves it closed."""
    before: Table | None
    """None if this commit opened it."""
    asker: Contact | None = None
    """None if nobody asked, as when a clock ran out."""
    events: Sequence[Event] = ()
    """The game's, as they happened. A `SeatEvent` is for its seat alone."""
    lines: Sequence[Line] = ()
    """The news in words. Those for a computer's move wait until a person is next."""
    story: Sequence[Line] = ()
    """The public ones among them, and those that a quiet table has kept from its channel."""
    is_move: bool = False
    """Whether the asker made a move in the game."""
    is_new_turn: bool = False
    ended: Round | None = None
    """The round that it finished or called off."""
    verdicts: Sequence[tuple[str, Verdict]] = ()
    """Of that round, or of the tournament that it decided, by nick."""
    dealt: Sequence[Seat] = ()
    """The seats of that round, as it ended."""
    game_id: int | None = None
    """Of the game that it scored."""
    lone_player: Contact | None = None
    """Who finished that round with no other person."""
    sent: list[tuple[Line, Receipt]] = field(default_factory=list)
    """A listener that delivers lines adds them here, and the table's clocks wait for them."""


CommitListener = Callable[[Committed], None]


class Listeners:
    def __init__(self, *listeners: CommitListener) -> None:
        self._listeners = list(listeners)

    def add(self, listener: CommitListener) -> None:
        self._listeners.append(listener)

    def publish(self, committed: Committed) -> None:
        for listener in self._listeners:
            try:
                listener(committed)
            except Exception:
                LOGGER.exception("A listener to the table in %s failed", committed.table.venue)
