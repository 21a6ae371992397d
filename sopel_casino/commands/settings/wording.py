"""What the settings' commands say."""

from collections.abc import Container, Sequence
from typing import Any

from sopel_casino.core.options import Option, Value, Values, spelled
from sopel_casino.core.phrases import Capitalised, Text, _, listed, sections, sentences
from sopel_casino.core.text import quoted
from sopel_casino.games.game import Game
from sopel_casino.locales.languages import own_name
from sopel_casino.tables.options import LANGUAGE

HOW_TO_SET = _("Type {prefix}casino set <name> <value>. {prefix}casino rules lists the names.")
HOW_TO_UNSET = _("Type {prefix}casino unset <name>. {prefix}casino rules lists the names.")
WITHDRAWN = _("This channel's leaderboards are no longer published.")


def turns_on(nick: str, game: Game[Any] | None) -> Text:
    # TRANSLATORS: {game} is a game's title, or "the casino".
    return _("{nick} turns {game} on.", nick=nick, game=_title(game))


def turns_off(nick: str, game: Game[Any] | None, is_playing: bool) -> Text:
    if is_playing:
        news = _("{nick} turns {game} off after this hand.", nick=nick, game=_title(game))
    else:
        news = _("{nick} turns {game} off.", nick=nick, game=_title(game))
    command = game.name if game else "casino"
    # TRANSLATORS: Keep `{prefix}{command} on`.
    way_back = _("{prefix}{command} on brings it back.", command=command)
    return sentences(news, way_back)


def takes(option: Option) -> Text:
    return _("{setting} takes {values}.", setting=option.name, values=option.accepts)


def is_set(option: Option, value: Value) -> Text:
    if option is LANGUAGE:
        return _speaks(str(value))
    return _(
        "{setting} is {value} here, from the next game on.",
        setting=option.name,
        value=spelled(value),
    )


def is_unset(option: Option, value: Value) -> Text:
    if option is LANGUAGE:
        return _speaks(str(value))
    # TRANSLATORS: {value} is a typed value, or "its default".
    return _(
        "{setting} is back to {value}, from the next game on.",
        setting=option.name,
        value=_("its default") if value is None else spelled(value),
    )


def no_such_setting(name: str, close: Sequence[str]) -> Text:
    advice = _("{prefix}casino rules lists them.")
    if close:
        advice = _("Did you mean {names}?", names=listed(close, "or"))
    return sentences(
        _("{name} is not a setting that a channel can change.", name=quoted(name)), advice
    )


def published(link: str | None) -> Text:
    if link:
        return _("This channel's leaderboards are published: {link}", link=link)
    return _("This channel's leaderboards are published.")


def unpublished(obstacle: Text) -> Text:
    # TRANSLATORS: Keep `web`.
    return sentences(_("web is on here, but the page cannot be published yet."), obstacle)


def not_withdrawn(obstacle: Text) -> Text:
    return sentences(_("web is off here, but the old page may stay up."), obstacle)


def rules(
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
