"""What a table says about itself: its title, its price, and how to join it."""

from sopel_casino.core.phrases import Text, _, listed, ngettext, sections, sentences
from sopel_casino.tables.table import Table


def title(table: Table) -> Text:
    """The game, with its house rules and what it is played to."""
    return table.series.title(table.game.title_for(table.variant, table.settings))


def label(table: Table) -> Text:
    # TRANSLATORS: It begins a line, while a channel has several tables. Keep it short.
    return _("table {n}", n=table.ordinal)


def title_and_price(table: Table) -> Text:
    if table.ante:
        return ngettext(
            "{game} for {n} chip", "{game} for {n} chips", table.ante, game=title(table)
        )
    return title(table)


def describe(table: Table, *, to_a_player: bool = False) -> Text:
    game = title_and_price(table)
    if table.is_under_way:
        later = _(
            "The next game opens when it ends; {join} keeps you a seat.",
            join=table.game.lobby.join_with,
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
