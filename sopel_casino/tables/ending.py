"""The end of a round. Its result and its chips are one transaction with the table's next phase.

The series settles the chips, and says whether another hand follows. None does once the game is
switched off. This file decides what reaches the scores: a result is practice unless it would count
with only those who really played in it. Walking out is a loss all the same.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Refusal, Text, _, listed, sections, sentences
from sopel_casino.games.events import Event
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.store.results import Entry, Result
from sopel_casino.tables import resting
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Exit, Seat
from sopel_casino.tables.table import Cue, Phase, Table

TABLE_CLOSES = _("The table closes.")

_PRACTICE = _("Practice, not scored.")
_LOSS = Placing(verdict=Verdict.LOSS)

Placed = Sequence[tuple[Seat, Placing]]


def conclude(change: Change, outcome: Outcome, events: Sequence[Event]) -> None:
    """The game has run its course with these events."""
    table = change.table
    change.ended = table.round
    placed = list(zip(table.dealt_seats, outcome.placings, strict=False))
    change.dealt = list(map(replace, table.dealt_seats))
    change.verdicts = [(seat.nick, placing.verdict) for seat, placing in placed]
    people = [seat for seat in table.seats if not seat.computer]
    change.lone_player = people[0].contact if len(people) == 1 else None
    says, story = change.word(events), story_of(change)
    cue, notes, counts, last_word = table.series.settle(change, outcome)
    is_practice = table.series.is_practice(table, table.dealt_seats)
    if is_practice and not table.round.is_practice:
        notes.append(_PRACTICE)
    table.round.is_practice = is_practice
    if counts is not None and not is_practice:
        notes += _score_hand(change, _with_counts(placed, counts), outcome)
    if cue is Cue.CONTINUE and not change.around.is_on(table):
        cue, notes = Cue.CLOSE, [*notes, switched_off(change)]
    change.news.relay(says, table.seats, notes)
    if last_word:
        change.news.say(last_word, Kind.RESULT)
    change.retold = story and sections(story, *notes, last_word)
    _go_on(change, cue)


def end_between_hands(change: Change, cue: Cue, notes: Sequence[Text]) -> None:
    change.news.say(sections(*notes), Kind.RESULT)
    if change.table.phase is Phase.INTERVAL and (story := story_of(change)):
        change.retold = sections(story, *(line.text for line in change.news.lines[-1:]))
    _go_on(change, cue)


def story_of(change: Change) -> Text:
    table = change.table
    return "" if table.state is None else table.game.wording.retell(table.state, change.scene())


def abandon(change: Change, losers: Sequence[Seat] = (), then: Cue = Cue.CLOSE) -> None:
    """Close a table without a result. Only those who walked out, and `losers`, record a loss.

    The reason leads the line.
    """
    table, notes = change.table, []
    if table.is_dealt:
        change.ended = table.round
    is_scored = not (table.guest or table.part_of)
    if is_scored and not table.series.is_practice(table, table.dealt_seats):
        if names := [seat.nick for seat in _charge(change, losers)]:
            notes.append(_("It counts as a loss for {names}.", names=listed(names)))
        elif table.is_dealt and not table.series.contenders(table):  # else the hand is said void
            notes.append(_("It is not scored."))
    end_between_hands(change, then, [sentences(*notes, *table.series.call_off(change))])


def _charge(change: Change, losers: Sequence[Seat]) -> list[Seat]:
    """Returns those of them who get a loss."""
    table, losers = change.table, [seat for seat in losers if seat.is_answerable]
    if table.series.has_one_result:
        losers = [seat for seat in losers if seat.exit is not Exit.KNOCKED_OUT]
        for seat in losers:
            seat.left, seat.exit = True, None
        return losers
    if not table.is_dealt:
        return []
    score_walkouts(change, losers)
    return [seat for seat in losers if not seat.sits_out]


def give_up_lobby(change: Change) -> None:
    """It has too few players. The reason leads the line."""
    table = change.table
    if not table.awaited_back:
        abandon(change)
        return
    change.news.say(sentences(*table.series.call_off(change)))
    resting.fall_back(change)


def switched_off(change: Change) -> Text:
    """Settle a series that would have dealt on."""
    closing = _("This game is switched off, so the table closes.")
    return sentences(closing, *change.table.series.close(change))


def close_if_off(change: Change) -> bool:
    """For a table between hands, or before its first."""
    if is_off := not change.around.is_on(change.table):
        end_between_hands(change, Cue.CLOSE, [switched_off(change)])
    return is_off


def require_next_hand(change: Change) -> None:
    if not change.around.is_on(change.table):
        raise Refusal(_("This game is switched off, so no further hand is dealt."))


def _go_on(change: Change, cue: Cue) -> None:
    """Once the result has been told."""
    table = change.table
    if cue is Cue.REST:
        resting.begin(change)
        return
    table.enter(cue)
    if cue is Cue.CONTINUE:
        change.news.prompt_with(table.series.prepare_next(change))
    else:
        resting.clear_list(change)


# Scores


def _score_hand(change: Change, placed: Placed, outcome: Outcome) -> list[Text]:
    table = change.table
    if why := _why_uncounted(table, placed):
        walkouts = [
            (seat, placing)
            for seat, placing in placed
            if seat.left and seat.is_answerable and placing.verdict is Verdict.LOSS
        ]
        score(change, table.round.id, walkouts)
        return [why]
    if not outcome.scored:
        score_walkouts(change)
        return []
    forfeited = table.game.forfeited(table.state)
    counted = [
        (seat, placing)
        for number, (seat, placing) in enumerate(placed)
        if seat.is_answerable or not (number in forfeited or seat.exit is Exit.EXCUSED)
    ]
    return score(change, table.round.id, counted)


def _why_uncounted(table: Table, placed: Placed) -> Text:
    """Someone who left without a move, or was dealt in unasked and made none, did not play."""
    if table.format.against_house:
        return ""
    playing = [s for s, _placing in placed if s.computer or s.moved or not (s.left or s.drafted)]
    if table.series.is_practice(table, playing):
        return _PRACTICE
    is_alone = len(playing) < min(2, len(placed))
    return _("Nobody else moved, so it is not scored.") if is_alone else ""


def score_walkouts(change: Change, losers: Sequence[Seat] = ()) -> None:
    """In a hand that has no result."""
    table = change.table
    if table.series.is_practice(table, table.dealt_seats):
        return
    forfeited = table.game.forfeited(table.state)
    everyone = _with_counts(
        [(s, _LOSS) for s in table.dealt_seats], table.series.counts_so_far(table)
    )
    losses = [
        (seat, placing)
        for number, (seat, placing) in enumerate(everyone)
        if (seat in losers or number in forfeited) and seat.is_answerable
    ]
    score(change, table.round.id, losses)


def _with_counts(placed: Placed, counts: Sequence[dict[str, int]]) -> Placed:
    return [
        (seat, replace(placing, counts=placing.counts | counts[number]) if counts else placing)
        for number, (seat, placing) in enumerate(placed)
    ]


def score(change: Change, result_id: str, placed: Placed, variant: str = "") -> list[Text]:
    """Returns the records that it broke."""
    table = change.table
    if table.guest or table.part_of or all(seat.computer for seat, _placing in placed):
        return []
    table.series.note_scored([seat for seat, _placing in placed])
    result = Result(
        table_id=result_id,
        channel=table.channel,
        game=table.game_name,
        variant=variant or table.variant,
        ended_at=change.now,
        seconds=table.round.seconds(change.now),
        entries=tuple(Entry(s.player_id or None, placing) for s, placing in placed),
        settings=table.settings,
        follows=table.first_result,
    )
    if table.series.is_one_contest:
        table.first_result = table.first_result or result_id
    return list(change.books.score(result))
