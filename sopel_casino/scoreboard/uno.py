"""UNO's own score commands, as players know them from older bots.

Those that begin with `uno` go by calendar month, apart from `unorank`; `utop`, `uscore` and
`ustats` go by period.
"""

from collections.abc import Sequence
from functools import partial

from sopel_casino.core.phrases import Text, _, listed, ngettext, sections
from sopel_casino.games.scores import WINS, Column, Feat
from sopel_casino.games.uno.scores import (
    FASTEST,
    HIGHEST,
    MOST_CARDS,
    POINTS,
    TWENTY_ONES,
    player_stats,
)
from sopel_casino.scoreboard import replies, wording
from sopel_casino.scoreboard.replies import WHENS, Question, When, leading
from sopel_casino.scoreboard.wording import month_name, nick, packed, rows, span_name
from sopel_casino.store.scores import records
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import ALL_TIME, Span
from sopel_casino.store.scores.totals import Totals

_TOP_TEN_WORDS = {"points": POINTS, "won": POINTS, "games": WINS, "wins": WINS}
_BLACKJACK_WORDS = ("21", "blackjack")


def won(board: Board, question: Question) -> list[Text]:
    name = question.subject
    player = question.find(board.connection, name)
    if player is None or not (ever := board.totals(ALL_TIME, player.id)).plays:
        return [_("No UNO scores for {name} here yet.", name=nick(name))]
    month = _points_and_wins(board.totals(board.calendar.month(question.now), player.id))
    return [
        sections(
            # TRANSLATORS: {amounts} is "120 points and 3 wins".
            _("UNO, {name}: {amounts} this month", name=nick(player.name), amounts=month),
            _("{amounts} in all", amounts=_points_and_wins(ever)),
        )
    ]


def top_ten(board: Board, question: Question) -> list[Text]:
    # TRANSLATORS: Keep `games` `21`.
    words = leading(
        question, [*_TOP_TEN_WORDS, *_BLACKJACK_WORDS], _("It takes games, 21 or nothing.")
    )
    month = board.calendar.month(question.now)
    if words and words[0] in _BLACKJACK_WORDS:
        return _twenty_ones(board, question, month)
    column = _TOP_TEN_WORDS[words[0]] if words else POINTS
    return _best(board, question, month, column, 10) or [
        _("No UNO points yet in {month}.", month=month_name(month))
        if column is POINTS
        else _("No UNO wins yet in {month}.", month=month_name(month))
    ]


def top_three_last(board: Board, question: Question) -> list[Text]:
    month = board.calendar.month(question.now).previous
    lines = _best(board, question, month, POINTS, 3) + _best(board, question, month, WINS, 3)
    # TRANSLATORS: {month} is "May 2025".
    return lines or [_("No UNO wins in {month}.", month=month_name(month))]


def fastest(board: Board, question: Question) -> list[Text]:
    month = board.calendar.month(question.now)
    return _records(board, question, month, [FASTEST]) or [
        _("No UNO fastest game yet in {month}.", month=month_name(month))
    ]


def highest(board: Board, question: Question) -> list[Text]:
    month = board.calendar.month(question.now)
    return _records(board, question, month, [HIGHEST]) or [
        _("No UNO highest score yet in {month}.", month=month_name(month))
    ]


def month_records(board: Board, question: Question) -> list[Text]:
    month = board.calendar.month(question.now)
    return _records(board, question, month, [FASTEST, HIGHEST, MOST_CARDS]) or [
        _("No UNO records yet in {month}.", month=month_name(month))
    ]


def all_time_records(board: Board, question: Question) -> list[Text]:
    return _records(board, question, ALL_TIME, board.scores.records) or [_("No UNO records yet.")]


def row(board: Board, question: Question) -> list[Text]:
    streak = board.summary.history.running_streak()
    if streak is None or not board.shows(streak.player_id):
        return [_("No UNO winning streak is running.")]
    return [
        ngettext(
            "UNO streak: {name}, {n} win in a row.",
            "UNO streak: {name}, {n} wins in a row.",
            streak.wins,
            name=wording.nick_of(board, streak.player_id),
        )
    ]


