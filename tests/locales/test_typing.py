"""What players of another language type."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sopel_casino.core.amounts import plain_numbers, read_chips
from sopel_casino.core.phrases import ENGLISH, Refusal
from sopel_casino.core.text import clean, plain
from sopel_casino.games.uno.cards import FACES
from sopel_casino.games.uno.notation import CARD_WORDS, COLOUR_WORDS, is_card_alone, read_play
from sopel_casino.games.uno.wording import name_of, show_card
from sopel_casino.locales import formats, languages

COLOURS = {"red": "rot rote r", "green": "grün gruen rev", "blue": "blau", "yellow": "gelb g"}


@pytest.fixture
def german(own_languages, chat):
    own_languages.add("de", COLOURS)
    own_languages.add("fr", {"blue": "bleu"})
    chat.say("op", "!casino set language de")
    return chat


@given(st.integers(1, 10**12), st.sampled_from(["de", "fr", "it", "es", "pl"]))
def test_a_number_that_the_bot_prints_is_read_back(n, language):
    (word,) = plain_numbers(clean(formats.number(n, language)).split(), [language])
    assert read_chips(word) == n


@pytest.mark.parametrize(
    ("languages", "typed", "meant"),
    [
        ("de", "1.000", "1000"),
        ("de", "1,000", "1000"),
        ("de", "1 000", "1000"),
        ("de", "1'000", "1000"),
        ("de", "-1.500!", "-1500!"),
        ("de", "1,5k", "1.5k"),
        ("de", "1.5K", "1.5K"),
        ("de", "1,250k", "1.250k"),
        ("de", "12,5 %", "12.5%"),
        ("de", "5.000 500/1.000", "5000 500/1000"),
        ("de", "to 200 500", "to 200 500"),
        ("de", "1.00 1.2.3 1.000,5 bob1.000", "1.00 1.2.3 1.000,5 bob1.000"),
        ("fr", "1 500 pour voir", "1500 pour voir"),
        ("fr", "500 100/200", "500 100/200"),
        ("fr", "40 000 1 000/2 000", "40000 1000/2000"),
        ("fr", "to 1 500", "to 1500"),
        ("fr", "to 200 500", "to 200 500"),
        ("fr", "bob2 500", "bob2 500"),
        ("en fr", "1 500", "1500"),
    ],
)
def test_numbers(languages, typed, meant):
    assert " ".join(plain_numbers(typed.split(), languages.split(), 10_000)) == meant


@pytest.mark.parametrize(
    ("languages", "typed", "readings"),
    [
        ("de", "1.500k", "1500 or 1500000"),
        ("de en", "1,500k", "1500 or 1500000"),
        ("es", "50 100", "50 or 50100"),
    ],
)
def test_a_number_with_two_readings_is_refused(languages, typed, readings):
    with pytest.raises(Refusal, match=f"could mean {readings}"):
        plain_numbers(typed.split(), languages.split())


@pytest.mark.parametrize(
    ("language", "typed", "shown"),
    [("de", "1.000", "1.000"), ("de", "0,5k", "500"), ("fr", "1\u202f000", "1\u202f000")],
)
def test_a_bet_in_the_channels_numbers(german, language, typed, shown):
    german.say("op", f"!casino set language {language}")
    assert f"bets {shown}." in german.say("alice", f"!blackjack {typed}").text


def test_numbers_wherever_they_go(german):
    german.script("alice hi", "owner !casino grant alice 5.000", "op !casino set max_bet 6.000")
    assert "brings 6.000" in german.say("alice", "!holdem 6.000 20/40").text
    german.script("bob !join 1.000", "alice !start")
    assert "raises to 1.000" in german.say(german.awaited(), "raise to 1 000").text


def test_only_someone_who_meant_a_number_hears_that_it_is_ambiguous(german):
    assert "could mean" in german.say("alice", "!blackjack 1.500k").refusal_for("alice")
    german.script("alice !holdem", "bob !join", "alice !start")
    assert not german.say("carol", "b 1.500k")
    german.script("op !stop", "op !casino off")
    assert not german.say("alice", "!blackjack 1.500k")


def test_what_is_no_amount_stays_as_typed(german):
    assert '"1.000"' in german.script("alice !uno", "alice !cut 1.000").text


def test_an_english_channel_reads_numbers_as_before_except_from_its_french_reader(german):
    german.script("op !casino set language en", "bob !casino me language fr")
    assert "not an amount" in german.say("alice", "!blackjack 1.000").text
    assert "bets 1,000" in german.say("bob", "!blackjack 1 000").text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Rot", "red"),
        ("rote4", "red4"),
        ("GRÜN!", "green!"),
        ("gru\u0308n", "green"),
        ("grun", "green"),
        ("gruen", "green"),
        *((word, word) for word in ("g", "r", "rev", "rotation", "rot's", "@rot", "x_rot")),
    ],
)
def test_colour_words(german, typed, meant):
    assert COLOUR_WORDS.in_english(typed, [ENGLISH.speaking("de")]) == meant


@pytest.mark.parametrize(
    ("typed", "like"),
    [
        ("pl w rot", "pl w red"),
        ("pl blau 4", "pl blue 4"),
        ("play gelb 9", "play yellow 9"),
        ("!play 9 grun", "!play 9 green"),
        ("co blau", "co blue"),
        ("Grün!", "green"),
    ],
)
def test_a_colour_in_the_channels_language_does_what_the_english_does(german, typed, like):
    german.script("alice !uno", "bob jo", "alice !start")
    answer = german.say(german.awaited(), typed).text
    german.say("op", "!stop")
    german.seeds = iter(range(9))
    german.script("alice !uno", "bob jo", "alice !start")
    assert answer == german.say(german.awaited(), like).text != ""


@pytest.mark.parametrize("language", languages.available())
@pytest.mark.parametrize("write", [name_of, show_card])
def test_every_card_can_be_typed_by_the_name_that_the_bot_gives_it(language, write):
    voices = [ENGLISH.speaking(language)]
    for card in FACES:
        words = CARD_WORDS.hyphenated(plain(voices[0].say(write(card))).split(), voices)
        meant = " ".join(CARD_WORDS.in_english(word, voices) for word in words)
        assert read_play(meant).card == card, words
        assert is_card_alone(meant, ()), words


@pytest.mark.parametrize(
    ("language", "typed", "like"),
    [
        ("de", "pl Farbwahl+4 rot", "pl wd r"),
        ("fr", "pl passe tour bleu", "pl bs"),
        ("it", "pl cambio giro verde", "pl gr"),
        ("es", "pl comodin más 4 azul", "pl wd b"),
    ],
)
def test_a_cards_name_does_what_its_letters_do(chat, language, typed, like):
    answers = []
    for line in (typed, like):
        chat.seeds = iter(range(9))
        chat.script(f"op !casino set language {language}", "alice !uno", "bob jo", "alice !start")
        answers.append(chat.say(chat.awaited(), line).text)
        chat.say("op", "!stop")
    assert answers[0] == answers[1] != ""


def test_what_is_no_card_is_answered_and_quoted_as_it_was_typed(german):
    german.script("alice !uno", "bob jo", "alice !start")
    assert '"rot sieben" is not a card' in german.say(german.awaited(), "pl rot sieben").text


def test_chat_and_other_channels_colours_are_no_moves(german):
    german.script("carol !casino me language fr", "alice !uno", "bob jo", "alice !start")
    for chat in ("rot ist schön", "rot?", "play rot 4 bitte nicht", "bleu", "hallo"):
        assert not german.say(german.awaited(), chat)
    assert not german.say("dave", "rot")


def test_sopels_help_is_in_the_bots_language(own_languages, open_chat):
    own_languages.add("de", {"Play an UNO card.": "Spiel eine UNO-Karte."})
    chat = open_chat(core={"enable": "casino,help"}, language="de")
    assert "Spiel eine UNO-Karte." in chat.say("alice", ".help play").text
