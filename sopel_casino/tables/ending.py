"""The end of a table. Its result, its chips and its removal are one transaction."""

from collections.abc import Mapping
from functools import partial

from sopel_casino.chat.messages import Kind
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.phrases import Text
from sopel_casino.store.results import Entry, Result
from sopel_casino.tables.change import Change
from sopel_casino.tables.model import Seat, Table
from sopel_casino.tables.stakes import split_pot

_LOSS = Placing(verdict=Verdict.LOSS)


def conclude(change: Change, table: Table, outcome: Outcome) -> None:
    """The game has run its course, and its last result line is among the change's lines."""
    notes = _pay(change, table, outcome) if table.has_chips else []
    if _is_practice(table):
        notes.append("Practice, not scored.")
    elif outcome.scored:
        forfeited = table.game.forfeited(table.state)
        placings = {
            number: placing
            for number, placing in enumerate(outcome.placings)
            if number not in forfeited or table.seats[number].moved
        }
        notes += _record(change, table, placings)
    else:
        _record_walkouts(change, table)
    change.add_to_result(notes)
    change.close_table(table)
    people = [seat for seat in table.seats if not seat.computer]
    if len(people) == 1 and people[0].contact is not None:
        key = (change.host.fold(table.channel), people[0].contact)
        change.afterwards.append(partial(change.house.played_alone.update, {key: change.now}))


def abandon(change: Change, table: Table, reason: str, loser: Seat | None = None) -> None:
    """Close a table without a result. Only those who walked out, and `loser`, record a loss."""
    notes = [reason]
    if table.is_dealt and not _is_practice(table):
        _record_walkouts(change, table, loser)
        notes.append(f"It counts as a loss for {loser.nick}." if loser else "It is not scored.")
    if table.has_chips:
        change.bank.refund(table.id)
        forfeited = table.game.forfeited(table.state) if table.is_dealt else ()
        but = ", except those of players who left" if forfeited else ""
        notes.append(f"Stakes go back{but}.")
    change.say(" ".join(notes), Kind.RESULT)
    change.close_table(table)


def _is_practice(table: Table) -> bool:
    levels = [seat.computer for seat in table.seats]
    return levels.count(None) == 1 and any(level in table.game.practice_levels for level in levels)


def _pay(change: Change, table: Table, outcome: Outcome) -> list[Text]:
    seats = list(zip(table.seats, outcome.placings, strict=True))
    notes: list[Text] = []
    if table.ante:
        pot = sum(seat.stake for seat in table.seats)
        takers = [seat for seat, placing in seats if placing.takes_pot]
        shares = list(zip(takers, split_pot(pot, len(takers)), strict=True))
        paid = ", ".join(f"{share:,} to {seat.nick}" for seat, share in shares)
        notes.append(f"Pot: {paid}")
    else:
        shares = [(seat, placing.payout) for seat, placing in seats if seat.stake]
    change.bank.settle(table.id, [(change.owner(seat), share) for seat, share in shares], "payout")
    return notes


def _record_walkouts(change: Change, table: Table, loser: Seat | None = None) -> None:
    forfeited = table.game.forfeited(table.state)
    losses = {
        number: _LOSS
        for number, seat in enumerate(table.seats)
        if seat is loser or (number in forfeited and seat.moved)
    }
    _record(change, table, losses)


def _record(change: Change, table: Table, placings: Mapping[int, Placing]) -> list[Text]:
    seats = table.seats
    entries = tuple(
        Entry(None if seats[number].computer else change.owner(seats[number]), placing)
        for number, placing in placings.items()
    )
    if all(entry.player_id is None for entry in entries):
        return []
    if change.settings["web"]:
        change.afterwards.append(partial(change.house.pages.refresh, table.channel))
    result = Result(
        table_id=table.id,
        channel=table.channel,
        game=table.game_name,
        variant=table.variant,
        ended_at=change.now,
        seconds=table.playing_seconds(change.now),
        entries=entries,
    )
    return [*change.house.scoreboard.record(change.connection, result)]
