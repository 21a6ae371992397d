"""Why a table says no, and what would work."""

from collections.abc import Sequence
from typing import Any

from sopel_casino.core.options import Values
from sopel_casino.core.phrases import Text, _, duration, joined, listed, ngettext, sentences
from sopel_casino.core.text import quoted
from sopel_casino.games import wording
from sopel_casino.games.game import Game
from sopel_casino.tables.model.table import PAUSE_SECONDS, Table
from sopel_casino.tables.wording.seating import HOW_TO_STAKE_ALL, describe, invitation

_MOST_NAMES = 5

ALL_AS_CHAT = sentences(_("Nothing started."), HOW_TO_STAKE_ALL)
NO_CHIPS_HERE = _("There are no chips in this channel. Leave out the amount to play for free.")
ALREADY_SEATED = _("You have a seat. Cards come soon, or on {prefix}start.")
ALREADY_PLAYING = _("You are in this game already.")
EXTENDED_ENOUGH = _("This lobby has been extended twice already.")
ONLY_OPENER_DEALS = _("Until a second person sits, only the opener can deal early.")
TOO_LATE_TO_CUT = _("The cards are dealt. {prefix}cut works while a lobby is open.")
# TRANSLATORS: Cutting adds a player's word to the shuffle.
CUT_ENOUGH = _("This deck has been cut enough.")
BETWEEN_HANDS = _("No hand is being played. {prefix}status shows the table.")
NOT_DEALT = _("The cards are not dealt yet. They come soon, or on {prefix}start.")
PAUSED = _(
    "The game is paused, for {time} at most. An operator resumes it with {prefix}upause.",
    time=duration(PAUSE_SECONDS),
)
NO_BETS_HERE = _("Bets are for a game against the dealer. {prefix}again plays this one again.")
HOW_TO_BET = _("Name your bet, as in {prefix}bet 30.")
AUTO_NEEDS_SEAT = _("{prefix}auto is for someone who has a seat, or has just played.")
LIST_FULL = _("The list for the next game is full.")
HINTS_OFF = _("Hints are off in this channel.")
NO_HINTS_FOR_A_POT = _("There are no hints when you play for each other's chips.")


def unknown_choice(word: str, game: Game[Any], settings: Values) -> Text:
    command = wording.command(game.name)
    formats = [name for name in list(game.formats)[1:] if name != game.staked_format]
    ways = [command, *(joined(" ", (command, name)) for name in formats)]
    if game.match_points:
        # TRANSLATORS: Keep `to 200`.
        ways.append(_("{command} to 200 (a match)", command=command))
    if settings["chips"]:
        ways.append(
            _("{command} {n} (for chips)", command=command, n=500 if game.staked_format else 50)
        )
    ways.append(joined(" ", (command, "help")))
    advice: Text = _(
        "I do not know {word}. Try {ways}.", word=quoted(word), ways=listed(ways, "or")
    )
    for option in game.opening_options:
        # TRANSLATORS: {what} is "a small and a big blind, like 5/10".
        advice = sentences(advice, _("You can add {what}.", what=option.accepts))
    if game.house_rules and settings["house_rules"]:
        words = listed(game.house_rule_words().values())
        return sentences(advice, _("House rules: {words}.", words=words))
    return advice


def no_house_rules(game: Game[Any]) -> Text:
    return _(
        "Nothing started: this channel plays its own rules. Type {prefix}{command} without that "
        "word; {prefix}casino rules lists them.",
        command=game.name,
    )


def bad_target(most: int) -> Text:
    # TRANSLATORS: The first "to" is the typed word. Keep `to 200`.
    return ngettext(
        "Nothing started. After to, name 1 to {n} point, as in to 200.",
        "Nothing started. After to, name 1 to {n} points, as in to 200.",
        most,
    )


def needs_people(game: Game[Any]) -> Text:
    return _(
        "That takes other people, so it is for a channel. Here, {prefix}{command} alone deals at "
        "once.",
        command=game.name,
    )


