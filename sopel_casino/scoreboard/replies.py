"""The replies that every game has: `top`, `stats`, and one player's line for all games.

A reply takes a `Board` and a `Question` and returns at most three lines. What it lists comes from
the game's `Scores`, so nothing here names a game. The words after a command pick the span and the
sort; the first one that is neither begins chat.
"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum
from typing import Any

from sqlalchemy.engine import Connection

from sopel_casino.core.phrases import (
    ENGLISH,
    Refusal,
    Text,
    Voice,
    _,
    duration,
    joined,
    listed,
    ngettext,
    pgettext,
    sections,
    sentences,
)
from sopel_casino.core.text import quoted
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Game
from sopel_casino.games.scores import HANDS_PLAYED, WINS, Column, Scores
from sopel_casino.scoreboard import wording
from sopel_casino.scoreboard.wording import SEPARATOR, extended, nick, packed, rows, span_name
from sopel_casino.store.bank import Bank
from sopel_casino.store.players import Player
from sopel_casino.store.scores import records
from sopel_casino.store.scores.boards import Board, names
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar, Span
from sopel_casino.store.scores.rivals import Rivalry
from sopel_casino.store.scores.totals import Totals


@dataclass(frozen=True)
class Question:
    command: str
    """Without its prefix: `utop`, `poker stats`."""
    words: tuple[str, ...]
    """Cleaned, in the case they were typed, and without a channel's name."""
    channel: str
    asker: str
    find: Callable[[Connection, str], Player | None]
    """The record that the asker's nick, or any nick they typed, stands for."""
    now: float
    web_link: str | None = None
    voice: Voice = ENGLISH
    """The reader's, to know where the lines must break."""

    @property
    def subject(self) -> str:
        return subject(self.words, self.asker)


def subject(words: Sequence[str], asker: str) -> str:
    """Whom a question is about. A client that completes a nick may put a colon after it."""
    return words[0].rstrip(":,") if words else asker


class When(Enum):
    CURRENT = "current"
    LAST = "last"
    ALL_TIME = "alltime"

    def span(self, calendar: Calendar, now: float) -> Span:
        if self is When.ALL_TIME:
            return ALL_TIME
        period = calendar.period(now)
        return period if self is When.CURRENT else period.previous

    def heading(self, calendar: Calendar, now: float) -> Text:
        name = span_name(calendar, self.span(calendar, now))
        if self is When.CURRENT:
            # TRANSLATORS: {days} is "3 Mar to 16 Mar".
            return _("this period ({days})", days=name)
        return _("last period ({days})", days=name) if self is When.LAST else name


WHENS = {when.value: when for when in When} | {"all": When.ALL_TIME, "all-time": When.ALL_TIME}
NEAR_ME = "nearme"


def leading(question: Question, known: Collection[str], advice: Text) -> list[str]:
    """The known words at the start, in lower case. What follows them is chat.

    An unknown first word is refused, and so is one that looks like a slip of the finger.
    """
    found: list[str] = []
    for typed in question.words:
        word = typed.lower()
        if word in known:
            found.append(word)
        elif found and not get_close_matches(word, list(known), cutoff=0.75):
            break
        else:
            unknown = _(
                "{prefix}{command} does not know {word}.",
                command=question.command,
                word=quoted(typed),
            )
            raise Refusal(sentences(unknown, advice))
    return found


def when_among(words: Collection[str], default: When = When.CURRENT) -> When:
    return next((WHENS[word] for word in words if word in WHENS), default)


Reply = Callable[[Board, Question], list[Text]]

_ROWS = 10
_BEST_PLAYERS = 3


def commands_of(games: Mapping[str, Game[Any]]) -> dict[str, tuple[str, Reply]]:
    return {
        f"{name} {word}": (name, reply)
        for name, game in games.items()
        if game.scores.stats
        for word, reply in (("top", top), ("stats", stats))
    }


