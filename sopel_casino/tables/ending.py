"""The end of a round. Its result and its chips are one transaction with the table's next phase."""

from collections.abc import Mapping, Sequence

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Text, _, listed, sentences
from sopel_casino.games.events import Event
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.store.results import Entry, Result
from sopel_casino.tables import resting, series
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Cue, Table

_LOSS = Placing(verdict=Verdict.LOSS)


def conclude(change: Change, outcome: Outcome, events: Sequence[Event]) -> None:
    """The game has run its course with these events."""
    table, rules = change.table, series.of(change.table)
    change.ended = table.round
    placed = zip(table.dealt_seats, outcome.placings, strict=False)
    change.verdicts = [(seat.nick, placing.verdict) for seat, placing in placed]
    people = [seat for seat in table.seats if not seat.computer]
    change.lone_player = people[0].contact if len(people) == 1 else None
    says = change.word(events)
    cue, notes, counts = rules.settle(change, outcome)
    if _is_practice(table):
        notes += [_("Practice, not scored.")] * (table.round.number <= 1)
    elif _is_over_absentees(table, outcome):
        notes.append(_("Nobody else moved, so it is not scored."))
    elif outcome.scored:
        forfeited = table.game.forfeited(table.state)
        placings = {
            number: placing
            for number, placing in enumerate(outcome.placings)
            if table.seats[number].is_answerable
            or not (number in forfeited or table.seats[number].is_excused)
        }
        notes += _score(change, placings, counts)
    else:
        score_walkouts(change)
    change.news.relay(says, table.seats, notes)
    rules.go_on(change, cue)


def abandon(change: Change, losers: Sequence[Seat] = ()) -> None:
    """Close a table without a result. Only those who walked out, and `losers`, record a loss.

    The reason leads the line.
    """
    table, notes = change.table, []
    if table.is_dealt:
        change.ended = table.round
    if table.is_dealt and not (table.guest or _is_practice(table)):
        score_walkouts(change, losers)
        if names := [seat.nick for seat in losers if seat.is_answerable and not seat.sits_out]:
            notes.append(_("It counts as a loss for {names}.", names=listed(names)))
        elif not table.format.stacks:
            notes.append(_("It is not scored."))
    change.news.say(sentences(*notes, *series.of(table).call_off(change)), Kind.RESULT)
    resting.clear_list(change)
    table.enter(Cue.CLOSE)


def give_up_lobby(change: Change) -> None:
    """It has too few players. The reason leads the line."""
    table = change.table
    if not table.awaited_back:
        abandon(change)
        return
    change.news.say(sentences(*series.of(table).call_off(change)))
    resting.fall_back(change)


def _is_practice(table: Table) -> bool:
    levels = [seat.computer for seat in table.seats]
    return levels.count(None) == 1 and any(level in table.game.practice_levels for level in levels)


def _is_over_absentees(table: Table, outcome: Outcome) -> bool:
    """Whether all who lost were dealt in by someone else, and never moved."""
    placings = zip(table.dealt_seats, outcome.placings, strict=False)
    losers = [seat for seat, placing in placings if placing.verdict is Verdict.LOSS]
    return bool(losers) and all(seat.drafted and not seat.moved for seat in losers)


def score_walkouts(change: Change, losers: Sequence[Seat] = ()) -> None:
    """In a hand that has no result. From stacks, they have lost what they had put in."""
    table = change.table
    forfeited = table.game.forfeited(table.state)
    losses = {
        number: _LOSS
        for number, seat in enumerate(table.dealt_seats)
        if (seat in losers or number in forfeited) and seat.is_answerable
    }
    counts = [
        table.stacked_game.counts(table.state, number, wins_tournament=False)
        for number in range(len(table.dealt_seats) if table.format.stacks else 0)
    ]
    if not _is_practice(table):
        _score(change, losses, counts)


def _score(
    change: Change, placings: Mapping[int, Placing], counts: Sequence[dict[str, int]] = ()
) -> list[Text]:
    table = change.table
    seats = {number: table.seats[number] for number in placings}
    entries = tuple(
        Entry(
            seat.player_id or None,
            placings[number],
            placings[number].counts | (counts[number] if counts else {}),
        )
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
        ended_at=change.now,
        seconds=table.round.seconds(change.now),
        entries=entries,
        settings=table.settings,
        follows=table.first_result,
    )
    if table.is_one_contest:
        table.first_result = table.first_result or result.table_id
    return list(change.books.score(result))
