"""What a table needs from a game, which it never knows by name.

A game declares its commands, its formats and the terms of its lobby as data. From the deal on it is
a set of pure functions: a state and a move go in, and a `Step` with the next state and its events
comes out. `waiting` says who is to move, `view` what each reader sees, and `outcome` who has won.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from typing import ClassVar, Generic

from msgspec import Struct

from sopel_casino.core.commands import Command
from sopel_casino.core.options import Option, Values
from sopel_casino.core.phrases import Text, _, listed
from sopel_casino.games.commands import GameCommands
from sopel_casino.games.events import Event
from sopel_casino.games.outcome import Outcome
from sopel_casino.games.scores import Scores
from sopel_casino.games.teaching import Teacher
from sopel_casino.games.view import TableView
from sopel_casino.games.wording import S, Wording
from sopel_casino.games.wording import command as spell


class Typed(Struct, frozen=True):
    """A move or a question, as a player typed it."""

    verb: str
    words: str = ""
    """What followed the verb: cleaned, lower case, single spaces, perhaps ending in chat."""
    bare: bool = False
    """Typed without a prefix, like `pl b4` or `red`."""
    in_full: bool = False
    """Bare, with an everyday word like `play`, so that no chat may follow the move."""
    original: str = ""
    """What to quote, if `words` have been put into English."""


class Guess(Struct, frozen=True):
    """What a line without any command is taken for."""

    move: Command | None = None
    """The line is its words. None if the line only comes near a move."""


class Circumstances(Struct, frozen=True):
    """What the table knows and a move may depend on."""

    now: float = 0.0
    """Time is data here: a game never reads a clock."""
    wallet: int | None = None
    """What the player could still add to a bet against the house."""
    seats_by_name: Mapping[str, int] = {}
    """By nick in lower case, for a move that names a player."""
    has_seen_prompt: bool = True
    """False if the move was typed before the latest prompt had been sent."""
    autopass: bool = False
    """The player has asked to pass whenever a drawn card does not fit."""


class Entrant(Struct, frozen=True):
    computer: str | None = None
    """The computer's level, or None for a person."""
    stake: int = 0
    """Chips bet against the house. A pot is the table's business and does not show here."""
    drafted: bool = False
    """Seated by someone else, so perhaps not at the keyboard."""
    wallet: int | None = None
    """What the player could still add to a bet against the house."""


class Stacks(Enum):
    """Where the stacks of a `StackedGame` come from."""

    FREE = auto()
    CASH = auto()
    TOURNAMENT = auto()


class Format(Struct, frozen=True, kw_only=True):
    """One way to play a game."""

    title: Text
    """As in `alice opens UNO (classic rules)`."""
    rules_title: Text = ""
    """What `!casino rules` calls it, if not `title`."""
    fewest: int
    most: int
    against_house: bool = False
    """Each seat bets what it likes; otherwise an amount makes a pot."""
    computer_fills_in: bool = False
    """A lone person gets the computer as an opponent."""
    stacks: Stacks | None = None
    hides_hands: bool = True
    """False if all is played face up, so that its players need no private line."""


class LobbyTerms(Struct, frozen=True, kw_only=True):
    """What an opener may ask for, and how others take a seat."""

    house_rules: Mapping[str, str] = {}
    """The switch among the game's options that each word after the opening command turns on."""
    typed_options: Sequence[Option] = ()
    """Those whose value the opener may simply type, such as blinds."""
    format_setting: str = ""
    """The setting that, if it has a value, picks the format when the opener names none."""
    staked_format: str = ""
    """The format that an amount asks for, if not the usual one."""
    quick_format: str = ""
    """Set on the one game that `!start alice bob` deals."""
    match_points: int = 0
    """What a match is played to unless the opener says; 0 if the game has no matches."""
    turn_setting: str = ""
    """The setting for the time of a turn, if that may be days, or 0 for no limit."""
    again_seconds: int = 10
    """How long the lobby for the next hand stays open; 0 for as long as any other."""
    join_with: Text = spell("join")
    """What the opening line tells newcomers to type."""
    deal_takes_seat: bool = False
    """Whether `!deal` means `!join`, as it did at the poker bots of old."""
    computer_levels: Sequence[str] = ()
    """The levels that may be asked to sit; none if the computer only ever fills in."""

    def house_rule_words(self) -> dict[str, str]:
        """The first word for each switch, by the switch's name."""
        first = {name: word for word, name in reversed(list(self.house_rules.items()))}
        return {name: first[name] for name in self.house_rules.values()}

    def choose_format(self, implied: str, settings: Values) -> str:
        return str(settings.get(self.format_setting) or implied)

    def is_practice(self, level: str | None) -> bool:
        """Whether a lone person's game against this computer goes unscored."""
        return level in self.computer_levels and level != "expert"


