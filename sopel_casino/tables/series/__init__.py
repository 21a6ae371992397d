"""A series: how a table goes from one hand to the next, and where its chips end up.

Every table has one, which is saved with it. Each kind is a class in a file of its own, with its
data, its rules and its sentences:

    single       a hand that stands alone, and another if someone asks
    match        hands until someone has enough points
    free         stacks that touch no wallet
    cash         stacks that are bought from wallets and go back to them
    sit_and_go   a tournament of stacks, until one player has them all
    by_places    a tournament of hands that score by place
    heats        the early tables of those two

Those with stacks share `stacked`, and the tournaments share `tournament`. The rest of the package
sees only `Series`, and `kinds` alone knows them all. So a new kind is one new file, and a line
there.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from sopel_casino.core.options import Values
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _
from sopel_casino.games.game import Entrant, Format, Step
from sopel_casino.games.outcome import Outcome
from sopel_casino.tables.seats import Seat

if TYPE_CHECKING:  # a table holds its series
    from sopel_casino.tables.change import Change
    from sopel_casino.tables.table import Cue, Table


class LineUp(NamedTuple):
    """The arguments of a deal."""

    entrants: Sequence[Entrant]
    settings: Values
    key: bytes


class Settlement(NamedTuple):
    cue: Cue
    notes: list[Text]
    """To follow the result."""
    counts: Sequence[dict[str, int]] | None = ()
    """What the series adds to each seat's scores. None if its hands are not scored one by one."""
    last_word: Text = ""
    """How the whole has ended, on a line of its own."""


class Series:
    """Each kind is also a `Struct`, whose fields are replaced and never changed in place."""

    __slots__ = ()

    is_drop_in: ClassVar[bool] = False
    """People come and go between hands, and nobody wins the table."""
    is_one_contest: ClassVar[bool] = False
    """Its hands stand and fall together, with one pot."""
    has_one_result: ClassVar[bool] = False
    """Its hands are not scored. It scores those who have left, however it ends."""
    cashes_out: ClassVar[bool] = False
    """A stake is its player's stack, and goes home with them however they leave."""
    has_one_seed: ClassVar[bool] = False

    @property
    def waits_for_absent(self) -> bool:
        return True

    @property
    def has_next_game(self) -> bool:
        """Whether its table stays for `again` and the waiting list."""
        return True

    # Sitting down

    def fitted(self, table: Table, form: Format) -> Format:
        """The game's format, with as many seats as the table has just now."""
        return form

    def room_for_computers(self, table: Table) -> int:
        """Or a `Refusal`, if it is for people only."""
        return table.free_chairs

    @abstractmethod
    def open(self, change: Change, person: Person, amount: str) -> int:
        """Set the table's price from what its opener typed, and return their stake."""

    @abstractmethod
    def stake_for(self, change: Change, person: Person, amount: str, placed: int = 0) -> int:
        """What anyone else puts down. `placed` is theirs on the table already."""

    def admit(self, change: Change, person: Person, stake: int) -> bool:
        """Seat a newcomer for the next hand, if the series takes any."""
        return False

    # From hand to hand

    @abstractmethod
    def line_up(self, change: Change) -> LineUp | None:
        """None if there is no hand to deal now."""

    @abstractmethod
    def settle(self, change: Change, outcome: Outcome) -> Settlement:
        """Take in a finished hand, and pay what is due."""

    def prepare_next(self, change: Change) -> Text:
        """After a settlement that continues. Returns what to say of the next hand."""
        raise NotImplementedError

    @abstractmethod
    def call_off(self, change: Change) -> list[Text]:
        """The table is stopped, perhaps in mid-hand. Give back what can be given back."""

    def close(self, change: Change) -> list[Text]:
        """No further hand will be dealt, though one was due."""
        return self.call_off(change)

    def afresh(self) -> Series:
        """The same kind on the same terms, for `again`."""
        return type(self)()

    # Scores

    def is_practice(self, table: Table, seats: Sequence[Seat]) -> bool:
        """Whether a hand between these would be too easy to count."""
        levels = [seat.computer for seat in seats]
        is_easy = any(map(table.game.lobby.is_practice, levels))
        return is_easy and levels.count(None) <= 1

    def note_scored(self, seats: Sequence[Seat]) -> None:
        """A result with these seats is about to be stored."""

    def counts_so_far(self, table: Table) -> Sequence[dict[str, int]]:
        """By seat: what walking out of the running hand adds to the scores, beside the loss."""
        return ()

    # Ways out

    def note_leaving(self, change: Change, seat: Seat) -> None:
        """The seat is about to leave the running hand."""

    def leave(self, change: Change, seat: Seat) -> None:
        """The seat is in no running hand, but the series is under way."""
        raise NotImplementedError

    def contenders(self, table: Table) -> list[Seat]:
        """Those who can still win the running hand, if the series could go on without that hand."""
        return []

    def void_hand(self, change: Change) -> None:
        """Forget a hand that has `contenders`, and go on."""
        raise NotImplementedError

    def charge_kicker(self, change: Change, kicker: Seat, victim: Seat) -> None:
        """The hand is about to be void, except for the kicker, who has lost it."""

    def back_into_hand(self, table: Table, seat: Seat) -> Step[Any] | None:
        """If the running hand has been playing itself only because this player was away."""
        return None

    # Commands that only some kinds have

    def is_sitting_out(self, seat: Seat) -> bool:
        return False

    def sit_out(self, change: Change, seat: Seat) -> None:
        raise Refusal(no_such_move(change.table))

    def come_back(self, change: Change, seat: Seat) -> None:
        raise Refusal(no_such_move(change.table))

    def rebuy(self, change: Change, seat: Seat, person: Person, words: Sequence[str]) -> None:
        raise Refusal(_("Chips can be added only at a cash table."))

    def move_after_hand(self, change: Change, seat: Seat, verb: str) -> bool:
        """Make the move, if it is one that follows a hand, like showing one's cards."""
        return False

    # What it says of itself

    def title(self, game: Text) -> Text:
        return game

    def invitation(self, table: Table) -> Text:
        # TRANSLATORS: {join} is "jo" or "!join".
        return _("Type {join} to join.", join=table.how_to_join)

    def opened_with(self, nick: str, game: Text, stake: int) -> Text:
        return _("{nick} opens {game} and bets {n}.", nick=nick, game=game, n=stake)

    def staked(self, seat: Seat) -> Text:
        return _("{nick} bets {n}.", nick=seat.nick, n=seat.stake)

    def standings(self, table: Table) -> Text:
        """While it is under way."""
        return ""

    def when_seed_is_shown(self) -> Text:
        if self.is_one_contest:
            return _("{prefix}fair last reveals the seed once this hand is over.")
        return _("{prefix}fair reveals the seed once the game is over.")


def no_such_move(table: Table) -> Text:
    return _(
        "That is no move in {game}. {prefix}{command} help lists them.",
        game=table.game.title,
        command=table.game.name,
    )
