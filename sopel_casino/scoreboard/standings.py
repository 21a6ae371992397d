"""Any game's `top` and `stats`, by period."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sopel_casino.core.phrases import Text, _, duration, listed, ngettext, pgettext, sections
from sopel_casino.games.game import Game
from sopel_casino.games.scores import Column
from sopel_casino.scoreboard import wording
from sopel_casino.scoreboard.question import Question
from sopel_casino.scoreboard.wording import extended, nick, packed, rows
from sopel_casino.scoreboard.words import NEAR_ME, WHENS, When, leading, when_among
from sopel_casino.store.scores import records
from sopel_casino.store.scores.boards import Board, names
from sopel_casino.store.scores.calendar import Span

Reply = Callable[[Board, Question], list[Text]]

_ROWS = 10
_BEST_PLAYERS = 3


def commands(games: Mapping[str, Game[Any]]) -> dict[str, tuple[str, Reply]]:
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
    return _top(board, question, when, column, near_asker=NEAR_ME in words)


def stats(board: Board, question: Question) -> list[Text]:
    wanted = board.scores.stats
    assert wanted is not None
    # TRANSLATORS: Keep `current` `last`.
    words = leading(question, WHENS, _("It takes current, last or alltime."))
    when = when_among(words, When.CURRENT if wanted.with_board else When.ALL_TIME)
    span = when.span(board.calendar, question.now)
    sums = board.sums(span, {"plays", *wanted.sums})
    items = [amount(sums[key]) for key, amount in wanted.sums.items()]
    held = records.standing(board, span) if wanted.records else {}
    notes = [wording.record(board, feat, held[feat]) for feat in wanted.records if feat in held]
    if wanted.with_board:
        return _top(board, question, when, board.scores.ranked_by, notes=[*items, *notes])
    if not sums["plays"]:
        return [_empty(board, when)]
    time = when.heading(board.calendar, question.now)
    lines = packed(question.voice, _("{game}, {time}", game=board.scores.heading, time=time), items)
    return extended(question.voice, lines, [*notes, *_best_players(board, span)])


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
    return extended(question.voice, lines, [sections(*footer, question.web_link or "")])


def _empty(board: Board, when: When) -> Text:
    game = board.scores.noun
    return {
        When.CURRENT: _("No {game} scores this period.", game=game),
        When.LAST: _("No {game} scores last period.", game=game),
        When.ALL_TIME: _("No {game} scores here yet.", game=game),
    }[when]
