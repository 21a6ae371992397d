"""The hands of a match, and the intervals between them."""

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Text, _, sections
from sopel_casino.games.outcome import Outcome
from sopel_casino.tables import describing, resting, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.sequels.single import Settlement, SingleHand
from sopel_casino.tables.table import Cue, Match, Sequel


class MatchHands(SingleHand):
    def __init__(self, match: Match) -> None:
        self._match = match

    def settle(self, change: Change, outcome: Outcome) -> Settlement:
        seats = change.table.seats
        for seat, placing in zip(seats, outcome.placings, strict=True):
            seat.points += placing.points
        sequel = self._match.after(seats, deserted=change.is_timeout and not outcome.scored)
        # A match counts as played from one's first hand, so that leaving it hides nothing.
        counts = [
            {
                "matches": int(not (seat.is_counted or seat.player_id in self._match.leavers)),
                "match_wins": int(sequel.winners == [seat]),
            }
            for seat in seats
        ]
        return Settlement(sequel.cue, _standings_and_pot(change, sequel), counts)

    def go_on(self, change: Change, cue: Cue) -> None:
        if cue is Cue.REST:
            change.table.series = Match(self._match.target)
            resting.begin(change)
            return
        table = change.table
        table.enter(cue)
        table.seats = [*table.seats[1:], table.seats[0]]  # the lead rotates
        self._drop_leavers(change)
        table.expected, table.round = [], change.around.new_round()
        table.lobby_seconds = table.rules.next_seconds
        change.news.prompt_with(resting.next_hand_in(table.lobby_seconds))

    def leave(self, change: Change, seat: Seat) -> None:
        """The stake stays in the pot, as it would in a hand."""
        change.table.vacate(seat)
        sequel = self._match.without_leavers(change.table.seats)
        if sequel.cue is Cue.CONTINUE:
            self._drop_leavers(change)
            change.news.say(_leaves_match(seat.nick))
            return
        change.news.lead_with(_leaves_match(seat.nick))
        change.news.say(sections(*_standings_and_pot(change, sequel)), Kind.RESULT)
        self.go_on(change, Cue.REST)

    def call_off(self, change: Change) -> list[Text]:
        verdict = [_("The match has no winner.")] * change.table.is_under_way
        return [*verdict, *super().call_off(change)]

    def _drop_leavers(self, change: Change) -> None:
        table = change.table
        for seat in table.seats:
            if seat.left and seat.stake:
                stakes.forfeit(change, seat)
                table.left_behind += seat.stake
        counted = {seat.player_id for seat in table.seats if seat.left and seat.is_counted}
        table.series = Match(self._match.target, self._match.leavers | counted)
        table.seats = [seat for seat in table.seats if not seat.left]


def _standings_and_pot(change: Change, sequel: Sequel) -> list[Text]:
    is_paid = change.table.ante and sequel.cue is Cue.REST
    pot = stakes.pay_pot(change, sequel.winners) if is_paid else []
    return [describing.match_standings(change.table, sequel), *pot]


def _leaves_match(nick: str) -> Text:
    return _("{nick} leaves the match.", nick=nick)
