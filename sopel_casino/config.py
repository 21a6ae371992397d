"""The `[casino]` section of the bot's config, and the questions that fill it in.

The settings about play are declared by the games and `tables.options`, and those of the whole bot
here. Each becomes one of Sopel's attributes, whose parser first takes off the quotes and comments
that people type. A bad value stops the plugin from loading, and a doubtful one gets a warning;
either names its line. The running casino sees only the `Policy` that is made from the section.
"""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise, takewhile
from pathlib import Path

import pytz
from sopel.config import Config
from sopel.config.types import BaseValidated, ListAttribute, StaticSection, ValidatedAttribute

from sopel_casino.commands.policy import Policy
from sopel_casino.core import ini
from sopel_casino.core.options import BadValue, Option, Value, number, spelled, switch
from sopel_casino.core.text import quoted
from sopel_casino.store.bank import DAILY_CHIPS, LARGEST_GRANT, OPENING_CHIPS
from sopel_casino.tables.options import PLAY_OPTIONS, WEB, TableSettings

SECTION = "casino"

_PEOPLE = ("admins", "relays")
_COMMENT = re.compile(r"[#;]|//")
_OWN_COMMENT = {  # where `#` or `//` can be part of a value
    **dict.fromkeys(_PEOPLE, re.compile(r";|//|(?<!\S)/\*|(?<!\w)#|#(?!\w)")),
    "channels": re.compile(r"""(?<![^\s,"'\]])(?:;|//|#+\s)|;(?!\w)"""),
    "web_dir": re.compile(r"(?:^|\s)(?:;|#+(?!\S)|//\s)|;\s"),
    "web_url": re.compile(r"(?:^|\s)(?:[#;]|//)|[#;]\s"),
}
_PERSON = re.compile(r"(\$a:)?[^-+()<>=:@][^()<>=:]*|(?!@)[^()]*[@*][^()]*", re.I)
_LISTEN = re.compile(r"(?:(?:[a-z0-9.-]*|\[[0-9a-f:]+\]):)?(?P<port>[0-9]{1,5})", re.I)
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


def _listen(text: str) -> str | None:
    match = _LISTEN.fullmatch(text)
    return text if match and int(match["port"]) < 2**16 else None


def _host_and_port(text: str) -> tuple[str, int]:
    host, _colon, port = text.rpartition(":")
    return host.strip("[]") or "127.0.0.1", int(port)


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
        Option(
            "web_dir",
            None,
            "Folder for the web leaderboards, from the bot's home",
            "a folder",
            _folder,
        ),
        Option(
            "web_listen",
            None,
            "Port for seats in the browser",
            "a port such as 8080, or an address and a port such as 127.0.0.1:8080",
            _listen,
        ),
        Option("web_url", None, "Public web address", "an http:// or https:// address", _url),
        Option(
            "max_lines_per_second",
            0,
            "Ceiling on the casino's output, for a network's rules (0 for none)",
            "a number such as 2 or 0.5, or 0 for no ceiling",
            _rate,
        ),
    )
}
OPTIONS = BOT_OPTIONS | PLAY_OPTIONS


def _attribute(option: Option) -> ValidatedAttribute:
    comment = _OWN_COMMENT.get(option.name, _COMMENT)

    def parse(value: Value) -> Value:
        text = ini.single(spelled(value), comment)
        return option.parse(text) if text else option.default

    def serialize(value: Value) -> str:
        text = spelled(value)
        return text if ini.single(text, comment) == text else f'"{text}"'

    return ValidatedAttribute(option.name, parse, serialize, option.default)


class ChannelList(ListAttribute):
    """Sopel's own list would keep quotes and comments as part of a name."""

    def parse(self, value: str) -> list[str]:
        channels = [word for words in _rows("channels", value) for word in words]
        for channel in channels:
            if channel[0] not in "#&+!":
                raise ValueError(f'channels takes channel names like "#games", not {channel}.')
        return channels


class PersonList(ListAttribute):
    """No stray word may be trusted, so a line ends at the first that is not a name."""

    def parse(self, value: str) -> list[str]:
        items = re.split(r"[,\n]|\sand\s|\s&\s", text := _bare_list(self.name, value), flags=re.I)
        if "," in text and (several := [i for i in items if len(i.removeprefix("- ").split()) > 1]):
            raise ValueError(
                f"{self.name} takes names with commas between them or with spaces, not both, so "
                f"{quoted(several[0].strip())} is unclear. A comment begins with a semicolon."
            )
        names = [name for words in _rows(self.name, value) for name in _people_among(words)]
        if [name.lower() for name in names] == ["none"]:
            return []
        return [re.sub(r"^\$A:", "$a:", name) for name in names]


