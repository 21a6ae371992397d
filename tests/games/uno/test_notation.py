import pytest
from hypothesis import given
from hypothesis import strategies as st

from sopel_casino.games.events import Refused
from sopel_casino.games.uno import notation
from sopel_casino.games.uno.cards import FACES, Colour
from sopel_casino.games.uno.notation import NotACard, NotAColour, read_colour, read_play, spell
from sopel_casino.games.uno.rules import NameColour, Play
from sopel_casino.games.uno.wording import name_of, show_card
from sopel_casino.games.wording import Scene
from tests.games.reading import english, objection_to
from tests.games.uno.support import UNO, cards

SPELLINGS = {
    ("b4", None): "b4, b 4, 4b, 4 b, blue 4, 4 blue, blue four, four blue, blue4, [B4], B4!",
    ("rs", None): "rs, red skip, skip red, sr, r s",
    ("gr", None): "gr, reverse green, green reverse, rg, rev g",
    ("rr", None): "rr, red reverse, reverse red, r r",
    ("yd", None): "yd, yd2, ydt, yellow draw two, draw2 yellow, draw two yellow, y+2, y draw 2",
    ("bd", None): "blue plus 2, plus two blue, b plus2",
    ("w", None): "w, wild, [W]",
    ("w", "R"): "wild red, w r, wr, red wild, [W] red, w red!",
    ("wd", None): "wd, wd4, wdf, wild4, wild draw four, wild draw 4, +4, [WD]",
    ("wd", "R"): "w plus 4 red, wild plus four red, red plus 4, w +4 red, [WD] wild +4 red",
    ("wd", "B"): "wild4 blue, wild draw four blue, wd b, wd4b, wdf blue, blue wd4, blue draw four",
}


@pytest.mark.parametrize(
    ("typed", "card", "colour"),
    [(typed, *meaning) for meaning, text in SPELLINGS.items() for typed in text.split(", ")],
)
def test_spellings(typed, card, colour):
    assert read_play(typed) == Play(*cards(card), colour and Colour(colour))


@pytest.mark.parametrize("write", [spell, name_of, show_card])
def test_every_card_reads_back_as_the_bot_writes_it(write):
    assert [read_play(english(write(card))).card for card in FACES] == list(FACES)


@pytest.mark.parametrize(
    ("typed", "card", "colour", "call"),
    [
        ("b4 take that", "b4", None, False),
        ("b4 red is next", "b4", None, False),
        ("b4 r7", "b4", None, False),
        ("b4 unoriginal, i know", "b4", None, False),
        ("b4 i love uno", "b4", None, False),
        ("yd 2 bad", "yd", None, False),
        ("w you lose", "w", None, False),
        ("w y'all", "w", None, False),
        ("w b4 it is too late", "w", None, False),
        ("wild for the win", "w", None, False),
        ("wild fourth time today", "w", None, False),
        ("w green, not red", "w", "G", False),
        ("w, green", "w", "G", False),
        ("b4 uno", "b4", None, True),
        ("b4, uno!!", "b4", None, True),
        ("w red uno", "w", "R", True),
        ("w uno red", "w", "R", True),
        ("[wd] wild draw four blue", "wd", "B", False),
    ],
)
def test_what_follows_the_card(typed, card, colour, call):
    assert read_play(typed) == Play(*cards(card), colour and Colour(colour), call)


@pytest.mark.parametrize(
    "typed", ["", "b", "4", "b10", "b44", "red", "skip", "purple 4", "b4x", "what", "wild draw two"]
)
def test_no_card(typed):
    assert objection_to(read_play, typed) == NotACard(typed)


@pytest.mark.parametrize("typed", ["w d blue", "w d", "wild d2 red", "w +2", "w plus 2", "w +vier"])
def test_a_mistyped_draw_card_does_not_spend_a_wild(typed):
    assert objection_to(read_play, typed) == NotACard(typed)


def test_colours():
    assert read_colour("b") == read_colour("blue of course") == NameColour(Colour.BLUE)
    assert read_colour("yellow uno") == NameColour(Colour.YELLOW, call=True)


@pytest.mark.parametrize("typed", ["", "black", "b4", "you"])
def test_no_colour(typed):
    assert objection_to(read_colour, typed) == NotAColour(typed)


_PIECES = [*"rgbywds24+[] ,!'", "wild", "draw", "four", "two", "red", "skip", "uno"]


@given(st.text() | st.lists(st.sampled_from(_PIECES)).map("".join))
def test_any_text_is_a_real_card_or_unreadable(typed):
    try:
        play = read_play(typed)
    except Refused as refused:
        message = english(UNO.wording.explain(None, 0, refused.objection, Scene(())))
        assert len(message) < 120
        assert not set(message) & set("\r\n\x00\ufdd0")
    else:
        assert play.card in FACES
        assert play.colour is None or play.card.colour is None


@given(st.sampled_from([card for card in FACES if card.colour]), st.text())
def test_no_chat_changes_a_card(card, chat):
    assert read_play(f"{spell(card)} {chat}").card == card


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("skip", "gs"), ("+2 uno", "gd uno"), ("7 bob", "g7 bob"), ("4 red", "4 red")],
)
def test_a_rank_alone_is_the_one_card_that_fits(typed, meant):
    playable = tuple(notation.read_play(card).card for card in ("gs", "gs", "gd", "g7", "g4"))
    assert notation.completed(typed, playable, ["bob"]) == meant


def test_a_rank_alone_asks_which_of_two():
    playable = tuple(notation.read_play(card).card for card in ("rs", "gs"))
    with pytest.raises(Refused) as refused:
        notation.completed("skip", playable, [])
    assert refused.value.objection == notation.WhichCard(playable)
    assert notation.completed("skip gren", playable[:1], []) == "skip gren"
