"""A heat: one of a tournament's early tables, which talks only to its players.

It holds no entries and scores nothing. It plays, and leaves what came of that in its seats and its
series, for `sopel_casino.tournaments` to read in the same commit. Only that opens a heat, moves
people between them, and closes one.
"""

from collections.abc import Sequence

from msgspec import Struct

from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _
from sopel_casino.games.outcome import Outcome
from sopel_casino.games.stacks import Stack
from sopel_casino.tables import resting
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Exit, Seat
from sopel_casino.tables.series import LineUp, Series, Settlement
from sopel_casino.tables.series.by_places import (
    MOST_POINTS,
    Earned,
    Earnings,
    earned_at,
    line_up_people,
    points_list,
)
from sopel_casino.tables.series.stacked import StackedSeries
from sopel_casino.tables.series.tournament import HAS_BEGUN
from sopel_casino.tables.table import Cue

WAITS_FOR_THE_OTHERS = _("The tournament goes on when every table has finished.")
_GOES_ON = _("The tournament goes on.")


class Heat(Series):
    __slots__ = ()

    is_one_contest = True
    has_next_game = False

    def open(self, change: Change, person: Person, amount: str) -> int:
        raise Refusal(HAS_BEGUN)

    def stake_for(self, change: Change, person: Person, amount: str, placed: int = 0) -> int:
        raise Refusal(HAS_BEGUN)


class OneHandHeat(Heat, Struct, tag=True):
    """Its players stay at it after their hand, until the round is over."""

    earned: Earnings | None = None
    """None until then."""

    @property
    def waits_for_absent(self) -> bool:
        return self.earned is None

    def line_up(self, change: Change) -> LineUp | None:
        table = change.table
        if len(table.people) >= 2:
            return line_up_people(change)
        self.earned = {seat.key: Earned(MOST_POINTS) for seat in table.people}
        change.news.say(self.prepare_next(change))
        return None

    def settle(self, change: Change, outcome: Outcome) -> Settlement:
        table = change.table
        if change.is_timeout and not outcome.scored:  # it ended before idling could cost a seat
            for idler in [seat for seat in table.people if not seat.moved]:
                table.vacate(idler)
        self.earned = earned = earned_at(table, outcome)
        by_place = sorted(table.people, key=lambda seat: -earned[seat.key].points)
        # TRANSLATORS: "Tournament points: alice 12, bob 6, carol 0".
        note = _("Tournament points: {points}", points=points_list(by_place, earned))
        return Settlement(Cue.CONTINUE, [note if by_place else ""], None)

    def prepare_next(self, change: Change) -> Text:
        change.table.lobby_seconds = 0
        return WAITS_FOR_THE_OTHERS

    def call_off(self, change: Change) -> list[Text]:
        """Nobody gains or loses by a hand that could not be played."""
        if self.earned is None:
            self.earned = {seat.key: Earned(MOST_POINTS // 2) for seat in change.table.people}
        return [_GOES_ON]

    def title(self, game: Text) -> Text:
        return _("a tournament of {game}", game=game)

    def leave(self, change: Change, seat: Seat) -> None:
        change.news.say(_("{nick} leaves the tournament.", nick=seat.nick))
        change.table.vacate(seat)


class StackedHeat(Heat, StackedSeries):
    """It waits, however long, while it has no hand to deal: others will be moved to it."""

    common_hands: int = 0
    """The blinds are those that follow so many hands."""
    is_held: bool = False
    """It is about to close, as soon as the other heats have finished their hands."""

    waits_for_absent = False

    def take_in(self, change: Change, gone: Sequence[Stack]) -> list[Text]:
        table = change.table
        for seat in (table.seat_for(player.key) for player in gone):
            if not seat.left:
                table.vacate(seat)
                seat.exit = Exit.KNOCKED_OUT
        self.session = self.session.paced(self.common_hands)
        return []

    def wind_up(self, change: Change) -> None:
        return None

    def is_dealable(self, change: Change) -> bool:
        table = change.table
        for player in self.session.players:
            if table.seat_for(player.key).left:  # a session keeps its last player
                self.session = self.session.move_out(player.key)
        return self.has_players(table) and not self.is_held

    def prepare_next(self, change: Change) -> Text:
        soon = resting.count_down(change.table)
        return soon if self.has_players(change.table) else self.waiting_for_players()

    def waiting_for_players(self) -> Text:
        return _("This table waits for players.")

    def call_off(self, change: Change) -> list[Text]:
        if change.table.is_dealt:
            self.session, gone = self.session.void()
            self.take_in(change, gone)
        return [_GOES_ON]

    def pay_out(self, change: Change) -> list[Text]:
        return []