class CasinoSection(StaticSection):
    """Beside these lists, it has an attribute for each of the `OPTIONS`."""

    admins = PersonList("admins")  # type: ignore[no-untyped-call]
    """Accounts or hostmasks that count as admins, beside the bot's own."""

    relays = PersonList("relays")  # type: ignore[no-untyped-call]
    """Accounts or hostmasks of the bridges' bots that are trusted in every channel."""

    channels = ChannelList("channels")  # type: ignore[no-untyped-call]
    """The only channels to play in; all of them if empty."""


for _option in OPTIONS.values():
    setattr(CasinoSection, _option.name, _attribute(_option))

SETTINGS = {
    n: value for n, value in vars(CasinoSection).items() if isinstance(value, BaseValidated)
}


def _bare_list(name: str, text: str) -> str:
    return ini.unbracketed(ini.uncommented(text, _OWN_COMMENT[name]))


def _rows(name: str, text: str) -> Iterator[list[str]]:
    for words in ini.rows(_bare_list(name, text)):
        yield [w for i, w in enumerate(words) if not (i and w.lower() in ("and", "&"))]


def _people_among(words: list[str]) -> list[str]:
    is_next_setting = "=" in words  # indented by mistake
    return [] if is_next_setting else list(takewhile(_PERSON.fullmatch, words))


# Loading


def define(config: Config) -> None:
    """A ValueError names the bad setting, its line and what it accepts."""
    for _name, fault in _faults(config):
        raise ValueError(fault)
    config.define_section(SECTION, CasinoSection)


def policy(config: Config) -> Policy:
    define(config)
    section = config.casino
    defaults = {name: getattr(section, name) for name in PLAY_OPTIONS}
    try:
        TableSettings.of(defaults).check()
    except BadValue as error:
        name = "min_bet" if config.parser.has_option(SECTION, "min_bet") else "max_bet"
        raise ValueError(f"{_place(config, name)}: {error}") from None
    web_dir = section.web_dir and Path(config.core.homedir, Path(section.web_dir).expanduser())
    return Policy(
        bot_name=config.basename,
        prefix=_spoken_prefix(config),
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
        web_listen=_host_and_port(section.web_listen) if section.web_listen else None,
    )


def _spoken_prefix(config: Config) -> str:
    """`core.prefix` is a pattern, and `core.help_prefix` is not always kept in step with it."""
    if config.casino.bang_prefix:
        return "!"
    pattern, advertised = config.core.prefix, config.core.help_prefix
    guesses = (advertised, pattern.replace("\\", ""), *"!.,;:@$%&*+-/=?^~`", *pattern)
    return str(next((guess for guess in guesses if re.fullmatch(pattern, guess)), advertised))


def ask_owner(config: Config) -> None:
    """For `sopel-plugins configure casino`: the main settings, and any that had a bad value."""
    faults = dict(_faults(config))
    for name, fault in faults.items():
        print(fault)
        config.parser.remove_option(SECTION, name)  # or Sopel would not define the section
    define(config)
    section = config.casino
    section.configure_setting("channels", "Channels to play in (none for every channel):")
    section.configure_setting("admins", "Casino admins beside the bot's own:")
    main = ("bang_prefix", "ops_are_admins", "color", "chips", "timezone", "web_dir", "web_url")
    for name in dict.fromkeys((*main, *filter(OPTIONS.__contains__, faults))):
        if name != "web_url" or section.web_dir or section.web_listen or name in faults:
            value = getattr(section, name)
            typed = None if value is None else SETTINGS[name].serialize(value)
            section.configure_setting(name, f"{OPTIONS[name].about}?", typed)


def _faults(config: Config) -> Iterator[tuple[str, str]]:
    """The name of each setting that cannot be read, and why. Sopel would not tell the line."""
    _tidy(config)
    typed = dict(config.parser.items(SECTION))
    typed |= {name: os.environ[key] for name in SETTINGS if (key := _variable(name)) in os.environ}
    for name, text in typed.items():
        try:
            if text is None:
                raise ValueError(
                    f"expected name = value, found {quoted(name)}. "
                    "If it continues the line above, indent it."
                )
            if name in SETTINGS:
                SETTINGS[name].parse(text)
        except ValueError as error:
            yield name, f"{_place(config, name)}: {error}"


