"""A sit-and-go: a tournament at one table, until one player has all its chips.

Each seat's stake is its entry. The absent are not waited for: they pay their blinds. Whoever leaves
has no place, so no prize and no points, and those behind them move up.

Its hands are not scored. The whole is one result, with a point for each person whom one outlasts.
"""

from collections.abc import Sequence
from itertools import islice

from sopel_casino.core.people import Person
from sopel_casino.core.phrases import (
    Painted,
    Refusal,
    Text,
    _,
    duration,
    listed,
    ngettext,
    sections,
)
from sopel_casino.core.text import Ink
from sopel_casino.games.outcome import Placing, Verdict
from sopel_casino.games.stacks import Stack
from sopel_casino.tables import ending, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Exit, Seat
from sopel_casino.tables.series.stacked import StackedSeries, game_of
from sopel_casino.tables.table import Cue, Table

Places = Sequence[Sequence[str]]
"""Players by `Seat.key`, the best first. Those who tied share an entry."""


class SitAndGo(StackedSeries):
    is_one_contest = True
    waits_for_absent = False
    ends_by_blinds = True

    def open(self, change: Change, person: Person, amount: str) -> int:
        if change.table.own_settings:
            raise Refusal(_("Nothing started: a tournament has its own blinds, which rise."))
        return stakes.set_ante(change, person, amount)

    def stake_for(self, change: Change, person: Person, amount: str, placed: int = 0) -> int:
        return stakes.ante(change, person, amount, placed)

    def admit(self, change: Change, person: Person, stake: int) -> bool:
        """A full one starts by itself, so whoever comes next meant this one, and not another."""
        if len(change.table.seats) >= change.table.format.most:
            raise Refusal(_("This tournament is full. You can join the next once it is over."))
        return False

    def take_in(self, change: Change, gone: Sequence[Stack]) -> list[Text]:
        table, keys = change.table, [player.key for player in gone]
        for seat in map(table.seat_for, keys):
            if not seat.left:
                table.vacate(seat)
                seat.exit = Exit.KNOCKED_OUT
            elif seat.stake:
                stakes.forfeit(change, seat)
        notes, place = [], 1
        for tied in self._places(table):
            if tied[0] in keys and place > 1:
                notes.append(_knocked_out([table.seat_for(key).nick for key in tied], place))
            place += len(tied)
        return notes[::-1]

    def wind_up(self, change: Change) -> tuple[Cue, list[Text]] | None:
        table = change.table
        if len(self.session.players) > 1:
            if table.people:
                return None
            return Cue.REST, [_("Only computers are left, so the tournament ends.")]
        # If even the last two have left, the pot must still go to someone.
        places = self._places(table) or [[self.session.players[0].key]]
        verdict: Text = _("Everyone else has left, so the tournament has no winner.")
        if is_won := len(places) > 1:
            winner = table.seat_for(places[0][0])
            verdict = Painted(_("{nick} wins the tournament!", nick=winner.nick), Ink.BOLD)
        paid = _pay(change, prizes(places, len(table.seats), table.pot))
        first = Verdict.WIN if is_won else Verdict.WALKOVER
        return Cue.REST, [verdict, *paid, *self._score(change, places, first)]

    def pay_out(self, change: Change) -> list[Text]:
        for seat in filter(_has_resigned, change.table.seats):
            stakes.forfeit(change, seat)
        return stakes.refund(change)

    def close(self, change: Change) -> list[Text]:
        """Decided places are paid. Those still in have their entries, and the rest by stacks."""
        table = change.table
        if not any(seat.exit is Exit.KNOCKED_OUT for seat in table.seats):
            return super().close(change)
        change.ended, places = table.round, self._places(table)
        stacks = {player.key: player.chips for player in self.session.players}
        won = prizes(places, len(table.seats), table.pot)
        rest = sum(won[key] - table.ante for key in stacks)
        won |= {key: table.ante + rest * n // sum(stacks.values()) for key, n in stacks.items()}
        won[places[0][0]] += table.pot - sum(won.values())
        still_in, *out = [list(stacks), *places[len(stacks) :]]
        return [sections(*_pay(change, won), *self._score(change, [still_in, *out], Verdict.PUSH))]

    def _places(self, table: Table) -> Places:
        """Those still in go by their stacks."""
        still_in = sorted(self.session.players, key=lambda player: -player.chips)
        everyone = [*([player.key] for player in still_in), *self.session.knocked_out]
        stayed = ([k for k in tied if not _has_resigned(table.seat_for(k))] for tied in everyone)
        return [tied for tied in stayed if tied]

    def _score(self, change: Change, places: Places, first: Verdict) -> list[Text]:
        table = change.table
        behind = {seat.key for seat in table.seats if seat.moved and seat.is_answerable}
        if self.is_practice(table, table.seats):
            return []
        is_played = len(behind) >= 2
        placings: dict[str, Placing] = {}
        for tied in places:
            behind -= {*tied}
            verdict = Verdict.LOSS if placings else first
            counts = game_of(table).title_counts if verdict is Verdict.WIN else {}
            placing = Placing(verdict=verdict, points=len(behind), counts=counts)
            placings |= dict.fromkeys(tied, placing)
        placed = [
            (seat, placings.get(seat.key, Placing(verdict=Verdict.LOSS)))
            for seat in table.seats
            if seat.is_answerable and (is_played or _has_resigned(seat))
        ]
        return ending.score(change, change.around.new_id(), placed)

    def is_practice(self, table: Table, seats: Sequence[Seat]) -> bool:
        """Also once its computers are out."""
        return super().is_practice(table, table.seats)

    def counts_so_far(self, table: Table) -> Sequence[dict[str, int]]:
        """Its chips are neither big blinds nor a pot."""
        return ()

    def waiting_for_players(self, seconds: int) -> Text:
        return _("Nobody is here to play. I wait {time} for {prefix}back.", time=duration(seconds))


def prizes(places: Places, entered: int, pot: int) -> dict[str, int]:
    """Players who tied share the prizes of the places that they fill. The rest is the first's."""
    percentages = (50, 30, 20) if entered >= 7 else (65, 35) if entered >= 5 else (100,)
    by_place = (pot * percentage // 100 for percentage in percentages)
    won: dict[str, int] = {}
    for tied in places:
        won |= dict.fromkeys(tied, sum(islice(by_place, len(tied))) // len(tied))
    won[places[0][0]] += pot - sum(won.values())
    return won


def _has_resigned(seat: Seat) -> bool:
    return seat.left and seat.exit is not Exit.KNOCKED_OUT


def _pay(change: Change, won: dict[str, int]) -> list[Text]:
    shares = [(change.table.seat_for(key), chips) for key, chips in won.items() if chips]
    return stakes.pay_shares(change, shares) if shares else []


def _knocked_out(nicks: Sequence[str], place: int) -> Text:
    # TRANSLATORS: {place} is their place in the tournament, such as 3.
    return ngettext(
        "{names} is knocked out in place {place}.",
        "{names} are knocked out in place {place}.",
        len(nicks),
        names=listed(nicks),
        place=place,
    )
