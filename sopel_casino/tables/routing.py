"""Which command means what, given what is on the table."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from sopel_casino.chat.people import Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.games.base import Game
from sopel_casino.games.catalog import GAMES
from sopel_casino.scoreboard.scoreboard import COMMANDS
from sopel_casino.tables import (
    admin,
    choices,
    fair,
    leaving,
    lobby,
    opening,
    play,
    presence,
    scores,
    stakes,
    wallets,
)
from sopel_casino.tables.change import Change
from sopel_casino.tables.model import Table
from sopel_casino.text import quoted
from sopel_casino.version import version

_UNO = GAMES["uno"]
_UNO_SCORES = frozenset(name for name, (game, _) in COMMANDS.items() if game == _UNO.name)
_WALLET = {
    "chips": wallets.balance,
    "rich": wallets.richest,
    "daily": wallets.daily,
    "give": wallets.give,
}
_CASINO = {
    "set": choices.set_option,
    "unset": choices.unset_option,
    "rules": choices.show_rules,
    "me": choices.set_style,
    "merge": admin.merge,
    "grant": admin.grant,
}


def route(change: Change, request: Request) -> None:
    table, verb = change.table, request.verb
    if table:
        presence.welcome_back(change, table)
        if is_table_verb(verb):
            presence.recognise(change, table, request.person)
    if verb in GAMES:
        _game_command(change, request, GAMES[verb])
    elif verb == "casino":
        _casino_command(change, request)
    elif verb == "unocmds":
        _game_command(change, replace(request, words=("help", *request.words)), _UNO)
    elif verb in _UNO_SCORES:
        scores.ask(change, request, _UNO.name, verb, request.words)
    elif verb in _WALLET:
        if _casino_is_on(change) and change.settings["chips"]:
            _WALLET[verb](change, request)
    elif request.channel is None:
        return
    elif verb == "fair":
        if table or _casino_is_on(change):
            fair.show(change, request)
    elif verb == "ujoin":
        if _is_at_table(change, _UNO) or change.is_on(_UNO.name):
            opening.open_or_join(change, request, _UNO, "official")
    elif table:
        _table_command(change, table, request)
    elif verb == "start" and request.words and change.is_on(_UNO.name):
        opening.deal_to_named(change, request, _UNO, "quick")


def is_table_verb(verb: str) -> bool:
    in_a_game = (verb in game.moves or verb in game.questions for game in GAMES.values())
    return verb in _AT_ANY_TABLE or verb in ("hint", "time") or any(in_a_game)


def _is_at_table(change: Change, game: Game[Any]) -> bool:
    return change.table is not None and change.table.game is game


def _casino_is_on(change: Change) -> bool:
    return any(map(change.is_on, GAMES))


def _game_command(change: Change, request: Request, game: Game[Any]) -> None:
    table, word, person = change.table, request.word(), request.person
    if word == "on":
        choices.switch(change, request, [game])
    elif not (_is_at_table(change, game) or change.is_on(game.name)):
        return
    elif word == "off":
        choices.switch(change, request, [game])
    elif word == "help":
        change.answer(person, *game.help(request.word(1), change.prefix))
    elif word == "version":
        change.answer(person, f"sopel-casino {version()}")
    elif word in ("top", "stats"):
        command = f"u{word}" if game is _UNO else f"{game.name} {word}"
        scores.ask(change, request, game.name, command, request.words[1:])
    elif table and table.is_dealt and game is table.game is _UNO and table.seat_of(person.contact):
        play.command(change, table, replace(request, verb="call"))
    elif request.channel is None:
        raise Refusal(f"Games are played in a channel. Type {change.prefix}{game.name} there.")
    else:
        opening.open_or_join(change, request, game, next(iter(game.formats)))


def _casino_command(change: Change, request: Request) -> None:
    word, prefix = request.word(), change.prefix
    if word != "on" and not _casino_is_on(change):
        return
    if word in ("on", "off"):
        choices.switch(change, request, list(GAMES.values()))
    elif word in _CASINO:
        _CASINO[word](change, request)
    elif word == "version":
        change.answer(request.person, f"sopel-casino {version()}")
    elif word in ("", "help"):
        games = [prefix + name for name in GAMES if change.is_on(name)]
        more = ["utop", "casino rules", "casino me", "fair"]
        if change.settings["chips"]:
            more += ["chips", "daily"]
        change.answer(
            request.person,
            f"Games: {', '.join(games)}. Type one to open a table, or add help for its commands.",
            f"At a table: {prefix}hint, {prefix}leave, {prefix}stop. "
            f"Any time: {', '.join(prefix + command for command in more)}.",
        )
    else:
        raise Refusal(f"I do not know {quoted(word)}. {prefix}casino lists the commands.")


def _join(change: Change, table: Table, request: Request) -> None:
    if request.bare and table.is_dealt and not table.game.admits(table.state):
        return
    amount = request.word() if stakes.names_amount(request.words) else ""
    lobby.join(change, table, request.person, amount)
    may_bet = table.format.against_house and table.settings["chips"]
    if amount or not may_bet:
        return
    if request.word() == stakes.ALL:
        change.tell(request.person, f"You play for free. {stakes.ALL_AS_CHAT}")
    elif len(request.words) == 1:
        advice = f"A bet is a whole number, as in {change.prefix}join 50."
        change.tell(
            request.person,
            f"{quoted(request.word())} is not an amount, so you play for free. {advice}",
        )


def _deal(change: Change, table: Table, request: Request) -> None:
    (_join if table.game.join_verb == "deal" else lobby.deal_early)(change, table, request)


def _start(change: Change, table: Table, request: Request) -> None:
    if request.words:
        more = "" if table.is_dealt else f" {change.prefix}start with no names deals it."
        raise Refusal(lobby.describe(change, table) + more)
    lobby.deal_early(change, table, request)


_AT_ANY_TABLE: dict[str, Callable[[Change, Table, Request], None]] = {
    "join": _join,
    "deal": _deal,
    "start": _start,
    "ustart": lobby.deal_early,
    "wait": lobby.extend,
    "aijoin": lobby.add_computer,
    "cut": fair.cut,
    "pause": play.toggle_pause,
    "leave": leaving.leave,
    "remove": leaving.remove,
    "stop": leaving.stop,
}


def _table_command(change: Change, table: Table, request: Request) -> None:
    seat = table.seat_of(request.person.contact)
    if request.verb in _AT_ANY_TABLE:
        _AT_ANY_TABLE[request.verb](change, table, request)
    elif request.bare and not (seat and table.is_dealt and table.game.takes_bare_words):
        return
    elif table.is_dealt:
        play.command(change, table, request)
    elif request.verb == "status":
        change.say(lobby.describe(change, table))
    elif seat:
        raise Refusal(f"The cards are not dealt yet. They come soon, or on {change.prefix}start.")
