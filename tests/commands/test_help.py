"""Help is one line, and whatever is longer comes privately."""

import pytest

from sopel_casino.games.catalog import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_help_is_one_short_line_that_points_to_the_rest(chat, game):
    (line,) = chat.say("alice", f"!{game} help").public
    assert len(line.text) < 300
    assert f"!{game} rules" in line.text
    assert f"!{game} more" in line.text
    assert chat.table() is None


@pytest.mark.parametrize("game", GAMES)
def test_each_topic_is_private_and_uses_the_prefix_that_works(open_chat, game):
    chat = open_chat(bang_prefix="no")
    topics = ["rules", "more", *(f"help {topic}" for topic in GAMES[game].teacher.topics)]
    for topic in topics:
        said = chat.say("alice", f".{game} {topic}")
        assert 1 <= len(said) == len(said.to("alice")) <= 3
        assert "!" not in said.text
    assert chat.say("alice", f".{game} help nonsense") == chat.say("alice", f".{game} help")


def test_the_casinos_rules_are_private(chat):
    said = chat.say("alice", "!casino rules")
    assert "hand_size" in said.to("alice").text
    assert not said.public


@pytest.mark.parametrize(
    ("text", "without_a_table", "at_poker"),
    [
        ("!help", "!casino", "!poker help"),
        ("!commands", "!casino", "!poker more"),
        ("!help holdem", "!holdem help", "!holdem help"),
        ("!rules uno", "!uno rules", "!uno rules"),
        ("!top", "!uno top", "!poker top"),
        ("!top blackjack", "!blackjack top", "!blackjack top"),
    ],
)
def test_the_words_that_anyone_tries_first(chat, text, without_a_table, at_poker):
    assert chat.say("eve", text) == chat.say("eve", without_a_table) != []
    chat.say("alice", "!poker")
    assert chat.say("eve", text) == chat.say("eve", at_poker) != []


def test_rules_asks_which_game_unless_one_is_on(chat):
    assert "!uno rules" in chat.say("eve", "!rules").refusal_for("eve")
    chat.say("alice", "!poker")
    assert chat.say("eve", "!rules") == chat.say("eve", "!poker rules")


def test_they_are_silent_where_the_casino_is_off(chat):
    chat.say("op", "!casino off")
    assert not [
        line for w in ("help", "commands", "rules", "top") for line in chat.say("a", f"!{w}")
    ]


@pytest.mark.parametrize("word", ["2v2", "4p", "teams"])
def test_an_unknown_word_is_told_what_can_follow(chat, word):
    assert "!uno quick" in chat.say("alice", f"!uno {word}").refusal_for("alice")


def test_casino_tells_each_rank_its_own_words_in_private(chat):
    assert not chat.say("alice", "!casino help").to("alice")
    for_operator = chat.say("op", "!casino help").to("op").text
    assert "unset" in for_operator
    assert "grant" not in for_operator
    assert "grant" in chat.say("owner", "!casino").to("owner").text
