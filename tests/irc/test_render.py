from hypothesis import given
from hypothesis import strategies as st
from sopel.formatting import plain

from sopel_casino.core.messages import Style
from sopel_casino.core.text import Ink, clean, paint
from sopel_casino.irc.render import render

RED_TWO = paint("[R2]", Ink.RED, "red 2")


def test_a_hand_of_sixty_cards_is_shown_whole():
    lines = render("Your cards: " + " ".join([RED_TWO] * 60), Style(), 400)
    assert len(lines) == 2
    assert all(len(line.encode()) <= 400 for line in lines)
    assert sum(line.count("\x0300,04[R2]\x0f") for line in lines) == 60


@given(st.integers(350, 397))
def test_a_line_breaks_between_its_sections(length):
    prompt = "Turn: alice, !card or !enough (also !double, !surrender)"
    assert render(f"{'x' * length} | {prompt}", Style(), 400) == ["x" * length, prompt]


def test_words_spell_cards_out_with_a_pause_between():
    style = Style(colour=False, words=True)
    assert render(f"Top: {RED_TWO} {RED_TWO}", style, 400) == ["Top: red 2, red 2"]


@given(st.text(), st.integers(40, 400))
def test_any_text_fits_loses_nothing_and_carries_no_command(typed, limit):
    lines = render(f"{RED_TWO} {clean(typed) * 20}.", Style(), limit)
    assert all(len(line.encode()) <= limit for line in lines)
    assert not set("".join(lines)) & set("\r\n\x00\x01")
    squeezed = str.maketrans("", "", " |·")
    assert plain("".join(lines)).translate(squeezed) == f"[R2]{clean(typed) * 20}.".translate(
        squeezed
    )


def test_control_characters_never_leave_even_if_wording_let_them_in():
    assert render("\x01ACTION x\x01\r\nQUIT", Style(), 400) == ["ACTION xQUIT"]


def test_a_line_does_not_break_inside_a_french_number():
    assert render("il a 1\u202f000", Style(), 10) == ["il a", "1\u202f000"]
