"""What a seated player says to the bot in private counts at their table."""

import pytest

from tests.support.books import audit
from tests.support.player import Player


def whisper(chat, nick, text):
    return chat.say(nick, text, "Casino")


@pytest.fixture
def game(chat):
    chat.script("alice !uno 20", "bob jo", "alice !start")
    return chat


@pytest.mark.parametrize("text", ["dr", "!draw", ".dr"])
def test_the_channel_reads_the_move(game, text):
    mover = game.awaited()
    assert "You drew" in whisper(game, mover, text).to(mover).text
    assert f"{mover} draws" in whisper(game, mover, "pa").public.text


def test_a_staked_game_is_played_to_its_end(chat):
    said = chat.script("alice !uno 20", "bob jo", "alice !start")
    players, pending = [Player("alice"), Player("bob")], []
    while chat.table():
        pending += chat.answers(said, players)
        said = whisper(chat, *pending.pop(0))
    assert sorted([chat.chips("alice"), chat.chips("bob")]) == [980, 1020]
    audit(chat.engine)
    assert "bob" in whisper(chat, "bob", "again").public.text


@pytest.mark.parametrize(("text", "answer"), [("cd", "Top:"), ("!status", "Turn:"), ("ti", "run")])
def test_a_question_is_answered_in_private(game, text, answer):
    assert answer in whisper(game, "bob", text).refusal_for("bob")


def test_the_games_name_is_the_call(game):
    assert whisper(game, "bob", "!uno") == game.say("bob", "!call") != []


def test_someone_without_a_seat_reaches_no_table(game):
    assert not whisper(game, "eve", "dr") + whisper(game, "eve", "!status")


@pytest.mark.parametrize("nick", ["op", "owner"])
def test_it_gives_no_rank(chat, nick):
    chat.script("alice !uno", "bob jo", f"{nick} jo", "alice !start")
    assert "Only an operator" in whisper(chat, nick, "!upause").refusal_for(nick)
    whisper(chat, nick, "!unokick bob")
    whisper(chat, nick, "!stop")
    assert chat.seated() == ["alice", "bob", nick]


def test_a_channel_that_waits_comes_before_a_private_table(game):
    mover = game.awaited()
    (other,) = {"alice", "bob"} - {mover}
    for nick in (mover, other):
        whisper(game, nick, "!poker")
    assert "Top:" in whisper(game, mover, "!status").text
    assert "Top:" not in whisper(game, other, "!status").text
    assert "Top:" in whisper(game, other, "cd").text  # which means nothing at poker
    assert " win" in whisper(game, mover, "!keep").to(mover).text


@pytest.mark.parametrize("text", ["keep 1 2", "stand pat"])
def test_a_move_reaches_its_game_while_another_is_waiting(game, text):
    mover = game.awaited()
    whisper(game, mover, "!poker")
    assert " win" in whisper(game, mover, text).to(mover).text


@pytest.mark.parametrize("text", ["!blackjack 10", "!bj 10"])
def test_another_games_name_and_an_amount_are_no_try_at_a_bet(chat, text):
    chat.script("alice !holdem", "bob jo", "alice !start")
    assert "Dealer:" in whisper(chat, chat.awaited(), text).text


def test_of_two_channels_it_is_the_one_that_waits_or_else_the_newer(game):
    mover = game.awaited()
    game.script("carol !uno", f"{mover} jo", channel="#other")
    assert "Top:" in whisper(game, mover, "!status").text
    game.script(f"{mover} dr", f"{mover} pa")
    assert whisper(game, mover, "!leave").to("#other")
    assert mover in game.seated()


def test_a_colour_counts_in_the_channels_language(own_languages, chat):
    own_languages.add("de", {"red": "rot"})
    chat.script("op !casino set language de", "alice !uno", "bob jo", "alice !start")
    assert whisper(chat, "bob", "rot") == whisper(chat, "bob", "red") != []