def _tidy(config: Config) -> None:
    """`[Casino]` is `[casino]`, and a list's closing bracket need not be indented."""
    parser = config.parser
    config.add_section(SECTION)
    for heading in _other_spellings(config):
        for name, text in parser.items(heading):
            if not parser.has_option(SECTION, name):  # else it stays, for `warnings` to find
                parser.set(SECTION, name, text)
                parser.remove_option(heading, name)
        if not parser.options(heading):
            parser.remove_section(heading)
    for (above, start), (name, text) in pairwise(parser.items(SECTION)):
        if start is not None and text is None and not name.strip("])},"):
            parser.set(SECTION, above, f"{start}\n{name}")
            parser.remove_option(SECTION, name)


def _other_spellings(config: Config) -> list[str]:
    headings = config.parser.sections()
    return [name for name in headings if name != SECTION and ini.is_section(name, SECTION)]


def _variable(name: str) -> str:
    return f"SOPEL_{SECTION}_{name}".upper()


def _place(config: Config, name: str, line: int | None = None) -> str:
    """Where the owner can find a setting."""
    if _variable(name) in os.environ:
        return f"${_variable(name)}"
    if option := ini.options(config.filename, SECTION).get(name):
        return f"{config.filename}, line {line or option.line}"
    return str(config.filename)


# Warnings


def warnings(config: Config) -> list[str]:
    """What the section says that may not be what its writer meant, each with its line."""
    define(config)
    found = [
        f"{_place(config, name)}: {doubt}"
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
    if name in (*_PEOPLE, "channels"):
        for line in text.splitlines():
            found = _OWN_COMMENT[name].search(line)
            if found and re.match(r"\S;\s*\S", line[found.start() - 1 :]):
                rest = quoted(line[found.start() :])
                yield f"{rest} in {name} is a comment. To list several, put commas between them."
    if name in _PEOPLE:
        yield from _doubts_about_people(name, text)
    elif name == "channels":
        if after := re.search(r"""["'][ \t]+(#\S+)$""", _bare_list(name, text), re.M):
            yield (
                f"{after[1]} in channels is a channel. If that is right, quote it too; "
                "if it is a comment, put a space after the #."
            )
    elif name == "web_dir":
        folder = ini.single(text, _OWN_COMMENT[name])
        if re.search(r"\s#|^#.*\s", folder) and text.strip().startswith(folder):
            yield (
                f"web_dir is the folder {quoted(folder, 200)}. If that is right, quote it; "
                "if it ends in a comment, put a space after the #."
            )
    elif name == WEB.name:
        yield "web does nothing here. Set web_dir, and type !casino set web on in each channel."
    elif name not in SETTINGS:
        guess = "".join(f" Is it {close}?" for close in get_close_matches(name, SETTINGS, 1))
        yield f"[casino] has no setting called {name}.{guess}"


def _doubts_about_people(setting: str, text: str) -> Iterator[str]:
    for words in _rows(setting, text):
        names = _people_among(words)
        if rest := " ".join(words[len(names) :]):
            yield f"{quoted(rest)} in {setting} is ignored: it is no nick, account or hostmask."
        for name in names:
            if re.fullmatch(r"\*+(!\*+)?(@\*+)?", name):
                role = "an admin" if setting == "admins" else "a relay"
                yield f"{quoted(name)} in {setting} makes everyone {role}."
    if re.fullmatch(r"\[[^\s,\"'@*$]+\]", word := _bare_list(setting, text)):
        yield (
            f"{setting} has the nick {word}, brackets and all. If that is right, quote it; "
            "if not, drop them."
        )


def _channels_in_comments(config: Config) -> Iterator[str]:
    option = ini.options(config.filename, SECTION).get("channels")
    everywhere = not config.casino.channels
    for row, line in option.comments.items() if option else ():
        if (channel := _UNQUOTED_CHANNEL.fullmatch(line)) and (everywhere or line[0].isspace()):
            effect = "plays in every channel" if everywhere else "does not play there"
            yield (
                f"{_place(config, 'channels', row)}: {channel[1]} under channels is a comment, "
                f'as it begins with #, so the casino {effect}. Quote it: "{channel[1]}".'
            )
