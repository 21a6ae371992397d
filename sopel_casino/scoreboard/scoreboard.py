"""The scores' one door for the tables and the chat commands."""

from collections.abc import Callable

from sqlalchemy.engine import Connection

from sopel_casino.scoreboard import by_month, by_period, news
from sopel_casino.scoreboard.question import Question
from sopel_casino.store.database import Database
from sopel_casino.store.results import Result
from sopel_casino.store.scores import history, records
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import Calendar
from sopel_casino.store.scores.summaries import Summary, catch_up

Reply = Callable[[Board, Question], list[str]]

COMMANDS: dict[str, tuple[str, Reply]] = {
    "unowon": ("uno", by_month.won),
    "unotop10": ("uno", by_month.top_ten),
    "unotop3last": ("uno", by_month.top_three_last),
    "unofast": ("uno", by_month.fastest),
    "unohigh": ("uno", by_month.highest),
    "unostats": ("uno", by_month.month_records),
    "unorecords": ("uno", by_month.all_time_records),
    "unorow": ("uno", by_month.row),
    "utop": ("uno", by_period.uno_top),
    "uscore": ("uno", by_period.score),
    "ustats": ("uno", by_period.uno_stats),
    "blackjack top": ("blackjack", by_period.top_by_wins),
    "blackjack stats": ("blackjack", by_period.blackjack_stats),
    "poker top": ("poker", by_period.top_by_wins),
    "poker stats": ("poker", by_period.poker_stats),
}


class Scoreboard:
    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._database = database
        self._calendar = calendar

    def prepare(self) -> None:
        """Count the games that this calendar has not seen: all of them, if it is new."""
        with self._database.read() as connection:
            boards = history.boards(connection)
        for channel, game in boards:
            catch_up(self._database, self._calendar, channel, game)

    def record(self, connection: Connection, result: Result) -> list[str]:
        """Keep a result, within the caller's write transaction, and name the records it broke."""
        if not result.entries or not history.is_new(connection, result):
            return []
        summary = Summary.opened(connection, self._calendar, result.channel, result.game)
        is_current = summary.advance()
        game = history.add(connection, result)
        if not is_current:
            return []  # far behind another bot: a move should not wait for that, a reader will
        board = Board(summary)
        broken = records.broken_by(board, game)
        summary.add(game)
        return news.record_phrases(board, broken)

    def opening_news(
        self, connection: Connection, channel: str, game: str, now: float
    ) -> list[str]:
        """The last month's and period's top three, at the first deal after they ended."""
        summary = Summary.opened(connection, self._calendar, channel, game)
        since = summary.greeted_at
        if now < since or self._calendar.spans(since) == self._calendar.spans(now):
            return []
        if not summary.advance():
            return []
        summary.greet(now)
        return list(news.final_standings(Board(summary), since, now))

    def answer(self, question: Question) -> list[str]:
        """At most three lines, or a `Refusal` of the words."""
        game, reply = COMMANDS[question.command]
        # `!unotop10 21` is the one command that reads two games.
        for needed in (game, "blackjack") if reply is by_month.top_ten else (game,):
            catch_up(self._database, self._calendar, question.channel, needed)
        with self._database.read() as connection:
            summary = Summary.find(connection, self._calendar, question.channel, game)
            return reply(Board(summary), question)