def bad_auto(most: int) -> Text:
    return _("Type {prefix}auto, {prefix}auto off, or a number of hands up to {n}.", n=most)


def too_many_computers(free: int) -> Text:
    return ngettext(
        "There is room for {n} computer.", "There is room for 1 to {n} computers.", free
    )


def not_in_channel(names: Sequence[str], channel: str) -> Text:
    return _(
        "Nothing started: I do not see {names} in {channel}.",
        names=listed(map(quoted, names[:_MOST_NAMES])),
        channel=channel,
    )


def too_many_named(seats: int) -> Text:
    return ngettext(
        "Nothing started: there is only {n} seat.",
        "Nothing started: there are only {n} seats.",
        seats,
    )


def names_at_open_table(table: Table) -> Text:
    advice = "" if table.is_under_way else _("{prefix}start with no names deals it.")
    return sentences(describe(table), advice)


def seated_for_another(table: Table) -> Text:
    return _("You have a seat already, for {game}.", game=table.format.title)


def same_record(name: str) -> Text:
    # TRANSLATORS: A record is a player's scores and wallet: two nicks may share one.
    return _("That seat is taken by {name}, who plays for the same record.", name=name)


def table_full(seats: int) -> Text:
    return ngettext(
        "The {n} seat is taken. Join the next game.",
        "All {n} seats are taken. Join the next game.",
        seats,
    )


def not_seated(table: Table) -> Text:
    return sentences(_("Take a seat first."), invitation(table))


def too_few_yet(table: Table) -> Text:
    return sentences(_("There are not enough players yet."), invitation(table))


def wrong_price(table: Table) -> Text:
    price = _("This game is free.")
    if table.ante:
        price = ngettext(
            "This game costs {n} chip a seat.", "This game costs {n} chips a seat.", table.ante
        )
    return sentences(price, _("Type {join} to join, with no amount.", join=table.game.join_with))


def needs_account(nick: str) -> Text:
    return _("Chips need a services account here, and {nick} is not logged in.", nick=nick)


def outside_limits(least: int, most: int) -> Text:
    return ngettext(
        "Stakes here run from {least} to {n} chip.",
        "Stakes here run from {least} to {n} chips.",
        most,
        least=least,
    )


def too_poor(wanted: int, balance: int, least: int) -> Text:
    lack = ngettext(
        "That takes {n} chip and you have {balance}.",
        "That takes {n} chips and you have {balance}.",
        wanted,
        balance=balance,
    )
    if balance < least:
        return sentences(lack, _("{prefix}daily and {prefix}bailout bring more."))
    return sentences(lack, _("{prefix}daily brings more once a day."))


def no_computer(game: Game[Any]) -> Text:
    return _("The computer takes no seat at {game}.", game=game.title)


def no_such_level(word: str, levels: Sequence[str]) -> Text:
    return _(
        "{word} is not a level. Pick {levels}.", word=quoted(word), levels=listed(levels, "or")
    )


def computer_seated(level: str) -> Text:
    # TRANSLATORS: {level} is a typed word: random, simple or expert.
    return _(
        "I have a seat already, at the {level} level. A number seats more, as in {prefix}aijoin 2.",
        level=level,
    )


def bad_cut(most_bytes: int) -> Text:
    return ngettext(
        "Give one word of up to {n} byte, like {prefix}cut banana.",
        "Give one word of up to {n} bytes, like {prefix}cut banana.",
        most_bytes,
    )


def no_such_move(game: Game[Any]) -> Text:
    return _(
        "That is no move in {game}. {prefix}{command} help lists them.",
        game=game.title,
        command=game.name,
    )


def not_to_be_drafted(names: Sequence[str], game: Game[Any]) -> Text:
    # TRANSLATORS: They have asked not to be seated by others.
    return _(
        "Nothing started: I do not deal in {names} unasked. {prefix}{command} opens a lobby.",
        names=listed(names),
        command=game.name,
    )