def top(board: Board, question: Question) -> list[Text]:
    sorts = board.scores.sorts
    advice = (
        # TRANSLATORS: Keep `current` `last`.
        _("It takes current, last or alltime; {sorts}; and nearme.", sorts=listed(sorts, "or"))
        if sorts
        # TRANSLATORS: Keep `current` `last`.
        else _("It takes current, last or alltime, and nearme.")
    )
    words = leading(question, [*WHENS, *sorts, NEAR_ME], advice)
    column = next((sorts[word] for word in words if word in sorts), board.scores.ranked_by)
    when = When.ALL_TIME if column.all_time_only else when_among(words)
    columns = [column]
    if (other := board.scores.also_ranked_by) and not any(word in sorts for word in words):
        span = when.span(board.calendar, question.now)
        columns = [c for c in (column, other) if board.ranking(span, c.key).has_scores] or columns
    boards = (
        _top(board, question, when, c, near_asker=NEAR_ME in words, is_last=c is columns[-1])
        for c in columns
    )
    return [line for lines in boards for line in lines]


def stats(board: Board, question: Question) -> list[Text]:
    wanted = board.scores.stats
    assert wanted is not None
    name = subject(question.words, "")
    if name and name.lower() not in WHENS and (player := question.find(board.connection, name)):
        return _player_stats(board, question, player)
    # TRANSLATORS: Keep `current` `last`.
    words = leading(question, WHENS, _("It takes a player's nick; and current, last or alltime."))
    when = when_among(words, When.CURRENT if wanted.with_board else When.ALL_TIME)
    span = when.span(board.calendar, question.now)
    sums = board.sums(span, {"plays", *wanted.sums})
    items = [amount(sums[key]) for key, amount in wanted.sums.items()]
    if wanted.deals:
        since = 0 if span == ALL_TIME else board.calendar.end(span.previous)
        until = question.now + 1 if span == ALL_TIME else board.calendar.end(span)
        items.insert(0, wanted.deals(board.summary.history.count(since, until, wanted.not_deals)))
    held = records.standing(board, span) if wanted.records else {}
    notes = [wording.record(board, feat, held[feat]) for feat in wanted.records if feat in held]
    if wanted.with_board:
        return _top(board, question, when, board.scores.ranked_by, notes=[*items, *notes])
    if not sums["plays"]:
        return [_empty(board, when)]
    time = when.heading(board.calendar, question.now)
    lines = packed(question.voice, _("{game}, {time}", game=board.scores.heading, time=time), items)
    return extended(question.voice, lines, [*notes, *_best_players(board, span)])


def _player_stats(board: Board, question: Question, player: Player) -> list[Text]:
    when = when_among([word.lower() for word in question.words[1:2]], When.ALL_TIME)
    span, name, game = when.span(board.calendar, question.now), nick(player.name), board.scores.noun
    totals, time = board.totals(span, player.id), when.heading(board.calendar, question.now)
    heading = _("{name} at {game}, {time}", name=name, game=game, time=time)
    ranking = board.ranking(span, board.scores.ranked_by.key)
    if not (place := ranking.place(player.id)):
        return [_("{board}: nothing played.", board=heading)]
    figures = [
        _("{title}: {amount}", title=column.title, amount=column.amount(totals.of(column.key)))
        if column.keeps_best
        else column.amount(totals.of(column.key))
        for column in board.scores.columns
    ]
    rank = _("place {rank} of {n}", rank=place.rank, n=len(ranking))
    return packed(question.voice, heading, [*figures, rank])


def _best_players(board: Board, span: Span) -> list[Text]:
    column = board.scores.ranked_by
    leaders = board.ranking(span, column.key).scorers(_BEST_PLAYERS + 1)
    if not (best := [place for place in leaders if place.rank == 1]):
        return []
    known = names(board.connection, (place.player_id for place in best))
    who: list[Text] = [nick(known[place.player_id]) for place in best]
    if len(who) > _BEST_PLAYERS:
        # TRANSLATORS: "alice, bob, carol and others".
        who[-1] = pgettext("players", "others")
    return [
        # TRANSLATORS: {amount} is "12 wins".
        ngettext(
            "Best player: {names}, {amount}",
            "Best players: {names}, {amount}",
            len(best),
            names=listed(who),
            amount=column.amount(best[0].value),
        )
    ]


