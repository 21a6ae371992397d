"""Each sentence with a `{nick}` needs an entry in second_person.po."""

from io import BytesIO
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

import sopel_casino
from sopel_casino.cli.terminal.second_person import SecondPerson, variants
from sopel_casino.core.phrases import _, ngettext, sentences


def forms(message):
    return (message,) if isinstance(message, str) else tuple(message)


def fields(sentence):
    return {field for _, field, _, _ in Formatter().parse(sentence) if field}


@pytest.fixture(scope="module")
def about_a_nick():
    found = extract_from_dir(Path(sopel_casino.__file__).parent)
    return {message for _, _, message, _, _ in found if "{nick}" in forms(message)[-1]}


def test_no_variant_is_missing(about_a_nick):
    missing = Catalog()
    for message in about_a_nick - {variant.id for variant in variants()}:
        missing.add(message)
    entries = BytesIO()
    write_po(entries, missing, width=None, omit_header=True, sort_output=True)
    if len(missing):
        pytest.fail(f"Add to second_person.po:\n\n{entries.getvalue().decode()}", pytrace=False)
    assert len(about_a_nick) > 70


def test_each_variant_is_in_use_and_keeps_the_other_fields(about_a_nick):
    for variant in filter(lambda entry: entry.id, variants()):
        assert variant.id in about_a_nick, "no longer said: remove it from second_person.po"
        for third, second in zip(forms(variant.id), forms(variant.string), strict=True):
            assert "you" in second.lower(), third
            assert fields(second) == fields(third) - {"nick"}, third


def test_only_sentences_whose_subject_is_the_user_change():
    said = sentences(
        _("{nick} catches {other} not calling UNO.", nick="bob", other="you"),
        *(
            ngettext("{nick} takes {n} card.", "{nick} takes {n} cards.", n, nick=nick)
            for nick, n in (("you", 1), ("you", 2), ("young", 2))
        ),
        _("{nick} cuts the deck with {word}.", nick="you", word='"you plays"'),
    )
    assert SecondPerson().say(said) == (
        "bob catches you not calling UNO. You take 1 card. You take 2 cards. young takes 2 cards. "
        'You cut the deck with "you plays".'
    )


def test_another_language_is_not_mixed_with_the_english_variants(own_languages):
    own_languages.add("de", {"{nick} folds.": "{nick} steigt aus."})
    assert SecondPerson().speaking("de").say(_("{nick} folds.", nick="you")) == "you steigt aus."
