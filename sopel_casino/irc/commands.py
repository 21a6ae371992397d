"""From a line of chat to a request in the worker's queue.

Sopel calls a command's handler only for its own prefix on unformatted text. For any other line
the plugin's one rule asks `handler_for`, and calls the same handler. So a line reaches one handler
once, however it was typed, and every handler ends in `submit`. A player's line that spells no
command of their game may still be an attempt at a move: see `tables/attempts.py`.

Where another plugin answers the same line, the casino leaves it to that plugin, unless it is a
command for a table: those are silent without a game. A single letter always gives way.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from sopel import plugin
from sopel.bot import SopelWrapper
from sopel.formatting import plain
from sopel.trigger import Trigger

from sopel_casino.app import catalog
from sopel_casino.core.phrases import Phrase, Voice
from sopel_casino.core.spelling import Manner, Reading, Spellings, Utterance
from sopel_casino.core.text import clean
from sopel_casino.games.catalog import GAMES
from sopel_casino.irc.clashes import CASINO, is_disabled, is_for_another, plugins_answering
from sopel_casino.irc.runtime import running
from sopel_casino.tables.attempts import ATTEMPT

Handler = Callable[[SopelWrapper, Trigger], object]


class CommandSet:
    def __init__(self) -> None:
        self._handlers: dict[str, Any] = {}
        self._help: dict[str, Phrase] = {}
        self._spellings = Spellings(catalog.ALL)

    def add(self, command: Any) -> Any:
        """Decorates a `plugin.command`. It runs unthreaded, as only that keeps moves in order."""
        name, *aliases = command.commands
        self._spellings.add(name, aliases)
        self._handlers[name] = plugin.thread(False)(command)
        # Sopel 8.0 decorates the function itself. 8.1 wraps it, and keeps its docstring as `doc`.
        docstring = getattr(command, "doc", command.__doc__)
        self._help[name] = Phrase(" ".join(str(docstring).split()))
        return self._handlers[name]

    def add_unlisted(self, *names: str) -> None:
        """For names that are often another plugin's, which Sopel's `help` should leave to it."""
        for name in names:
            self._spellings.add(name, ())
            self._handlers[name] = partial(self.submit, meaning=name)

    def translate_help(self, voice: Voice) -> None:
        """Sopel's `help` has one text for all channels, which it reads after `setup`."""
        for name, text in self._help.items():
            self._handlers[name].doc = self._handlers[name].__doc__ = voice.say(text)

    def handler_for(self, bot: SopelWrapper, trigger: Trigger) -> Handler | None:
        """None for a line whose handler Sopel calls by itself."""
        said = _utterance(bot, trigger)
        if said is None:
            return None
        reading = self._spellings.read(said)
        if reading is None:
            return partial(_submit_attempt, said=said)
        if is_disabled(bot, trigger, CASINO, reading.name):
            return None
        if reading.prefixed and CASINO in plugins_answering(bot, trigger):
            return None
        handler: Handler = self._handlers[reading.name]
        return handler

    def submit(
        self, bot: SopelWrapper, trigger: Trigger, meaning: str, most_words: int | None = None
    ) -> None:
        """Queue the line as `meaning`, followed by what was typed after the command."""
        runtime, said = running(bot), _utterance(bot, trigger)
        reading = said and self._spellings.read(said)
        if not (runtime and said and reading) or _gives_way(bot, trigger, said, reading):
            return
        # A bare word may be another game's, and a game's name may be followed by one of its moves.
        game = reading.name if reading.prefixed and reading.name in GAMES and reading.words else ""
        if not ((game or not reading.prefixed) and _submit_attempt(bot, trigger, said, game)):
            verb, *words = *meaning.split(), *reading.words[:most_words]
            runtime.command(trigger, verb, tuple(words), reading.bare_word)


def _utterance(bot: SopelWrapper, trigger: Trigger) -> Utterance | None:
    if trigger.ctcp or trigger.status_prefix:
        return None
    if trigger.is_privmsg and bot.nick != trigger.args[0]:
        return None  # `@#channel`, on a server that does not advertise such targets
    prefix = bot.settings.core.prefix + ("|!" if bot.settings.casino.bang_prefix else "")
    return Utterance.of(clean(plain(trigger)), prefix, str(bot.nick))


def _submit_attempt(bot: SopelWrapper, trigger: Trigger, said: Utterance, game: str = "") -> bool:
    """Whether the line is an attempt at a move. Chat goes no further than this."""
    runtime = running(bot)
    intent = runtime.attempt_in(trigger, said, game) if runtime else None
    if runtime is None or intent is None:
        return False
    is_off = intent.move and is_disabled(bot, trigger, CASINO, intent.move.name)
    if not (is_off or is_for_another(bot, trigger)):
        words = tuple(said.text.split())
        runtime.command(trigger, ATTEMPT.name, words, words[0] * (said.manner is Manner.BARE))
    return True


def _gives_way(bot: SopelWrapper, trigger: Trigger, said: Utterance, reading: Reading) -> bool:
    if said.manner is Manner.ADDRESSED:
        return is_for_another(bot, trigger)
    is_kept = reading.name in catalog.AT_A_TABLE and len(reading.prefixed) != 1
    return not (is_kept or plugins_answering(bot, trigger) <= {CASINO})
