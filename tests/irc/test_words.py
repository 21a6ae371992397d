"""What people really type: moves without a prefix, and chat that only looks like them."""

from pathlib import Path

import pytest

from tests.support.chat import CHANNEL

CHAT = (Path(__file__).parents[1] / "fixtures/chat.txt").read_text("utf-8").splitlines()
AMOUNTS = ("call 911", "50", "2k", "half", "max", "25%", "+1")
"""At hold'em these may be meant as a bet, so they get private advice."""
OPENINGS = {
    "uno": ("alice !uno 20", "bob jo", "alice !start"),
    "blackjack": ("alice !blackjack 20", "bob !join 20", "alice !start"),
    "duel": ("alice !blackjack duel 20", "bob jo", "alice !start"),
    "poker": ("alice !poker 20", "alice !deal", "bob !deal", "alice !start"),
    "holdem": ("alice !holdem 500", "bob jo", "alice !start"),
}


def deal(chat, game):
    """Returns who is on turn, and who is not."""
    chat.script(*OPENINGS[game])
    if game == "poker":
        chat.say("bob", "!keep")
    return chat.awaited(), ({"alice", "bob"} - {chat.awaited()}).pop()


def chatter(chat, nick, target=CHANNEL):
    """The lines of ordinary chat that got an answer or changed a table."""

    def is_answered(text):
        said = chat.say(nick, text, target)
        if text in AMOUNTS and before[0].game_name == "holdem":
            return said != said.to(nick)
        return said

    def tables():
        return [live.table for live in chat.runtime.casino.tables]

    before = tables()
    assert before
    return [text for text in CHAT if is_answered(text) or tables() != before]


@pytest.mark.parametrize("game", OPENINGS)
def test_chat_on_turn_moves_nothing(chat, game):
    mover, _ = deal(chat, game)
    chips = chat.chips(mover)
    assert len(CHAT) > 300
    assert chatter(chat, mover) == []
    assert (chat.chips(mover), chat.awaited()) == (chips, mover)


@pytest.mark.parametrize(
    ("game", "last_moves"),
    [("blackjack", ["alice stand", "bob stand"]), ("poker", ["alice fold"]), ("holdem", [])],
)
def test_chat_between_hands_stakes_nothing(chat, game, last_moves):
    mover, _ = deal(chat, game)
    assert "wins" in chat.script(*last_moves or [f"{mover} fold"]).text
    chips = chat.chips("alice")
    assert chatter(chat, "alice") == []
    assert chat.chips("alice") == chips


@pytest.mark.parametrize("opener", ["!uno", "!blackjack 20", "!poker", "!holdem"])
def test_chat_at_a_private_table_moves_nothing(chat, opener):
    chat.join("alice")
    assert "Turn: alice" in chat.say("alice", opener, "Casino").text
    assert chatter(chat, "alice", "Casino") == []


def test_chat_in_a_lobby_seats_nobody(chat):
    chat.say("alice", "!blackjack 20")
    assert chatter(chat, "bob") == []
    assert "bob joins" in chat.say("bob", "Join!").text


@pytest.mark.parametrize(
    ("game", "bare", "prefixed"),
    [
        *(("uno", text, "!draw") for text in ("draw", "Draw.", "Dr.", "dr!!", "dr…", "DR 👍🏽")),
        *(("blackjack", text, "!hit") for text in ("hit", "Hit!", "h", "!h", ".h", "draw")),
        *(("blackjack", text, "!stand") for text in ("stand...", "S.", "!s", "!stand.")),
        *(("blackjack", text, "!double") for text in ("double 🤞", "d", "!d")),
        *(("blackjack", text, "!split") for text in ("split", "p", "!p")),
        ("poker", "Fold.", "!fold"),
        ("poker", "draw 1, 4", "!draw 14"),
        ("poker", "keep", "!keep"),
        ("holdem", "Call.", "!call"),
        ("holdem", "check", "!check"),
        ("holdem", "fold ❤️", "!fold"),
        ("holdem", "c!", "!call"),
        ("holdem", "R 40.", "!raise 40"),
        ("holdem", "raise to 0.1k", "!raise to 100"),
        ("holdem", "bet half", "!bet half"),
    ],
)
def test_a_word_on_turn_does_what_its_command_does(open_chat, game, bare, prefixed):
    answers = []
    for name, text in (("one", bare), ("other", prefixed)):
        chat = open_chat(name=name)
        answers.append(chat.say(deal(chat, game)[0], text).text)
    assert answers[0] == answers[1] != ""


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("uno", "draw, pass, play b4"),
        ("blackjack", "hit, stand, double, split, h, s, d, p"),
        ("poker", "fold, draw 1, keep"),
        ("holdem", "check, call, fold, raise 40, bet 40"),
    ],
)
def test_everyday_words_are_chat_out_of_turn(chat, game, words):
    _, waiting = deal(chat, game)
    before = chat.table()
    assert not [chat_line for w in words.split(", ") for chat_line in chat.say(waiting, w)]
    assert not [chat_line for w in words.split(", ") for chat_line in chat.say("eve", w)]
    assert chat.table() == before


@pytest.mark.parametrize("line", ["play {}", "Play {}!", "pl {} take that", "Pl. {}😀"])
def test_a_card_is_played_without_a_prefix(chat, line):
    hands = chat.script(*OPENINGS["uno"])
    mover = chat.awaited()
    card = hands.to(mover).text.partition("Playable: ")[2].split()[0]
    assert not chat.say(mover, f"play {card} take that") + chat.say(mover, f"pl {card}?")
    assert f"{mover} plays [{card.upper()}]" in chat.say(mover, line.format(card)).text


def test_a_play_in_full_may_name_a_player_and_call_uno(chat):
    mover, other = deal(chat, "uno")
    assert chat.say(mover, f"play g7 with @{other.upper()}, uno")
    assert not chat.say(mover, "play g7 with carol")


def test_a_whole_turn_in_full_words_at_a_private_table(chat):
    chat.join("alice")
    chat.say("alice", "!uno", "Casino")
    assert "You drew" in chat.say("alice", "draw", "Casino").text
    assert chat.say("alice", "Pass.", "Casino").text.startswith("alice draws. Ada")


@pytest.mark.parametrize("text", ["pl", "pl b44", "pl blu 4", "pl red", "co bleu", "co purple"])
def test_a_slip_of_the_finger_still_gets_advice(chat, text):
    mover, _ = deal(chat, "uno")
    assert chat.say(mover, text).refusal_for(mover)


def test_again_with_a_flourish_sits_for_the_next_hand(chat):
    deal(chat, "poker")
    chat.say("alice", "fold")
    assert not chat.say("alice", "again?")
    assert "alice is in" in chat.say("alice", "Again!").text


def test_a_second_draw_corrects_the_first(chat):
    chat.script(*OPENINGS["poker"], "alice !draw 123")
    assert (
        chat.say("alice", "!draw 5").text == "alice chooses again. alice draws 1 card. | Turn: bob"
    )
    assert "(took 1)" in chat.say("bob", "!keep").text
