"""What the kinds with stacks share: hands follow each other while two want to play.

The game's `Session` keeps the stacks and the order of the blinds, and knows each player by
`Seat.key`. The seats of the running or last hand come first in `Table.seats`, in the game's order.
One seed deals every hand. A kind says where stacks come from, and where they go.
"""

from abc import abstractmethod
from collections.abc import Sequence
from datetime import datetime, timezone
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from sopel_casino.core.people import Person
from sopel_casino.core.phrases import (
    Refusal,
    Text,
    _,
    duration,
    joined,
    ngettext,
    sections,
    sentences,
)
from sopel_casino.core.text import unhighlighted
from sopel_casino.games.fairness import hand_key
from sopel_casino.games.game import Entrant, Step, Typed
from sopel_casino.games.outcome import Outcome
from sopel_casino.games.stacks import Session, Stack, StackedGame
from sopel_casino.store.results import stand_in
from sopel_casino.tables import ending, play, resting, seating, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.series import LineUp, Series, Settlement
from sopel_casino.tables.table import Cue, Phase, Table

SHORT_HANDED_SECONDS = 60
"""How long a table waits for a second player to come back, rebuy or join."""
SHORT_WAIT = duration(SHORT_HANDED_SECONDS)
IDLE_HANDS = 3
"""After so many in which no person has moved, all sit out. Blinds alone must not keep it going."""

_HAND_VOID = _("The hand is void.")
_REBUY_FIRST = _("You have no chips on the table. {prefix}rebuy brings you back.")


