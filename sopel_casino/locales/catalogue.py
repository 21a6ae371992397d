"""A language's translations, read from its .po file when it is first spoken.

There is no compiled copy to go stale. Whatever is wrong in the file is logged and left out, so
that English takes its place.
"""

import gettext
import re
from collections.abc import Sequence
from io import StringIO
from string import Formatter
from typing import TYPE_CHECKING

from sopel_casino.core.log import LOGGER
from sopel_casino.locales.languages import SOURCE, path_of

if TYPE_CHECKING:
    from babel.messages.catalog import Catalog, Message

_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufdd0-\ufdef]")


class Catalogue(gettext.NullTranslations):
    def __init__(self, language: str, entries: "Catalog") -> None:
        super().__init__()
        self._info = {"language": language}
        if not len(entries):
            raise ValueError("it has no entries")
        self._form_for = gettext.c2py(entries.plural_expr)
        if any(self._form_for(n) not in range(entries.num_plurals) for n in range(200)):
            raise ValueError("Plural-Forms picks a form beyond nplurals")
        self._forms: dict[tuple[str, str], Sequence[str]] = {}
        for entry in entries:
            english, translated = forms(entry.id), forms(entry.string)
            if not entry.id or entry.fuzzy or not any(translated):
                continue
            if problem := fault(entry, entries.num_plurals):
                where = f"{path_of(language)}, line {entry.lineno}"
                LOGGER.warning("%s: %s, so this stays English: %s", where, problem, english[0])
            else:
                self._forms[entry.context or "", english[0]] = translated

    def pgettext(self, context: str, message: str) -> str:
        return self._forms.get((context, message), [message])[0]

    def npgettext(self, context: str, msgid1: str, msgid2: str, n: int) -> str:
        if translated := self._forms.get((context, msgid1)):
            return translated[min(self._form_for(abs(n)), len(translated) - 1)]
        return msgid1 if n == 1 else msgid2


LOADED: dict[str, gettext.NullTranslations] = {}
"""The languages that have been spoken so far."""


def load(language: str) -> gettext.NullTranslations:
    """Never fails."""
    return LOADED.get(language) or LOADED.setdefault(language, _catalogue(language))


def _catalogue(language: str) -> gettext.NullTranslations:
    if language != SOURCE:
        try:
            return Catalogue(language, read(language))
        except Exception as error:  # Babel's parser lets all kinds through
            LOGGER.error("Cannot read %s, so English is spoken: %s", path_of(language), error)
    return gettext.NullTranslations()


def read(language: str) -> "Catalog":
    from babel.messages.pofile import read_po  # late: see `formats`

    return read_po(StringIO(path_of(language).read_text("utf-8-sig")), abort_invalid=True)


def fault(entry: "Message", plural_forms: int) -> str | None:
    """Why a translation is not safe to say."""
    translated = forms(entry.string)
    if not all(map(str.strip, translated)) or len(translated) != (
        plural_forms if entry.pluralizable else 1
    ):
        return "a form is missing"
    try:
        wanted = set().union(*map(placeholders, forms(entry.id)))
        found = [placeholders(form) for form in translated]
    except ValueError:
        return "a brace is unmatched"
    # A form may say its number in words, or leave it unsaid as English does.
    optional = {"{n}"} if entry.pluralizable else set()
    for form, has in zip(translated, found, strict=True):
        if _NOT_TEXT.search(form):
            return "it has a line break or a control character"
        if unknown := has - wanted - optional:
            return f"{min(unknown)} is not one of its placeholders"
        if missing := wanted - has - optional:
            return f"{min(missing)} is missing"
    return None


def placeholders(template: str) -> set[str]:
    """Each as it is written, with any conversion and format."""
    return {
        f"{{{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}}}"
        for _, name, spec, conversion in Formatter().parse(template)
        if name is not None
    }


def forms(text: str | Sequence[str] | None) -> Sequence[str]:
    return [text] if isinstance(text, str) else text or []
