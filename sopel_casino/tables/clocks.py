"""A table's clocks, and the receipts that they depend on. None of this is saved.

Time passes only for someone who could read their lines and answer them. A turn's countdown starts
when the server has accepted the prompt and the player's cards, and stops while a warning is on its
way. For someone who is away or out of reach another stopwatch runs, the hold on their seat.
Where a game has a reserve, it runs once the turn's own time is up, and lasts for the whole table.

This file only keeps the time; `deadlines` acts on it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sopel_casino.core.messages import Fate, Line, Obstacle, Receipt
from sopel_casino.core.people import Contact, Person
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Phase, Table

HOLD_SECONDS = 60
MOST_HELD_SECONDS = 120
"""For one seat in one game, however often its player comes and goes."""
IDLE_SECONDS = 600
"""In place of a turn clock, for someone who keeps no other person waiting."""
LONGEST_TICK = 3.0
"""Ticks come every second. A longer gap was the bot's own delay, and counts against nobody."""


@dataclass
class Stopwatch:
    read_at: float
    seconds: float = 0.0
    due_at: float | None = None
    """When it was first seen to have run out."""

    def advance(self, now: float, *, running: bool = True) -> None:
        if running and 0 < now - self.read_at <= LONGEST_TICK:
            self.seconds += now - self.read_at
        self.read_at = max(now, self.read_at)


@dataclass
class Countdown:
    turn: object
    watch: Stopwatch
    began_at: float = float("-inf")
    warnings: dict[int, Receipt | None] = field(default_factory=dict)
    """By player, for those who have been warned. None once the turn runs on without it."""
    silent: set[int] = field(default_factory=set)
    """The players whose time is up, and whose seats are held because they have an alibi."""
    was_held: bool = False
    grace: float = 0.0
    """Extra time, given once, to a player whose seat was held on their turn."""


@dataclass
class Reach:
    """Whether one player's private lines arrive."""

    cards: Receipt | None = None
    """For the latest line that they need."""
    needs_cards: bool = False
    """False in a game that is played face up."""
    has_had_cards: bool = False
    was_skipped: bool = False
    """Then their warnings come early, or the next `!skip` would be ahead of them too."""
    obstacle: Obstacle | None = None
    """From when the channel is told of it until a line gets through."""
    hold: Stopwatch | None = None
    """Runs while they are away or out of reach."""
    held_before: float = 0.0

    @property
    def hold_seconds(self) -> int:
        """How long the present or the next hold may last."""
        return round(max(0.0, min(HOLD_SECONDS, MOST_HELD_SECONDS - self.held_before)))

    def for_next_hand(self) -> "Reach":
        """A hold runs on, or short hands would keep a seat for ever."""
        return Reach(hold=self.hold, was_skipped=self.was_skipped)


@dataclass
class Lookout:
    """For someone who is away from a slow game."""

    names: set[str]
    since: float
    strangers: set[Person] = field(default_factory=set)
    """Those who have come under one of the names, and were someone else."""


def _has_arrived(receipt: Receipt | None) -> bool:
    return receipt is None or receipt.fate is Fate.ACCEPTED


def is_unhurried(table: Table) -> bool:
    """Whether only computers, or the dealer, are waiting for the person on turn."""
    return len(table.people) == 1 and not (table.queue or table.is_slow) and bool(table.awaited)


def time_allowed(table: Table) -> int:
    """For the present wait; 0 for no limit."""
    return IDLE_SECONDS if is_unhurried(table) else table.waiting().seconds


def turn_of(table: Table) -> object:
    """Changes whenever a new wait begins."""
    return table.round.id, table.phase, table.waiting().turn, is_unhurried(table)


