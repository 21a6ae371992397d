"""One tournament's tables, within one commit.

What befalls a heat is followed by a look at the whole `Floor` before anything is saved. So
a hand's end and all that comes of it, such as a broken table or the next round, are one
transaction, and nobody is ever at two tables or at none.

The tournament's own table has a seat for each entrant. `_note_seats` keeps those in step with the
heats, and each new seat at a heat is made from one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Text, _, listed, sections, sentences
from sopel_casino.games.fairness import shuffled
from sopel_casino.tables import ending, leaving, presence, resting, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Exit, Seat
from sopel_casino.tables.series import Series
from sopel_casino.tables.series.tournament import Tournament, TournamentStage
from sopel_casino.tables.table import Cue, Phase, Table, Volume

_FOLLOWED = ("nick", "account", "userhost", "contact", "away", "alibi")


@dataclass
class Floor:
    own: Change
    """To the tournament's own table."""
    heats: list[Change]
    """With any that this commit has closed."""
    open_table: Callable[[Table], Change]

    @property
    def tournament(self) -> Tournament:
        series = self.own.table.series
        assert isinstance(series, Tournament)
        return series

    @property
    def open_heats(self) -> list[Change]:
        return [heat for heat in self.heats if heat.table.phase is not Phase.CLOSED]

    @property
    def still_in(self) -> list[Seat]:
        return [seat for seat in self.own.table.seats if seat.exit is Exit.ELSEWHERE]

    def run(self, direct: Callable[["Floor"], None]) -> None:
        """`direct` does what is due in the tournament's format."""
        own, tournament = self.own, self.tournament
        is_on = own.table.is_under_way and tournament.stage is TournamentStage.HEATS
        if is_on and {*tournament.heats} - {heat.table.id for heat in self.heats}:
            self.call_off(_("One of the tournament's tables is lost."))
        elif is_on:
            self._remove_kickers()
            self._note_seats()
            direct(self)
        if not (own.table.is_under_way and tournament.stage is TournamentStage.HEATS):
            self.close_heats()
        tournament.heats = tuple(heat.table.id for heat in self.open_heats)

    def _remove_kickers(self) -> None:
        """A heat blames a kicker who sits at it, and knows of no other."""
        seats = [seat for heat in self.heats for seat in heat.table.seats]
        kicked = {s.alibi.kicker: s for s in seats if s.exit is Exit.EXCUSED and s.alibi}
        for heat in self.open_heats:
            for seat in [seat for seat in heat.table.people if seat.player_id in kicked]:
                heat.news.lead_with(presence.kicker_forfeits(seat, kicked[seat.player_id]))
                leaving.depart(heat, seat)
        for seat in self.own.table.seats:
            if seat.player_id in kicked and seat.exit is Exit.KNOCKED_OUT:
                self.own.news.say(presence.kicker_forfeits(seat, kicked[seat.player_id]))
                presence.take_place_from(self.own, seat)

    def _note_seats(self) -> None:
        table = self.own.table
        for entrant in table.people:
            table.vacate(entrant)
            entrant.exit, entrant.sits_out = Exit.ELSEWHERE, True
        entrants = {entrant.player_id: entrant for entrant in table.seats}
        for seat in (seat for heat in self.heats for seat in heat.table.seats):
            entrant = entrants[seat.player_id]
            if entrant.exit is not Exit.ELSEWHERE or seat.exit is Exit.ELSEWHERE:
                continue
            for name in _FOLLOWED:
                setattr(entrant, name, getattr(seat, name))
            entrant.moved |= seat.moved
            if seat.left:
                entrant.exit = seat.exit
            if seat.exit is Exit.EXCUSED:
                stakes.set_stake(self.own, entrant, 0)
            elif seat.left and seat.exit is not Exit.KNOCKED_OUT:
                stakes.forfeit(self.own, entrant)

    def by_lot(self, seats: Sequence[Seat]) -> list[Seat]:
        return shuffled(seats, self.own.around.new_round().seed.encode())

    def open_heat(self, series: Series) -> Change:
        """It deals after the usual pause between hands."""
        own, deal = self.own.table, self.own.around.new_round()
        table = Table(
            id=deal.id,
            channel=own.channel,
            part_of=own.id,
            volume=Volume.SILENT,
            game_name=own.game_name,
            variant=own.variant,
            settings=own.settings,
            phase=Phase.INTERVAL,
            round=deal,
            series=series,
            opener=None,
            ante=own.ante,
            lobby_seconds=own.rules.next_seconds,
        )
        self.heats.append(self.open_table(table))
        return self.heats[-1]

    def seat_at(self, heat: Change, key: str) -> Seat:
        entrant = self.own.table.seat_for(key)
        seat = Seat(player_id=entrant.player_id, sits_out=True, nick=entrant.nick)
        heat.table.seats.append(replace(seat, **{n: getattr(entrant, n) for n in _FOLLOWED}))
        return heat.table.seats[-1]

    def close_heats(self) -> None:
        for heat in self.open_heats:
            close(heat)

    def gather(self, finalists: Sequence[Seat]) -> None:
        """They sit down at the tournament's own table, and everyone else is out."""
        table = self.own.table
        for seat in self.still_in:
            seat.exit = Exit.KNOCKED_OUT
        for seat in finalists:
            seat.left, seat.exit = False, None
        table.seats = [*finalists, *(seat for seat in table.seats if seat.left)]
        table.round.id, table.lobby_seconds = self.own.around.new_id(), table.rules.next_seconds
        self.tournament.stage = TournamentStage.FINAL

    def announce_final(self, standings: Text = "") -> None:
        table = self.own.table
        final = _("The final: {names}.", names=listed(seat.nick for seat in table.people))
        self.own.news.say(sections(standings, final), prompt=resting.count_down(table))

    def call_off(self, why: Text) -> None:
        notes = self.tournament.call_off(self.own)
        ending.end_between_hands(self.own, Cue.CLOSE, [sentences(why, *notes)])


def is_news(before: Table, heat: Table) -> bool:
    """Whether a change to a heat can matter to the others. Most moves do not."""
    if before.is_dealt and heat.is_dealt:
        return len(before.people) != len(heat.people)
    return before != heat


def close(heat: Change) -> None:
    table = heat.table
    if table.is_dealt:
        heat.news.say(_("The tournament is called off."), Kind.RESULT)
    else:
        heat.retold = heat.retold or ending.story_of(heat)
    if table.round.proof and table.keeps_seed:
        heat.ended = table.round  # so that `!fair` has its seed
    table.enter(Cue.CLOSE)
