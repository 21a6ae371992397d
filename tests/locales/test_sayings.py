"""In each shipped language a real table's words make their move, and small talk makes none."""

import re
from pathlib import Path

import pytest

from sopel_casino.core.phrases import ENGLISH
from sopel_casino.core.spelling import Manner, Utterance
from sopel_casino.locales import languages
from sopel_casino.tables.attempts import interpret
from tests.irc.test_words import CHAT, deal
from tests.locales.test_evening import CARD

SHIPPED = languages.available()[1:]
GAMES = ("uno", "blackjack", "poker", "holdem")
SMALL_TALK = Path(__file__).parents[1] / "fixtures/small_talk"

# A game, a command, and the same in German, French, Italian and Spanish.
SAID = """
uno       | !draw     | ich ziehe         | je pioche             | pesco              | robo una
blackjack | !hit      | Noch eine, bitte! | carte s'il te plaît   | carta, per favore  | ¡Otra!
blackjack | !stand    | ich bleibe        | je reste              | sto                | me planto
blackjack | !double   | verdoppeln        | je double             | raddoppio          | doblo
poker     | !draw 45  | ich tausche 4 5   | j'échange 4 5         | cambio 4 5         | cambio 4 5
poker     | !keep     | alle behalten     | servi                 | servito            | servido
holdem    | !fold     | ich steige aus    | je passe              | passo              | me retiro
holdem    | !call     | ich gehe mit      | je suis               | vedo               | lo veo
holdem    | !raise 40 | auf 40 erhohen    | je relance a 40       | rilancio a 40      | subo a 40
holdem    | all in    | alles rein        | tapis                 | vado all-in        | ir all-in
holdem    | help      | Was jetzt?        | je fais quoi ?        | aiuto!             | ¿Qué hago?
"""
ROWS = [[cell.strip() for cell in row.split("|")] for row in SAID.strip().splitlines()]


def meant(chat, text, language):
    return interpret([chat.table()], Utterance(text, Manner.BARE), [ENGLISH.speaking(language)])


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[1])
def test_a_saying_does_what_its_command_does(open_chat, row):
    game, command, *sayings = row

    def after(language, text):
        chat = open_chat(name=language, language=language)
        said = chat.say(deal(chat, game)[0], text)
        assert said, text
        return chat.table() and chat.table().state, said[0].target, CARD.findall(said.text)

    expected = after("en", command)
    for language, saying in zip(("de", "fr", "it", "es"), sayings, strict=True):
        assert after(language, saying) == expected, saying


def test_a_spanish_exclamation_is_the_word_itself(open_chat):
    chat = open_chat(language="es", hand_size=2)
    mover, _ = deal(chat, "uno")
    assert chat.say(mover, "¡UNO!")


@pytest.mark.parametrize("game", GAMES)
def test_no_listed_saying_is_taken_for_another_move_or_for_chat(chat, game):
    deal(chat, game)
    endings = {"play": " g4", "draw": " 4" * (game == "poker"), "bet": " 40", "raise": " 40"}
    for language in SHIPPED:
        for move in chat.table().game.commands.moves:
            for saying in filter(None, ENGLISH.speaking(language).say(move.sayings).split(", ")):
                typed = saying + endings.get(move.name, "")
                intent = meant(chat, typed, language)
                is_english_too = typed.split()[0] in move.bare_words
                assert is_english_too or (intent and intent.move == move), (language, typed)


@pytest.mark.parametrize("language", languages.available())
def test_each_choice_of_a_holdem_prompt_can_be_typed_as_it_stands(open_chat, language):
    """Before the flop it is to call or raise, then to check or raise, and then to check or bet."""
    for moves in range(3):
        for choice in range(2):
            chat = open_chat(name=f"bot{moves}{choice}", language=language)
            deal(chat, "holdem")
            for _ in range(moves):
                chat.say(chat.awaited(), "c")
            prompt = chat.heard.public[-1].text.rpartition(": ")[2]
            typed = re.split(r",? (?:or|oder|ou|o) |, ", prompt, maxsplit=1)[choice]
            before = chat.table().state
            assert chat.say(chat.awaited(), typed), typed
            assert chat.table().state != before, typed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", SHIPPED)
def test_small_talk_on_turn_moves_nothing(open_chat, language, game):
    chat = open_chat(language=language)
    mover, _ = deal(chat, game)
    before = chat.table()
    own = (SMALL_TALK / f"{language}.txt").read_text("utf-8").splitlines()
    assert [text for text in own if chat.say(mover, text)] == []
    assert chat.table() == before
    intents = {text: meant(chat, text, language) for text in CHAT}
    assert [text for text, one in intents.items() if one and one.move and text != "call 911"] == []
