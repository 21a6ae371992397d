"""A tournament that is played from stacks, until one player has all its chips.

A field that fits one table plays there from the start. A larger one comes back from its heats once
it fits. The absent are not waited for: they pay their blinds.
"""

from collections.abc import Sequence

from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _, listed, ngettext, sections
from sopel_casino.games.outcome import Placing, Verdict
from sopel_casino.games.stacks import Stack
from sopel_casino.tables import resting, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Exit
from sopel_casino.tables.series import LineUp
from sopel_casino.tables.series.stacked import SHORT_WAIT, StackedSeries, game_of
from sopel_casino.tables.series.tournament import (
    Places,
    Tournament,
    TournamentStage,
    has_resigned,
    pay,
    prizes,
)
from sopel_casino.tables.table import Cue, Phase, Table


class SitAndGo(Tournament, StackedSeries):
    stage: TournamentStage = TournamentStage.ONE_TABLE
    heats: tuple[str, ...] = ()
    heat_hands: float = 0.0
    """How many hands the heats have played, on average. Their blinds go by it."""
    out_in_heats: tuple[tuple[str, ...], ...] = ()
    """The latest first."""

    field = range(2, 46)
    waits_for_absent = False

    def open(self, change: Change, person: Person, amount: str) -> int:
        table = change.table
        if any(option.name in table.own_settings for option in table.game.lobby.typed_options):
            raise Refusal(_("Nothing started: a tournament has its own blinds, which rise."))
        return super().open(change, person, amount)

    def admit(self, change: Change, person: Person, stake: int) -> bool:
        """Whoever comes to a full table meant this tournament, and not another."""
        if self.has_next_game and len(change.table.seats) >= change.table.format.most:
            raise Refusal(_("This tournament is full. You can join the next once it is over."))
        return super().admit(change, person, stake)

    def line_up(self, change: Change) -> LineUp | None:
        table = change.table
        if table.phase is Phase.LOBBY and table.free_chairs < 0:
            self.spread(table)
            return None
        return super().line_up(change)

    def take_in(self, change: Change, gone: Sequence[Stack]) -> list[Text]:
        table, keys = change.table, [player.key for player in gone]
        for seat in map(table.seat_for, keys):
            if not seat.left:
                table.vacate(seat)
                seat.exit = Exit.KNOCKED_OUT
                resting.end_auto(change, seat, resting.AUTO_OFF)  # they are free to sit elsewhere
            elif seat.stake:
                stakes.forfeit(change, seat)
        notes, place = [], 1
        for tied in self._places(table):
            if tied[0] in keys and place > 1:
                notes.append(knocked_out([table.seat_for(key).nick for key in tied], place))
            place += len(tied)
        return notes[::-1]

    def wind_up(self, change: Change) -> tuple[Cue, list[Text]] | None:
        table, then = change.table, Cue.REST if self.has_next_game else Cue.CLOSE
        if len(self.session.players) > 1:
            if table.people:
                return None
            return then, [_("Only computers are left, so the tournament ends.")]
        # If even the last two have left, the pot must still go to someone.
        places = self._places(table) or [[self.session.players[0].key]]
        return then, self.award(change, places, game_of(table).title_counts)

    def pay_out(self, change: Change) -> list[Text]:
        return self.refund(change)

    def close(self, change: Change) -> list[Text]:
        """Decided places are paid. Those still in have their entries, and the rest by stacks."""
        table = change.table
        stacks = {player.key: player.chips for player in self.session.players}
        if not (stacks and any(seat.exit is Exit.KNOCKED_OUT for seat in table.seats)):
            return super().close(change)
        change.ended, places = table.round, self._places(table)
        won = prizes(places, len(table.seats), table.pot)
        rest = sum(won[key] - table.ante for key in stacks)
        won |= {key: table.ante + rest * n // sum(stacks.values()) for key, n in stacks.items()}
        won[places[0][0]] += table.pot - sum(won.values())
        places, level = [list(stacks), *places[len(stacks) :]], Placing(verdict=Verdict.PUSH)
        return [sections(*pay(change, won), *self.score(change, places, won, level))]

    def _places(self, table: Table) -> Places:
        """Those still in go by their stacks."""
        still_in = sorted(self.session.players, key=lambda player: -player.chips)
        out = (*self.session.knocked_out, *self.out_in_heats)
        everyone = [*([player.key] for player in still_in), *out]
        stayed = ([k for k in tied if not has_resigned(table.seat_for(k))] for tied in everyone)
        return [tied for tied in stayed if tied]

    def standings(self, table: Table) -> Text:
        if self.stage is TournamentStage.HEATS:
            return self.at_the_heats(table)
        return super().standings(table)

    def waiting_for_players(self) -> Text:
        return _("Nobody is here to play. I wait {time} for {prefix}back.", time=SHORT_WAIT)


def knocked_out(nicks: Sequence[str], place: int) -> Text:
    # TRANSLATORS: {place} is their place in the tournament, such as 3.
    return ngettext(
        "{names} is knocked out in place {place}.",
        "{names} are knocked out in place {place}.",
        len(nicks),
        names=listed(nicks),
        place=place,
    )
