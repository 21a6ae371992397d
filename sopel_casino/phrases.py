"""Wording that is not yet in any language.

`_` and `ngettext` make a `Phrase` of a whole sentence and its fields, and Babel collects the
sentences into the catalogue. A `Voice` turns it into a line, for one reader, as it leaves.
"""

from __future__ import annotations

import gettext
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from sopel_casino.text import Ink, paint


class Phrase(Struct, frozen=True, tag=True, omit_defaults=True):
    message: str
    fields: dict[str, Text | int] = {}
    plural: str = ""
    """Chosen by the field `n`."""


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


Text = str | Phrase | Joined | Listed | Painted
"""A `str` is the same in every language: a nick, a card, something typed."""


def _(message: str, /, **fields: Text | int) -> Phrase:
    """`{nick}` is for a sentence's subject only, and the voice fills in `{prefix}`."""
    return Phrase(message, fields)


def ngettext(singular: str, plural: str, n: int, /, **fields: Text | int) -> Phrase:
    return Phrase(singular, {"n": n, **fields}, plural)


def joined(separator: str, parts: Iterable[Text]) -> Text:
    """Without the empty parts, and itself empty if all are."""
    kept = tuple(filter(None, parts))
    return Joined(separator, kept) if len(kept) > 1 else kept[0] if kept else ""


def sentences(*parts: Text) -> Text:
    return joined(" ", parts)


def sections(*parts: Text) -> Text:
    return joined(" | ", parts)


def listed(items: Iterable[Text], joiner: Literal["and", "or"] = "and") -> Text:
    kept = tuple(items)
    return Listed(kept, joiner) if len(kept) > 1 else kept[0] if kept else ""


def duration(seconds: float) -> Text:
    """The two largest units: `45 s`, `3 min 5 s`, `2 d 4 h`."""
    minutes, s = divmod(max(0, round(seconds)), 60)
    hours, m = divmod(minutes, 60)
    d, h = divmod(hours, 24)
    units = [_("{n} d", n=d), _("{n} h", n=h), _("{n} min", n=m), _("{n} s", n=s)]
    first = 0 if d else 1 if h else 2 if m else 3
    return sentences(*(unit for unit in units[first : first + 2] if unit.fields["n"])) or units[3]


@dataclass(frozen=True)
class Voice:
    prefix: str = "!"
    """One that works, for spelling commands."""
    catalogue: gettext.NullTranslations = field(default_factory=gettext.NullTranslations)

    def say(self, text: Text | int) -> str:
        """With the marks that `text.spans` reads."""
        if isinstance(text, str):
            return text
        if isinstance(text, Phrase):
            fields = {name: self.say(value) for name, value in text.fields.items()}
            return self.template(text).format(prefix=self.prefix, **fields)
        if isinstance(text, Painted):
            return paint(self.say(text.shown), text.ink, self.say(text.spoken))
        if isinstance(text, Joined):
            return text.separator.join(map(self.say, text.parts))
        if isinstance(text, Listed):
            most, last = joined(", ", text.items[:-1]), text.items[-1]
            if text.joiner == "or":
                return self.say(_("{most} or {last}", most=most, last=last))
            return self.say(_("{most} and {last}", most=most, last=last))
        return f"{text:,}"

    def template(self, phrase: Phrase) -> str:
        number = phrase.fields.get("n")
        if phrase.plural and isinstance(number, int):
            return self.catalogue.ngettext(phrase.message, phrase.plural, number)
        return self.catalogue.gettext(phrase.message)


ENGLISH = Voice()
"""For logs and the command line."""
