"""What the casino knows about a command: who may use it, and how its words are read.

Its aliases, help and examples stand with its handler in plugin.py. What stands here is what Sopel
has no notion of, such as the words that count without a prefix. Games may declare commands of the
same name, each with bare words of its own.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import lru_cache

from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal, Text, Voice, _
from sopel_casino.locales.languages import folded

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])+"
_WORD = re.compile(rf"(?<![^\s\[,.0-9]){_LETTERS}(?:-{_LETTERS})?(?![^\s\],.!:;+0-9])")


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """A command's words that may also be typed in the language that its players read."""

    spellings: Mapping[str, Text]
    """By the English word: a phrase whose translation lists the others, between spaces."""
    reserved: Collection[str]
    """These keep their English meaning."""

    def meaning(self, word: str, voices: Iterable[Voice]) -> str | None:
        meanings = (_meanings(self, voice).get(folded(word)) for voice in voices)
        return next(filter(None, meanings), None)

    def hyphenated(self, words: Iterable[str], voices: Collection[Voice]) -> list[str]:
        """A name of two words, such as `cambio giro`, becomes the one that is listed."""
        joined: list[str] = []
        for word in words:
            if joined and self.meaning(pair := f"{joined[-1]}-{word}", voices):
                joined[-1] = pair
            else:
                joined.append(word)
        return joined

    def in_english(self, word: str, voices: Collection[Voice]) -> str:
        """Also where it touches a digit or a bracket: `rot4`."""
        if not voices:
            return word
        return _WORD.sub(lambda match: self.meaning(match[0], voices) or match[0], word)


@lru_cache(maxsize=100)
def _meanings(vocabulary: Vocabulary, voice: Voice) -> dict[str, str]:
    return {
        word: english
        for english, spellings in vocabulary.spellings.items()
        for word in folded(voice.say(spellings)).replace(",", " ").split()
        if word not in vocabulary.reserved
    }


class Access(Enum):
    ANYONE = auto()
    OPERATOR = auto()
    """Or an admin."""
    ADMIN = auto()


@dataclass(frozen=True, eq=False)
class Command:
    name: str
    _: KW_ONLY
    alone: tuple[str, ...] = ()
    """Words that count without a prefix if they are the whole line."""
    leading: tuple[str, ...] = ()
    """Words that count without a prefix if they begin the line."""
    arguments_alone: tuple[str, ...] = ()
    """Like `alone`, for words that are the command's argument: `red` for `co red`."""
    alone_on_turn: tuple[str, ...] = ()
    """Like `alone`, for everyday words: they are chat from anyone who is not on turn."""
    leading_on_turn: tuple[str, ...] = ()
    letters: tuple[str, ...] = ()
    """Like `alone_on_turn`, and also with a prefix. Sopel's `help` leaves them to other plugins."""
    sayings: Text = ""
    """What people say for a move at a real table, between commas. See `tables/attempts.py`."""
    needs_prefix: bool = False
    """Too much hangs on the move for a mere saying to make it."""
    digits: bool = False
    """A number may follow the name without a space."""
    amounts: bool = False
    """Numbers may follow, written as the channel's language writes them."""
    vocabulary: Vocabulary | None = None
    means: str = ""
    """The verb that a game knows it by, if that is not its name."""
    access: Access = Access.ANYONE
    in_channel: bool = False
    logs_words: bool = True
    """Whether the log's line for an admin's action repeats what was typed and answered."""

    @property
    def verb(self) -> str:
        return self.means or self.name

    @property
    def on_turn(self) -> tuple[str, ...]:
        return *self.alone_on_turn, *self.leading_on_turn, *self.letters

    @property
    def bare_words(self) -> set[str]:
        return {*self.alone, *self.leading, *self.arguments_alone, *self.on_turn}

    def takes_bare(self, word: str, arguments: Sequence[str]) -> bool:
        if word in (*self.leading, *self.leading_on_turn):
            return True
        return word in self.bare_words and len(arguments) == (word in self.arguments_alone)

    def covers(self, request: Request) -> bool:
        return request.verb == self.name and (
            not request.bare or self.takes_bare(request.bare_word, request.words)
        )


def for_operators(name: str) -> Command:
    return Command(name, access=Access.OPERATOR, in_channel=True)


def check_access(command: Command, request: Request) -> None:
    if command.in_channel and request.channel is None:
        raise Refusal(_("Type that in the channel it is for."))
    if command.access is Access.OPERATOR and not request.can_moderate:
        raise Refusal(_("Only an operator or an admin can do that."))
    if command.access is Access.ADMIN and not request.is_admin:
        raise Refusal(_("Only an admin can do that."))
