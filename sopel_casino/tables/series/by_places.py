"""A tournament whose hands score by place: three rounds in heats, and a final of three hands.

A hand's first gets 12 points and its last none, with even steps between, so every table is worth
the same. The final starts from nothing. Ties go by the points of the rounds, then by who was left
nearer to winning in all their hands, and then by lot.
"""

from collections.abc import Sequence

from msgspec import Struct

from sopel_casino.core.phrases import Refusal, Text, _, sections, sentences
from sopel_casino.core.text import unhighlighted
from sopel_casino.games.game import Entrant
from sopel_casino.games.outcome import Outcome
from sopel_casino.tables import ending, resting, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Exit, Seat
from sopel_casino.tables.series import LineUp, Settlement
from sopel_casino.tables.series.tournament import Tournament, TournamentStage, has_resigned
from sopel_casino.tables.table import Cue, Phase, Table

ROUNDS = 3
FINALISTS = 4
FINAL_HANDS = 3
MOST_POINTS = 12
"""It divides evenly at tables of two to five."""

_NO_WINNER = _("The tournament has no winner.")


class Earned(Struct, frozen=True, array_like=True):
    points: int = 0
    behind: int = 0
    """The sum of `Placing.behind`."""


Earnings = dict[str, Earned]
"""By `Seat.key`."""


def earned_by(behind: dict[str, int], dealt: int) -> Earnings:
    """For one hand. Those who tied share the better place, and those who left it come last."""
    step = MOST_POINTS // (dealt - 1)
    return {
        key: Earned(MOST_POINTS - step * sum(other < own for other in behind.values()), own)
        for key, own in behind.items()
    }


def earned_at(table: Table, outcome: Outcome) -> Earnings:
    placed = zip(table.dealt_seats, outcome.placings, strict=True)
    behind = {seat.key: placing.behind for seat, placing in placed if not seat.left}
    return earned_by(behind, len(outcome.placings))


def added(so_far: Earnings, more: Earnings) -> Earnings:
    return so_far | {
        key: Earned(so_far[key].points + new.points, so_far[key].behind + new.behind)
        for key, new in more.items()
    }


def line_up_people(change: Change) -> LineUp:
    """One hand for those who are at the table, with the vacated seats behind theirs."""
    table = change.table
    table.seats.sort(key=lambda seat: seat.left)
    for seat in table.seats:
        seat.sits_out = seat.left
    return LineUp([Entrant() for _seat in table.people], table.settings, table.prove().key)


def points_list(seats: Sequence[Seat], earnings: Earnings) -> Text:
    return stakes.by_name([(unhighlighted(s.nick), earnings[s.key].points) for s in seats])


class ByPlaces(Tournament, Struct, tag=True):
    stage: TournamentStage = TournamentStage.ONE_TABLE
    heats: tuple[str, ...] = ()
    draws: tuple[tuple[tuple[str, ...], ...], ...] = ()
    """For each round that has begun, who sat at each table."""
    in_rounds: Earnings = {}
    """In an order that was drawn by lot."""
    in_final: Earnings = {}
    final_hands: int = 0
    """How many are over."""

    field = range(FINALISTS, 61)

    def order(self) -> list[str]:
        """Everyone who entered, the best first."""

        def merit(key: str) -> tuple[int, ...]:
            early, final = self.in_rounds[key], self.in_final.get(key, Earned(-1))
            return -final.points, -early.points, final.behind + early.behind

        return sorted(self.in_rounds, key=merit)

    def ranked(self, table: Table) -> list[Seat]:
        """Without those who have left."""
        stayed = {seat.key: seat for seat in table.seats if not has_resigned(seat)}
        return [stayed[key] for key in self.order() if key in stayed]

    def room_for_computers(self, table: Table) -> int:
        raise Refusal(_("This tournament is for people only."))

    def line_up(self, change: Change) -> LineUp | None:
        if change.table.phase is Phase.LOBBY:
            self.spread(change.table)
            return None
        return line_up_people(change)

    def settle(self, change: Change, outcome: Outcome) -> Settlement:
        table = change.table
        self.in_final = added(self.in_final, earned_at(table, outcome))
        self.final_hands += 1
        if len(table.people) < 2 or self.final_hands == FINAL_HANDS:
            return Settlement(Cue.CLOSE, [self.standings(table)], None, self.finish(change))
        if change.is_timeout and not outcome.scored:
            deserted = sentences(_("Nobody is playing the final."), *self.call_off(change))
            return Settlement(Cue.CLOSE, [], None, deserted)
        return Settlement(Cue.CONTINUE, [self.standings(table)], None)

    def finish(self, change: Change) -> Text:
        places = [[seat.key] for seat in self.ranked(change.table)]
        return sections(*self.award(change, places, {}) if places else self.call_off(change))

    def prepare_next(self, change: Change) -> Text:
        resting.pass_the_lead(change)
        return resting.count_down(change.table)

    def call_off(self, change: Change) -> list[Text]:
        table = change.table
        if not table.is_under_way:
            return self.refund(change)
        change.ended = change.ended or table.round
        return [sentences(_NO_WINNER, *self.refund(change))]

    def leave(self, change: Change, seat: Seat) -> None:
        """The entry stays in the pot, as it would in a hand."""
        change.table.vacate(seat)
        stakes.forfeit(change, seat)
        change.news.lead_with(_("{nick} leaves the tournament.", nick=seat.nick))
        if len(change.table.people) < 2:
            ending.end_between_hands(change, Cue.CLOSE, [self.finish(change)])
        else:
            change.news.say("")

    def title(self, game: Text) -> Text:
        # TRANSLATORS: {game} is "UNO (classic rules)".
        return _("a tournament of {game}", game=game)

    def standings(self, table: Table) -> Text:
        if self.stage is not TournamentStage.FINAL:
            return self.at_the_heats(table)
        finalists = [seat for seat in self.ranked(table) if seat.exit is not Exit.KNOCKED_OUT]
        # TRANSLATORS: "Final, after 2 of 3 hands: alice 20, bob 16".
        return _(
            "Final, after {played} of {hands} hands: {points}",
            played=self.final_hands,
            hands=FINAL_HANDS,
            points=points_list(finalists, self.in_final),
        )
