"""A Sopel handler for each declared command, which fires exactly once however it is typed.

Sopel's own command rule takes the bot's prefix on unformatted text. A second rule on the same
handler takes the rest (`!`, bare words, formatting codes, leading spaces) and steps aside for
whatever the first one matches.
"""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from sopel import plugin
from sopel.bot import SopelWrapper
from sopel.config import Config
from sopel.formatting import plain
from sopel.trigger import Trigger

from sopel_casino.app.commands import catalog
from sopel_casino.chat.commands import Command
from sopel_casino.irc.runtime import running
from sopel_casino.phrases import ENGLISH
from sopel_casino.text import clean

Handler = Callable[[SopelWrapper, Trigger], None]

_CODE = (
    r"(?:[\x02\x0f\x11\x16\x1d\x1e\x1f]|\x03(?:\d\d?(?:,\d\d?)?)?"
    r"|\x04(?:[0-9a-f]{6}(?:,[0-9a-f]{6})?)?)"
)
_BLANK = rf"(?:\s|{_CODE})*"
_WORD_END = rf"(?={_CODE}*(?:\s|$))"
_LINE_END = rf"(?={_BLANK}$)"
_NOTHING = "(?!)"


def handlers() -> dict[str, Handler]:
    return {f"command_{command.name}": _handler(command) for command in catalog.spellings()}


def _handler(command: Command) -> Handler:
    def handler(bot: SopelWrapper, trigger: Trigger) -> None:
        _submit(bot, trigger, command)

    handler.__name__, handler.__doc__ = command.name, ENGLISH.say(command.help)
    examples = (f".{command.name} {words}".strip() for words in reversed(command.examples))
    decorators: tuple[Callable[..., Any], ...] = (
        *(plugin.example(example, user_help=True) for example in examples),
        plugin.command(command.name, *command.aliases),
        plugin.rule_lazy(partial(_patterns, command)),
        plugin.label(command.name),
        plugin.thread(False),
    )
    for decorator in decorators:
        handler = decorator(handler)
    return handler


def _patterns(command: Command, settings: Config) -> list[re.Pattern[str]]:
    prefix, names = settings.core.prefix, (command.name, *command.aliases)
    sopels_own = rf"(?:{prefix})(?:{'|'.join(names)})(?:\s|$)"
    prefixes = f"{prefix}|!" if settings.casino.bang_prefix else prefix
    end = rf"(?:{_WORD_END}|(?=\d))" if command.digits else _WORD_END
    prefixed = rf"(?:{prefixes}){_CODE}*{_any_of(names)}{end}"
    bare = (
        rf"{_any_of(command.alone)}{_LINE_END}|{_any_of(command.leading)}{_WORD_END}"
        rf"|(?={_any_of(command.arguments_alone)}{_LINE_END})"
    )
    return [re.compile(rf"(?!{sopels_own}){_BLANK}(?:{prefixed}|(?P<bare>{bare}))", re.I)]


def _submit(bot: SopelWrapper, trigger: Trigger, command: Command) -> None:
    runtime = running(bot)
    if runtime is None or trigger.ctcp or trigger.status_prefix:
        return
    if trigger.is_privmsg and bot.nick != trigger.args[0]:
        return  # `@#channel`, on a server that does not advertise such targets
    match, bare = trigger.match, None
    if "bare" in match.re.groupindex:
        rest, bare = trigger[match.end() :], match["bare"]
    else:
        # Sopel's group 2 of 6, counted from the end: the prefix may have groups of its own.
        rest = match.groups()[-5] or ""
    words = tuple(clean(plain(rest)).split())
    bare_word = "" if bare is None else (plain(bare) or words[0]).casefold()
    runtime.command(trigger, command.name, words, bare_word)


def _any_of(words: Iterable[str]) -> str:
    spellings = (f"{_CODE}*".join(map(re.escape, word)) for word in words)
    return f"(?:{'|'.join(spellings) or _NOTHING})"
