"""The terminal's user has the nick `you`, and must not read `you plays`."""

from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from sopel_casino.cli.terminal.channel import USER
from sopel_casino.core.phrases import Phrase, Voice
from sopel_casino.locales.languages import SOURCE


@cache
def variants() -> Catalog:
    with Path(__file__).with_suffix(".po").open("rb") as file:
        return read_po(file, abort_invalid=True)


class SecondPerson(Voice):
    """Has another whole sentence for each one whose subject is the user.

    Only in English: in another language `you` reads as a name.
    """

    def template(self, phrase: Phrase) -> str:
        if self.language != SOURCE:
            return super().template(phrase)
        is_about_user = self.say(phrase.fields.get("nick", "")).lower() == USER
        variant = variants().get(phrase.message) if is_about_user else None
        if variant is None or not variant.string:
            return super().template(phrase)
        if isinstance(variant.string, str):
            return variant.string
        return variant.string[phrase.fields["n"] != 1]
