"""Who has won here: `!champions`, and the hall of fame on the page."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sqlalchemy.engine import Connection

from sopel_casino.core.phrases import Text, Voice, _, listed
from sopel_casino.games.catalog import GAMES
from sopel_casino.scoreboard import wording
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import Calendar
from sopel_casino.store.scores.summaries import Summary
from sopel_casino.store.scores.tournaments import Held, held_in

MOST_TOLD = 6
PODIUM = 3
_SEARCHED = 50
"""Some tournaments have no champion to show."""


class Laurels(NamedTuple):
    """One player's line in the hall of fame."""

    titles: int
    podiums: int
    played: int
    prizes: int
    name: str


def hall_of_fame(tournaments: Sequence[Held]) -> list[Laurels]:
    """The most titles first."""
    hall: dict[int, Laurels] = {}
    for one in (finisher for held in tournaments for finisher in held.finishers):
        old = hall.get(one.player_id) or Laurels(0, 0, 0, 0, one.name)
        hall[one.player_id] = old._replace(
            titles=old.titles + one.is_champion,
            podiums=old.podiums + (one.place <= PODIUM),
            played=old.played + 1,
            prizes=old.prizes + one.prize,
        )
    return sorted(hall.values(), key=lambda laurels: laurels[:-1], reverse=True)


def answer(
    connection: Connection,
    calendar: Calendar,
    channel: str,
    games: Sequence[str],
    now: float,
    voice: Voice,
) -> list[Text]:
    """A line for tournaments and one for periods, the latest first."""
    titles = [
        _won(wording.nick(champion.name), held.game, wording.day_name(calendar.day(held.ended_at)))
        for held in held_in(connection, channel, _SEARCHED)
        if (champion := held.champion) and held.game in games
    ]
    boards = (Board(Summary.find(connection, calendar, channel, game)) for game in games)
    won = (one for board in boards for one in islice(_period_winners(board, now), MOST_TOLD))
    periods = [text for _number, text in sorted(won, key=lambda one: -one[0])]
    lines = [
        line
        for heading, items in ((_("Tournaments"), titles), (_("Periods"), periods))
        if items
        for line in wording.packed(voice, heading, items[:MOST_TOLD])
    ]
    # TRANSLATORS: Keep `tournament uno`.
    return lines or [_("Nobody has won a title here yet. {prefix}tournament uno opens one.")]


def _period_winners(board: Board, now: float) -> Iterator[tuple[int, Text]]:
    for span in board.periods_before(board.calendar.period(now)):
        top = board.ranking(span, board.scores.ranked_by.key).scorers(PODIUM)
        if names := [wording.nick_of(board, place.player_id) for place in top if place.rank == 1]:
            days = wording.span_name(board.calendar, span)
            yield span.number, _won(listed(names), board.game, days)


def _won(name: Text, game: str, when: Text) -> Text:
    # TRANSLATORS: "alice (UNO, 13 Mar)".
    return _("{name} ({game}, {when})", name=name, game=GAMES[game].scores.noun, when=when)
