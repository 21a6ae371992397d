"""What the bot says unasked: broken records, and how the last month or period ended."""

from collections.abc import Iterator

from sopel_casino.core.phrases import Capitalised, Text, _, joined, ngettext, sentences
from sopel_casino.scoreboard import wording
from sopel_casino.scoreboard.dates import span_name
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import ALL_TIME, Scale, Span
from sopel_casino.store.scores.records import Broken


def record_phrases(board: Board, broken: list[Broken]) -> list[Text]:
    """One phrase for the records of all time and one for the month's, if there are any."""
    ever = [_outdone(board, record) for record in broken if record.span == ALL_TIME]
    month = [_feat(board, record) for record in broken if record.span != ALL_TIME]
    news: list[Text] = []
    if ever:
        told = joined("; ", ever)
        news.append(
            ngettext("New record: {records}", "New records: {records}", len(ever), records=told)
        )
    if month:
        news.append(
            ngettext(
                "New monthly record: {records}",
                "New monthly records: {records}",
                len(month),
                records=joined("; ", month),
            )
        )
    return news


def final_standings(board: Board, since: float, now: float) -> Iterator[Text]:
    """A line for the month and one for the period, if they have turned in between."""
    _, last_played = board.summary.history.latest()
    for span_at in (board.calendar.month, board.calendar.period):
        told, current = span_at(since), span_at(now)
        # After a long silence, the last span in which anyone played is still news.
        for span in dict.fromkeys([current.previous, span_at(last_played)]):
            if told.number <= span.number < current.number and (line := _top_three(board, span)):
                yield line
                break


def _top_three(board: Board, span: Span) -> Text | None:
    column = board.scores.ranked_by
    places = board.ranking(span, column.key).scorers(3)
    if not places:
        return None
    name = span_name(board.calendar, span)
    top = joined(wording.SEPARATOR, wording.rows(board, column, places))
    return sentences(
        # TRANSLATORS: {month} is "May 2025".
        Capitalised(_("{month} is over.", month=name))
        if span.scale is Scale.MONTH
        else _("The period {days} is over.", days=name),
        _("{game}, by {column}: {rows}", game=board.scores.heading, column=column.title, rows=top),
    )


def _feat(board: Board, record: Broken) -> Text:
    title, amount = record.feat.title, record.feat.amount(record.new.value)
    if record.feat.winners_only:
        return _("{record}, {amount}", record=title, amount=amount)
    name = wording.nick_of(board, record.new.player_id)
    # TRANSLATORS: "best hand, a royal flush for alice".
    return _("{record}, {amount} for {name}", record=title, amount=amount, name=name)


def _outdone(board: Board, record: Broken) -> Text:
    feat, old = record.feat, record.old
    if feat.outdone and feat.amount(old.value) == feat.amount(record.new.value):
        name, amount = wording.nick_of(board, old.player_id), feat.outdone(feat.amount(old.value))
        holder: Text = _("{name}, {amount}", name=name, amount=amount)
    else:
        holder = wording.holder(board, feat, old)
    # TRANSLATORS: "fastest game, 41 s (was alice, 52 s)".
    return _("{record} (was {holder})", record=_feat(board, record), holder=holder)
