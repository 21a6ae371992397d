"""Which languages there are, and what people call them."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from sopel_casino.core.log import LOGGER

if TYPE_CHECKING:
    from babel import Locale

SOURCE = "en"
FOLDER = Path(__file__).parent
_FILE = "LC_MESSAGES/casino.po"


def path_of(language: str) -> Path:
    return FOLDER / language / _FILE


@cache
def available() -> tuple[str, ...]:
    return SOURCE, *sorted(path.parts[-3] for path in FOLDER.glob(f"*/{_FILE}"))


@cache
def locale_of(language: str) -> "Locale":
    from babel import Locale, UnknownLocaleError  # late: see `formats`

    try:
        # British, for lists without a comma before their `and`.
        return Locale.parse("en_GB" if language == SOURCE else language)
    except (UnknownLocaleError, ValueError):
        LOGGER.warning("Babel has no locale %s, so its numbers and dates are English.", language)
        return locale_of(SOURCE)


def own_name(language: str) -> str:
    return _name(language, language)


def named(typed: str) -> str | None:
    """The language that `DE`, `de_AT.UTF-8`, `Deutsch`, `German` or `allemand` stands for."""
    word = folded(typed)
    codes = {language.lower(): language for language in available()}
    code = word.partition(".")[0].replace("-", "_")
    if language := codes.get(code) or codes.get(code.partition("_")[0]):
        return language
    for language in available():
        if word in (folded(_name(language, spoken)) for spoken in available()):
            return language
    return None


def folded(word: str) -> str:
    """Without case or accents, which many leave out when they type."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _name(language: str, spoken: str) -> str:
    names = locale_of(spoken).languages
    return str(names.get(language) or names.get(language.partition("_")[0], language))
