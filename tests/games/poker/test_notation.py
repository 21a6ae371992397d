import pytest
from hypothesis import given
from hypothesis import strategies as st

from sopel_casino.games.events import Refused
from sopel_casino.games.poker.rules import NoSuchPlace, read_discards, spell
from tests.games.reading import objection_to


@pytest.mark.parametrize(
    ("verb", "words", "numbers"),
    [
        ("draw", "3 5", {3, 5}),
        ("draw", "14 feeling lucky", {1, 4}),
        ("draw", "2,2, 2", {2}),
        ("draw", "", set()),
        ("draw", "nothing ² ٣", set()),
        ("keep", "2 5", {1, 3, 4}),
        ("keep", "12345", set()),
        ("keep", "", set()),
    ],
)
def test_the_cards_to_discard(verb, words, numbers):
    assert {place + 1 for place in read_discards(verb, words)} == numbers


@pytest.mark.parametrize(("words", "stray"), [("6", 6), ("1 2 9", 9), ("10", 0)])
def test_a_digit_outside_the_hand_refuses_it_all(words, stray):
    assert objection_to(read_discards, "draw", words) == NoSuchPlace("draw", stray)


@given(
    st.sampled_from(["draw", "keep"]), st.text() | st.text("0123456789 ,-x²") | st.text("12345 a")
)
def test_any_text_is_read_by_its_digits_or_refused(verb, words):
    if set(words) & set("06789"):
        with pytest.raises(Refused):
            read_discards(verb, words)
        return
    named = {place for place, digit in enumerate("12345") if digit in words}
    expected = set(range(5)) - named if verb == "keep" and named else named
    assert read_discards(verb, words) == expected


@given(st.frozensets(st.integers(0, 4)))
def test_a_draw_reads_back_as_it_was_spelled(discards):
    verb, _, words = spell(discards).partition(" ")
    assert read_discards(verb, words) == discards
