"""UNO's own commands that go by period."""

from sopel_casino.core.phrases import Text, _, ngettext
from sopel_casino.games.uno.scores import POINTS, player_stats
from sopel_casino.scoreboard import standings
from sopel_casino.scoreboard.question import Question
from sopel_casino.scoreboard.wording import nick, packed
from sopel_casino.scoreboard.words import WHENS, When
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import ALL_TIME


def score(board: Board, question: Question) -> list[Text]:
    name = question.words[0] if question.words else question.asker
    player = question.find(board.connection, name)
    ranking = board.ranking(board.calendar.period(question.now), POINTS.key)
    if player is None or (place := ranking.place(player.id)) is None:
        return [_no_games(nick(name), When.CURRENT)]
    return [
        # TRANSLATORS: "number 3 of 12": their place, among that many players.
        ngettext(
            "UNO, this period: {name} is number {rank} of {players} with {n} point.",
            "UNO, this period: {name} is number {rank} of {players} with {n} points.",
            place.value,
            name=nick(player.name),
            rank=place.rank,
            players=len(ranking),
        )
    ]


def rank(board: Board, question: Question) -> list[Text]:
    name = question.words[0] if question.words else question.asker
    player = question.find(board.connection, name)
    ranking = board.ranking(ALL_TIME, POINTS.key)
    if player is None or (place := ranking.place(player.id)) is None:
        return [_no_games(nick(name), When.ALL_TIME)]
    return [
        ngettext(
            "UNO, all time: {name} is number {rank} of {players} with {n} point.",
            "UNO, all time: {name} is number {rank} of {players} with {n} points.",
            place.value,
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


COMMANDS = {
    "utop": ("uno", standings.top),
    "uscore": ("uno", score),
    "unorank": ("uno", rank),
    "ustats": ("uno", stats),
}
