"""The commands that go by period."""

from sopel_casino.scoreboard import wording
from sopel_casino.scoreboard.question import Question
from sopel_casino.scoreboard.wording import joined, nick, packed, rows, span_name, title
from sopel_casino.scoreboard.words import NEAR_ME, SORTS, WHENS, When, leading, when_among
from sopel_casino.store.scores import records
from sopel_casino.store.scores.boards import Board, Sort, names
from sopel_casino.store.scores.calendar import ALL_TIME
from sopel_casino.store.scores.feats import Feat
from sopel_casino.text import counted, duration, listed

_ROWS = 10
_PERIOD_WORDS = "current, last or alltime"
_SORT_TITLES = {
    Sort.PLAYS: "games played",
    Sort.CHALLENGE: "challenge score",
    Sort.BEST_GAME: "best game",
    Sort.STREAK: "longest streak",
    Sort.BEST_PERIOD: "best period's points",
    Sort.BEST_PERIOD_CHALLENGE: "best period's challenge score",
}


def uno_top(board: Board, question: Question) -> list[str]:
    choices = f"{_PERIOD_WORDS}; {listed(list(SORTS), 'or')}; and {NEAR_ME}"
    words = leading(question, [*WHENS, *SORTS, NEAR_ME], choices)
    sort = next((SORTS[word] for word in words if word in SORTS), Sort.POINTS)
    across_periods = sort in (Sort.BEST_PERIOD, Sort.BEST_PERIOD_CHALLENGE)
    when = When.ALL_TIME if across_periods else when_among(words)
    return _top(board, question, when, sort, near_asker=NEAR_ME in words)


def top_by_wins(board: Board, question: Question) -> list[str]:
    words = leading(question, [*WHENS, NEAR_ME], f"{_PERIOD_WORDS}, and {NEAR_ME}")
    return _top(board, question, when_among(words), Sort.WINS, near_asker=NEAR_ME in words)


def score(board: Board, question: Question) -> list[str]:
    name = question.words[0] if question.words else question.asker
    player = question.find(board.connection, name)
    ranking = board.ranking(board.calendar.period(question.now), Sort.POINTS)
    if player is None or (place := ranking.place(player.id)) is None:
        return [f"No UNO games for {nick(name)} this period."]
    return [
        f"UNO, this period: {nick(player.name)} is number {place.rank:,} of {len(ranking):,}"
        f" with {counted(place.value, 'point')}."
    ]


def uno_stats(board: Board, question: Question) -> list[str]:
    name, when = _nick_and_when(board, question)
    player = question.find(board.connection, name)
    span = when.span(board.calendar, question.now)
    if player is None or not (totals := board.totals(span, player.id)).plays:
        return [f"No UNO games for {nick(name)} {_during(when)}."]
    # Imported totals do not tell of single games.
    best_game = "unknown" if totals.points and not totals.best_game else f"{totals.best_game:,}"
    items = [
        counted(totals.points, "point"),
        counted(totals.plays, "game"),
        counted(totals.wins, "win"),
        counted(totals.losses, "loss", "losses"),
        f"best game {best_game}",
        f"challenge score {totals.challenge:,}",
    ]
    if when is When.ALL_TIME:
        items += [
            f"longest streak {totals.streak:,} (now {totals.run:,})",
            f"best period {counted(totals.best_period, 'point')}",
            f"best period's challenge score {totals.best_period_challenge:,}",
        ]
    return packed(f"UNO, {nick(player.name)}, {_heading(board, question, when)}", items)


def blackjack_stats(board: Board, question: Question) -> list[str]:
    when = when_among(leading(question, WHENS, _PERIOD_WORDS), When.ALL_TIME)
    span = when.span(board.calendar, question.now)
    hands, won, pushed, busts, naturals = board.sums(
        span, "hands", "hands_won", "hands_pushed", "busts", "naturals"
    )
    if not hands:
        return [_empty(board, when)]
    items = [
        counted(hands, "hand"),
        counted(won, "win"),
        counted(pushed, "push", "pushes"),
        counted(busts, "bust"),
        counted(naturals, "natural"),
    ]
    lines = packed(f"Blackjack, {_heading(board, question, when)}", items)
    if best := [place for place in board.ranking(span, Sort.WINS).scorers(4) if place.rank == 1]:
        known = names(board.connection, (place.player_id for place in best))
        who = [nick(known[place.player_id]) for place in best]
        who[3:] = ["others"] if who[3:] else []
        label = "Best player" if len(best) == 1 else "Best players"
        lines[-1:] = joined(lines[-1], f"{label}: {listed(who)}, {counted(best[0].value, 'win')}")
    return lines


def poker_stats(board: Board, question: Question) -> list[str]:
    when = when_among(leading(question, WHENS, _PERIOD_WORDS))
    span = when.span(board.calendar, question.now)
    (hands,) = board.sums(span, "plays")
    notes = [f"{counted(hands, 'hand')} played"]
    if best := records.standing(board, span).get(Feat.BEST_HAND):
        notes.append(f"Best hand: {wording.holder(board, Feat.BEST_HAND, best)}")
    return _top(board, question, when, Sort.WINS, notes=tuple(notes))


def _top(
    board: Board,
    question: Question,
    when: When,
    sort: Sort,
    *,
    near_asker: bool = False,
    notes: tuple[str, ...] = (),
) -> list[str]:
    span = when.span(board.calendar, question.now)
    ranking = board.ranking(span, sort)
    places = ranking.top(_ROWS)
    footer = list(notes) if places else []
    if near_asker and places:
        player = question.find(board.connection, question.asker)
        if player and (place := ranking.place(player.id)):
            places = ranking.around(place, _ROWS)
        else:
            footer.append(f"{nick(question.asker)} is not on this board")

    reset = board.calendar.end(board.calendar.period(question.now))
    footer.append(f"Next period in {duration(reset - question.now)}")
    if question.web_link:
        footer.append(question.web_link)

    by = _SORT_TITLES.get(sort, sort.value)
    heading = f"{title(board.game)}, {_heading(board, question, when)}, by {by}"
    if places:
        lines = packed(heading, rows(board, places))
    elif board.ranking(span, Sort.PLAYS):
        lines = [f"{heading}: nobody yet."]
    else:
        lines = [_empty(board, when)]
    lines[-1:] = joined(lines[-1], " | ".join(footer))
    return lines


def _nick_and_when(board: Board, question: Question) -> tuple[str, When]:
    """In either order. Someone called `last` is reached with `last current`."""
    first, second, *_ = (*question.words, "", "")
    if second.lower() in WHENS:
        return first, WHENS[second.lower()]
    if first.lower() not in WHENS:
        return first or question.asker, When.CURRENT
    is_nick = second and question.find(board.connection, second)
    return second if is_nick else question.asker, WHENS[first.lower()]


def _heading(board: Board, question: Question, when: When) -> str:
    span = when.span(board.calendar, question.now)
    name = span_name(board.calendar, span)
    return name if span == ALL_TIME else f"{_during(when)} ({name})"


def _during(when: When) -> str:
    return {When.CURRENT: "this period", When.LAST: "last period", When.ALL_TIME: "here yet"}[when]


def _empty(board: Board, when: When) -> str:
    game = "UNO" if board.game == "uno" else board.game
    return f"No {game} scores {_during(when)}."
