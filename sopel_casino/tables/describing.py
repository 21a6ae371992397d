"""What a table says about itself: its title, its price, and how to join it."""

from collections.abc import Iterable

from sopel_casino.core.phrases import (
    Text,
    _,
    duration,
    joined,
    listed,
    ngettext,
    sections,
    sentences,
)
from sopel_casino.core.text import unhighlighted
from sopel_casino.tables.seats import Exit
from sopel_casino.tables.table import Table, Volume

_MOST_NAMES = 3


def title(table: Table) -> Text:
    """The game, with its house rules and what it is played to."""
    game = table.series.title(table.game.title_for(table.variant, table.settings))
    if table.is_slow:
        # TRANSLATORS: A slow game. {time} is "1 d" or "12 h".
        return _("{game} at {time} a turn", game=game, time=duration(table.slow_seconds))
    return game


def label(table: Table) -> Text:
    # TRANSLATORS: It begins a line, while a channel has several tables. Keep it short.
    return _("table {n}", n=table.ordinal)


def title_and_price(table: Table) -> Text:
    return _priced(title(table), table.ante)


def _priced(game: Text, ante: int) -> Text:
    return (
        ngettext("{game} for {n} chip", "{game} for {n} chips", ante, game=game) if ante else game
    )


def describe(table: Table, *, to_a_player: bool = False) -> Text:
    game = title_and_price(table)
    if table.is_under_way:
        later = _(
            "The next game opens when it ends; {join} keeps you a seat.",
            join=table.how_to_join,
        )
        then = (
            table.series.invitation(table)
            if table.series.is_drop_in or table.admits_into_hand
            else later
        )
        news = sentences(
            _("This table is playing {game}.", game=game),
            "" if table.guest or to_a_player or not table.series.has_next_game else then,
        )
        return sections(news, table.series.standings(table))
    if names := listed(seat.nick for seat in table.seats):
        news = _("This table is open for {game}, with {names}.", game=game, names=names)
    else:
        news = _("This table is open for {game}, with nobody yet.", game=game)
    return sentences(news, table.series.invitation(table))


def listing(tables: Iterable[Table]) -> Text:
    """Those that are open, in one line that alerts nobody. Empty if there is none."""
    shown = (table for table in tables if table.is_open and table.volume is not Volume.SILENT)
    return joined(" | ", map(_in_brief, sorted(shown, key=lambda table: table.ordinal)))


def _in_brief(table: Table) -> Text:
    playing = (seat for seat in table.seats if not seat.left or seat.exit is Exit.ELSEWHERE)
    nicks, game = [unhighlighted(seat.nick) for seat in playing], table.game.title
    who = listed(nicks)
    if not 0 < len(nicks) <= _MOST_NAMES:
        who = ngettext("{n} player", "{n} players", len(nicks))
    if table.is_slow:
        game = _("slow {game}", game=game)
    game = _priced(game, table.ante)
    if table.is_under_way:
        # TRANSLATORS: {who} is "alice and bob", or "5 players".
        return _("Table {n}: {game}, with {who}", n=table.ordinal, game=game, who=who)
    return _("Table {n}: {game}, open to join, with {who}", n=table.ordinal, game=game, who=who)
