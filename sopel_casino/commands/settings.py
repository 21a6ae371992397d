"""`on`, `off`, and `!casino set`, `unset` and `rules`.

A channel stores only what it has changed, as typed text. The config supplies the rest.
"""

from collections.abc import Container, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.preferences import switch_name
from sopel_casino.core.commands import Access, Command, check_access
from sopel_casino.core.durations import read_duration
from sopel_casino.core.options import BadValue, Option, Value, Values, spelled
from sopel_casino.core.phrases import Capitalised, Refusal, Text, _, listed, sections, sentences
from sopel_casino.core.text import quoted
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Game
from sopel_casino.locales.languages import own_name
from sopel_casino.store.preferences import channel_scope
from sopel_casino.tables.options import CHANNEL_OPTIONS, LANGUAGE, TABLE_OPTIONS, WEB, TableSettings

_WITHDRAWN = _("This channel's leaderboards are no longer published.")


def _for_operators(name: str) -> Command:
    return Command(name, access=Access.OPERATOR, in_channel=True)


ON, OFF = _for_operators("on"), _for_operators("off")


def switch(context: Context, *, on: bool, game: Game[Any] | None = None) -> None:
    """One game, or else all."""
    check_access(ON if on else OFF, context.request)
    for name in [game.name] if game else GAMES:
        context.store_choice(_scope(context), switch_name(name), None if on else "off")
    is_playing = any(t.is_open and game in (None, t.game) for t in context.tables_here())
    nick = context.request.person.nick
    context.confirm(_turns_on(nick, game) if on else _turns_off(nick, game, is_playing))


def set_option(context: Context) -> None:
    words = " ".join(context.request.words).replace("=", " ").split()
    if not words:
        raise Refusal(
            _("Type {prefix}casino set <name> <value>. {prefix}casino rules lists the names.")
        )
    option = _option(words[0])
    if len(words) < 2:
        raise Refusal(_takes(option))
    try:
        value = option.parse(_value_in(words[1:]))
    except BadValue as error:
        raise Refusal(error.text) from None
    _change(context, option, value, spelled(value))
    if option is not WEB:
        context.confirm(_is_set(option, value))


def _value_in(words: Sequence[str]) -> str:
    """Chat may follow a value, but `2 min` is not 2."""
    typed = " ".join(words)
    return typed if read_duration(typed) is not None else words[0]


def unset_option(context: Context) -> None:
    if not context.request.words:
        raise Refusal(_("Type {prefix}casino unset <name>. {prefix}casino rules lists the names."))
    option = _option(context.request.word())
    value = context.services.preferences.defaults[option.name]
    _change(context, option, value, None)
    if option is not WEB:
        context.confirm(_is_unset(option, value))


def show_rules(context: Context) -> None:
    request, table, settings = context.request, context.table, context.settings()
    overridden = context.services.preferences.overrides(request.channel)
    games = []
    for game in GAMES.values():
        variant = game.lobby.choose_format(next(iter(game.formats)), settings)
        if request.word() in game.formats:
            variant = request.word()
        elif table and table.game is game:
            variant = table.variant
        form = game.formats[variant]
        games.append((form.rules_title or form.title, game.rules(variant, settings)))
    shared = {option.name: settings[option.name] for option in (*TABLE_OPTIONS, WEB)}
    for line in _rules(games, shared, overridden):
        context.tell(line)


def _scope(context: Context) -> str:
    assert context.request.channel is not None
    return channel_scope(context.request.channel)


def _option(typed: str) -> Option:
    name = typed.lower().replace("colour", "color")
    if name not in CHANNEL_OPTIONS:
        raise Refusal(_no_such_setting(name, get_close_matches(name, CHANNEL_OPTIONS)))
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
        context.confirm(_unpublished(obstacle) if on else _not_withdrawn(obstacle))
    else:
        context.confirm(_published(pages.link(channel)) if on else _WITHDRAWN)


def _turns_on(nick: str, game: Game[Any] | None) -> Text:
    # TRANSLATORS: {game} is a game's title, or "the casino".
    return _("{nick} turns {game} on.", nick=nick, game=_title(game))


def _turns_off(nick: str, game: Game[Any] | None, is_playing: bool) -> Text:
    if is_playing:
        news = _("{nick} turns {game} off after this hand.", nick=nick, game=_title(game))
    else:
        news = _("{nick} turns {game} off.", nick=nick, game=_title(game))
    command = game.name if game else "casino"
    # TRANSLATORS: Keep `{prefix}{command} on`.
    way_back = _("{prefix}{command} on brings it back.", command=command)
    return sentences(news, way_back)


def _takes(option: Option) -> Text:
    return _("{setting} takes {values}.", setting=option.name, values=option.accepts)


def _is_set(option: Option, value: Value) -> Text:
    if option is LANGUAGE:
        return _speaks(str(value))
    return _(
        "{setting} is {value} here, from the next game on.",
        setting=option.name,
        value=spelled(value),
    )


def _is_unset(option: Option, value: Value) -> Text:
    if option is LANGUAGE:
        return _speaks(str(value))
    # TRANSLATORS: {value} is a typed value, or "its default".
    return _(
        "{setting} is back to {value}, from the next game on.",
        setting=option.name,
        value=_("its default") if value is None else spelled(value),
    )


def _no_such_setting(name: str, close: Sequence[str]) -> Text:
    advice = _("{prefix}casino rules lists them.")
    if close:
        advice = _("Did you mean {names}?", names=listed(close, "or"))
    return sentences(
        _("{name} is not a setting that a channel can change.", name=quoted(name)), advice
    )


def _published(link: str | None) -> Text:
    if link:
        return _("This channel's leaderboards are published: {link}", link=link)
    return _("This channel's leaderboards are published.")


def _unpublished(obstacle: Text) -> Text:
    # TRANSLATORS: Keep `web`.
    return sentences(_("web is on here, but the page cannot be published yet."), obstacle)


def _not_withdrawn(obstacle: Text) -> Text:
    return sentences(_("web is off here, but the old page may stay up."), obstacle)


def _rules(
    games: Sequence[tuple[Text, Values]], shared: Values, overridden: Container[str]
) -> list[Text]:
    def listing(title: Text, values: Values) -> Text:
        pairs = (f"{n} {spelled(v)}{'*' * (n in overridden)}" for n, v in values.items())
        return _("{label}: {content}", label=Capitalised(title), content=", ".join(pairs))

    first, *others = (listing(title, values) for title, values in games)
    note = _("(* set for this channel)") if overridden else ""
    return [first, sections(*others), sentences(listing(_("every game"), shared), note)]


def _speaks(language: str) -> Text:
    # TRANSLATORS: {language} is the language's own name for itself: "Deutsch", "français".
    return _(
        "This channel's language is now {language}. {prefix}casino me language picks another for "
        "your private lines.",
        language=own_name(language),
    )


def _title(game: Game[Any] | None) -> Text:
    return game.title if game else _("the casino")


SUBCOMMANDS: Served = {
    ON: partial(switch, on=True),
    OFF: partial(switch, on=False),
    Command("set", access=Access.OPERATOR, in_channel=True, amounts=True): set_option,
    _for_operators("unset"): unset_option,
    Command("rules"): show_rules,
}
