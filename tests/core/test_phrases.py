from datetime import date

import msgspec
import pytest

from sopel_casino.core.phrases import (
    ENGLISH,
    Capitalised,
    Dated,
    Number,
    Painted,
    Percentage,
    Text,
    Voice,
    _,
    duration,
    listed,
    ngettext,
    sections,
)
from sopel_casino.core.text import Ink, plain


def test_what_a_user_typed_is_never_read_as_a_field():
    said = Voice(".").say(_("{nick} types {prefix}uno.", nick="{prefix}{0.__class__}"))
    assert said == "{prefix}{0.__class__} types .uno."


@pytest.mark.parametrize(("n", "said"), [(0, "0 chips"), (1, "1 chip"), (1200, "1,200 chips")])
def test_plurals_and_numbers(n, said):
    assert ENGLISH.say(ngettext("{n} chip", "{n} chips", n)) == said


@pytest.mark.parametrize(
    ("seconds", "said"),
    [(0, "0 s"), (45, "45 s"), (185, "3 min 5 s"), (3605, "1 h"), (187_260, "2 d 4 h")],
)
def test_a_duration_has_its_two_largest_units(seconds, said):
    assert ENGLISH.say(duration(seconds)) == said


def test_wording_can_be_saved_and_said_later():
    text = sections("", Painted(_("red"), Ink.RED), listed(["a", "b", _("{n} s", n=3)], "or"))
    loaded = msgspec.json.decode(msgspec.json.encode(text), type=Text)
    assert plain(ENGLISH.say(loaded)) == "red | a, b or 3 s"


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "1,200 | +1.50 | 32% | 3 Sep 2026 | September 2026 | a, b and c"),
        ("de", "1.200 | +1,50 | 32~% | 3. Sept. 2026 | September 2026 | a, b und c"),
        ("fr", "1\u202f200 | +1,50 | 32~% | 3 sept. 2026 | Septembre 2026 | a, b et c"),
    ],
)
def test_saved_numbers_dates_and_lists_are_said_in_the_language(own_languages, language, said):
    if language != "en":
        own_languages.add(language, {"Paused.": "Pause."})
    day = date(2026, 9, 3)
    text = sections(
        *(Number(1200), Number(1.5, 2, signed=True), Percentage(0.321)),
        *(Dated(day, "yMMMd"), Capitalised(Dated(day, "yMMMM")), listed("abc")),
    )
    loaded = msgspec.json.decode(msgspec.json.encode(text), type=Text)
    assert (
        ENGLISH.speaking(language).say(loaded).replace("\u202f%", "~%").replace("\xa0", "~") == said
    )
