"""What all tables with stacks share: hands follow each other while two want to play.

The seats of the running or last hand come first in `Table.seats`, in the game's order.
"""

from collections.abc import Sequence
from datetime import datetime, timezone

from msgspec.structs import replace

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Text, sections, sentences
from sopel_casino.games.fairness import hand_key
from sopel_casino.games.game import Entrant, Stacks
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.games.stacks import Stack
from sopel_casino.store.results import Entry, Result, stand_in
from sopel_casino.tables import resting
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.sequels.single import LineUp, Settlement, SingleHand
from sopel_casino.tables.stacks import wording
from sopel_casino.tables.table import Cue, Phase, Table

SHORT_HANDED_SECONDS = 60
"""How long a table waits for a second player to come back, rebuy or join."""


class StackedHands(SingleHand):
    def take_in(self, change: Change, gone: Sequence[Stack]) -> list[Text]:
        """Bring seats and chips in step with the session, which these players have just left."""
        raise NotImplementedError

    def wind_up(self, change: Change) -> tuple[Cue, list[Text]] | None:
        """End the series, if it is over."""
        table = change.table
        if len(table.session.players) < 2 or not table.people:
            return self._close(change)
        return None

    def pay_out(self, change: Change) -> list[Text]:
        """Clear the table of chips."""
        return []

    def line_up(self, change: Change) -> LineUp | None:
        table = change.table
        if table.phase is Phase.LOBBY:
            _open_session(table)
        elif not self._is_dealable(change):
            return None
        session, deal = table.session.deal([seat.key for seat in table.people if seat.away])
        table.keep_session(session)
        dealt = [table.seat_for(key) for key in deal.keys]
        is_kept = table.format.stacks is Stacks.TOURNAMENT  # for their prizes
        others = [s for s in table.seats if s.key not in deal.keys and (is_kept or not s.left)]
        table.seats, table.expected = dealt + others, []
        for seat in table.seats:
            seat.sits_out = seat.key not in deal.keys
        table.round = replace(table.round, id=change.around.new_id(), number=table.round.number + 1)
        table.round.sealed_by |= {seat.player_id for seat in dealt if not seat.computer}
        shuffle = hand_key(table.prove().key, table.round.number)
        return LineUp(deal.entrants, {**table.settings, **deal.settings}, shuffle)

    def settle(self, change: Change, outcome: Outcome) -> Settlement:
        table = change.table
        blinds = table.session.blinds
        cut_off = {seat.key for seat in table.people if seat.away and not _is_out(table, seat)}
        session, gone = table.session.finish(table.state, change.now)
        for key in cut_off - {player.key for player in gone}:  # their timeouts were no choice
            session = session.come_back(key)
        table.keep_session(session)
        keep_history(change)
        champion = next(iter(session.prizes(0)), None)
        counts = [
            table.stacked_game.counts(table.state, number, wins_tournament=seat.key == champion)
            for number, seat in enumerate(table.dealt_seats)
        ]
        notes = self.take_in(change, gone)
        cue, ending = self.wind_up(change) or (Cue.CONTINUE, [])
        if cue is Cue.CONTINUE and session.blinds != blinds:
            notes.append(wording.blinds_rise(str(session.blinds)))
        return Settlement(cue, [sentences(*notes), *ending], counts)

    def go_on(self, change: Change, cue: Cue) -> None:
        if cue is Cue.REST:
            super().go_on(change, cue)
            return
        change.table.enter(cue)
        if cue is Cue.CONTINUE:
            change.news.prompt_with(time_next_hand(change.table))

    def note_leaving(self, change: Change, seat: Seat) -> None:
        change.table.keep_session(change.table.session.leave(seat.key)[0])

    def leave(self, change: Change, seat: Seat) -> None:
        self._unseat(change, seat)
        if change.table.is_dealt or not self._end_between_hands(change):
            change.news.say("")

    def _unseat(self, change: Change, seat: Seat) -> None:
        table = change.table
        session, gone = table.session.leave(seat.key)
        table.keep_session(session)
        table.vacate(seat)
        change.news.lead_with(sentences(wording.leaves(seat.nick), *self.take_in(change, gone)))

    def release(self, change: Change, seat: Seat) -> None:
        """The hand is void. It cannot have got past a turn of someone who never saw it."""
        if change.table.is_dealt and not seat.sits_out:
            self.void_hand(change)

    def void_hand(self, change: Change) -> None:
        table = change.table
        session, gone = table.session.void()
        table.keep_session(session)
        change.news.release()
        change.news.lead_with(sentences(wording.HAND_VOID, *self.take_in(change, gone)))
        table.round.state = None
        table.enter(Cue.CONTINUE)
        time_next_hand(table)

    def call_off(self, change: Change) -> list[Text]:
        table = change.table
        if not table.is_under_way:
            return super().call_off(change)
        change.ended = table.round
        return [wording.HAND_VOID if table.is_dealt else "", *self.pay_out(change)]

    def _is_dealable(self, change: Change) -> bool:
        """If not, the table waits once, and then closes."""
        table = change.table
        for key in table.session.overdue(change.now):
            self._unseat(change, table.seat_for(key))
        if self._end_between_hands(change):
            return False
        if has_players(table):
            return True
        if table.lobby_seconds != SHORT_HANDED_SECONDS + table.rules.next_seconds:
            change.news.say(time_next_hand(table))
        else:
            self._end(change, *self._close(change))
        return False

    def _close(self, change: Change) -> tuple[Cue, list[Text]]:
        return Cue.CLOSE, [sentences(wording.TABLE_CLOSES, *self.pay_out(change))]

    def _end_between_hands(self, change: Change) -> bool:
        if ending := self.wind_up(change):
            cue, notes = ending
            self._end(change, cue, [*notes, *_score_walkover(change)])
        return ending is not None

    def _end(self, change: Change, cue: Cue, notes: list[Text]) -> None:
        change.ended = change.table.round
        change.news.say(sections(*notes), Kind.RESULT)
        self.go_on(change, cue)


