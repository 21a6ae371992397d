"""The scores' one door for the tables and the chat commands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy.engine import Connection

from sopel_casino.core.phrases import Percentage, Text, _
from sopel_casino.core.refusal import Refusal
from sopel_casino.games.catalog import GAMES
from sopel_casino.scoreboard import news, standings, uno_by_month, uno_by_period
from sopel_casino.scoreboard.question import Question
from sopel_casino.scoreboard.wording import nick
from sopel_casino.store import hiding
from sopel_casino.store.database import Database
from sopel_casino.store.players import Player
from sopel_casino.store.results import Result
from sopel_casino.store.scores import history, records
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar
from sopel_casino.store.scores.recount import Recount
from sopel_casino.store.scores.summaries import Summary, catch_up
from sopel_casino.store.scores.totals import Totals

COMMANDS: dict[str, tuple[str, standings.Reply]] = {
    **uno_by_month.COMMANDS,
    **uno_by_period.COMMANDS,
    **standings.commands(GAMES),
}


class Scoreboard:
    def __init__(
        self, database: Database, calendar: Calendar, on_behind: Callable[[], None] = lambda: None
    ) -> None:
        """`on_behind` hears of boards that lack more games than a move should wait for."""
        self._on_behind = on_behind
        self._database = database
        self._calendar = calendar

    def prepare(self) -> None:
        """Count the games that this calendar has not seen: all of them, if it is new."""
        Recount(self._database, self._calendar).run()

    def record(self, connection: Connection, result: Result) -> list[Text]:
        """Keep a result, within the caller's write transaction, and name the records it broke."""
        if not result.entries or not history.is_new(connection, result):
            return []
        summary = Summary.opened(connection, self._calendar, result.channel, result.game)
        is_current = self._bring_up(summary)
        game = history.add(connection, result)
        if not is_current:
            return []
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
        if not self._bring_up(summary):
            return []
        summary.greet(now)
        return list(news.final_standings(Board(summary), since, now))

    def still_counting(self, channel: str, games: Sequence[str]) -> Text:
        """What to say instead of these games' boards, or nothing if they are whole."""
        for game in games:
            with self._database.read() as connection:
                summary = Summary.find(connection, self._calendar, channel, game)
                if summary.is_current():
                    continue
                if not summary.is_near():
                    self._on_behind()
                    return _(
                        "The {game} scores are being counted ({share} done). Games go on, and "
                        "they count.",
                        game=summary.scores.noun,
                        share=Percentage(min(summary.progress(), 0.99)),
                    )
            catch_up(self._database, self._calendar, channel, game)
        return ""

    def all_time(self, channel: str, games: Sequence[str], player_id: int) -> dict[str, Totals]:
        """One player's totals at each of these games, once none is `still_counting`."""
        totals = {}
        for game in games:
            with self._database.read() as connection:
                board = Board(Summary.find(connection, self._calendar, channel, game))
                totals[game] = board.totals(ALL_TIME, player_id)
        return totals

    def answer(self, question: Question) -> list[Text]:
        """At most three lines, or a `Refusal` of the words."""
        game, reply = COMMANDS[question.command]
        needed = (game, *uno_by_month.ALSO_READS.get(question.command, ()))
        if counting := self.still_counting(question.channel, needed):
            return [counting]
        question = replace(question, find=partial(_find_shown, question))
        with self._database.read() as connection:
            summary = Summary.find(connection, self._calendar, question.channel, game)
            return reply(Board(summary), question)

    def _bring_up(self, summary: Summary) -> bool:
        if summary.is_current() or (summary.is_near() and summary.advance()):
            return True
        self._on_behind()
        return False


def refuse_if_hidden(connection: Connection, player: Player | None) -> None:
    if player and hiding.reasons(connection, player.id):
        raise Refusal(_("The scores of {name} are hidden.", name=nick(player.name)))


def _find_shown(question: Question, connection: Connection, name: str) -> Player | None:
    player = question.find(connection, name)
    refuse_if_hidden(connection, player)
    return player
