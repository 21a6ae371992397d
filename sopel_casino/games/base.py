"""What a table needs from a game. The table knows no game by name."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from sopel_casino.chat.messages import Kind
from sopel_casino.chat.refusal import Refusal
from sopel_casino.games.outcome import Outcome
from sopel_casino.options import Option, Values
from sopel_casino.text import sections

S = TypeVar("S", bound=Struct)


class Unreadable(Refusal):
    """The words name no card, colour or move at all."""


class Say(Struct, frozen=True):
    text: str
    seat: int | None = None
    """The only seat that may read it; None for the whole channel."""
    kind: Kind = Kind.NEWS
    prompt: str = ""
    """A public line's ending (`Top: ... | Turn: ...`), which a later prompt makes needless."""

    @property
    def line(self) -> str:
        return sections(self.text, self.prompt)


class Scene(Struct, frozen=True):
    """What the table knows and a game needs for its wording."""

    names: Sequence[str]
    """Each seat's nick as it is now."""
    prefix: str = "!"
    now: float = 0.0
    """Seconds on the table's clock. Time is data here: a game never reads a clock."""
    wallet: int | None = None
    """For a move or a hint: what its player could still add to a bet against the house."""


class Command(Struct, frozen=True):
    verb: str
    words: str = ""
    """What followed the verb: cleaned, lower case, single spaces, perhaps ending in chat."""
    bare: bool = False
    """Typed without a prefix, like `pl b4` or `red`."""


class Entrant(Struct, frozen=True):
    computer: str | None = None
    """The computer's level, or None for a person."""
    stake: int = 0
    """Chips bet against the house. A pot is the table's business and does not show here."""
    drafted: bool = False
    """Seated by someone else, so perhaps not at the keyboard."""


class Format(Struct, frozen=True, kw_only=True):
    """One way to play a game."""

    title: str
    """As in `alice opens UNO (classic rules)`."""
    fewest: int
    most: int
    against_house: bool = False
    """Each seat bets what it likes; otherwise an amount makes a pot."""
    computer_fills_in: bool = False
    """A lone person gets the computer as an opponent."""


class Wait(Struct, frozen=True):
    """What the game is waiting for."""

    turn: int
    """The clock starts again whenever this number changes."""
    seats: tuple[int, ...]
    """The people whose time is running; none while the computer holds back its move."""
    seconds: int
    """Until `timeout`; 0 for no limit."""
    warning: str = ""
    """Set if a timeout has a cost: the table sends it to those seats shortly before."""


class Step(Struct, Generic[S], frozen=True):
    state: S
    says: Sequence[Say]


class Game(ABC, Generic[S]):
    """A state goes in; a new state and its lines come out. The old state is never touched.

    Every step includes the computer's moves that follow from it.
    """

    name: ClassVar[str]
    """The command that opens it, and its name in the database."""
    title: ClassVar[str]
    state_type: type[S]
    """Saved as JSON after every move. A later release must still read it."""
    options: ClassVar[Sequence[Option]]
    formats: ClassVar[dict[str, Format]]
    """By the word that picks them; the first is the default."""
    decks: ClassVar[dict[str, Sequence[str]]]
    """Each unshuffled deck that it may deal from, as the cards are shown, without brackets."""
    moves: ClassVar[frozenset[str]]
    """The verbs for `move`, from seated players."""
    questions: ClassVar[frozenset[str]]
    """The verbs for `answer`, from anyone."""

    seats_opener: ClassVar[bool] = True
    takes_bare_words: ClassVar[bool] = False
    """Whether its players may type `pl`, `dr` and the like without a prefix."""
    join_verb: ClassVar[str] = "join"
    """What the opening line tells newcomers to type: `jo`, `join` or `deal`."""
    computer_levels: ClassVar[Sequence[str]] = ()
    """The levels that may be asked to sit; none if the computer only ever fills in."""
    practice_levels: ClassVar[Sequence[str]] = ()
    """A lone person's game against one of these is not scored."""

    def choose_format(self, asked: str, settings: Values) -> str:
        """The format to play when the opener's command stands for `asked`."""
        return asked

    def deck_name(self, settings: Values) -> str:
        """Which of `decks` these settings deal from."""
        return self.name

    @abstractmethod
    def rules(self, variant: str, settings: Values) -> Values:
        """The value in force for each of `options` that bears on this format."""

    @abstractmethod
    def help(self, topic: str, prefix: str) -> list[str]:
        """At most three lines. `topic` may be empty or unknown."""

    @abstractmethod
    def deal(
        self,
        variant: str,
        settings: Values,
        entrants: Sequence[Entrant],
        key: bytes,
        scene: Scene,
        *,
        timed: bool = False,
    ) -> Step[S]:
        """Deal from the top of `shuffled(deck, key)`. With `timed`, no wait is without limit."""

    @abstractmethod
    def move(self, state: S, seat: int, command: Command, scene: Scene) -> Step[S]:
        """Make a move, or raise `Refusal`."""

    @abstractmethod
    def answer(self, state: S, seat: int | None, command: Command, scene: Scene) -> list[Say]:
        """Reply to a question. `seat` is None for an onlooker, who is told nothing private."""

    @abstractmethod
    def hint(self, state: S, seat: int, scene: Scene) -> str:
        """A good move as it is typed, with a short reason; or raise `Refusal`."""

    @abstractmethod
    def waiting(self, state: S) -> Wait:
        """Only asked while there is no outcome."""

    @abstractmethod
    def timeout(self, state: S, scene: Scene) -> Step[S]:
        """The wait ran out. Afterwards the game is over, or `Wait.turn` has changed."""

    @abstractmethod
    def leave(self, state: S, seat: int, scene: Scene) -> Step[S]:
        """A seat's player is gone, on turn or not. The lines say so."""

    def admits(self, state: S) -> bool:
        """Whether someone may `join` the running game now."""
        return False

    def join(self, state: S, seat: int, scene: Scene) -> Step[S]:
        """Seat a latecomer (`seat` is one past the last) or take back a leaver."""
        raise Refusal("The cards are dealt. Join the next game.")

    def cut_short(self, state: S, scene: Scene) -> Step[S] | None:
        """If the game is won already and only plays on, its end now: a stop cannot undo a win."""
        return None

    def staked(self, state: S) -> Sequence[int]:
        """Against the house: each seat's bets so far. The table collects any increase."""
        return ()

    def forfeited(self, state: S) -> frozenset[int]:
        """The seats that gave up the game by leaving or idling out."""
        return frozenset()

    @abstractmethod
    def recap(self, state: S, scene: Scene) -> list[Say]:
        """The prompt again, with all that each player needs to carry on after a break."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """None until the game is over."""
