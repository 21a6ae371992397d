"""The end of a round. Its result and its chips are one transaction with the table's next phase."""

from collections.abc import Mapping, Sequence

from sopel_casino.chat.messages import Kind
from sopel_casino.games.events import Event
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.phrases import Text, sentences
from sopel_casino.store.results import Entry, Result
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Cue
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.stakes import split_pot
from sopel_casino.tables.wording import results

_LOSS = Placing(verdict=Verdict.LOSS)


def conclude(draft: Draft, outcome: Outcome, events: Sequence[Event]) -> None:
    """The game has run its course with these events."""
    table = draft.table
    draft.ended = table.round
    sequel = table.series.after(table.seats, outcome)
    notes = _pay(draft, outcome, sequel.pot_takers) if table.has_chips else []
    if _is_practice(table):
        notes.append(results.PRACTICE)
    elif outcome.scored:
        forfeited = table.game.forfeited(table.state)
        placings = {
            number: placing
            for number, placing in enumerate(outcome.placings)
            if number not in forfeited or table.seats[number].moved
        }
        notes += _score(draft, placings)
    else:
        _score_walkouts(draft)
    draft.relay(events, notes)
    table.enter(sequel.cue)


def abandon(draft: Draft, loser: Seat | None = None) -> None:
    """Close a table without a result. Only those who walked out, and `loser`, record a loss.

    The reason leads the line.
    """
    table, notes = draft.table, []
    if table.is_dealt:
        draft.ended = table.round
    if table.is_dealt and not _is_practice(table):
        _score_walkouts(draft, loser)
        notes.append(results.counts_as_loss(loser.nick) if loser else results.NOT_SCORED)
    if table.has_chips:
        draft.books.refund(table.id)
        forfeited = table.is_dealt and table.game.forfeited(table.state)
        kept = forfeited and any(table.seats[number].stake for number in forfeited)
        notes.append(results.STAKES_BACK_BUT_LEAVERS if kept else results.STAKES_BACK)
    draft.news.say(sentences(*notes), Kind.RESULT)
    table.enter(Cue.CLOSE)


def _is_practice(table: Table) -> bool:
    levels = [seat.computer for seat in table.seats]
    return levels.count(None) == 1 and any(level in table.game.practice_levels for level in levels)


def _pay(draft: Draft, outcome: Outcome, takers: Sequence[Seat]) -> list[Text]:
    table, notes = draft.table, []
    if table.ante:
        pot = sum(seat.stake for seat in table.seats)
        shares = list(zip(takers, split_pot(pot, len(takers)), strict=True))
        notes.append(results.pot([(seat.nick, share) for seat, share in shares]))
    else:
        placings = zip(table.seats, outcome.placings, strict=True)
        shares = [(seat, placing.payout) for seat, placing in placings if seat.stake]
    draft.books.pay(table.id, [(seat.player_id, share) for seat, share in shares])
    return notes


def _score_walkouts(draft: Draft, loser: Seat | None = None) -> None:
    table = draft.table
    forfeited = table.game.forfeited(table.state)
    losses = {
        number: _LOSS
        for number, seat in enumerate(table.seats)
        if seat is loser or (number in forfeited and seat.moved)
    }
    _score(draft, losses)


def _score(draft: Draft, placings: Mapping[int, Placing]) -> list[Text]:
    table = draft.table
    entries = tuple(
        Entry(table.seats[number].player_id or None, placing)
        for number, placing in placings.items()
    )
    if all(entry.player_id is None for entry in entries):
        return []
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
