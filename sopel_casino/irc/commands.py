"""Declaring a command so that it fires exactly once, however it is typed.

Sopel's own command rule takes the bot's prefix on unformatted text. A second rule on the same
handler takes the rest (`!`, bare words, formatting codes, leading spaces) and steps aside for
whatever the first one matches.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import cast

from sopel import plugin
from sopel.bot import SopelWrapper
from sopel.config import Config
from sopel.formatting import plain
from sopel.trigger import Trigger

from sopel_casino.irc.runtime import running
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


def command(
    *names: str, alone: Sequence[str] = (), leading: Sequence[str] = (), digits: bool = False
) -> Callable[[Handler], Handler]:
    """A command called any of `names`, labelled with the first for `disable_commands`.

    Words in `alone` also count without a prefix if they are the whole line, and words in `leading`
    if they begin it. With `digits`, a number may follow the name without a space.
    """

    def patterns(settings: Config) -> list[re.Pattern[str]]:
        prefix = settings.core.prefix
        sopels_own = rf"(?:{prefix})(?:{'|'.join(names)})(?:\s|$)"
        prefixes = f"{prefix}|!" if settings.casino.bang_prefix else prefix
        end = rf"(?:{_WORD_END}|(?=\d))" if digits else _WORD_END
        prefixed = rf"(?:{prefixes}){_CODE}*{_any_of(names)}{end}"
        bare = rf"{_any_of(alone)}{_LINE_END}|{_any_of(leading)}{_WORD_END}"
        return [re.compile(rf"(?!{sopels_own}){_BLANK}(?:{prefixed}|(?P<bare>{bare}))", re.I)]

    def declare(handler: Handler) -> Handler:
        for decorator in (
            plugin.command(*names),
            plugin.rule_lazy(patterns),
            plugin.label(names[0]),
            plugin.thread(False),
        ):
            handler = cast(Handler, decorator(handler))
        return handler

    return declare


def submit(bot: SopelWrapper, trigger: Trigger, verb: str, *, unless_given: str = "") -> None:
    """Queue the command for the worker. `unless_given` stands in for missing words."""
    runtime = running(bot)
    if runtime is None or trigger.ctcp or trigger.status_prefix:
        return
    if trigger.is_privmsg and bot.nick != trigger.args[0]:
        return  # `@#channel`, on a server that does not advertise such targets
    match = trigger.match
    if "bare" in match.re.groupindex:
        rest, bare = trigger[match.end() :], match["bare"] is not None
    else:
        # Sopel's group 2 of 6, counted from the end: the prefix may have groups of its own.
        rest, bare = match.groups()[-5] or "", False
    words = clean(plain(rest)).split() or unless_given.split()
    runtime.command(trigger, verb, tuple(words), bare)


def _any_of(words: Iterable[str]) -> str:
    spellings = (f"{_CODE}*".join(map(re.escape, word)) for word in words)
    return f"(?:{'|'.join(spellings) or _NOTHING})"
