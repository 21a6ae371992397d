"""The scores' one door for the tables and the chat commands."""

from collections.abc import Sequence

from sqlalchemy.engine import Connection

from sopel_casino.games.catalog import GAMES
from sopel_casino.phrases import Text
from sopel_casino.scoreboard import news, standings, uno_by_month, uno_by_period
from sopel_casino.scoreboard.question import Question
from sopel_casino.store.database import Database
from sopel_casino.store.results import Result
from sopel_casino.store.scores import history, records
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar
from sopel_casino.store.scores.summaries import Summary, catch_up
from sopel_casino.store.scores.totals import Totals

COMMANDS: dict[str, tuple[str, standings.Reply]] = {
    **uno_by_month.COMMANDS,
    **uno_by_period.COMMANDS,
    **standings.commands(GAMES),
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
            if game in GAMES:  # a later release may share the database
                catch_up(self._database, self._calendar, channel, game)

    def record(self, connection: Connection, result: Result) -> list[Text]:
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
    ) -> list[Text]:
        """The last month's and period's top three, at the first deal after they ended."""
        summary = Summary.opened(connection, self._calendar, channel, game)
        since = summary.greeted_at
        if now < since or self._calendar.spans(since) == self._calendar.spans(now):
            return []
        if not summary.advance():
            return []
        summary.greet(now)
        return list(news.final_standings(Board(summary), since, now))

    def all_time(self, channel: str, games: Sequence[str], player_id: int) -> dict[str, Totals]:
        """One player's totals at each of these games."""
        totals = {}
        for game in games:
            catch_up(self._database, self._calendar, channel, game)
            with self._database.read() as connection:
                board = Board(Summary.find(connection, self._calendar, channel, game))
                totals[game] = board.totals(ALL_TIME, player_id)
        return totals

    def answer(self, question: Question) -> list[Text]:
        """At most three lines, or a `Refusal` of the words."""
        game, reply = COMMANDS[question.command]
        for needed in (game, *uno_by_month.ALSO_READS.get(question.command, ())):
            catch_up(self._database, self._calendar, question.channel, needed)
        with self._database.read() as connection:
            summary = Summary.find(connection, self._calendar, question.channel, game)
            return reply(Board(summary), question)
