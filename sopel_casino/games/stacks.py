"""What a table needs from a game that is played from stacks, which carry from hand to hand."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Protocol

from msgspec import Struct

from sopel_casino.core.options import Values
from sopel_casino.games.game import Entrant, Game, Step
from sopel_casino.games.wording import S


class Stack(Protocol):
    @property
    def key(self) -> str:
        """The table's name for its player."""

    @property
    def chips(self) -> int: ...

    @property
    def out_since(self) -> float | None: ...


class Deal(Struct, frozen=True):
    keys: tuple[str, ...]
    """Who has each seat in this hand."""
    entrants: tuple[Entrant, ...]
    settings: Values
    """To lay over the table's own."""


class Session(Protocol):
    """All that lasts between hands. Every change returns a new one, some with who is gone now."""

    @property
    def players(self) -> Sequence[Stack]: ...

    @property
    def ready(self) -> Sequence[Stack]:
        """Those who would be dealt in."""

    @property
    def blinds(self) -> object:
        """For the running hand, or else the next. Its `str` is for people to read."""

    @property
    def knocked_out(self) -> Sequence[Sequence[str]]:
        """Who is out of a tournament, the latest first. Those who tied share an entry."""

    def player(self, key: str) -> Stack: ...

    def overdue(self, now: float) -> list[str]:
        """Who has sat out for too long."""

    def join(self, key: str, stack: int) -> "Session": ...

    def move_in(self, player: Any) -> "Session":
        """Seat a `Stack` from another table of the same tournament, for the next hand."""

    def move_out(self, key: str) -> "Session":
        """Between hands. The first of `players` is the one whom it costs least to move."""

    def paced(self, hands: int) -> "Session":
        """With the blinds that a tournament has after so many hands."""

    def rebuy(self, key: str, chips: int) -> "Session": ...

    def hand_over(self, key: str, to: str, chips: int) -> "Session":
        """Move chips from one stack to another, for a running hand that is about to be void."""

    def sit_out(self, key: str, now: float) -> "Session": ...

    def come_back(self, key: str) -> "Session": ...

    def leave(self, key: str) -> tuple["Session", Sequence[Stack]]:
        """Someone in the running hand goes when it ends."""

    def deal(self, absent: Collection[str] = ()) -> tuple["Session", Deal]:
        """The `absent` sit out this one hand."""

    def finish(self, hand: Any, now: float) -> tuple["Session", Sequence[Stack]]: ...

    def void(self) -> tuple["Session", Sequence[Stack]]:
        """Forget the running hand."""


class StackedGame(Game[S]):
    """Each of its formats sets `Format.stacks`."""

    session_type: ClassVar[type[Session]]
    """Saved as JSON. A later release must still read it."""
    free_stack: ClassVar[int]
    title_counts: ClassVar[dict[str, int]]
    """What winning a tournament adds to the scores."""
    moves_after_hand: ClassVar[frozenset[str]] = frozenset()
    """The verbs that `move` still takes once there is an outcome."""

    @abstractmethod
    def buy_ins(self, settings: Values) -> range:
        """What a stack may be after buying in or adding chips."""

    @abstractmethod
    def open_session(
        self, variant: str, settings: Values, entrants: Mapping[str, Entrant]
    ) -> Session: ...

    @abstractmethod
    def come_back(self, state: S, seat: int) -> Step[S] | None:
        """If the running hand plays this seat as sitting out, the step that ends that."""

    @abstractmethod
    def contenders(self, state: S) -> Sequence[int]:
        """The seats that can still win the running hand."""

    @abstractmethod
    def put_in(self, state: S, seat: int) -> int:
        """What the seat has bet so far in the running hand, blinds included."""

    @abstractmethod
    def counts(self, state: S, seat: int) -> dict[str, int]:
        """What a finished hand adds to the seat's `Scores.own_columns`."""

    @abstractmethod
    def history(self, state: S, names: Sequence[str], about: Mapping[str, str | int]) -> str:
        """A finished hand in the PHH format, with nothing in it that the table did not see."""
