"""The hands of a match, and the intervals between them."""

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Text, sections
from sopel_casino.games.outcome import Outcome
from sopel_casino.tables import stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Cue
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.series import Match, Sequel
from sopel_casino.tables.sequels import resting
from sopel_casino.tables.sequels.single import Settlement, SingleHand
from sopel_casino.tables.wording import results, sequels


class MatchHands(SingleHand):
    def __init__(self, match: Match) -> None:
        self._match = match

    def settle(self, draft: Draft, outcome: Outcome) -> Settlement:
        seats = draft.table.seats
        for seat, placing in zip(seats, outcome.placings, strict=True):
            seat.points += placing.points
        sequel = self._match.after(seats, deserted=draft.is_timeout and not outcome.scored)
        # A match counts as played from one's first hand, so that leaving it hides nothing.
        counts = [
            {
                "matches": int(not (seat.is_counted or seat.player_id in self._match.leavers)),
                "match_wins": int(sequel.winners == [seat]),
            }
            for seat in seats
        ]
        return Settlement(sequel.cue, _standings_and_pot(draft, sequel), counts)

    def go_on(self, draft: Draft, cue: Cue) -> None:
        if cue is Cue.REST:
            draft.table.series = Match(self._match.target)
            resting.begin(draft)
            return
        table = draft.table
        table.enter(cue)
        table.seats = [*table.seats[1:], table.seats[0]]  # the lead rotates
        self._drop_leavers(draft)
        table.expected, table.round = [], draft.venue.new_round()
        table.lobby_seconds = table.rules.next_seconds
        draft.news.prompt_with(sequels.next_hand_in(table.lobby_seconds))

    def leave(self, draft: Draft, seat: Seat) -> None:
        """The stake stays in the pot, as it would in a hand."""
        draft.table.vacate(seat)
        sequel = self._match.without_leavers(draft.table.seats)
        if sequel.cue is Cue.CONTINUE:
            self._drop_leavers(draft)
            draft.news.say(sequels.leaves_match(seat.nick))
            return
        draft.news.lead_with(sequels.leaves_match(seat.nick))
        draft.news.say(sections(*_standings_and_pot(draft, sequel)), Kind.RESULT)
        self.go_on(draft, Cue.REST)

    def call_off(self, draft: Draft) -> list[Text]:
        verdict = [sequels.MATCH_CALLED_OFF] * draft.table.is_under_way
        return [*verdict, *super().call_off(draft)]

    def _drop_leavers(self, draft: Draft) -> None:
        table = draft.table
        for seat in table.seats:
            if seat.left and seat.stake:
                stakes.forfeit(draft, seat)
                table.left_behind += seat.stake
        counted = {seat.player_id for seat in table.seats if seat.left and seat.is_counted}
        table.series = Match(self._match.target, self._match.leavers | counted)
        table.seats = [seat for seat in table.seats if not seat.left]


def _standings_and_pot(draft: Draft, sequel: Sequel) -> list[Text]:
    is_paid = draft.table.ante and sequel.cue is Cue.REST
    pot = stakes.pay_pot(draft, sequel.winners) if is_paid else []
    return [results.match_standings(draft.table, sequel), *pot]