def has_players(table: Table) -> bool:
    """Two who would be dealt in, and a person at the keyboard among them."""
    ready = [table.seat_for(player.key) for player in table.session.ready]
    active = [seat for seat in ready if not (seat.away or _is_out(table, seat))]
    enough = len(ready if table.format.stacks is Stacks.TOURNAMENT else active) >= 2
    return enough and any(not seat.computer for seat in active)


def time_next_hand(table: Table) -> Text:
    """Returns what to say of it."""
    table.lobby_seconds = table.rules.next_seconds
    if has_players(table):
        return resting.next_hand_in(table.lobby_seconds)
    table.lobby_seconds += SHORT_HANDED_SECONDS
    return wording.short_handed(table, SHORT_HANDED_SECONDS)


def keep_history(change: Change) -> None:
    table, at = change.table, datetime.fromtimestamp(change.now, timezone.utc)
    if table.guest:
        return
    names = [seat.nick if seat.computer else stand_in(seat.player_id) for seat in table.dealt_seats]
    about: dict[str, str | int] = {"table": table.channel}
    about |= {"year": at.year, "month": at.month, "day": at.day}
    text = table.stacked_game.history(table.state, names, about)
    change.books.keep_history(table.round.id, table.channel, text)


def _score_walkover(change: Change) -> list[Text]:
    """Or the runner-up could keep a tournament off the boards by leaving between hands."""
    table = change.table
    champion = next(map(table.seat_for, table.session.prizes(0)), None)
    if champion is None or champion.computer:
        return []
    counts = table.stacked_game.walkover_counts
    result = Result(
        table_id=change.around.new_id(),
        channel=table.channel,
        game=table.game_name,
        variant=table.variant,
        ended_at=change.now,
        seconds=0,
        entries=(Entry(champion.player_id, Placing(verdict=Verdict.WIN), counts),),
        follows=table.first_result,
    )
    return list(change.books.score(result))


def _is_out(table: Table, seat: Seat) -> bool:
    return table.session.player(seat.key).out_since is not None


def _open_session(table: Table) -> None:
    game, entrants = table.stacked_game, {}
    for seat in table.seats:
        seat.bet = 0 if table.ante else seat.stake
        entrants[seat.key] = Entrant(seat.computer, seat.bet or game.free_stack)
    table.keep_session(game.open_session(table.variant, table.settings, entrants))
    table.prove()  # while the seats are in the lobby's order
