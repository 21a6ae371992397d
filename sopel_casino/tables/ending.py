"""The end of a round. Its result and its chips are one transaction with the table's next phase."""

from collections.abc import Mapping, Sequence

from sopel_casino.chat.messages import Kind
from sopel_casino.games.events import Event
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.phrases import Text, sentences
from sopel_casino.store.results import Entry, Result
from sopel_casino.tables import stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Cue
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.series import Match
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.sequels import match, resting
from sopel_casino.tables.wording import results

_LOSS = Placing(verdict=Verdict.LOSS)


def conclude(draft: Draft, outcome: Outcome, events: Sequence[Event]) -> None:
    """The game has run its course with these events."""
    table = draft.table
    draft.ended = table.round
    for seat, placing in zip(table.seats, outcome.placings, strict=True):
        seat.points += placing.points
    people = [seat for seat in table.seats if not seat.computer]
    draft.lone_player = people[0].contact if len(people) == 1 else None
    deserted = draft.is_timeout and not outcome.scored
    sequel = table.series.after(table.seats, outcome, deserted=deserted)
    notes = [results.match_standings(table, sequel)] if isinstance(table.series, Match) else []
    if table.has_chips and sequel.cue is Cue.REST:
        notes += _pay(draft, outcome, sequel.winners)
    if _is_practice(table):
        notes.append(results.PRACTICE)
    elif outcome.scored:
        forfeited = table.game.forfeited(table.state)
        placings = {
            number: placing
            for number, placing in enumerate(outcome.placings)
            if number not in forfeited or table.seats[number].moved
        }
        notes += _score(draft, placings, sequel.winners)
    else:
        _score_walkouts(draft)
    draft.relay(events, notes)
    (match.begin_interval if sequel.cue is Cue.CONTINUE else resting.begin)(draft)


def abandon(draft: Draft, loser: Seat | None = None) -> None:
    """Close a table without a result. Only those who walked out, and `loser`, record a loss.

    The reason leads the line.
    """
    table, notes = draft.table, []
    if table.is_dealt:
        draft.ended = table.round
    if table.is_dealt and not (table.guest or _is_practice(table)):
        _score_walkouts(draft, loser)
        notes.append(results.counts_as_loss(loser.nick) if loser else results.NOT_SCORED)
    if table.has_chips:
        draft.books.refund(table.id)
        forfeited = table.game.forfeited(table.state) if table.is_dealt else ()
        kept = table.left_behind or any(table.seats[number].stake for number in forfeited)
        notes.append(results.STAKES_BACK_BUT_LEAVERS if kept else results.STAKES_BACK)
    draft.news.say(sentences(*notes), Kind.RESULT)
    table.enter(Cue.CLOSE)


def _is_practice(table: Table) -> bool:
    levels = [seat.computer for seat in table.seats]
    return levels.count(None) == 1 and any(level in table.game.practice_levels for level in levels)


def _pay(draft: Draft, outcome: Outcome, winners: Sequence[Seat]) -> list[Text]:
    if draft.table.ante:
        return stakes.pay_pot(draft, winners)
    placings = zip(draft.table.seats, outcome.placings, strict=True)
    return [stakes.pay(draft, [(seat, placing.payout) for seat, placing in placings if seat.stake])]


def _score_walkouts(draft: Draft, loser: Seat | None = None) -> None:
    table = draft.table
    forfeited = table.game.forfeited(table.state)
    losses = {
        number: _LOSS
        for number, seat in enumerate(table.seats)
        if seat is loser or (number in forfeited and seat.moved)
    }
    _score(draft, losses)


def _score(
    draft: Draft, placings: Mapping[int, Placing], winners: Sequence[Seat] = ()
) -> list[Text]:
    table = draft.table
    seats = {number: table.seats[number] for number in placings}
    entries = tuple(
        Entry(seat.player_id or None, placings[number], _match_counts(table, seat, winners))
        for number, seat in seats.items()
    )
    if table.guest or all(entry.player_id is None for entry in entries):
        return []
    for seat in seats.values():
        seat.is_counted = True
    result = Result(
        table_id=table.round.id,
        channel=table.channel,
        game=table.game_name,
        variant=table.variant,
        ended_at=draft.now,
        seconds=table.round.seconds(draft.now),
        entries=entries,
    )
    return list(draft.books.score(result))


def _match_counts(table: Table, seat: Seat, winners: Sequence[Seat]) -> dict[str, int]:
    """A match counts as played from one's first hand, so that leaving it hides nothing."""
    if not isinstance(table.series, Match):
        return {}
    return {"matches": int(not seat.is_counted), "match_wins": int(winners == [seat])}
