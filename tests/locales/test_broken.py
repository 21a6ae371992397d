"""Whatever is wrong with a catalogue, English takes its place and the game goes on."""

import pytest

from sopel_casino.core.phrases import ENGLISH, _, from_json, ngettext

PLAYS = "{nick} plays {card}."
CHIPS = ("{nick} has {n} chip.", "{nick} has {n} chips.")
SOUND = {"Paused.": "Pausiert."}


def german(text):
    return ENGLISH.speaking("de").say(text)


@pytest.mark.parametrize(
    "broken",
    [
        "{nick} spielt {karte}.",
        "{nick} spielt.",
        "{nick} spielt {card.",
        "{nick} spielt {card}}.",
        "{nick.__class__} {nick} spielt {card}.",
        "{nick[0]} {nick} spielt {card}.",
        "{nick} spielt {card:>999999999}.",
        "{nick!r} spielt {card}.",
        "{nick} {} {0} spielt {card}.",
        "{nick} spielt {card}.\r\nQUIT",
        "\x01{nick} spielt {card}.",
        "{nick} spielt \ufdd0x\ufdd1{card}\ufdd1\ufdd2.",
        " ",
    ],
)
def test_a_broken_entry_is_english_and_logged_once(own_languages, caplog, broken):
    own_languages.add("de", {PLAYS: broken, **SOUND})
    for _again in range(2):
        assert german(_(PLAYS, nick="bob", card="[R4]")) == "bob plays [R4]."
    assert german(_("Paused.")) == "Pausiert."
    (logged,) = caplog.messages
    assert PLAYS in logged
    assert "casino.po, line " in logged


def test_a_missing_plural_form_is_english_in_every_number(own_languages, caplog):
    own_languages.add("de", {CHIPS: ("{nick} hat einen Chip.", "")})
    assert german(ngettext(*CHIPS, 1, nick="bob")) == "bob has 1 chip."
    assert "a form is missing" in caplog.text


def test_plural_forms_follow_the_language(own_languages):
    own_languages.add("fr", {CHIPS: ("{nick} a {n} jeton.", "{nick} a {n} jetons.")})
    said = [ENGLISH.speaking("fr").say(ngettext(*CHIPS, n, nick="bob")) for n in (0, -1, 2)]
    assert said == ["bob a 0 jeton.", "bob a -1 jeton.", "bob a 2 jetons."]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda po: b"",
        lambda po: po + b"what is this\n",
        lambda po: po.replace(b"Pausiert", b"Pausi\xe9rt"),
        lambda po: po.replace(b"(n != 1)", b"(n +* 1)"),
        lambda po: po.replace(b"(n != 1)", b"(n / 0)"),
        lambda po: po.replace(b"(n != 1)", b"n"),
        lambda po: po.decode().encode("utf-16"),
    ],
)
def test_a_game_is_played_in_english_past_an_unreadable_file(
    own_languages, open_chat, caplog, spoil
):
    path = own_languages.add("de", SOUND)
    path.write_bytes(spoil(path.read_bytes()))
    chat = open_chat(language="de", hand_size=1)
    assert "wins with" in chat.play_out(chat.script("alice !uno", "bob jo", "alice !start")).text
    assert caplog.text.count(f"Cannot read {path}") == 1


def test_a_file_saved_on_windows_is_the_same(own_languages):
    path = own_languages.add("de", SOUND)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert german(_("Paused.")) == "Pausiert."


def test_a_language_that_is_gone_leaves_the_bots_own(own_languages, chat):
    path = own_languages.add_pseudo("de")
    chat.script("op !casino set language de", "bob !casino me language de")
    path.unlink()
    own_languages.add("fr", {})
    assert chat.say("bob", "!last").text == "I have no result to show here yet."


def test_a_saved_sentence_that_is_no_longer_said_still_prints(own_languages):
    own_languages.add_pseudo("de")
    saved = '{"type": "Phrase", "message": "bob took {n} once.", "fields": {"n": 1000}}'
    assert german(from_json(saved)) == "bob took 1.000 once."
