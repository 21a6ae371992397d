"""Lobbies and seats."""

from collections.abc import Sequence

from sopel_casino.core.phrases import Text, _, listed, ngettext, sections, sentences
from sopel_casino.core.text import quoted
from sopel_casino.games.fairness import commitment
from sopel_casino.games.game import Stacks
from sopel_casino.games.wording import command
from sopel_casino.tables.model.lifecycle import Cue
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.series import Match, Sequel
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.wording.results import match_standings
from sopel_casino.tables.wording.stacks import stacks

POT_CALLED_OFF = _("A pot needs two people and no computer: stakes go back, and this game is free.")
# TRANSLATORS: Keep `half` `all` `all in`.
HOW_TO_STAKE_ALL = _("To stake a share of your chips, end the line with it: half, all or all in.")
FREE_FOR_ALL_AS_CHAT = sentences(_("You play for free."), HOW_TO_STAKE_ALL)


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


def opens(table: Table, nick: str, stake: int) -> Text:
    game = title(table)
    if table.ante:
        news = ngettext(
            "{nick} opens {game} for {n} chip each.",
            "{nick} opens {game} for {n} chips each.",
            stake,
            nick=nick,
            game=game,
        )
    elif table.buy_in:
        news = _("{nick} opens {game} and brings {n}.", nick=nick, game=game, n=stake)
    elif stake:
        news = _("{nick} opens {game} and bets {n}.", nick=nick, game=game, n=stake)
    else:
        # TRANSLATORS: {game} is a title: "UNO (classic rules)", "a blackjack duel".
        news = _("{nick} opens {game}.", nick=nick, game=game)
    how = _(
        "Type {join} to join; cards in {n} s, or {prefix}start.",
        join=table.game.join_with,
        n=table.lobby_seconds,
    )
    if not table.game.seats_opener:
        # TRANSLATORS: {name} has opened the table, but has no seat yet.
        how = _(
            "Type {join} to join, {name} too; cards in {n} s, or {prefix}start.",
            join=table.game.join_with,
            name=nick,
            n=table.lobby_seconds,
        )
    return sentences(news, how, _how_to_bet(table))


def _how_to_bet(table: Table) -> Text:
    limits, game = table.rules, table.game
    if not limits.chips or table.ante or table.buy_in:
        return ""
    is_free_stack = table.format.stacks is Stacks.FREE
    usual = max(500, table.stacked_game.buy_ins(table.settings)[0]) if is_free_stack else 50
    amount = min(max(usual, limits.min_bet), limits.max_bet)
    if table.format.against_house:
        return _("To bet: {example}.", example=command(f"join {amount}"))
    variant = "" if table.variant == next(iter(game.formats)) else f" {table.variant}"
    example = command(f"{game.name}{variant} {amount}")
    return _("To bet, open a table with {example}.", example=example)


def starts(table: Table, nick: str) -> Text:
    return _("{nick} starts {game}.", nick=nick, game=title(table))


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


def _seats_taken(table: Table) -> Text:
    return ngettext(
        "{taken} of {n} seat", "{taken} of {n} seats", table.format.most, taken=len(table.seats)
    )


def computers_join(table: Table, names: Sequence[str], level: str) -> Text:
    # TRANSLATORS: Computer players. {level} is a typed word, such as expert, and {seats} is "3 of
    # 10 seats".
    return ngettext(
        "{names} joins at the {level} level ({seats}).",
        "{names} join at the {level} level ({seats}).",
        len(names),
        names=listed(names),
        level=level,
        seats=_seats_taken(table),
    )


def joins(table: Table, seat: Seat) -> Text:
    nick, seats = seat.nick, _seats_taken(table)
    if not seat.stake:
        return _("{nick} joins ({seats}).", nick=nick, seats=seats)
    return ngettext(
        "{nick} joins with {n} chip ({seats}).",
        "{nick} joins with {n} chips ({seats}).",
        seat.stake,
        nick=nick,
        seats=seats,
    )


def free_for_no_amount(word: str) -> Text:
    return _(
        "{word} is not an amount, so you play for free. A bet is a whole number, as in "
        "{prefix}join 50.",
        word=quoted(word),
    )


def pays_in(nick: str, stake: int) -> Text:
    return ngettext(
        "{nick} pays {n} chip into the pot.",
        "{nick} pays {n} chips into the pot.",
        stake,
        nick=nick,
    )


def bets(table: Table, seat: Seat) -> Text:
    if table.buy_in:
        return _("{nick} brings {n}.", nick=seat.nick, n=seat.stake)
    return _("{nick} bets {n}.", nick=seat.nick, n=seat.stake)


def changes_level(names: Sequence[str], level: str) -> Text:
    return ngettext(
        "{names} will play at the {level} level.",
        "{names} will play at the {level} level.",
        len(names),
        names=listed(names),
        level=level,
    )


def extended(table: Table, seconds: int) -> Text:
    return sentences(_("The deal waits {n} s longer.", n=seconds), invitation(table))


def cuts(table: Table, nick: str, word: str) -> Text:
    return sections(
        _("{nick} cuts the deck with {word}.", nick=nick, word=quoted(word)),
        # TRANSLATORS: The fingerprint of the shuffle's random seed.
        _("Seed hash: {hash}", hash=commitment(table.round.seed)),
    )


def left_out(nick: str) -> Text:
    return _("{nick} is not here, and is left out.", nick=nick)


def too_few(table: Table) -> Text:
    return _("Not enough players for {game}.", game=title(table))
