"""Which command a line of text stands for, by its spelling alone.

`Spellings.read` is the one place where text becomes a command, whatever carried it. After a prefix
it knows the names and aliases of plugin.py's handlers. Without one it knows the bare words that
each `Command` declares. Whether such a word counts is for the speaker's table to say.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import voices_heard

_EMOJI = "\u203c\u2190-\u2752\u2755-\u2bff\U0001f000-\U0001faff"
_EMOJI_JOINERS = "\u200d\ufe0e\ufe0f\U000e0020-\U000e007f"
FLOURISH = f"[.!\u2026\u3002\uff01{_EMOJI}{_EMOJI_JOINERS}]"
"""What a phone or high spirits put after a word."""

_AT_THE_END = re.compile(rf"(?:{FLOURISH}|\s)+$")
_GLUED = re.compile(r"(?P<name>[a-z]+)(?P<number>\d.*)")
QUESTION_MARK = re.compile("[?\u00bf\uff1f\u2048\u2049\u2753\u2754]")


def without_flourish(text: str) -> str:
    """Spanish has one at the start too: `¡uno!`."""
    return _AT_THE_END.sub("", text).lstrip("¡")


class Manner(Enum):
    BARE = auto()
    PREFIXED = auto()
    ADDRESSED = auto()
    """Begun with the bot's nick."""


class Utterance(NamedTuple):
    """A line, without its prefix or the bot's nick."""

    text: str
    manner: Manner

    @classmethod
    def of(cls, line: str, prefix: str, nick: str) -> "Utterance":
        """`line` is cleaned, and `prefix` is a regular expression."""
        prefixed = re.compile(rf"(?:{prefix})(?=[^\W_]|\[|\+\d)", re.IGNORECASE)
        manner = Manner.BARE
        call = re.match(rf"@?{re.escape(nick)}(?:[:,] ?| )(?=\S)", line, re.IGNORECASE)
        if call and not prefixed.match(line):  # the nick may be the bot's prefix
            is_marked = call[0].lower() != f"{nick} ".lower()  # unlike `casino night`
            line, manner = line[call.end() :], Manner.ADDRESSED if is_marked else Manner.BARE
        if match := prefixed.match(line):
            return cls(line[match.end() :], Manner.PREFIXED)
        return cls(line, manner)


class Reading(NamedTuple):
    name: str
    """The command's main name."""
    words: tuple[str, ...]
    prefixed: str = ""
    """What followed the prefix, in lower case."""
    bare_word: str = ""
    """What stood for the command, if there was no prefix."""


class Spellings:
    def __init__(self, commands: Sequence[Command]) -> None:
        self._names: dict[str, str] = {}
        self._letters = {letter: one.name for one in commands for letter in one.letters}
        self._with_digits = {one.name for one in commands if one.digits}
        self._translated = [one for one in commands if one.arguments_alone]
        self._by_bare_word: dict[str, list[Command]] = defaultdict(list)
        for command in commands:
            for word in command.bare_words:
                self._by_bare_word[word].append(command)

    def add(self, name: str, aliases: Sequence[str]) -> None:
        self._names |= dict.fromkeys((name, *aliases), name)

    def read(self, said: Utterance) -> Reading | None:
        """After the bot's nick, a command's name counts only alone: `Casino: give me a break`."""
        text, manner = said
        if manner is Manner.PREFIXED:
            return self._prefixed(text)
        is_one_word = manner is Manner.ADDRESSED and " " not in text
        return (self._prefixed(text) if is_one_word else None) or self._bare(text)

    def _prefixed(self, text: str) -> Reading | None:
        first, *words = text.split()
        word = without_flourish(first).casefold()
        if word in self._names:
            return Reading(self._names[word], tuple(words), word)
        if word in self._letters and not words:
            return Reading(self._letters[word], (), word)
        glued = _GLUED.fullmatch(first.casefold())
        if glued and (name := self._names.get(glued["name"])) in self._with_digits:
            return Reading(str(name), (glued["number"], *words), glued["name"])
        return None

    def _bare(self, line: str) -> Reading | None:
        if QUESTION_MARK.search(line):
            return None
        first, *rest = without_flourish(line).split() or [""]
        word = without_flourish(first).casefold()
        for command in self._by_bare_word.get(word, ()):
            words = (word, *rest) if word in command.arguments_alone else tuple(rest)
            if command.takes_bare(word, words):
                return Reading(command.name, words, bare_word=word)
        return None if rest else self._in_another_language(word)

    def _in_another_language(self, word: str) -> Reading | None:
        """`rot` for `red`. Whether this channel speaks that language is found out later."""
        for command in self._translated:
            if command.vocabulary and command.vocabulary.meaning(word, voices_heard()):
                return Reading(command.name, (word,), bare_word=word)
        return None
