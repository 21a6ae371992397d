from sopel_casino.core.phrases import ENGLISH, sentences
from sopel_casino.core.text import Ink, spans
from sopel_casino.games.cards import DECK, FACE_DOWN, WILD, face_up, painted
from tests.games.reading import english


def test_the_deck_is_in_its_published_order():
    faces = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    assert list(DECK) == [face + suit for suit in "♠♥♦♣" for face in faces]


def test_cards_read_in_brackets_without_colour():
    assert english(painted(["A♠", "10♦", WILD])) == "[A♠] [10♦] [WILD]"
    assert english(FACE_DOWN) == "[??]"


def test_each_card_has_its_colour_and_spoken_form():
    line = ENGLISH.say(sentences(painted(["A♠", "10♦", "Q♥", "2♣", WILD]), FACE_DOWN))
    assert [(span.spoken, span.ink) for span in spans(line) if span.ink] == [
        ("[ace of spades]", Ink.BLACK_SUIT),
        ("[ten of diamonds]", Ink.RED_SUIT),
        ("[queen of hearts]", Ink.RED_SUIT),
        ("[two of clubs]", Ink.BLACK_SUIT),
        ("[wild]", Ink.WILD),
        ("[face down]", Ink.BLACK_SUIT),
    ]


def test_a_view_names_cards_as_they_are_typed():
    assert [(card.name, card.rank, card.suit) for card in face_up(["A♠", "10♦", "WILD"])] == [
        ("As", "A", "spades"),
        ("Td", "10", "diamonds"),
        ("wild", "joker", ""),
    ]
