"""Catalogues that a test makes, in place of those that are shipped."""

import re
from functools import cache

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from sopel_casino.locales import catalogue, languages
from tools.catalogue import extract

CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгчийклмнопщрстувшхызАБЦДЕФГЧИЙКЛМНОПЩРСТУВШХЫЗ",
)


@cache
def source_messages():
    """Each as its context and its English."""
    return [(entry.context, entry.id) for entry in extract() if entry.id]


def pseudo(english):
    """Without a Latin letter, so that whatever bypasses the catalogue stands out."""
    return re.sub(r"(\{\w+\})|\w+", lambda word: word[1] or word[0].translate(CYRILLIC), english)


class Languages:
    def __init__(self, folder):
        self.folder = folder

    def add(self, language, translations):
        """Keyed by the English, or by singular and plural. They hold in any context."""
        entries = Catalog(language, fuzzy=False)
        rule = "n > 1" if language == "fr" else "n != 1"
        entries.mime_headers = [("Plural-Forms", f"nplurals=2; plural=({rule});")]
        for context, english in source_messages():
            if english in translations:
                entries.add(english, translations[english], context=context)
        path = languages.path_of(language)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            write_po(file, entries, width=None)
        _forget()
        return path

    def add_pseudo(self, language, change=pseudo):
        """Every entry changed by rule. Numbers, dates and lists are really that language's."""
        return self.add(
            language,
            {
                english: change(english)
                if isinstance(english, str)
                else tuple(map(change, english))
                for _, english in source_messages()
            },
        )


def _forget():
    languages.available.cache_clear()
    catalogue.LOADED.clear()


@pytest.fixture
def own_languages(tmp_path):
    """There is only English until the test adds more."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(languages, "FOLDER", tmp_path / "locales")
        _forget()
        yield Languages(languages.FOLDER)
    _forget()
