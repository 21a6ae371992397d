"""Sopel's handlers for the declared commands. A line is taken exactly once however it is typed.

Each command has a rule of Sopel's own, which takes the bot's prefix on unformatted text and is
what `help` lists. One more rule takes all the rest (`!`, bare words, formatting codes, leading
spaces): Sopel tries every rule on every line, so one for each command would slow down all chat.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from sopel import plugin
from sopel.bot import SopelWrapper
from sopel.config import Config
from sopel.formatting import plain
from sopel.trigger import Trigger

from sopel_casino.app.commands import catalog
from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import ENGLISH, Voice
from sopel_casino.core.spelling import FLOURISH, Reading, Spellings
from sopel_casino.core.text import clean
from sopel_casino.irc.handlers import clashes
from sopel_casino.irc.runtime import running

Handler = Callable[[SopelWrapper, Trigger], None]

_COMMANDS = catalog.spellings()
_CODE = (
    r"(?:[\x02\x0f\x11\x16\x1d\x1e\x1f]|\x03(?:\d\d?(?:,\d\d?)?)?"
    r"|\x04(?:[0-9a-f]{6}(?:,[0-9a-f]{6})?)?)"
)
_ONE_WORD = rf"(?:[^\W\d_]|[\u0300-\u036f]){{3,12}}(?:\s|{FLOURISH}|\x0f|\x02|\x03)*$"
"""It may be a colour in some channel's language."""


def handlers() -> dict[str, Handler]:
    own_rules = {f"command_{command.name}": _handler(command) for command in _COMMANDS}
    return own_rules | {"other_spellings": other_spellings}


def document(handlers: Mapping[str, Handler], voice: Voice) -> None:
    """Sopel's `help` has one text for each command in all channels, which it takes from here."""
    for command in _COMMANDS:
        handlers[f"command_{command.name}"].__doc__ = voice.say(command.help)


def _handler(command: Command) -> Handler:
    def handler(bot: SopelWrapper, trigger: Trigger) -> None:
        # Sopel's groups 1 and 2 of 6, counted from the end: the prefix may have groups of its own.
        name, rest = trigger.groups()[-6:-4]
        words = tuple(clean(plain(rest or "")).split())
        _submit(bot, trigger, Reading(command, words, name.casefold()))

    handler.__name__, handler.__doc__ = command.name, ENGLISH.say(command.help)
    examples = (f".{command.name} {words}".strip() for words in reversed(command.examples))
    decorators: tuple[Callable[..., Any], ...] = (
        *(plugin.example(example, user_help=True) for example in examples),
        plugin.command(command.name, *command.aliases),
        plugin.thread(False),
    )
    for decorator in decorators:
        handler = decorator(handler)
    return handler


def _candidates(settings: Config) -> list[re.Pattern[str]]:
    """A cheap first test, which most chat fails."""
    names = "|".join(name for command in _COMMANDS for name in (command.name, *command.aliases))
    sopels_own = rf"(?:{settings.core.prefix})(?:{names})(?:\s|$)"
    prefix = _prefixes(settings)
    words = "|".join(map(re.escape, _spellings(prefix).bare_words))
    bare = rf"(?:{words})(?![a-z])|[a-z]+{_CODE}"  # a code may stand inside a word
    return [re.compile(rf"(?!{sopels_own})(?:\s|{_CODE})*(?:{prefix}|{bare}|{_ONE_WORD})", re.I)]


@plugin.rule_lazy(_candidates)
@plugin.thread(False)
def other_spellings(bot: SopelWrapper, trigger: Trigger) -> None:
    for reading in _spellings(_prefixes(bot.settings)).read(clean(plain(trigger))):
        if not clashes.is_disabled(bot, trigger, clashes.CASINO, reading.command.name):
            _submit(bot, trigger, reading)


def _submit(bot: SopelWrapper, trigger: Trigger, reading: Reading) -> None:
    runtime = running(bot)
    if runtime is None or trigger.ctcp or trigger.status_prefix:
        return
    if trigger.is_privmsg and bot.nick != trigger.args[0]:
        return  # `@#channel`, on a server that does not advertise such targets
    if not (reading.name and clashes.gives_way(bot, trigger, reading.name)):
        runtime.command(trigger, reading.command.name, reading.words, reading.bare_word)


def _prefixes(settings: Config) -> str:
    prefix = str(settings.core.prefix)
    return f"{prefix}|!" if settings.casino.bang_prefix else prefix


@cache
def _spellings(prefix: str) -> Spellings:
    return Spellings(_COMMANDS, prefix)
