"""Which commands a line of chat may stand for, by its spelling alone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import voices_heard

_EMOJI = "\u203c\u2190-\u2752\u2755-\u2bff\U0001f000-\U0001faff"
_EMOJI_JOINERS = "\u200d\ufe0e\ufe0f\U000e0020-\U000e007f"
FLOURISH = f"[.!\u2026\u3002\uff01{_EMOJI}{_EMOJI_JOINERS}]"
"""What a phone or high spirits put after a word."""

_AT_THE_END = re.compile(rf"(?:{FLOURISH}|\s)+$")
_QUESTION_MARK = re.compile("[?\u00bf\uff1f\u2048\u2049\u2753\u2754]")


def without_flourish(text: str) -> str:
    return _AT_THE_END.sub("", text)


class Reading(NamedTuple):
    command: Command
    words: tuple[str, ...]
    name: str = ""
    """What followed the prefix, in lower case."""
    bare_word: str = ""


class Spellings:
    def __init__(self, commands: Sequence[Command], prefix: str) -> None:
        """`prefix` is a regular expression."""
        self._named = {
            name: command
            for command in commands
            for name in (command.name, *command.aliases, *command.letters)
        }
        self._bare: dict[str, list[Command]] = defaultdict(list)
        for command in commands:
            for word in command.bare_words:
                self._bare[word].append(command)
        self._translated = [command for command in commands if command.arguments_alone]
        longest_first = sorted(self._named, key=len, reverse=True)
        self._prefixed = re.compile(
            rf"(?:{prefix})(?P<name>{'|'.join(longest_first)})"
            rf"(?:{FLOURISH}*(?: |$)|(?P<digit>(?=\d)))",
            re.I,
        )

    @property
    def bare_words(self) -> list[str]:
        return list(self._bare)

    def read(self, line: str) -> Iterator[Reading]:
        """`line` is cleaned. A bare word may be several commands, of which the table picks one."""
        if match := self._prefixed.match(line):
            name, words = match["name"].casefold(), tuple(line[match.end() :].split())
            command = self._named.get(name)
            is_glued = match["digit"] is not None
            if not command or (is_glued and not command.digits):
                return
            if not (words and name in command.letters):
                yield Reading(command, words, name)
        elif not _QUESTION_MARK.search(line):
            first, *rest = without_flourish(line).split() or [""]
            word = without_flourish(first).casefold()
            for command in self._bare.get(word, ()):
                words = (word, *rest) if word in command.arguments_alone else tuple(rest)
                if command.takes_bare(word, words):
                    yield Reading(command, words, bare_word=word)
            if not (rest or word in self._bare):
                yield from self._in_other_languages(word)

    def _in_other_languages(self, word: str) -> Iterator[Reading]:
        """`rot` for `red`. Whether this channel speaks that language is found out later."""
        for command in self._translated:
            if command.vocabulary and command.vocabulary.meaning(word, voices_heard()):
                yield Reading(command, (word,), bare_word=word)
