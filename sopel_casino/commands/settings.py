"""`on`, `off`, and `!casino set`, `unset` and `rules`.

A channel stores only what it has changed, as typed text. The config supplies the rest.
"""

from collections.abc import Container, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.preferences import switch_name
from sopel_casino.core.commands import Access, Command, check_access, for_operators
from sopel_casino.core.durations import read_duration
from sopel_casino.core.options import BadValue, Option, Value, Values, spelled
from sopel_casino.core.phrases import Capitalised, Refusal, Text, _, listed, sections, sentences
from sopel_casino.core.text import quoted
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Game
from sopel_casino.locales.languages import own_name
from sopel_casino.store.preferences import channel_scope
from sopel_casino.tables.options import CHANNEL_OPTIONS, LANGUAGE, TABLE_OPTIONS, WEB, TableSettings
from sopel_casino.tables.table import Table

ON, OFF = for_operators("on"), for_operators("off")


def switch(context: Context, *, on: bool, game: Game[Any] | None = None) -> None:
    """One game, or else all."""
    check_access(ON if on else OFF, context.request)
    tables = [t for t in context.tables_here() if t.is_open and game in (None, t.game)]
    if not on and any(_has_paid_into(context, table) for table in tables):
        raise Refusal(
            _("You have chips on a game that this would end. Wait, or ask another operator.")
        )
    for name in [game.name] if game else GAMES:
        context.store_choice(
            channel_scope(context.channel), switch_name(name), None if on else "off"
        )
    nick, title = context.request.person.nick, game.title if game else _("the casino")
    if on:
        # TRANSLATORS: {game} is a game's title, or "the casino".
        context.confirm(_("{nick} turns {game} on.", nick=nick, game=title))
        return
    if any(table.is_under_way for table in tables):
        news = _("{nick} turns {game} off after this hand.", nick=nick, game=title)
    else:
        news = _("{nick} turns {game} off.", nick=nick, game=title)
    # TRANSLATORS: Keep `{prefix}{command} on`.
    way_back = _("{prefix}{command} on brings it back.", command=game.name if game else "casino")
    context.confirm(sentences(news, way_back))


def _has_paid_into(context: Context, table: Table) -> bool:
    """A match or a tournament that is switched off is refunded, which would save a lost one."""
    if not (table.is_under_way and table.series.is_one_contest):
        return False
    person, record = context.request.person, context.asker(context.work.write())
    return any(
        seat.userhost == person.userhost or (record and seat.player_id == record.id)
        for seat in table.seats
        if seat.stake
    )


def set_option(context: Context) -> None:
    words = " ".join(context.request.words).replace("=", " ").split()
    if not words:
        raise Refusal(
            _("Type {prefix}casino set <name> <value>. {prefix}casino rules lists the names.")
        )
    option = _option(words[0])
    if len(words) < 2:
        raise Refusal(_("{setting} takes {values}.", setting=option.name, values=option.accepts))
    try:
        value = option.parse(_value_in(words[1:]))
    except BadValue as error:
        raise Refusal(error.text) from None
    stored = spelled(value)
    news = _("{setting} is {value} here, from the next game on.", setting=option.name, value=stored)
    _change(context, option, value, stored, news)


def _value_in(words: Sequence[str]) -> str:
    """Chat may follow a value, but `2 min` is not 2."""
    typed = " ".join(words)
    return typed if read_duration(typed) is not None else words[0]


def unset_option(context: Context) -> None:
    if not context.request.words:
        raise Refusal(_("Type {prefix}casino unset <name>. {prefix}casino rules lists the names."))
    option = _option(context.request.word())
    value = context.services.preferences.defaults[option.name]
    # TRANSLATORS: {value} is a typed value, or "its default".
    news = _(
        "{setting} is back to {value}, from the next game on.",
        setting=option.name,
        value=_("its default") if value is None else spelled(value),
    )
    _change(context, option, value, None, news)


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


def _option(typed: str) -> Option:
    name = typed.lower().replace("colour", "color")
    if name in CHANNEL_OPTIONS:
        return CHANNEL_OPTIONS[name]
    advice = _("{prefix}casino rules lists them.")
    if close := get_close_matches(name, CHANNEL_OPTIONS):
        advice = _("Did you mean {names}?", names=listed(close, "or"))
    unknown = _("{name} is not a setting that a channel can change.", name=quoted(name))
    raise Refusal(sentences(unknown, advice))


def _change(context: Context, option: Option, value: Value, stored: str | None, news: Text) -> None:
    try:
        TableSettings.of({**context.settings(), option.name: value}).check()
    except BadValue as error:
        raise Refusal(error.text) from None
    context.store_choice(channel_scope(context.channel), option.name, stored)
    if option is WEB:
        _publish(context, on=bool(value))
        return
    if option.name in (LANGUAGE.name, "chips") and context.settings()[WEB.name]:
        context.work.after_commit.append(context.services.pages.refresh_all_soon)
    if option is LANGUAGE:
        # TRANSLATORS: {language} is the language's own name for itself: "Deutsch", "français".
        news = _(
            "This channel's language is now {language}. {prefix}casino me language picks another "
            "for your private lines.",
            language=own_name(str(value)),
        )
    context.confirm(news)


def _publish(context: Context, *, on: bool) -> None:
    channel, pages = context.channel, context.services.pages
    context.work.after_commit.append(partial(pages.refresh if on else pages.withdraw, channel))
    obstacle = pages.obstacle(channel) if on or pages.exists(channel) else None
    if obstacle and on:
        # TRANSLATORS: Keep `web`.
        news = _("web is on here, but the page cannot be published yet.")
    elif obstacle:
        news = _("web is off here, but the old page may stay up.")
    elif not on:
        news = _("This channel's leaderboards are no longer published.")
    elif link := pages.link(channel):
        news = _("This channel's leaderboards are published: {link}", link=link)
    else:
        news = _("This channel's leaderboards are published.")
    context.confirm(sentences(news, obstacle or ""))


def _rules(
    games: Sequence[tuple[Text, Values]], shared: Values, overridden: Container[str]
) -> list[Text]:
    def listing(title: Text, values: Values) -> Text:
        pairs = (f"{n} {spelled(v)}{'*' * (n in overridden)}" for n, v in values.items())
        return _("{label}: {content}", label=Capitalised(title), content=", ".join(pairs))

    first, *others = (listing(title, values) for title, values in games)
    note = _("(* set for this channel)") if overridden else ""
    return [first, sections(*others), sentences(listing(_("every game"), shared), note)]


SUBCOMMANDS: Served = {
    ON: partial(switch, on=True),
    OFF: partial(switch, on=False),
    Command("set", access=Access.OPERATOR, in_channel=True, amounts=True): set_option,
    for_operators("unset"): unset_option,
    Command("rules"): show_rules,
}
