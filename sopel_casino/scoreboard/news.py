"""What the bot says unasked: broken records, and how the last month or period ended."""

from collections.abc import Iterator

from sopel_casino.scoreboard import wording
from sopel_casino.scoreboard.wording import FEAT_TITLES, feat_value, holder
from sopel_casino.store.scores.boards import Board, names
from sopel_casino.store.scores.calendar import ALL_TIME, Scale, Span
from sopel_casino.store.scores.feats import Feat
from sopel_casino.store.scores.records import Broken


def record_phrases(board: Board, broken: list[Broken]) -> list[str]:
    """One phrase for the records of all time and one for the month's, if there are any."""
    ever = [_outdone(board, record) for record in broken if record.span == ALL_TIME]
    month = [_feat(board, record) for record in broken if record.span != ALL_TIME]
    return [
        f"{label}{'s' if len(items) > 1 else ''}: {'; '.join(items)}"
        for label, items in (("New record", ever), ("New monthly record", month))
        if items
    ]


def final_standings(board: Board, since: float, now: float) -> Iterator[str]:
    """A line for the month and one for the period, if they have turned in between."""
    _, last_played = board.summary.history.latest()
    for span_at in (board.calendar.month, board.calendar.period):
        told, current = span_at(since), span_at(now)
        # After a long silence, the last span in which anyone played is still news.
        for span in dict.fromkeys([current.previous, span_at(last_played)]):
            if told.number <= span.number < current.number and (line := _top_three(board, span)):
                yield line
                break


def _top_three(board: Board, span: Span) -> str | None:
    sort = wording.main_sort(board.game)
    places = board.ranking(span, sort).scorers(3)
    if not places:
        return None
    name = wording.span_name(board.calendar, span)
    over = name if span.scale is Scale.MONTH else f"The period {name}"
    top = wording.SEPARATOR.join(wording.rows(board, places))
    return f"{over} is over. {wording.title(board.game)}, by {sort.value}: {top}"


def _feat(board: Board, record: Broken) -> str:
    value = feat_value(record.feat, record.new)
    if record.feat is Feat.BEST_HAND:  # the only one that need not be the winner's
        player_id = record.new.player_id
        value = f"{value} for {wording.nick(names(board.connection, [player_id])[player_id])}"
    return f"{FEAT_TITLES[record.feat]}, {value}"


def _outdone(board: Board, record: Broken) -> str:
    old = holder(board, record.feat, record.old)
    same_name = feat_value(record.feat, record.old) == feat_value(record.feat, record.new)
    if record.feat is Feat.BEST_HAND and same_name:
        old += " with lower cards"
    return f"{_feat(board, record)} (was {old})"
