"""What a tournament's own table does, whatever the game: entries, places and prizes.

This table is the tournament's lobby, holds its entries, and plays its final. In between, a large
field is spread over heats by `sopel_casino.tournaments`. The table then waits, and keeps a vacated
seat for each entrant, so that the pot, a refund and the result need nothing else.

Its hands are not scored. The whole is one result, with a point for each person whom one outlasts.
Whoever leaves comes last, with no prize and no points, and those behind them move up.
"""

from collections.abc import Sequence
from enum import Enum
from itertools import islice
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Painted, Refusal, Text, _, ngettext
from sopel_casino.core.text import Ink
from sopel_casino.games.game import Format
from sopel_casino.games.outcome import Placing, Verdict
from sopel_casino.games.scores import CHAMPION, HANDS_PLAYED
from sopel_casino.store.results import PLACE, PRIZE, TOURNAMENT
from sopel_casino.tables import ending, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Exit, Seat
from sopel_casino.tables.series import Series
from sopel_casino.tables.table import Cue, Table

Places = Sequence[Sequence[str]]
"""Players by `Seat.key`, the best first. Those who tied share an entry."""

PERCENTAGES = {
    2: (100,),
    5: (65, 35),
    7: (50, 30, 20),
    10: (40, 25, 20, 15),
    18: (35, 22, 15, 12, 9, 7),
    30: (30, 20, 14, 10, 8, 7, 6, 5),
}
"""Of the pot, by place, from so many entrants on. No prize is less than the entry."""

HAS_BEGUN = _("This tournament has begun. {prefix}tournament shows how it stands.")


class TournamentStage(Enum):
    ONE_TABLE = "one table"
    """Also while entries are open."""
    HEATS = "heats"
    FINAL = "final"


class Tournament(Series):
    is_one_contest = True
    has_one_result = True
    field: ClassVar[range]
    """How many may enter."""

    if TYPE_CHECKING:  # each kind has them among its own fields
        stage: TournamentStage = TournamentStage.ONE_TABLE
        heats: tuple[str, ...] = ()
        """The ids of those that are open."""
    else:
        __slots__ = ()

    def open(self, change: Change, person: Person, amount: str) -> int:
        return stakes.set_ante(change, person, amount)

    def stake_for(self, change: Change, person: Person, amount: str, placed: int = 0) -> int:
        return stakes.ante(change, person, amount, placed)

    def fitted(self, table: Table, form: Format) -> Format:
        """Computers play only at a tournament of one table."""
        if table.is_under_way or any(seat.computer for seat in table.seats):
            return form
        fills_in = form.computer_fills_in and self.field[0] <= form.fewest
        return replace(form, fewest=self.field[0], most=self.field[-1], computer_fills_in=fills_in)

    @property
    def has_next_game(self) -> bool:
        return self.stage is TournamentStage.ONE_TABLE

    def admit(self, change: Change, person: Person, stake: int) -> bool:
        if not self.has_next_game:
            raise Refusal(HAS_BEGUN)
        return False

    def is_practice(self, table: Table, seats: Sequence[Seat]) -> bool:
        """Also once its computers are out."""
        return any(seat.computer for seat in table.seats)

    def spread(self, table: Table) -> None:
        """In place of the first deal. The same commit opens the heats."""
        self.stage, table.lobby_seconds, table.expected = TournamentStage.HEATS, 0, []
        table.enter(Cue.CONTINUE)

    def award(self, change: Change, places: Places, title_counts: dict[str, int]) -> list[Text]:
        """Pay and score a tournament that has run its course. A walkover takes only the pot."""
        table = change.table
        change.ended, first = table.round, table.seat_for(places[0][0])
        verdict: Text = _("Everyone else has left, so the tournament has no winner.")
        if is_won := len(places) > 1 and not first.left:
            verdict = Painted(_("{nick} wins the tournament!", nick=first.nick), Ink.BOLD)
            change.verdicts = [
                (seat.nick, Verdict.WIN if seat.key == first.key else Verdict.LOSS)
                for seat in change.dealt
            ]
        won = prizes(places, len(table.seats), table.pot)
        best = Placing(verdict=Verdict.WIN, counts=title_counts | {CHAMPION.key: 1})
        return [
            verdict,
            *pay(change, won),
            *self.score(change, places, won, best if is_won else Placing(verdict=Verdict.PUSH)),
        ]

    def score(
        self, change: Change, places: Places, won: dict[str, int], best: Placing
    ) -> list[Text]:
        """`best` is for those in first place."""
        table = change.table
        if self.is_practice(table, table.seats):
            return []
        behind = {seat.key for seat in table.seats if seat.moved and seat.is_answerable}
        is_played = len(behind) >= 2
        placings: dict[str, Placing] = {}
        leavers = [seat.key for seat in table.seats if has_resigned(seat)]
        for tied in (*places, leavers):
            behind -= {*tied}
            place, points = len(placings) + 1, len(behind) if len(places) > 1 else 0
            placing = best if place == 1 else Placing(verdict=Verdict.LOSS)
            for key in set(tied) - placings.keys():
                counts = placing.counts | {PLACE: place, PRIZE: won.get(key, 0), HANDS_PLAYED: 0}
                placings[key] = replace(placing, points=points, counts=counts)
        placed = [
            (seat, placings[seat.key])
            for seat in table.seats
            if seat.is_answerable and (is_played or has_resigned(seat))
        ]
        return ending.score(change, change.around.new_id(), placed, TOURNAMENT)

    def refund(self, change: Change) -> list[Text]:
        """It has no winner, but leaving it has cost the entry and is a loss."""
        table = change.table
        leavers = list(filter(has_resigned, table.seats))
        for seat in leavers:
            stakes.forfeit(change, seat)
        if leavers and not self.is_practice(table, table.seats):
            counts = {PLACE: len(table.seats), PRIZE: 0, HANDS_PLAYED: 0}
            last = Placing(verdict=Verdict.LOSS, counts=counts)
            placed = [(seat, last) for seat in leavers if seat.is_answerable]
            ending.score(change, change.around.new_id(), placed, TOURNAMENT)
        return stakes.refund(change)

    def at_the_heats(self, table: Table) -> Text:
        return ngettext(
            "{n} player is at the early tables; {prefix}tournament has the standings.",
            "{n} players are at the early tables; {prefix}tournament has the standings.",
            sum(seat.exit is Exit.ELSEWHERE for seat in table.seats),
        )


def prizes(places: Places, entered: int, pot: int) -> dict[str, int]:
    """Players who tied share the prizes of the places that they fill. The rest is the first's."""
    percentages = PERCENTAGES[max(least for least in PERCENTAGES if least <= entered)]
    by_place = (pot * percentage // 100 for percentage in percentages)
    won: dict[str, int] = {}
    for tied in places:
        won |= dict.fromkeys(tied, sum(islice(by_place, len(tied))) // len(tied))
    won[places[0][0]] += pot - sum(won.values())
    return won


def pay(change: Change, won: dict[str, int]) -> list[Text]:
    """Only a small field is told its balances."""
    table = change.table
    shares = [(table.seat_for(key), chips) for key, chips in won.items() if chips]
    if not shares:
        return []
    pot, balances = stakes.pay_shares(change, shares)
    return [pot, balances] if table.series.has_next_game else [pot]


def has_resigned(seat: Seat) -> bool:
    return seat.left and seat.exit not in (Exit.KNOCKED_OUT, Exit.ELSEWHERE)