@dataclass
class Clocks:
    countdown: Countdown
    idle: Stopwatch
    started_at: float
    prompt: Receipt | None = None
    """For the latest public line that somebody must act on."""
    awaits_public_line: bool = False
    lookouts: dict[tuple[int, Contact | None], Lookout] = field(default_factory=dict)
    """By record, and the connection on which its player was last seen."""
    _reach: dict[int, Reach] = field(default_factory=dict)
    _round: str = ""
    _stage: object = None
    _reserve_spent: dict[int, float] = field(default_factory=dict)
    """By player, at this table."""

    @classmethod
    def started(cls, now: float) -> "Clocks":
        return cls(Countdown(None, Stopwatch(now)), Stopwatch(now), now)

    @property
    def is_prompted(self) -> bool:
        return _has_arrived(self.prompt)

    def was_prompted(self, at: float) -> bool:
        """Whether the latest prompt had gone out when a move arrived."""
        return at >= self.countdown.began_at and not (
            self.prompt and self.prompt.fate is Fate.WAITING
        )

    def reserve(self, table: Table, seat: Seat) -> float:
        """What is left of it. It runs when the time for a turn is up."""
        return max(0.0, table.waiting().reserve - self._reserve_spent.get(seat.player_id, 0.0))

    def turn_left(self, table: Table) -> float:
        """Without any reserve."""
        countdown = self.countdown
        return max(0.0, time_allowed(table) + countdown.grace - countdown.watch.seconds)

    def reach(self, seat: Seat) -> Reach:
        return self._reach.get(seat.player_id) or Reach()

    def is_informed(self, seat: Seat) -> bool:
        warning = self.countdown.warnings.get(seat.player_id)
        return _has_arrived(self.reach(seat).cards) and _has_arrived(warning)

    def has_warned(self, table: Table, seat: Seat) -> bool:
        """In the turn that is still running."""
        return self.countdown.turn == turn_of(table) and seat.player_id in self.countdown.warnings

    def await_next_public_line(self) -> None:
        """No clock runs until it has arrived."""
        self.prompt, self.awaits_public_line = Receipt(), True

    def restart(self, now: float) -> None:
        """After a break, everyone has their full time again."""
        self.countdown, self.idle = Countdown(None, Stopwatch(now)), Stopwatch(now)
        for reach in self._reach.values():
            reach.hold = None

    def follow(
        self, table: Table, sent: Sequence[tuple[Line, Receipt]], now: float, *, moved: bool
    ) -> None:
        """Catch up with a change that has been saved and announced."""
        old = self._reach
        if self._round != table.round.id:
            old = {key: reach.for_next_hand() for key, reach in old.items() if table.is_under_way}
        self._round = table.round.id
        self._reach = {seat.player_id: old.get(seat.player_id) or Reach() for seat in table.people}
        new_turn = self.countdown.turn != turn_of(table)
        if new_turn:
            self.countdown, self.prompt = Countdown(turn_of(table), Stopwatch(now), now), None
        if moved or self._stage != (table.phase, len(table.seats)):
            self.idle, self._stage = Stopwatch(now), (table.phase, len(table.seats))
        for line, receipt in sent:
            self._note_line(line, receipt, new_turn)
        self.awaits_public_line = False
        countdown, awaited = self.countdown, {s.player_id for s in table.awaited if not s.away}
        countdown.warnings = {
            key: sent for key, sent in countdown.warnings.items() if key in awaited
        }
        countdown.silent &= awaited
        for seat in table.people:
            reach = self.reach(seat)
            if self.is_held(table, seat) and not (table.phase is Phase.PAUSED or table.is_slow):
                reach.hold = reach.hold or Stopwatch(now)
            elif reach.hold:
                reach.held_before, reach.hold = reach.held_before + reach.hold.seconds, None

    def _note_line(self, line: Line, receipt: Receipt, new_turn: bool) -> None:
        if line.reader is None:
            if new_turn or self.awaits_public_line or (line.prompt and not self.is_prompted):
                self.prompt = receipt
        elif isinstance(line.reader, Seat) and line.is_warning:
            self.countdown.warnings[line.reader.player_id] = receipt
        elif isinstance(line.reader, Seat) and line.shows_cards:
            reach = self.reach(line.reader)
            reach.has_had_cards |= bool(reach.cards) and _has_arrived(reach.cards)
            reach.cards, reach.needs_cards = receipt, True

    def is_held(self, table: Table, seat: Seat) -> bool:
        is_silent = seat.player_id in self.countdown.silent
        return table.holds(seat) or is_silent or self.reach(seat).obstacle is not None

    def is_running(self, table: Table) -> bool:
        """Whether all who must act could. No hand is dealt over the head of someone shut out."""
        needed = table.people if table.phase is Phase.INTERVAL else table.awaited
        if self.countdown.silent or any(seat.away and seat.alibi for seat in needed):
            return False
        return self.is_prompted and all(s.away or self.is_informed(s) for s in table.awaited)

    def advance(self, table: Table, now: float) -> None:
        # A wait that costs nobody anything may start on trust. It still cannot end on it.
        is_trusted = (
            not table.is_dealt and self.prompt is not None and self.prompt.fate is Fate.SENT
        )
        watch, left = self.countdown.watch, self.turn_left(table)
        before = watch.seconds
        watch.advance(now, running=is_trusted or self.is_running(table))
        if (overtime := watch.seconds - before - left) > 0 and table.waiting().reserve:
            for player in (seat.player_id for seat in table.awaited if not seat.away):
                self._reserve_spent[player] = self._reserve_spent.get(player, 0.0) + overtime
        self.idle.advance(now, running=self.is_prompted)
        for reach in self._reach.values():
            if reach.hold:
                reach.hold.advance(now, running=self.is_prompted)
