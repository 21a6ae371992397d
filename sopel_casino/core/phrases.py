"""Wording that is not yet in any language.

`_` and `ngettext` make a `Phrase` of a whole sentence and its fields, and Babel collects the
sentences into the catalogue. A `Voice` turns it into a line, for one reader, as it leaves.
Numbers and dates wait for the voice too, as each language writes them its own way.
"""

from __future__ import annotations

import gettext
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, time
from typing import Literal

from msgspec import Struct, json

from sopel_casino.core.text import Ink, paint
from sopel_casino.locales import catalogue, formats
from sopel_casino.locales.languages import SOURCE


class Phrase(Struct, frozen=True, tag=True, omit_defaults=True):
    message: str
    fields: dict[str, Text | int] = {}
    plural: str = ""
    """Chosen by the field `n`."""
    context: str = ""


class Joined(Struct, frozen=True, tag=True):
    separator: str
    parts: tuple[Text, ...]


class Listed(Struct, frozen=True, tag=True):
    items: tuple[Text, ...]
    joiner: Literal["and", "or"]


class Painted(Struct, frozen=True, tag=True):
    shown: Text
    ink: Ink
    spoken: Text = ""
    """For a screen reader, if it differs."""


class Capitalised(Struct, frozen=True, tag=True):
    """For a name that begins a line."""

    text: Text


class Number(Struct, frozen=True, tag=True, omit_defaults=True):
    """For what a plain `int` field cannot say."""

    value: int | float
    places: int = 0
    signed: bool = False


class Percentage(Struct, frozen=True, tag=True, omit_defaults=True):
    share: float
    places: int = 0


class Dated(Struct, frozen=True, tag=True):
    day: date
    form: formats.DateForm

    @classmethod
    def of(cls, moment: date, form: formats.DateForm) -> Dated:
        """Also of a `datetime`, whose own day it keeps."""
        return cls(date(moment.year, moment.month, moment.day), form)


class TimeOfDay(Struct, frozen=True, tag=True):
    at: time


Text = (
    str | Phrase | Joined | Listed | Painted | Capitalised | Number | Percentage | Dated | TimeOfDay
)
"""A `str` is the same in every language: a nick, a card, something typed."""


def _(message: str, /, **fields: Text | int) -> Phrase:
    """The voice fills in `{prefix}`."""
    return Phrase(message, fields)


def ngettext(singular: str, plural: str, n: int, /, **fields: Text | int) -> Phrase:
    return Phrase(singular, {"n": n, **fields}, plural)


def pgettext(context: str, message: str, /, **fields: Text | int) -> Phrase:
    """For English words that mean something else elsewhere."""
    return Phrase(message, fields, context=context)


def npgettext(context: str, singular: str, plural: str, n: int, /, **fields: Text | int) -> Phrase:
    return Phrase(singular, {"n": n, **fields}, plural, context)


def joined(separator: str, parts: Iterable[Text]) -> Text:
    """Without the empty parts, and itself empty if all are."""
    kept = tuple(filter(None, parts))
    return Joined(separator, kept) if len(kept) > 1 else kept[0] if kept else ""


def sentences(*parts: Text) -> Text:
    return joined(" ", parts)


def sections(*parts: Text) -> Text:
    return joined(" | ", parts)


def without(text: Text, *said: Text) -> Text:
    """Less those of its sections that are among the others, which are to share its line."""
    if not (isinstance(text, Joined) and text.separator == " | "):
        return text
    return sections(*(part for part in text.parts if not any(_has(one, part) for one in said)))


def _has(text: Text, part: Text) -> bool:
    return text == part or (isinstance(text, Joined) and any(_has(p, part) for p in text.parts))


def listed(items: Iterable[Text], joiner: Literal["and", "or"] = "and") -> Text:
    kept = tuple(items)
    return Listed(kept, joiner) if len(kept) > 1 else kept[0] if kept else ""


def duration(seconds: float) -> Text:
    """The two largest units: `90 s`, `3 min 5 s`, `2 d 4 h`."""
    whole = max(0, round(seconds))
    minutes, s = divmod(whole, 60) if whole >= 120 else (0, whole)
    hours, m = divmod(minutes, 60)
    d, h = divmod(hours, 24)
    # TRANSLATORS: Days, as in "2 d 4 h". Also {n} h, {n} min and {n} s.
    units = [_("{n} d", n=d), _("{n} h", n=h), _("{n} min", n=m), _("{n} s", n=s)]
    first = 0 if d else 1 if h else 2 if m else 3
    return sentences(*(unit for unit in units[first : first + 2] if unit.fields["n"])) or units[3]


@dataclass(frozen=True)
class Voice:
    prefix: str = "!"
    """One that works, for spelling commands."""
    catalogue: gettext.NullTranslations = field(default_factory=gettext.NullTranslations)

    @property
    def language(self) -> str:
        """As gettext writes it: `de`, `pt_BR`."""
        return self.catalogue.info().get("language", SOURCE)

    def speaking(self, language: str) -> Voice:
        if language == self.language:
            return self
        return replace(self, catalogue=catalogue.load(language))

    def say(self, text: Text | int) -> str:
        """With the marks that `text.spans` reads."""
        if isinstance(text, str):
            return text
        if isinstance(text, Phrase):
            fields = {name: self.say(value) for name, value in text.fields.items()}
            return self._template(text).format(prefix=self.prefix, **fields)
        if isinstance(text, Painted):
            return paint(self.say(text.shown), text.ink, self.say(text.spoken))
        if isinstance(text, Joined):
            return text.separator.join(map(self.say, text.parts))
        if isinstance(text, Listed):
            return formats.listing(list(map(self.say, text.items)), text.joiner, self.language)
        if isinstance(text, Capitalised):
            said = self.say(text.text)
            return said[:1].upper() + said[1:]
        if isinstance(text, Number):
            return formats.number(text.value, self.language, text.places, text.signed)
        if isinstance(text, Percentage):
            return formats.percentage(text.share, self.language, text.places)
        if isinstance(text, Dated):
            return formats.day(text.day, text.form, self.language)
        if isinstance(text, TimeOfDay):
            return formats.time_of_day(text.at, self.language)
        return formats.number(text, self.language)

    def _template(self, phrase: Phrase) -> str:
        number = phrase.fields.get("n")
        if phrase.plural and isinstance(number, int):
            return self.catalogue.npgettext(phrase.context, phrase.message, phrase.plural, number)
        return self.catalogue.pgettext(phrase.context, phrase.message)


ENGLISH = Voice()
"""For logs and the command line."""


def voices_heard() -> list[Voice]:
    """Those of the languages spoken so far, other than English. It reads no file."""
    return [ENGLISH.speaking(language) for language in list(catalogue.LOADED) if language != SOURCE]


def to_json(text: Text) -> str:
    """How wording is stored, so that it can be said later in whatever language is then wanted."""
    return json.encode(text).decode()


def from_json(stored: str) -> Text:
    text: Text = json.decode(stored, type=Text)
    return text


class Refusal(Exception):
    """A command changed nothing. `text` tells the player, in private, why and what would work."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return ENGLISH.say(self.text)