class Wait(Struct, frozen=True):
    """What the game is waiting for."""

    turn: int
    """The clock starts again whenever this number changes."""
    seats: tuple[int, ...]
    """The people whose time is running; none while the computer holds back its move."""
    seconds: int
    """Until `timeout`; 0 for no limit."""
    warning: Event | None = None
    """Set if a timeout has a cost: the table tells those seats shortly before."""
    computer: bool = False
    """The next step is `computer_move`, at once."""
    progress: int = 0
    """A number that changes as the game comes nearer to its end."""
    reserve: int = 0
    """The further seconds that each player has for all their turns at the table."""
    is_secret: bool = False
    """Whether `seconds` may give a hand away, so that only those seats are shown their clock."""


class Step(Struct, Generic[S], frozen=True):
    state: S
    events: Sequence[Event]


class Game(ABC, Generic[S]):
    """A state goes in; a new state and its events come out. The old state is never touched."""

    name: ClassVar[str]
    """The command that opens it, and its name in the database."""
    title: ClassVar[Text]
    state_type: type[S]
    """Saved as JSON after every move. A later release must still read it."""
    wording: Wording[S]
    teacher: Teacher[S]
    scores: ClassVar[Scores]
    options: ClassVar[Sequence[Option]]
    formats: ClassVar[dict[str, Format]]
    """By the word that picks them; the first is the default."""
    decks: ClassVar[dict[str, Sequence[str]]]
    """Each unshuffled deck that it may deal from, as the cards are shown, without brackets."""
    commands: ClassVar[GameCommands]
    lobby: ClassVar[LobbyTerms] = LobbyTerms()

    def is_sentence(self, typed: Typed, names: Collection[str]) -> bool:
        """Whether a line that begins with a move's bare word is chat. `names` are the players'."""
        return False

    def guess(self, state: S, line: str, names: Collection[str]) -> Guess | None:
        """For a player's whole line that names no move, such as a card. None for chat."""
        return None

    def title_for(self, variant: str, settings: Values) -> Text:
        """With the house rules that are on."""
        title = self.formats[variant].title
        if words := [
            word for name, word in self.lobby.house_rule_words().items() if settings[name]
        ]:
            # TRANSLATORS: {rules} are typed words: "UNO (classic rules) with stack and 7-0".
            return _("{game} with {rules}", game=title, rules=listed(words))
        return title

    def deck_name(self, settings: Values) -> str:
        """Which of `decks` these settings deal from."""
        return self.name

    @abstractmethod
    def rules(self, variant: str, settings: Values) -> Values:
        """The value in force for each of `options` that bears on this format."""

    @abstractmethod
    def deal(
        self, variant: str, settings: Values, entrants: Sequence[Entrant], key: bytes
    ) -> Step[S]:
        """Deal from the top of `shuffled(deck, key)`."""

    @abstractmethod
    def move(self, state: S, seat: int, typed: Typed, around: Circumstances) -> Step[S]:
        """Make a move, or raise `Refused`."""

    @abstractmethod
    def view(self, state: S, seat: int | None, around: Circumstances) -> TableView:
        """What that seat, or with None an onlooker, sees, and the moves that `move` would take."""

    def computer_move(self, state: S, around: Circumstances) -> Step[S]:
        """One decision, from the seat's own view. Only asked while `Wait.computer` is set."""
        raise NotImplementedError

    @abstractmethod
    def answer(self, state: S, seat: int | None, typed: Typed) -> list[Event]:
        """Reply to a question. `seat` is None for an onlooker, who is told nothing private."""

    @abstractmethod
    def hint(self, state: S, seat: int, around: Circumstances) -> Event:
        """A good move and its reason, for that seat alone; or raise `Refused`."""

    @abstractmethod
    def waiting(self, state: S) -> Wait:
        """Only asked while there is no outcome."""

    @abstractmethod
    def timeout(self, state: S, around: Circumstances) -> Step[S]:
        """The wait ran out. Afterwards the game is over, or `Wait.turn` has changed."""

    @abstractmethod
    def leave(self, state: S, seat: int, around: Circumstances) -> Step[S]:
        """A seat's player is gone, on turn or not. The events say so."""

    def admits(self, state: S) -> bool:
        """Whether someone may `join` the running game now."""
        return False

    def join(self, state: S, seat: int) -> Step[S]:
        """Seat a latecomer (`seat` is one past the last) or a leaver; or raise `Refused`."""
        raise NotImplementedError

    def end_now(self, state: S) -> Step[S] | None:
        """The end of a game that could go on for ever. It is scored only if it is won already."""
        return None

    def withdraw(self, state: S, seat: int) -> S | None:
        """The state without the bet of a seat that is about to `leave` through no fault of its own.

        None if its hand against the house is played out, and so needs nothing more of it.
        """
        return state

    def forfeited(self, state: S) -> frozenset[int]:
        """The seats that gave up the game by leaving or idling out."""
        return frozenset()

    @abstractmethod
    def recap(self, state: S) -> list[Event]:
        """The prompt again, and a `SeatEvent` for each player with private cards to see again."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """None until the game is over."""