class StackedSeries(Series, Struct, tag=True, kw_only=True):
    saved_session: Any = None
    """The game's own, from the first deal on."""
    idle_hands: int = 0

    has_one_seed = True

    @property
    def session(self) -> Session:
        return cast(Session, self.saved_session)

    @session.setter
    def session(self, session: Session) -> None:
        self.saved_session = session

    # What each kind decides

    @abstractmethod
    def take_in(self, change: Change, gone: Sequence[Stack]) -> list[Text]:
        """Bring seats and chips in step with the session, which these players have just left."""

    @abstractmethod
    def pay_out(self, change: Change) -> list[Text]:
        """Clear the table of chips."""

    @abstractmethod
    def waiting_for_players(self) -> Text: ...

    def wind_up(self, change: Change) -> tuple[Cue, list[Text]] | None:
        """End the series, if it is over."""
        if len(self.session.players) < 2 or not change.table.people:
            return Cue.CLOSE, [sentences(ending.TABLE_CLOSES, *self.close(change))]
        return None

    # From hand to hand

    def line_up(self, change: Change) -> LineUp | None:
        table = change.table
        if table.phase is Phase.LOBBY:
            self.open_session(table)
        elif not self.is_dealable(change):
            return None
        self.session, deal = self.session.deal([seat.key for seat in table.people if seat.away])
        dealt = [table.seat_for(key) for key in deal.keys]
        kept = (seat for seat in table.seats if self.is_one_contest or not seat.left)
        table.seats, table.expected = dealt + [s for s in kept if s.key not in deal.keys], []
        for seat in table.seats:
            seat.sits_out = seat.key not in deal.keys
        number = table.round.number + 1
        table.round = replace(table.round, id=change.around.new_id(), number=number, moves=0)
        table.round.sealed_by |= {seat.player_id for seat in dealt if not seat.computer}
        shuffle = hand_key(table.prove().key, number)
        return LineUp(deal.entrants, {**table.settings, **deal.settings}, shuffle)

    def open_session(self, table: Table) -> None:
        game, entrants = game_of(table), {}
        for seat in table.seats:
            seat.bet = 0 if table.ante else seat.stake
            entrants[seat.key] = Entrant(seat.computer, seat.bet or game.free_stack)
        self.session = game.open_session(table.variant, table.settings, entrants)
        table.prove()  # while the seats are in the lobby's order

    def settle(self, change: Change, outcome: Outcome) -> Settlement:
        table, blinds = change.table, self.session.blinds
        cut_off = {seat.key for seat in table.people if seat.away and not self.is_sitting_out(seat)}
        self.session, gone = self.session.finish(table.state, change.now)
        for key in cut_off - {player.key for player in gone}:  # their timeouts were no choice
            self.session = self.session.come_back(key)
        _keep_history(change)
        counts, notes = self.counts_so_far(table) or None, self.take_in(change, gone)
        if end := self.wind_up(change):
            if self.is_one_contest:
                return Settlement(end[0], [sentences(*notes)], counts, sections(*end[1]))
            return Settlement(end[0], [sentences(*notes), *end[1]], counts)
        if self.session.blinds != blinds:
            # TRANSLATORS: {blinds} is "20/40".
            notes.append(_("The blinds rise to {blinds}.", blinds=str(self.session.blinds)))
        notes.append(self._sit_out_if_idle(change))
        return Settlement(Cue.CONTINUE, [sentences(*notes)], counts)

    def prepare_next(self, change: Change) -> Text:
        table = change.table
        if self.has_players(table):
            return resting.count_down(table)
        table.lobby_seconds = table.rules.next_seconds + SHORT_HANDED_SECONDS
        if table.guest:
            return _("You are sitting out. I wait {time} for {prefix}back.", time=SHORT_WAIT)
        return self.waiting_for_players()

    def call_off(self, change: Change) -> list[Text]:
        table = change.table
        if not table.is_under_way:
            return stakes.refund(change)
        change.ended = table.round
        return [_HAND_VOID if table.is_dealt else "", *self.pay_out(change)]

    def close(self, change: Change) -> list[Text]:
        change.ended = change.table.round
        return self.pay_out(change)

    def is_dealable(self, change: Change) -> bool:
        """If not, the table waits once, and then closes."""
        table = change.table
        for key in self.session.overdue(change.now):
            self._unseat(change, table.seat_for(key))
        if self._end_if_over(change):
            return False
        if self.has_players(table):
            return True
        if table.lobby_seconds != SHORT_HANDED_SECONDS + table.rules.next_seconds:
            change.news.say(self.prepare_next(change))
        else:
            closing = sentences(ending.TABLE_CLOSES, *self.close(change))
            ending.end_between_hands(change, Cue.CLOSE, [closing])
        return False

    def _end_if_over(self, change: Change) -> bool:
        if end := self.wind_up(change):
            change.ended = change.table.round
            ending.end_between_hands(change, *end)
        return end is not None

    def has_players(self, table: Table) -> bool:
        """Two who would be dealt in, and a person at the keyboard among them."""
        ready = [table.seat_for(player.key) for player in self.session.ready]
        active = [seat for seat in ready if not (seat.away or self.is_sitting_out(seat))]
        enough = len(active if self.waits_for_absent else ready) >= 2
        return enough and any(not seat.computer for seat in active)

    def is_sitting_out(self, seat: Seat) -> bool:
        return self.session.player(seat.key).out_since is not None

    def _sit_out_if_idle(self, change: Change) -> Text:
        table = change.table
        self.idle_hands = 0 if table.round.moves else self.idle_hands + 1
        if self.idle_hands < IDLE_HANDS or not self.has_players(table):
            return ""
        for seat in table.people:
            self.session = self.session.sit_out(seat.key, change.now)
        return _("Nobody is moving, so everyone sits out.")

    # Scores

    def is_practice(self, table: Table, seats: Sequence[Seat]) -> bool:
        """Chips won from any computer would buy a place on the board."""
        return any(seat.computer for seat in seats)

    def counts_so_far(self, table: Table) -> Sequence[dict[str, int]]:
        if self.is_one_contest:
            return ()  # a tournament's chips are neither big blinds nor a pot
        return [game_of(table).counts(table.state, n) for n in range(len(table.dealt_seats))]

    # Coming and going

    def admit(self, change: Change, person: Person, stake: int) -> bool:
        table, seat = change.table, seating.new_seat(change, person)
        if any(player.key == seat.key for player in self.session.players):
            raise Refusal(_("Your last hand is still being played. Join again when it is over."))
        room = self._make_room(table)
        stakes.set_stake(change, seat, stake)
        seat.bet, seat.sits_out = stake, True
        table.seats.append(seat)
        chips = stake or game_of(table).free_stack
        self.session = self.session.join(seat.key, chips)
        joins = ngettext(
            "{nick} joins for the next hand with {n} chip.",
            "{nick} joins for the next hand with {n} chips.",
            chips,
            nick=seat.nick,
        )
        change.news.say(sentences(joins, room))
        self.wake(change)
        return True

    def _make_room(self, table: Table) -> Text:
        """At a full table a computer goes, once it has played the running hand."""
        staying = [seat for seat in table.seats if not seat.left]
        if len(staying) < table.format.most:
            return ""
        computers = [seat for seat in staying if seat.computer]
        if not computers:
            raise Refusal(seating.table_full(table.format.most))
        newest = max(computers, key=lambda seat: seat.suffix)
        self.session = self.session.leave(newest.key)[0]
        table.vacate(newest)
        # TRANSLATORS: A computer player gives its seat to a person.
        return _("{name} makes room.", name=newest.nick)

    def wake(self, change: Change) -> None:
        """Someone wants to play, which may end a wait for players."""
        self.idle_hands = 0
        if change.table.phase is Phase.INTERVAL:
            self.prepare_next(change)

    def sit_out(self, change: Change, seat: Seat) -> None:
        if not self.session.player(seat.key).chips:
            raise Refusal(_REBUY_FIRST)
        if self.is_sitting_out(seat):
            raise Refusal(_("You are sitting out. {prefix}back deals you in again."))
        self.session = self.session.sit_out(seat.key, change.now)
        change.news.say(
            _("{nick} sits out from the next hand; {prefix}back returns.", nick=seat.nick)
        )

    def come_back(self, change: Change, seat: Seat) -> None:
        if not self.session.player(seat.key).chips:
            raise Refusal(_REBUY_FIRST)
        step = _rejoining(change.table, seat)
        if not (step or self.is_sitting_out(seat)):
            raise Refusal(_("You are not sitting out."))
        self.session = self.session.come_back(seat.key)
        self.wake(change)
        if step:
            play.take(change, step)
        else:
            change.news.say(_("{nick} is back.", nick=seat.nick))

    def back_into_hand(self, table: Table, seat: Seat) -> Step[Any] | None:
        return _rejoining(table, seat) if table.is_dealt and not self.is_sitting_out(seat) else None

    def note_leaving(self, change: Change, seat: Seat) -> None:
        self.session = self.session.leave(seat.key)[0]

    def leave(self, change: Change, seat: Seat) -> None:
        self._unseat(change, seat)
        if change.table.is_dealt or not self._end_if_over(change):
            change.news.say("")

    def _unseat(self, change: Change, seat: Seat) -> None:
        self.session, gone = self.session.leave(seat.key)
        change.table.vacate(seat)
        leaves = _("{nick} leaves the table.", nick=seat.nick)
        change.news.lead_with(sentences(leaves, *self.take_in(change, gone)))

    # Within a hand

    def contenders(self, table: Table) -> list[Seat]:
        numbers = game_of(table).contenders(table.state) if table.is_dealt else ()
        return [table.seats[number] for number in numbers]

    def void_hand(self, change: Change) -> None:
        self.session, gone = self.session.void()
        change.news.release()
        change.news.lead_with(sentences(_HAND_VOID, *self.take_in(change, gone)))
        change.table.round.state = None
        change.table.enter(Cue.CONTINUE)
        self.prepare_next(change)

    def charge_kicker(self, change: Change, kicker: Seat, victim: Seat) -> None:
        if not self.is_one_contest:  # which has one result, where the kicker comes last
            ending.score_walkouts(change, [kicker])

    def move_after_hand(self, change: Change, seat: Seat, verb: str) -> bool:
        table, game = change.table, game_of(change.table)
        has_hand = table.phase is Phase.INTERVAL and table.state is not None and not seat.sits_out
        if not (has_hand and verb in game.moves_after_hand):
            return False
        number = table.number(seat)
        with play.explaining(change, number):
            step = game.move(table.state, number, Typed(verb), change.circumstances(seat))
        change.retold_before = ending.story_of(change)
        table.round.state = step.state
        change.retold = ending.story_of(change)
        change.events += step.events
        change.relay(step.events)
        _keep_history(change)
        return True

    # What it says of itself

    def standings(self, table: Table) -> Text:
        if table.is_dealt:
            return ""
        by_name = (_stack(table, player) for player in self.session.players)
        return _("Stacks: {stacks}", stacks=joined(", ", by_name))

    def when_seed_is_shown(self) -> Text:
        return _(
            "It deals every hand, so it is shown only when the table has closed and all who "
            "played then type {prefix}fair."
        )


def game_of(table: Table) -> StackedGame[Any]:
    assert isinstance(table.game, StackedGame)
    return table.game


def _rejoining(table: Table, seat: Seat) -> Step[Any] | None:
    if not table.is_dealt or seat.sits_out:
        return None
    return game_of(table).come_back(table.state, table.number(seat))


def _keep_history(change: Change) -> None:
    table, at = change.table, datetime.fromtimestamp(change.now, timezone.utc)
    if table.guest:
        return
    names = [seat.nick if seat.computer else stand_in(seat.player_id) for seat in table.dealt_seats]
    about: dict[str, str | int] = {"table": table.channel}
    about |= {"year": at.year, "month": at.month, "day": at.day}
    text = game_of(table).history(table.state, names, about)
    change.books.keep_history(table.round.id, table.channel, text)


def _stack(table: Table, player: Stack) -> Text:
    name = unhighlighted(table.seat_for(player.key).nick)
    if player.out_since is not None:
        return _("{name} {n} (sitting out)", name=name, n=player.chips)
    return _("{name} {n}", name=name, n=player.chips)
