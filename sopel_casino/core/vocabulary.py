"""A command's words that may also be typed in the language that its players read."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from sopel_casino.core.phrases import Text, Voice
from sopel_casino.locales.languages import folded

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])+"
_WORD = re.compile(rf"(?<![^\s\[,.0-9]){_LETTERS}(?:-{_LETTERS})?(?![^\s\],.!:;+0-9])")


@dataclass(frozen=True, eq=False)
class Vocabulary:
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
