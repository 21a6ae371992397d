"""The commands that change a channel's settings and switches, or a player's style."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any

from sopel_casino.chat.people import Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.games.base import Game
from sopel_casino.games.catalog import GAMES
from sopel_casino.options import Option, Values, spelled
from sopel_casino.store import preferences as stored
from sopel_casino.tables.change import Change
from sopel_casino.tables.options import CHANNEL_OPTIONS, TABLE_OPTIONS, WEB, TableSettings
from sopel_casino.tables.preferences import switch_name
from sopel_casino.text import listed, quoted

_STYLE_WORDS = {
    **dict.fromkeys(("colour", "color", "colours", "colors"), ("colour", True)),
    "words": ("words", True),
    "notice": ("notice", True),
    **dict.fromkeys(("message", "msg", "privmsg", "private", "pm", "query"), ("notice", False)),
}
_ON_OFF = {"on": True, "yes": True, "off": False, "no": False}


def switch(change: Change, request: Request, games: Sequence[Game[Any]]) -> None:
    on = request.word() == "on"
    scope = _channel_scope(request, "switch games on and off")
    for game in games:
        _store(change, scope, switch_name(game.name), None if on else "off")
    what = games[0].title if len(games) == 1 else "the casino"
    news = f"{request.person.nick} turns {what} {'on' if on else 'off'}"
    if not on and change.table and change.table.game in games:
        news += " after this hand"
    change.say(f"{news}." if on else f"{news}. {change.prefix}{request.verb} on brings it back.")


def set_option(change: Change, request: Request) -> None:
    scope = _channel_scope(request, "change the settings")
    words = " ".join(request.words[1:]).replace("=", " ").split()
    option = _option(change, words, "set <name> <value>")
    if len(words) < 2:
        raise Refusal(f"{option.name} takes {option.accepts}.")
    try:
        value = option.parse(words[1])
        TableSettings.of({**change.settings, option.name: value}).check()
    except ValueError as error:
        raise Refusal(str(error)) from None
    _store(change, scope, option.name, spelled(value))
    if option is WEB:
        _publish(change, request, bool(value))
    else:
        change.say(f"{option.name} is {spelled(value)} here, from the next game on.")


def unset_option(change: Change, request: Request) -> None:
    scope = _channel_scope(request, "change the settings")
    option = _option(change, request.words[1:], "unset <name>")
    value = change.house.preferences.defaults[option.name]
    try:
        TableSettings.of({**change.settings, option.name: value}).check()
    except ValueError as error:
        raise Refusal(str(error)) from None
    _store(change, scope, option.name, None)
    if option is WEB:
        _publish(change, request, False)
    else:
        usual = "its default" if value is None else spelled(value)
        change.say(f"{option.name} is back to {usual}, from the next game on.")


def show_rules(change: Change, request: Request) -> None:
    settings = change.settings
    overridden = change.house.preferences.overrides(request.channel)

    def listing(title: str, values: Values) -> str:
        pairs = (f"{n} {spelled(v)}{'*' * (n in overridden)}" for n, v in values.items())
        return f"{title[0].upper()}{title[1:]}: {', '.join(pairs)}"

    games = []
    for game in GAMES.values():
        variant = game.choose_format(next(iter(game.formats)), settings)
        if request.word(1) in game.formats:
            variant = request.word(1)
        elif change.table and change.table.game is game:
            variant = change.table.variant
        games.append(listing(game.formats[variant].title, game.rules(variant, settings)))
    table = listing("every game", {o.name: settings[o.name] for o in (*TABLE_OPTIONS, WEB)})
    note = " (* set for this channel)" if overridden else ""
    change.answer(request.person, games[0], " | ".join(games[1:]), table + note)


def set_style(change: Change, request: Request) -> None:
    person = request.person
    usage = f"{change.prefix}casino me colour on|off, words on|off, notice or message"
    chosen: dict[str, bool] = {}
    for place in range(1, len(request.words)):
        word = request.word(place).rstrip(",")
        if word in _STYLE_WORDS:
            name, meaning = _STYLE_WORDS[word]
            chosen[name] = meaning == _ON_OFF.get(request.word(place + 1).rstrip(","), True)
        elif not chosen:
            raise Refusal(f"I do not know {quoted(word)}. Try {usage}.")
    style = change.house.preferences.style(
        person.nick, person.account, bool(change.settings["color"])
    )
    if chosen:
        player = change.players.enrol(person.nick, person.account, change.now)
        for name, on in chosen.items():
            _store(change, stored.player_scope(player.id), name, "on" if on else "off")
    colour, words, notice = (
        chosen.get(n, getattr(style, n)) for n in ("colour", "words", "notice")
    )
    change.tell(
        person,
        f"Your private lines: colour {'on' if colour else 'off'}, "
        f"words {'on' if words else 'off'}, "
        f"by {'notice' if notice else 'private message'}."
        + ("" if chosen else f" To change: {usage}."),
    )


def _channel_scope(request: Request, action: str) -> str:
    if request.channel is None:
        raise Refusal("Type that in the channel it is for.")
    if not request.can_moderate:
        raise Refusal(f"Only an operator or an admin can {action}.")
    return stored.channel_scope(request.channel)


def _option(change: Change, words: Sequence[str], usage: str) -> Option:
    rules = f"{change.prefix}casino rules"
    if not words:
        raise Refusal(f"Type {change.prefix}casino {usage}. {rules} lists the names.")
    name = words[0].lower().replace("colour", "color")
    if name not in CHANNEL_OPTIONS:
        close = get_close_matches(name, CHANNEL_OPTIONS)
        advice = f"Did you mean {listed(close, 'or')}?" if close else f"{rules} lists them."
        raise Refusal(f"{quoted(name)} is not a setting that a channel can change. {advice}")
    return CHANNEL_OPTIONS[name]


def _store(change: Change, scope: str, name: str, value: str | None) -> None:
    stored.write(change.connection, scope, name, value)
    change.afterwards.append(change.house.preferences.forget)


def _publish(change: Change, request: Request, on: bool) -> None:
    assert request.channel is not None
    pages = change.house.pages
    change.afterwards.append(partial(pages.refresh if on else pages.withdraw, request.channel))
    if not on:
        change.say("This channel's leaderboards are no longer published.")
    elif change.house.policy.web_dir is None:
        change.say("web is on here, but nothing is published until the bot's owner sets web_dir.")
    else:
        link = pages.link(request.channel)
        change.say("This channel's leaderboards are published" + (f": {link}" if link else "."))
