"""The page's own words. They are here, and not in the template, for Babel to find."""

from collections.abc import Callable

from sopel_casino.core.phrases import Text, _, ngettext

WORDS: dict[str, Text] = {
    "leaderboards": _("Leaderboards"),
    # TRANSLATORS: Names the web page's tabs UNO, Blackjack and so on.
    "game": _("Game"),
    # TRANSLATORS: Names the web page's tabs from "This period" to "All time".
    "time": _("Time span"),
    # TRANSLATORS: A place on a leaderboard.
    "rank": _("Rank"),
    "player": _("Player"),
    "sort_by": _("Sort by"),
    "no_games": _("No games."),
    # TRANSLATORS: The title of a chart of the leaders' scores.
    "race": _("The race"),
    "records": _("Records"),
    "chips": _("Chips"),
    "richest": _("The richest"),
    "no_wallets": _("Nobody who has played here has used chips yet."),
    "one_wallet": _("Play money. Each player has one wallet for all of the bot's channels."),
    "blanks": _("What imported scores did not tell is left blank."),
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
PHRASES: dict[str, Callable[..., Text]] = {
    "title": lambda channel: _("{channel} leaderboards", channel=channel),
    "players": lambda n: ngettext("{n} player", "{n} players", n),
    "show_more": lambda n: ngettext("Show {n} more player", "Show {n} more players", n),
    "listed": lambda n: ngettext(
        "{n} player is listed: the top of the board and of each column.",
        "{n} players are listed: the top of the board and of each column.",
        n,
    ),
    # TRANSLATORS: {column} is a heading, such as "Points".
    "chart": lambda column: _("{column}: the leaders of all time", column=column),
    "chart_spoken": lambda column, first, last: _(
        "{column}: the leaders from {first} to {last}", column=column, first=first, last=last
    ),
    "period": lambda n, zone: ngettext(
        "A period lasts {n} day and turns at midnight, {zone}.",
        "A period lasts {n} days and turns at midnight, {zone}.",
        n,
        zone=zone,
    ),
}
