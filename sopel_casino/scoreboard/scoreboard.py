"""The scores' one door for the tables and the chat commands, and what the bot says unasked.

`record` keeps a result inside the move's own transaction and names its records and badges.
`opening_news` tells how the last month or period ended. `answer` hands a question to its reply.
None of them waits for a long count: a board that is far behind is left to the `Recount`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy.engine import Connection

from sopel_casino.core.phrases import (
    Capitalised,
    Percentage,
    Refusal,
    Text,
    _,
    joined,
    ngettext,
    sentences,
)
from sopel_casino.games.catalog import GAMES
from sopel_casino.scoreboard import badges, replies, uno, wording
from sopel_casino.scoreboard.replies import Question
from sopel_casino.scoreboard.wording import nick, span_name
from sopel_casino.store import hiding
from sopel_casino.store.database import Database
from sopel_casino.store.players import Player
from sopel_casino.store.results import Result
from sopel_casino.store.scores import history, records
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar, Scale, Span
from sopel_casino.store.scores.records import Broken
from sopel_casino.store.scores.summaries import Summary, catch_up
from sopel_casino.store.scores.totals import Totals

COMMANDS: dict[str, tuple[str, replies.Reply]] = {
    **uno.COMMANDS,
    **replies.commands_of(GAMES),
}


class Scoreboard:
    def __init__(
        self, database: Database, calendar: Calendar, on_behind: Callable[[], None] = lambda: None
    ) -> None:
        """`on_behind` hears of boards that lack more games than a move should wait for."""
        self._on_behind = on_behind
        self._database = database
        self._calendar = calendar

    def record(self, connection: Connection, result: Result) -> list[Text]:
        """Keep a result, within the caller's write transaction, and name its records and badges."""
        if not result.entries or history.id_of(connection, result.table_id):
            return []
        summary = Summary.opened(connection, self._calendar, result.channel, result.game)
        is_current = self._bring_up(summary)
        game = history.add(connection, result)
        if not is_current:
            return []
        board = Board(summary)
        broken, earned = records.broken_by(board, game), badges.news(board, game)
        summary.add(game)
        return [*record_phrases(board, broken), *earned]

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
        return list(final_standings(Board(summary), since, now))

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
        needed = (game, *uno.ALSO_READS.get(question.command, ()))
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
    # TRANSLATORS: "best hand by a person, a flush for alice". A computer may have beaten it.
    return _("{record} by a person, {amount} for {name}", record=title, amount=amount, name=name)


def _outdone(board: Board, record: Broken) -> Text:
    feat, old = record.feat, record.old
    if feat.outdone and feat.amount(old.value) == feat.amount(record.new.value):
        name, amount = wording.nick_of(board, old.player_id), feat.outdone(feat.amount(old.value))
        holder: Text = _("{name}, {amount}", name=name, amount=amount)
    else:
        holder = wording.holder(board, feat, old)
    # TRANSLATORS: "fastest game, 41 s (was alice, 52 s)".
    return _("{record} (was {holder})", record=_feat(board, record), holder=holder)