def _top(
    board: Board,
    question: Question,
    when: When,
    column: Column,
    *,
    near_asker: bool = False,
    is_last: bool = True,
    notes: Sequence[Text] = (),
) -> list[Text]:
    span = when.span(board.calendar, question.now)
    ranking = board.ranking(span, column.key)
    places = ranking.top(_ROWS)
    footer = list(notes) if places else []
    if near_asker and places:
        player = question.find(board.connection, question.asker)
        if player and (place := ranking.place(player.id)):
            places = ranking.around(place, _ROWS)
        else:
            # TRANSLATORS: A leaderboard.
            footer.append(_("{name} is not on this board", name=nick(question.asker)))

    reset = board.calendar.end(board.calendar.period(question.now))
    # TRANSLATORS: {time} is "2 d 4 h".
    footer.append(_("Next period in {time}", time=duration(reset - question.now)))

    heading = wording.board_heading(board, when.heading(board.calendar, question.now), column)
    if places:
        lines = packed(question.voice, heading, rows(board, column, places))
    elif board.ranking(span, "plays"):
        # TRANSLATORS: {board} is "UNO, all time, by wins".
        lines = [_("{board}: nobody yet.", board=heading)]
    else:
        lines = [_empty(board, when)]
    return extended(question.voice, lines, [sections(*footer, question.web_link or "")] * is_last)


def _empty(board: Board, when: When) -> Text:
    game = board.scores.noun
    return {
        When.CURRENT: _("No {game} scores this period.", game=game),
        When.LAST: _("No {game} scores last period.", game=game),
        When.ALL_TIME: _("No {game} scores here yet.", game=game),
    }[when]


def overview(name: str, totals: Mapping[str, Totals], chips: Text) -> Text:
    """`totals` are by game."""
    played = (_wins_in_game(GAMES[game].scores, has) for game, has in totals.items() if has.plays)
    if games := joined(SEPARATOR, played):
        return sections(_("{name}, all time here: {games}", name=nick(name), games=games), chips)
    return sections(_("No games for {name} here yet.", name=nick(name)), chips)


def versus(
    calendar: Calendar, rivalry: Rivalry, games: Sequence[str], one: Player, other: Player
) -> Text:
    """`alice against bob here: 12 to 9 | UNO 7 to 5 in 15 games · Poker 5 to 4 in 9 games`."""
    pair: Text = _("{name} against {other} here", name=nick(one.name), other=nick(other.name))
    if rivalry.since:
        day = wording.day_with_year(calendar.day(rivalry.since))
        # TRANSLATORS: {players} is "alice against bob here".
        pair = _("{players}, since {day}", players=pair, day=day)
    met = {game: rivalry.winners[game] for game in games if game in rivalry.winners}
    if not met:
        return wording.labelled(pair, _("no games together."))

    def score(winners: Counter[int | None]) -> Text:
        # TRANSLATORS: The games that each of two players has won.
        return _("{won} to {lost}", won=winners[one.id], lost=winners[other.id])

    by_game = (
        # TRANSLATORS: "UNO 7 to 5 in 15 games".
        ngettext(
            "{game} {score} in {n} game",
            "{game} {score} in {n} games",
            winners.total(),
            game=GAMES[game].scores.heading,
            score=score(winners),
        )
        for game, winners in met.items()
    )
    overall = wording.labelled(pair, score(sum(met.values(), Counter())))
    return sections(overall, joined(SEPARATOR, by_game))


def chips_of(bank: Bank, player: Player | None) -> Text:
    wallet, at_stake = (
        (bank.wallet(player.id), bank.at_stake(player.id)) if player else (bank.unopened, 0)
    )
    won = wallet.won_at_tables(at_stake)
    items = (
        ngettext("{n} chip", "{n} chips", wallet.balance),
        _("{n} more at stake", n=at_stake) if at_stake else "",
        _("net won at all tables: {sign}{n}", sign="+" if won > 0 else "", n=won),
    )
    return joined(SEPARATOR, items)


def _wins_in_game(scores: Scores, totals: Totals) -> Text:
    amounts = {column.key: column.amount for column in scores.columns}
    # With a tournament among them, they are not all hands.
    key = HANDS_PLAYED if "plays" not in amounts and totals.hands == totals.plays else "plays"
    plays = amounts.get(key, lambda n: ngettext("{n} game", "{n} games", n))
    # TRANSLATORS: "UNO 3 wins in 10 games".
    return _(
        "{game} {wins} in {plays}",
        game=scores.heading,
        wins=WINS.amount(totals.wins),
        plays=plays(totals.plays),
    )
