"""The page's own words. They are here, and not in the template, for Babel to find."""

from collections.abc import Callable

from sopel_casino.phrases import Text, _, ngettext

WORDS: dict[str, Text] = {
    "leaderboards": _("Leaderboards"),
    "game": _("Game"),
    "time": _("Time"),
    "rank": _("Rank"),
    "player": _("Player"),
    "no_games": _("No games."),
    "race": _("The race"),
    "records": _("Records"),
    "challenge": _("Challenge is points less the value of the cards one was caught holding."),
    "streak": _("Streak is the longest run of wins."),
}
TABS: dict[str, Text] = {
    "current": _("This period"),
    "last": _("Last period"),
    "month": _("This month"),
    "lastmonth": _("Last month"),
    "alltime": _("All time"),
}
_TIMES = {
    "current": _("this period"),
    "last": _("last period"),
    "month": _("this month"),
    "lastmonth": _("last month"),
    "alltime": _("all time"),
}
PHRASES: dict[str, Callable[..., Text]] = {
    "title": lambda channel: _("{channel} leaderboards", channel=channel),
    "board": lambda game, key: _("{game}, {time}", game=game, time=_TIMES[key]),
    "players": lambda n: ngettext("{n} player", "{n} players", n),
    "listed": lambda n: ngettext(
        "{n} player is listed: the top of the board and of each column.",
        "{n} players are listed: the top of the board and of each column.",
        n,
    ),
    "chart": lambda column: _("All-time {column} of the leaders", column=column),
    "chart_spoken": lambda column, first, last: _(
        "The leaders' {column} from {first} to {last}", column=column, first=first, last=last
    ),
    "period": lambda n, zone: ngettext(
        "A period lasts {n} day and turns at midnight, {zone}.",
        "A period lasts {n} days and turns at midnight, {zone}.",
        n,
        zone=zone,
    ),
}
