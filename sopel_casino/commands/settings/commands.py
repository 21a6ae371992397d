"""`on`, `off`, and `!casino set`, `unset` and `rules`."""

from difflib import get_close_matches
from functools import partial
from typing import Any

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.preferences import switch_name
from sopel_casino.commands.settings import wording
from sopel_casino.core.commands import Command, Rank, check_access
from sopel_casino.core.options import BadValue, Option, Value, spelled
from sopel_casino.core.phrases import Refusal
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Game, Stacks
from sopel_casino.store.preferences import channel_scope
from sopel_casino.tables.options import CHANNEL_OPTIONS, LANGUAGE, TABLE_OPTIONS, WEB, TableSettings


def _for_operators(name: str) -> Command:
    return Command(name, rank=Rank.OPERATOR, in_channel=True)


ON, OFF = _for_operators("on"), _for_operators("off")


def switch(context: Context, *, on: bool, game: Game[Any] | None = None) -> None:
    """One game, or else all."""
    check_access(ON if on else OFF, context.request)
    for name in [game.name] if game else GAMES:
        context.store_choice(_scope(context), switch_name(name), None if on else "off")
    is_playing = context.table is not None and game in (None, context.table.game)
    nick = context.request.person.nick
    context.confirm(
        wording.turns_on(nick, game) if on else wording.turns_off(nick, game, is_playing)
    )


def set_option(context: Context) -> None:
    words = " ".join(context.request.words).replace("=", " ").split()
    if not words:
        raise Refusal(wording.HOW_TO_SET)
    option = _option(words[0])
    if len(words) < 2:
        raise Refusal(wording.takes(option))
    try:
        value = option.parse(words[1])
    except BadValue as error:
        raise Refusal(error.text) from None
    _change(context, option, value, spelled(value))
    if option is not WEB:
        context.confirm(wording.is_set(option, value))


def unset_option(context: Context) -> None:
    if not context.request.words:
        raise Refusal(wording.HOW_TO_UNSET)
    option = _option(context.request.word())
    value = context.services.preferences.defaults[option.name]
    _change(context, option, value, None)
    if option is not WEB:
        context.confirm(wording.is_unset(option, value))


def show_rules(context: Context) -> None:
    request, table, settings = context.request, context.table, context.settings()
    overridden = context.services.preferences.overrides(request.channel)
    games = []
    for game in GAMES.values():
        variant = game.choose_format(next(iter(game.formats)), settings)
        if request.word() in game.formats:
            variant = request.word()
        elif table and table.game is game:
            variant = table.variant
        form = game.formats[variant]
        title = game.title if form.stacks is Stacks.FREE else form.title
        games.append((title, game.rules(variant, settings)))
    shared = {option.name: settings[option.name] for option in (*TABLE_OPTIONS, WEB)}
    context.answer(*wording.rules(games, shared, overridden))


def _scope(context: Context) -> str:
    assert context.request.channel is not None
    return channel_scope(context.request.channel)


def _option(typed: str) -> Option:
    name = typed.lower().replace("colour", "color")
    if name not in CHANNEL_OPTIONS:
        raise Refusal(wording.no_such_setting(name, get_close_matches(name, CHANNEL_OPTIONS)))
    return CHANNEL_OPTIONS[name]


def _change(context: Context, option: Option, value: Value, stored: str | None) -> None:
    try:
        TableSettings.of({**context.settings(), option.name: value}).check()
    except BadValue as error:
        raise Refusal(error.text) from None
    context.store_choice(_scope(context), option.name, stored)
    if option is WEB:
        _publish(context, on=bool(value))
    elif option.name in (LANGUAGE.name, "chips") and context.settings()[WEB.name]:
        context.work.after_commit.append(context.services.pages.refresh_all_soon)


def _publish(context: Context, *, on: bool) -> None:
    channel, pages = context.request.channel, context.services.pages
    assert channel is not None
    context.work.after_commit.append(partial(pages.refresh if on else pages.withdraw, channel))
    obstacle = pages.obstacle(channel) if on or pages.exists(channel) else None
    if obstacle:
        context.confirm(wording.unpublished(obstacle) if on else wording.not_withdrawn(obstacle))
    else:
        context.confirm(wording.published(pages.link(channel)) if on else wording.WITHDRAWN)


SUBCOMMANDS: Served = {
    ON: partial(switch, on=True),
    OFF: partial(switch, on=False),
    Command("set", rank=Rank.OPERATOR, in_channel=True, amounts=True): set_option,
    _for_operators("unset"): unset_option,
    Command("rules"): show_rules,
}
