"""A match: hands follow by themselves until one player leads with enough points.

Only points win it. If it ends sooner, because too few are left or nobody moves, it has no winner,
and its pot goes to whoever leads among those who stayed.
"""

from collections.abc import Sequence

from msgspec import Struct

from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Painted, Text, _, ngettext, sections
from sopel_casino.core.text import Ink
from sopel_casino.games.game import Entrant
from sopel_casino.games.outcome import Outcome, Verdict
from sopel_casino.tables import ending, resting, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.series import LineUp, Series, Settlement
from sopel_casino.tables.table import Cue, Table

_NO_WINNER = _("The match has no winner.")


class Match(Series, Struct, tag=True):
    target: int
    counted: frozenset[int] = frozenset()
    """The records whose scores have this match already."""

    is_one_contest = True

    def open(self, change: Change, person: Person, amount: str) -> int:
        return stakes.set_ante(change, person, amount)

    def stake_for(self, change: Change, person: Person, amount: str, placed: int = 0) -> int:
        return stakes.ante(change, person, amount, placed)

    def line_up(self, change: Change) -> LineUp:
        table = change.table
        entrants = [Entrant(seat.computer, drafted=seat.drafted) for seat in table.seats]
        return LineUp(entrants, table.settings, table.prove().key)

    def settle(self, change: Change, outcome: Outcome) -> Settlement:
        table, seats = change.table, change.table.seats
        for seat, placing in zip(seats, outcome.placings, strict=True):
            seat.points += placing.points
        is_walkover = any(placing.verdict is Verdict.WALKOVER for placing in outcome.placings)
        winner = None if is_walkover else self.winner_among(seats)
        # A match counts as played from one's first hand, so that leaving it hides nothing.
        counts = [
            {
                "matches": int(seat.player_id not in self.counted),
                "match_wins": int(seat is winner),
            }
            for seat in seats
        ]
        is_deserted = change.is_timeout and not outcome.scored
        if winner or is_deserted or not _can_go_on(seats):
            return Settlement(Cue.REST, _finish(change, winner), counts)
        return Settlement(Cue.CONTINUE, [self.standings(table)], counts)

    def winner_among(self, seats: Sequence[Seat]) -> Seat | None:
        first, *level = _leaders(seats)
        return first if first.points >= self.target and not level else None

    def note_scored(self, seats: Sequence[Seat]) -> None:
        self.counted |= {seat.player_id for seat in seats}

    def prepare_next(self, change: Change) -> Text:
        resting.pass_the_lead(change)
        self._drop_leavers(change)
        change.table.expected = []
        return resting.count_down(change.table)

    def call_off(self, change: Change) -> list[Text]:
        return [_NO_WINNER if change.table.is_under_way else "", *stakes.refund(change)]

    def afresh(self) -> Series:
        return Match(self.target)

    def leave(self, change: Change, seat: Seat) -> None:
        """The stake stays in the pot, as it would in a hand."""
        change.table.vacate(seat)
        change.news.lead_with(_("{nick} leaves the match.", nick=seat.nick))
        if _can_go_on(change.table.seats):
            self._drop_leavers(change)
            change.news.say("")
        else:
            ending.end_between_hands(change, Cue.REST, _finish(change, None))

    def _drop_leavers(self, change: Change) -> None:
        table = change.table
        for seat in table.seats:
            if seat.left and seat.stake:
                stakes.forfeit(change, seat)
                table.left_behind += seat.stake
        table.seats = [seat for seat in table.seats if not seat.left]

    def title(self, game: Text) -> Text:
        return ngettext(
            "{game}, a match to {n} point", "{game}, a match to {n} points", self.target, game=game
        )

    def standings(self, table: Table) -> Text:
        return _points([seat for seat in table.seats if not seat.left])


def _can_go_on(seats: Sequence[Seat]) -> bool:
    staying = [seat for seat in seats if not seat.left]
    return len(staying) >= 2 and not all(seat.computer for seat in staying)


def _leaders(seats: Sequence[Seat]) -> list[Seat]:
    most = max(seat.points for seat in seats)
    return [seat for seat in seats if seat.points == most]


def _finish(change: Change, winner: Seat | None) -> list[Text]:
    table = change.table
    last = [seat for seat in table.seats if not seat.left or seat is winner] or table.seats
    verdict: Text = _NO_WINNER
    if winner:
        verdict = Painted(_("{nick} wins the match!", nick=winner.nick), Ink.BOLD)
    pot = stakes.pay_pot(change, _leaders(last)) if table.ante else []
    return [sections(_points(last), verdict), *pot]


def _points(seats: Sequence[Seat]) -> Text:
    ranked = sorted(seats, key=lambda seat: -seat.points)
    # TRANSLATORS: "Match: alice 120, bob 45".
    return _("Match: {points}", points=stakes.by_name([(s.nick, s.points) for s in ranked]))
