"""The `[casino]` section of the bot's config."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

import pytz
from sopel.config import Config
from sopel.config.types import StaticSection

from sopel_casino.commands.policy import Policy
from sopel_casino.config.values import (
    SECTION,
    Address,
    Admins,
    Channels,
    Folder,
    Setting,
    Typed,
    place,
)
from sopel_casino.core import ini
from sopel_casino.core.options import BadValue, Option, number, switch
from sopel_casino.core.text import quoted
from sopel_casino.store.bank import DAILY_CHIPS, LARGEST_GRANT, OPENING_CHIPS
from sopel_casino.tables.options import PLAY_OPTIONS, WEB, TableSettings

_UNQUOTED_CHANNEL = re.compile(r"""\s*(#+[^\s,#"'=][^\s,=]*)([\s,]+[#;].*|[\s,]*)""")


def _timezone(text: str) -> str | None:
    try:
        return str(pytz.timezone(text))
    except (pytz.UnknownTimeZoneError, ValueError):
        return None


def _rate(text: str) -> float | None:
    return float(text) if re.fullmatch(r"[0-9]{1,6}|[0-9]{0,6}\.[0-9]{1,3}", text) else None


def _url(text: str) -> str | None:
    return text if re.fullmatch(r"https?://[!-~]+", text, re.I) else None


def _folder(text: str) -> str | None:
    try:
        Path(text).expanduser()
    except RuntimeError:  # no such user
        return None
    return None if "\n" in text else text


BOT_OPTIONS = {
    option.name: option
    for option in (
        switch("bang_prefix", True, "Answer to ! as well as to the bot's own prefix"),
        switch("ops_are_admins", False, "Count channel operators as casino admins"),
        switch("chips_need_account", False, "Keep chips to players who are logged in"),
        number("opening_chips", OPENING_CHIPS, "Chips in a new wallet", 0, LARGEST_GRANT),
        number("daily_chips", DAILY_CHIPS, "Chips that !daily brings", 0, LARGEST_GRANT),
        switch("private_tables", True, "Deal games in private messages"),
        number("period_days", 14, "Days in a leaderboard period", 1, 3660),
        Option(
            "timezone",
            None,
            "Time zone for months and periods (default: the bot's)",
            "a time zone name such as UTC or Europe/Paris",
            _timezone,
        ),
        Option("web_dir", None, "Folder for the web leaderboards", "a folder", _folder),
        Option("web_url", None, "Address of that folder", "an http:// or https:// address", _url),
        Option(
            "max_lines_per_second",
            0,
            "Ceiling on the casino's output (0 for none)",
            "a number such as 2 or 0.5, or 0 for no ceiling",
            _rate,
        ),
    )
}


class CasinoSection(StaticSection):
    """Beside these two lists, it has an attribute for each bot and play option."""

    admins = Admins("admins")  # type: ignore[no-untyped-call]
    """Nicks, hostmasks or accounts that count as admins, beside the bot's own."""

    channels = Channels("channels")  # type: ignore[no-untyped-call]
    """The only channels to play in; all of them if empty."""


for _option in (BOT_OPTIONS | PLAY_OPTIONS).values():
    _kind = {"web_dir": Folder, "web_url": Address}.get(_option.name, Setting)
    setattr(CasinoSection, _option.name, _kind(_option))

SETTINGS = {name: value for name, value in vars(CasinoSection).items() if isinstance(value, Typed)}


def tidy(config: Config) -> list[str]:
    """Make the section one that Sopel can define. Returns a complaint for each line taken out."""
    _gather_spellings(config)
    parser, previous = config.parser, None
    complaints: list[str] = []
    for name, text in parser.items(SECTION):
        if text is not None:
            previous = name
            continue
        parser.remove_option(SECTION, name)
        if previous and not name.strip("])},"):  # the end of a list, not indented
            parser.set(SECTION, previous, f"{parser.get(SECTION, previous)}\n{name}")
        else:
            complaints.append(
                f"{place(config, name)}: expected name = value, found {quoted(name)}. "
                "If it continues the line above, indent it."
            )
    return complaints


def _gather_spellings(config: Config) -> None:
    """`[Casino]` is `[casino]`. A setting that both have stays behind, for `warnings` to find."""
    parser = config.parser
    config.add_section(SECTION)
    for heading in _other_spellings(config):
        for name, text in parser.items(heading):
            if not parser.has_option(SECTION, name):
                parser.set(SECTION, name, text)
                parser.remove_option(heading, name)
        if not parser.options(heading):
            parser.remove_section(heading)


def _other_spellings(config: Config) -> list[str]:
    headings = config.parser.sections()
    return [name for name in headings if name != SECTION and ini.is_section(name, SECTION)]


def define(config: Config) -> None:
    """A ValueError names the bad setting, its line and what it accepts."""
    if complaints := tidy(config):
        raise ValueError(complaints[0])
    config.define_section(SECTION, CasinoSection)


def policy(config: Config) -> Policy:
    define(config)
    section = config.casino
    defaults = {name: getattr(section, name) for name in PLAY_OPTIONS}
    try:
        TableSettings.of(defaults).check()
    except BadValue as error:
        name = "min_bet" if config.parser.has_option(SECTION, "min_bet") else "max_bet"
        raise ValueError(f"{place(config, name)}: {error}") from None
    web_dir = section.web_dir and Path(config.core.homedir, Path(section.web_dir).expanduser())
    return Policy(
        bot_name=config.basename,
        prefix=spoken_prefix(config),
        timezone=section.timezone or _timezone(config.core.default_timezone or "") or "UTC",
        period_days=section.period_days,
        defaults=defaults,
        channels=tuple(section.channels),
        chips_need_account=section.chips_need_account,
        opening_chips=section.opening_chips,
        daily_chips=section.daily_chips,
        private_tables=section.private_tables,
        web_dir=web_dir,
        web_url=section.web_url,
    )


def spoken_prefix(config: Config) -> str:
    """`core.prefix` is a pattern, and `core.help_prefix` is not always kept in step with it."""
    if config.casino.bang_prefix:
        return "!"
    pattern, advertised = config.core.prefix, config.core.help_prefix
    guesses = (advertised, pattern.replace("\\", ""), *"!.,;:@$%&*+-/=?^~`", *pattern)
    return str(next((guess for guess in guesses if re.fullmatch(pattern, guess)), advertised))


def warnings(config: Config) -> list[str]:
    """What the section says that may not be what its writer meant, each with its line."""
    define(config)
    found = [
        f"{place(config, name)}: {doubt}"
        for name, text in config.parser.items(SECTION)
        for doubt in _doubts(name, text)
        if name not in config.parser.defaults()
    ]
    found += [
        f"{config.filename}: {name} is in both [casino] and [{heading}]; only the first counts."
        for heading in _other_spellings(config)
        for name in config.parser.options(heading)
        if name not in config.parser.defaults()
    ]
    return [*found, *_channels_in_comments(config)]


def _doubts(name: str, text: str) -> Iterator[str]:
    if name in SETTINGS:
        yield from SETTINGS[name].doubts(text)
    elif name == WEB.name:
        yield "web does nothing here. Set web_dir, and type !casino set web on in each channel."
    else:
        guess = "".join(f" Is it {close}?" for close in get_close_matches(name, SETTINGS, 1))
        yield f"[casino] has no setting called {name}.{guess}"


def _channels_in_comments(config: Config) -> Iterator[str]:
    option = ini.options(config.filename, SECTION).get("channels")
    everywhere = not config.casino.channels
    for row, line in option.comments.items() if option else ():
        if (channel := _UNQUOTED_CHANNEL.fullmatch(line)) and (everywhere or line[0].isspace()):
            effect = "plays in every channel" if everywhere else "does not play there"
            yield (
                f"{place(config, 'channels', row)}: {channel[1]} under channels is a comment, "
                f'as it begins with #, so the casino {effect}. Quote it: "{channel[1]}".'
            )
