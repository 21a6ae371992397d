"""What a table says about itself: its title, its price, and how to join it."""

from sopel_casino.core.phrases import Painted, Text, _, listed, ngettext, sections, sentences
from sopel_casino.core.text import Ink
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.stacks.wording import stacks
from sopel_casino.tables.stakes import by_name
from sopel_casino.tables.table import Cue, Match, Sequel, Table


def match_standings(table: Table, sequel: Sequel) -> Text:
    staying = [seat for seat in table.seats if not seat.left or seat in sequel.winners]
    ranked = sorted(staying, key=lambda seat: -seat.points)
    # TRANSLATORS: "Match: alice 120, bob 45".
    standings = _("Match: {points}", points=by_name([(seat.nick, seat.points) for seat in ranked]))
    names = [seat.nick for seat in sequel.winners]
    if len(names) == 1:
        return sections(standings, Painted(_("{nick} wins the match!", nick=names[0]), Ink.BOLD))
    if names:
        return sections(standings, _("The match ends level between {names}.", names=listed(names)))
    return standings


def title(table: Table) -> Text:
    """The game, with its house rules and what it is played to."""
    game = table.game.title_for(table.variant, table.settings)
    if isinstance(table.series, Match):
        points = table.series.target
        game = ngettext(
            "{game}, a match to {n} point", "{game}, a match to {n} points", points, game=game
        )
    return game


def invitation(table: Table) -> Text:
    if table.buy_in:
        # TRANSLATORS: {n} chips, as their stack.
        return _("Type {prefix}join to bring {n}, or name another amount.", n=table.buy_in)
    # TRANSLATORS: {join} is "jo" or "!join".
    return _("Type {join} to join.", join=table.game.join_with)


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
            "The next game opens when it ends; {join} keeps you a seat.", join=table.game.join_with
        )
        then = invitation(table) if table.admits_latecomers else later
        news = sentences(
            _("This table is playing {game}.", game=game),
            "" if table.guest or to_a_player else then,
        )
        if isinstance(table.series, Match):
            return sections(news, match_standings(table, Sequel(Cue.CONTINUE)))
        return sections(news, stacks(table) if table.keeps_seed and not table.is_dealt else "")
    if names := listed(seat.nick for seat in table.seats):
        news = _("This table is open for {game}, with {names}.", game=game, names=names)
    else:
        news = _("This table is open for {game}, with nobody yet.", game=game)
    return sentences(news, invitation(table))


def bets(table: Table, seat: Seat) -> Text:
    if table.buy_in:
        return _("{nick} brings {n}.", nick=seat.nick, n=seat.stake)
    return _("{nick} bets {n}.", nick=seat.nick, n=seat.stake)
