"""Badges: who has them, the news of a new one, and `!badges`.

A badge is not stored. A player has it while one of their totals of all time is high enough, so
whatever corrects, hides or moves the scores does the same to the badges.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sopel_casino.core.phrases import Text, Voice, _, joined, listed, ngettext
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.scores import Badge, Scores, SeatResult
from sopel_casino.scoreboard.wording import extended, labelled, nick, nick_of, packed
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import ALL_TIME
from sopel_casino.store.scores.totals import Totals


def news(board: Board, game: Sequence[SeatResult]) -> list[Text]:
    """Asked before the game is counted. Players who earn the same share a phrase."""
    earners: defaultdict[tuple[Badge, ...], list[str]] = defaultdict(list)
    for player in dict.fromkeys(seat.player_id for seat in game if seat.player_id):
        totals = board.totals(ALL_TIME, player)
        lacked = [badge for badge in board.scores.badges if not totals.has(badge)]
        totals.add([seat for seat in game if seat.player_id == player], board.scores)
        if (new := tuple(filter(totals.has, lacked))) and board.shows(player):
            earners[new].append(nick_of(board, player))
    return [
        ngettext(
            "New {game} badge for {names}: {badges}",
            "New {game} badges for {names}: {badges}",
            len(new),
            game=board.scores.noun,
            names=listed(names),
            badges=_names(new),
        )
        for new, names in earners.items()
    ]


def collection(voice: Voice, name: str, totals: Mapping[str, Totals]) -> list[Text]:
    """`totals` are one player's, by game."""
    held = {game: list(filter(has.has, GAMES[game].scores.badges)) for game, has in totals.items()}
    how = _("{prefix}badges {game} tells how to earn them.", game=next(iter(totals)))
    if not any(held.values()):
        return extended(voice, [_("No badges for {name} here yet.", name=nick(name))], [how], " ")
    heading = _(
        "Badges of {name} here: {n} of {most}",
        name=nick(name),
        n=sum(map(len, held.values())),
        most=sum(len(GAMES[game].scores.badges) for game in totals),
    )
    by_game = [labelled(GAMES[g].scores.heading, _names(own)) for g, own in held.items() if own]
    return extended(voice, [heading], by_game)


def tasks(voice: Voice, scores: Scores) -> list[Text]:
    # TRANSLATORS: "Hat trick (Win three games in a row)".
    items = [_("{badge} ({task})", badge=badge.name, task=badge.task) for badge in scores.badges]
    return packed(voice, _("Badges at {game}", game=scores.noun), items)


def _names(badges: Sequence[Badge]) -> Text:
    return joined(", ", (badge.name for badge in badges))