def _points_and_wins(totals: Totals) -> Text:
    return listed([POINTS.amount(totals.points), WINS.amount(totals.wins)])


def _best(board: Board, question: Question, month: Span, column: Column, most: int) -> list[Text]:
    if not (places := board.ranking(month, column.key).scorers(most)):
        return []
    heading = wording.board_heading(board, month_name(month), column)
    return packed(question.voice, heading, rows(board, column, places))


def _twenty_ones(uno: Board, question: Question, month: Span) -> list[Text]:
    lines = _best(uno.of_game("blackjack"), question, month, WINS, 10) or [
        _("No blackjack wins yet in {month}.", month=month_name(month))
    ]
    if places := uno.ranking(month, TWENTY_ONES.key).scorers(10):
        heading = _("UNO wins worth exactly 21")
        lines += packed(question.voice, heading, rows(uno, TWENTY_ONES, places))
    return lines[:3]


def _records(board: Board, question: Question, span: Span, feats: Sequence[Feat]) -> list[Text]:
    held = records.standing(board, span)
    items = [wording.record(board, feat, held[feat]) for feat in feats if feat in held]
    heading = _("{game}, {time}", game=board.scores.heading, time=span_name(board.calendar, span))
    return wording.extended(question.voice, [heading], items) if items else []


def rank(when: When, board: Board, question: Question) -> list[Text]:
    name = question.subject
    player = question.find(board.connection, name)
    ranking = board.ranking(when.span(board.calendar, question.now), POINTS.key)
    if player is None or (place := ranking.place(player.id)) is None:
        return [_no_games(nick(name), when)]
    times = {
        When.CURRENT: _("this period"),
        When.LAST: _("last period"),
        When.ALL_TIME: span_name(board.calendar, ALL_TIME),
    }
    return [
        # TRANSLATORS: {time} is "this period". "number 3 of 12" is their place among the players.
        ngettext(
            "UNO, {time}: {name} is number {rank} of {players} with {n} point.",
            "UNO, {time}: {name} is number {rank} of {players} with {n} points.",
            place.value,
            time=times[when],
            name=nick(player.name),
            rank=place.rank,
            players=len(ranking),
        )
    ]


def stats(board: Board, question: Question) -> list[Text]:
    name, when = _nick_and_when(board, question)
    player = question.find(board.connection, name)
    span = when.span(board.calendar, question.now)
    if player is None or not (totals := board.totals(span, player.id)).plays:
        return [_no_games(nick(name), when)]
    time = when.heading(board.calendar, question.now)
    heading = _("UNO, {name}, {time}", name=nick(player.name), time=time)
    return packed(question.voice, heading, player_stats(totals.of, all_time=when is When.ALL_TIME))


def _nick_and_when(board: Board, question: Question) -> tuple[str, When]:
    """In either order. Someone called `last` is reached with `last current`."""
    first, second = (*question.words, "", "")[:2]
    if second.lower() in WHENS:
        return first, WHENS[second.lower()]
    if first.lower() not in WHENS:
        return first or question.asker, When.CURRENT
    is_nick = second and question.find(board.connection, second)
    return second if is_nick else question.asker, WHENS[first.lower()]


def _no_games(name: str, when: When) -> Text:
    return {
        When.CURRENT: _("No UNO games for {name} this period.", name=name),
        When.LAST: _("No UNO games for {name} last period.", name=name),
        When.ALL_TIME: _("No UNO games for {name} here yet.", name=name),
    }[when]


COMMANDS: dict[str, tuple[str, replies.Reply]] = {
    "unowon": ("uno", won),
    "unotop10": ("uno", top_ten),
    "unotop3last": ("uno", top_three_last),
    "unofast": ("uno", fastest),
    "unohigh": ("uno", highest),
    "unostats": ("uno", month_records),
    "unorecords": ("uno", all_time_records),
    "unorow": ("uno", row),
    "utop": ("uno", replies.top),
    "uscore": ("uno", partial(rank, When.CURRENT)),
    "uscorelast": ("uno", partial(rank, When.LAST)),
    "unorank": ("uno", partial(rank, When.ALL_TIME)),
    "ustats": ("uno", stats),
}
ALSO_READS = {"unotop10": ("blackjack",)}
