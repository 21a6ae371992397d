"""The commands that go by calendar month."""

from collections.abc import Sequence

from sopel_casino.scoreboard import wording
from sopel_casino.scoreboard.question import Question
from sopel_casino.scoreboard.wording import FEAT_TITLES, month_name, nick, packed, rows
from sopel_casino.scoreboard.words import leading
from sopel_casino.store.scores import records
from sopel_casino.store.scores.boards import Board, Sort, names
from sopel_casino.store.scores.calendar import ALL_TIME, Span
from sopel_casino.store.scores.feats import MONTHLY, Feat
from sopel_casino.store.scores.summaries import Summary
from sopel_casino.store.scores.totals import Totals
from sopel_casino.text import counted

_OF_ONE_GAME = (Feat.FASTEST, Feat.HIGHEST, Feat.MOST_CARDS)
_TOP_TEN_WORDS = {"points": Sort.POINTS, "games": Sort.WINS, "wins": Sort.WINS}


def won(board: Board, question: Question) -> list[str]:
    name = question.words[0] if question.words else question.asker
    player = question.find(board.connection, name)
    if player is None or not (ever := board.totals(ALL_TIME, player.id)).plays:
        return [f"No UNO scores for {nick(name)} here yet."]
    month = board.totals(board.calendar.month(question.now), player.id)
    return [
        f"UNO, {nick(player.name)}: {_points_and_wins(month)} this month"
        f" | {_points_and_wins(ever)} in all"
    ]


def top_ten(board: Board, question: Question) -> list[str]:
    word, *_ = leading(question, [*_TOP_TEN_WORDS, "21"], "games, 21 or nothing") or ["points"]
    month = board.calendar.month(question.now)
    if word == "21":
        return _twenty_ones(board, month)
    sort = _TOP_TEN_WORDS[word]
    if places := board.ranking(month, sort).scorers(10):
        return packed(f"UNO, {month_name(month)}, by {sort.value}", rows(board, places))
    return [f"No UNO {sort.value} yet in {month_name(month)}."]


def top_three_last(board: Board, question: Question) -> list[str]:
    month = board.calendar.month(question.now).previous
    lines = []
    for sort in (Sort.POINTS, Sort.WINS):
        if places := board.ranking(month, sort).scorers(3):
            lines += packed(f"UNO, {month_name(month)}, by {sort.value}", rows(board, places))
    return lines or [f"No UNO wins in {month_name(month)}."]


def fastest(board: Board, question: Question) -> list[str]:
    return _records(board, board.calendar.month(question.now), [Feat.FASTEST])


def highest(board: Board, question: Question) -> list[str]:
    return _records(board, board.calendar.month(question.now), [Feat.HIGHEST])


def month_records(board: Board, question: Question) -> list[str]:
    return _records(board, board.calendar.month(question.now), _OF_ONE_GAME)


def all_time_records(board: Board, question: Question) -> list[str]:
    return _records(board, ALL_TIME, [*_OF_ONE_GAME, *MONTHLY])


def row(board: Board, question: Question) -> list[str]:
    streak = board.summary.history.running_streak()
    if streak is None:
        return ["No UNO winning streak is running."]
    name = names(board.connection, [streak.player_id])[streak.player_id]
    return [f"UNO streak: {nick(name)}, {counted(streak.wins, 'win')} in a row."]


def _points_and_wins(totals: Totals) -> str:
    return f"{counted(totals.points, 'point')} and {counted(totals.wins, 'win')}"


def _twenty_ones(uno: Board, month: Span) -> list[str]:
    blackjack = Board(Summary.find(uno.connection, uno.calendar, uno.channel, "blackjack"))
    lines = [f"No blackjack wins yet in {month_name(month)}."]
    if places := blackjack.ranking(month, Sort.WINS).scorers(10):
        lines = packed(f"Blackjack, {month_name(month)}, by wins", rows(blackjack, places))
    if places := uno.ranking(month, Sort.TWENTY_ONES).scorers(10):
        lines += packed("UNO wins worth exactly 21", rows(uno, places))
    return lines[:3]


def _records(board: Board, span: Span, feats: Sequence[Feat]) -> list[str]:
    held = records.standing(board, span)
    items = [
        f"{FEAT_TITLES[feat].capitalize()}: {wording.holder(board, feat, held[feat])}"
        for feat in feats
        if feat in held
    ]
    if not items:
        what = FEAT_TITLES[feats[0]] if len(feats) == 1 else "records"
        return [f"No UNO {what} yet{'' if span == ALL_TIME else f' in {month_name(span)}'}."]
    lines = [f"UNO, {wording.span_name(board.calendar, span)}"]
    for item in items:
        lines[-1:] = wording.joined(lines[-1], item)
    return lines
