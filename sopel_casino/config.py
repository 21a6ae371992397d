"""The `[casino]` section of the bot's config."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import pytz
from sopel.config import Config
from sopel.config.types import BaseValidated, ListAttribute, StaticSection

from sopel_casino.log import LOGGER
from sopel_casino.options import Option, Value, number, spelled, switch
from sopel_casino.phrases import ENGLISH
from sopel_casino.services.policy import Policy
from sopel_casino.tables.options import PLAY_OPTIONS, TableSettings


def _timezone(text: str) -> str | None:
    try:
        return str(pytz.timezone(text))
    except (pytz.UnknownTimeZoneError, ValueError):
        return None


def _rate(text: str) -> float | None:
    return float(text) if re.fullmatch(r"[0-9]{1,6}|[0-9]{0,6}\.[0-9]{1,3}", text) else None


def _url(text: str) -> str | None:
    return text if re.fullmatch(r"https?://[!-~]+", text) else None


def _folder(text: str) -> str | None:
    try:
        Path(text).expanduser()
    except RuntimeError:  # no such user
        return None
    return text


BOT_OPTIONS = {
    option.name: option
    for option in (
        switch("bang_prefix", True, "Answer to ! as well as to the bot's own prefix"),
        switch("ops_are_admins", False, "Count channel operators as casino admins"),
        switch("chips_need_account", False, "Keep chips to players who are logged in"),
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


class Setting(BaseValidated):
    """An `Option` as an attribute of a Sopel config section. An empty value means the default."""

    def __init__(self, option: Option) -> None:
        super().__init__(option.name, default=option.default)  # type: ignore[no-untyped-call]
        self.option = option
        self.__doc__ = f"{option.about}: {ENGLISH.say(option.accepts)}."

    def parse(self, value: Any, *args: Any, **kwargs: Any) -> Value:
        text = spelled(value).strip()
        return self.option.parse(text) if text else self.option.default

    def serialize(self, value: Value, *args: Any, **kwargs: Any) -> str:
        return spelled(value)

    def configure(self, prompt: str, default: Value, *args: Any) -> Any:
        typed = None if default is None else spelled(default)
        return super().configure(prompt, typed, *args)  # type: ignore[no-untyped-call]


class _Channels(ListAttribute):
    def parse(self, value: str) -> list[str]:
        entries: list[str] = super().parse(value)  # type: ignore[no-untyped-call]
        for channel in names(entries):
            if channel[:1].isalnum():
                raise ValueError(f'channels takes channel names like "#games", not {channel}.')
        return entries


class CasinoSection(StaticSection):
    """Beside these two lists, it has an attribute for each bot and play option."""

    admins = ListAttribute("admins")
    """Nicks, hostmasks or accounts that count as admins, beside the bot's own."""

    channels = _Channels("channels")  # type: ignore[no-untyped-call]
    """The only channels to play in; all of them if empty."""


for _option in (BOT_OPTIONS | PLAY_OPTIONS).values():
    setattr(CasinoSection, _option.name, Setting(_option))


def define(config: Config) -> None:
    """A ValueError names the bad setting and what it accepts."""
    config.define_section("casino", CasinoSection)


def policy(config: Config) -> Policy:
    define(config)
    section = config.casino
    defaults = {name: getattr(section, name) for name in PLAY_OPTIONS}
    TableSettings.of(defaults).check()
    web_dir = section.web_dir and Path(config.core.homedir, Path(section.web_dir).expanduser())
    return Policy(
        bot_name=config.basename,
        prefix=spoken_prefix(config),
        timezone=section.timezone or _timezone(config.core.default_timezone or "") or "UTC",
        period_days=section.period_days,
        defaults=defaults,
        channels=names(section.channels),
        chips_need_account=section.chips_need_account,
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


def names(entries: list[str]) -> tuple[str, ...]:
    """Sopel splits a list on commas and lines; people also use spaces."""
    return tuple(name.strip('"') for entry in entries for name in entry.replace(",", " ").split())


def warn_of_unknown_settings(config: Config) -> None:
    known = [
        name for name, value in vars(CasinoSection).items() if isinstance(value, BaseValidated)
    ]
    for name in sorted({*config.parser.options("casino")} - {*known, *config.parser.defaults()}):
        guess = "".join(f" Is it {close}?" for close in get_close_matches(name, known, 1))
        LOGGER.warning("[casino] has no setting called %s.%s", name, guess)
