"""A table as data: people in seats, the round that they play, and the series that it is part of.

A table is always in one phase, and `TRANSITIONS` has the only ways between them. Nothing here acts:
the other modules change a copy of the table, which becomes the table once it is saved.
"""

from collections.abc import Sequence
from copy import copy
from enum import Enum, auto
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from sopel_casino.core.messages import Line, Reader
from sopel_casino.core.options import Value
from sopel_casino.core.people import Contact
from sopel_casino.core.phrases import Text
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.fairness import Proof
from sopel_casino.games.game import Format, Game, Step, Wait
from sopel_casino.games.wording import command
from sopel_casino.tables.options import TableSettings
from sopel_casino.tables.seats import Member, Seat
from sopel_casino.tables.series import Series


class Phase(Enum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    INTERVAL = "interval"
    """Between two hands of one series. Seats and chips stay."""
    RESTING = "resting"
    """Its players may ask for another hand. To anyone else the channel is free."""
    CLOSED = "closed"


class Cue(Enum):
    DEAL = auto()
    PAUSE = auto()
    RESUME = auto()
    CONTINUE = auto()
    REST = auto()
    REOPEN = auto()
    CLOSE = auto()


_ENDINGS = {Cue.REST: Phase.RESTING, Cue.CLOSE: Phase.CLOSED}

TRANSITIONS: dict[Phase, dict[Cue, Phase]] = {
    Phase.LOBBY: {Cue.DEAL: Phase.PLAYING, Cue.CONTINUE: Phase.INTERVAL, **_ENDINGS},
    Phase.PLAYING: {Cue.PAUSE: Phase.PAUSED, Cue.CONTINUE: Phase.INTERVAL, **_ENDINGS},
    Phase.PAUSED: {Cue.RESUME: Phase.PLAYING, Cue.CONTINUE: Phase.INTERVAL, **_ENDINGS},
    Phase.INTERVAL: {Cue.DEAL: Phase.PLAYING, **_ENDINGS},
    Phase.RESTING: {Cue.REOPEN: Phase.LOBBY, Cue.CLOSE: Phase.CLOSED},
    Phase.CLOSED: {},
}


class WrongPhase(Exception):
    """A fault in the code: what players may not do is refused before it gets here."""


def after(phase: Phase, cue: Cue) -> Phase:
    if cue not in TRANSITIONS[phase]:
        raise WrongPhase(f"no {cue.name} in {phase.name}")
    return TRANSITIONS[phase][cue]


class Volume(Enum):
    """How much the channel hears of a table."""

    ALOUD = "aloud"
    QUIET = "quiet"
    """Its lobby, its first deal and its last result."""
    SILENT = "silent"


class Round(Struct, kw_only=True):
    id: str
    """Its result is stored under this, so that it cannot count twice."""
    seed: str
    cuts: dict[int, str] = {}
    """By the contact that made each."""
    proof: str = ""
    stirred_in: tuple[int, ...] = ()
    """The records of the people whom the proof names."""
    sealed_by: frozenset[int] = frozenset()
    """The records of those without whose word the proof is never shown."""
    number: int = 0
    """Counts the hands, where one seed serves them all."""
    is_practice: bool = False
    """Whether the latest of those hands was, so that the table says so only once."""
    state: Any = None
    """The game's own, from the deal on."""
    moves: int = 0
    moves_at_progress: int = 0
    """How many there had been when the game last came nearer to its end."""
    started_at: float = 0.0
    """Moved forward by each break, so that it measures playing time."""
    paused_at: float | None = None

    def seconds(self, now: float) -> float:
        return max(0.0, (self.paused_at or now) - self.started_at)


PAUSE_SECONDS = 600
REST_SECONDS = 120


def private_venue(player: int) -> str:
    return f"player:{player}"


class Table(Struct, kw_only=True):
    id: str
    channel: str
    """For a private table, one that its guest shares with the bot."""
    guest: Seat | None = None
    """Set if the table is in a private conversation, with this person."""
    part_of: str = ""
    """For a heat, the id of its tournament's own table."""
    ordinal: int = 1
    """The number that people know it by. It is given one that is free as it opens."""
    volume: Volume = Volume.ALOUD
    slow_seconds: int = 0
    """In a slow game: how long its lobby, each turn and its rest may last."""
    unheard: dict[int, tuple[Text, ...]] = {}
    """By player, at a quiet table: the news that their next private line begins with.

    It is empty for someone who has moved, and has not heard what came of it yet.
    """
    waits_since: float = 0.0
    """When its lobby, its present turn or its rest began."""
    game_name: str
    variant: str
    settings: dict[str, Value]
    """As they stood when the lobby opened."""
    own_settings: dict[str, Value] = {}
    """The part of them that its opener chose."""
    phase: Phase = Phase.LOBBY
    round: Round
    series: Series
    opener: Member | None
    seats: list[Seat] = []
    expected: list[Seat] = []
    """Those from the last hand who have not answered yet."""
    queue: list[Seat] = []
    """Those who are waiting for the next hand. Nothing of theirs is staked yet."""
    from_list: frozenset[int] = frozenset()
    """The records that the list has seated in this lobby. They waited to play with people."""
    seated_ahead: frozenset[int] = frozenset()
    """The records that sit by a word given earlier: from the list, or on `!auto`."""
    stop_votes: frozenset[int] = frozenset()
    pausers: frozenset[int] = frozenset()
    """The records of the players who have had their one pause."""
    ante: int = 0
    left_behind: int = 0
    """The part of the pot whose owners left in earlier hands of a match."""
    first_result: str = ""
    """In a match or a tournament, the id of the first round that was scored."""
    lobby_seconds: int
    extensions: int = 0
    deals_when_ready: bool = False
    """As soon as nobody is expected any more."""

    @property
    def venue(self) -> str:
        return private_venue(self.guest.player_id) if self.guest else self.channel

    @property
    def rules(self) -> TableSettings:
        return TableSettings.of(self.settings)

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.game_name]

    @property
    def format(self) -> Format:
        return self.series.fitted(self, self.game.formats[self.variant])

    @property
    def state(self) -> Any:
        return self.round.state

    @property
    def is_dealt(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.PAUSED)

    @property
    def is_under_way(self) -> bool:
        return self.is_dealt or self.phase is Phase.INTERVAL

    @property
    def is_open(self) -> bool:
        return self.phase not in (Phase.RESTING, Phase.CLOSED)

    @property
    def is_slow(self) -> bool:
        return self.slow_seconds > 0

    @property
    def how_to_join(self) -> Text:
        return command("join slow") if self.is_slow else self.game.lobby.join_with

    @property
    def is_hushed(self) -> bool:
        """Whether it talks only to its players just now."""
        return self.volume is Volume.SILENT or (self.volume is Volume.QUIET and self.is_under_way)

    @property
    def takes_place(self) -> bool:
        """Among the few tables that a channel has room for."""
        return self.volume is Volume.ALOUD and not self.guest

    @property
    def admits_into_hand(self) -> bool:
        return self.is_dealt and self.game.admits(self.state)

    @property
    def keeps_seed(self) -> bool:
        """Whether further hands will come from the seed of the last."""
        return self.is_under_way and self.series.has_one_seed

    @property
    def dealt_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.sits_out]

    @property
    def free_chairs(self) -> int:
        """At one table of its game. A tournament's lobby may hold more people than that."""
        return self.game.formats[self.variant].most - len(self.seats)

    @property
    def needs_company(self) -> bool:
        return bool(self.ante) or not self.can_deal_to_one

    @property
    def can_deal_to_one(self) -> bool:
        has_waited = any(seat.player_id in self.from_list for seat in self.people)
        return self.format.fewest == 1 or (self.format.computer_fills_in and not has_waited)

    @property
    def lacks_players(self) -> bool:
        return len(self.people) < (2 if self.needs_company else 1)

    @property
    def can_give_way(self) -> Seat | None:
        """Someone who has only computers to play a free game with, while a person waits."""
        people = [seat for seat in self.seats if not seat.computer]
        is_alone = len(people) == 1 < len(self.seats) and not self.has_chips
        is_wanted = self.is_under_way and any(not seat.away for seat in self.queue)
        return people[0] if is_alone and is_wanted else None

    @property
    def awaited_back(self) -> list[Seat]:
        return [seat for seat in self.expected if not (seat.computer or self.misses(seat))]

    @property
    def awaits_computer(self) -> bool:
        return self.waiting().computer

    @property
    def people(self) -> list[Seat]:
        """The seats of the people who are still playing."""
        return [seat for seat in self.seats if not seat.computer and not seat.left]

    @property
    def awaited(self) -> list[Seat]:
        """The people whose turn it is."""
        return [self.seats[number] for number in self.waiting().seats]

    @property
    def members(self) -> list[Member]:
        """Everyone whom the table keeps track of."""
        waiting = (seat for seat in (*self.expected, *self.queue) if not seat.computer)
        return [*self.people, *waiting, *filter(None, (self.opener, self.guest))]

    @property
    def players(self) -> set[int]:
        """The records of all whom it names, even if they have left."""
        seats = (*self.seats, *self.expected, *self.queue, *filter(None, [self.guest]))
        dealt = {*self.round.stirred_in, *self.round.sealed_by}
        return {*(seat.player_id for seat in seats), *dealt} - {0}

    @property
    def has_chips(self) -> bool:
        return self.pot > 0 or bool(self.part_of and self.ante)

    @property
    def pot(self) -> int:
        return self.left_behind + sum(seat.stake for seat in self.seats)

    @property
    def audience(self) -> str | None:
        """The channel that hears it."""
        return None if self.guest else self.channel

    def addressed(self, lines: Sequence[Line]) -> Sequence[Line]:
        """At a private table all lines are for the guest, who cannot play without them."""
        if self.guest:
            return [line._replace(reader=self.guest, shows_cards=True) for line in lines]
        return [
            line._replace(is_secret=True)
            if line.reader
            and (self.hides_cards_of(line.reader) or (line.shows_cards and self.format.hides_hands))
            else line
            for line in lines
        ]

    def hides_cards_of(self, reader: Reader) -> bool:
        """Then anything that is said to them may give a card away."""
        is_seated = reader.contact is not None and self.seat_of(reader.contact) is not None
        return self.format.hides_hands and self.is_dealt and is_seated

    def enter(self, cue: Cue) -> None:
        self.phase = after(self.phase, cue)

    def misses(self, seat: Seat) -> bool:
        """Whether it matters that the player is away. In a slow game people mostly are."""
        return seat.away and not self.is_slow

    def holds(self, seat: Seat) -> bool:
        """Whether the table waits for this seat, whose player is away."""
        plays_on = self.is_under_way and not self.series.waits_for_absent
        return self.misses(seat) and (seat.alibi is not None or not plays_on)

    def prove(self) -> Proof:
        """The first call stirs the seats and the cuts into the round's seed."""
        deal = self.round
        if not deal.proof:
            seats = [seat for seat in self.seats if not seat.left]
            names, deck = [seat.nick for seat in seats], self.game.deck_name(self.settings)
            deal.proof = " ".join(Proof.of(deal.seed, deck, names, [*deal.cuts.values()]).words())
            deal.stirred_in = tuple(seat.player_id for seat in seats)
        return Proof.read(deal.proof.split())

    def seat_for(self, key: str) -> Seat:
        """The latest, if its player has left and come again."""
        return next(seat for seat in reversed(self.seats) if seat.key == key)

    def seats_now(self, member: Member) -> bool:
        """Whether this is the seat of a person who is still playing."""
        return any(member is seat for seat in self.people)

    def seat_of(self, contact: Contact) -> Seat | None:
        return next((seat for seat in self.people if seat.contact == contact), None)

    def expecting(self, contact: Contact) -> Seat | None:
        return next((seat for seat in self.expected if seat.contact == contact), None)

    def stop_awaiting(self, contact: Contact) -> None:
        self.expected = [seat for seat in self.expected if seat.contact != contact]
        self.queue = [seat for seat in self.queue if seat.contact != contact]

    def number(self, seat: Seat) -> int:
        return next(number for number, other in enumerate(self.seats) if other is seat)

    def opened_by(self, contact: Contact | None) -> bool:
        return bool(contact and self.opener and self.opener.contact == contact)

    def vacate(self, seat: Seat) -> None:
        seat.left = True
        self.stop_votes -= {seat.player_id}
        self.seated_ahead -= {seat.player_id}
        if self.opened_by(seat.contact):
            self.opener = None

    def winning_end(self) -> Step[Any] | None:
        """If the game is won already and only plays on, its end now: a stop cannot undo a win."""
        step = self.game.end_now(self.state) if self.is_dealt else None
        outcome = self.game.outcome(step.state) if step else None
        return step if outcome and outcome.scored else None

    def waiting(self) -> Wait:
        if self.phase is Phase.PLAYING:
            return self.game.waiting(self.state)
        fixed = {Phase.PAUSED: PAUSE_SECONDS, Phase.RESTING: self.slow_seconds or REST_SECONDS}
        return Wait(0, (), fixed.get(self.phase, self.lobby_seconds))

    def copy(self) -> "Table":
        """One that can be changed and thrown away. Game states are never changed in place."""
        return replace(
            self,
            round=replace(self.round, cuts=dict(self.round.cuts)),
            series=copy(self.series),
            opener=self.opener and replace(self.opener),
            guest=self.guest and replace(self.guest),
            seats=list(map(replace, self.seats)),
            expected=list(map(replace, self.expected)),
            queue=list(map(replace, self.queue)),
        )
