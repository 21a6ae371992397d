import pytest

from sopel_casino.app import routing
from tests.support.books import audit
from tests.support.player import Player


def whisper(chat, nick, text):
    said = chat.say(nick, text, "Casino")
    assert {(line.command, line.target) for line in said} == {("PRIVMSG", nick)}
    return said


def play_out(chat, said, nick="alice"):
    player = Player(nick)
    while "Type again" not in said.text:
        texts = [line.text for line in said]
        moves = (player.respond(text, private="Playable:" in text) for text in texts)
        said = whisper(chat, nick, next(filter(None, moves)))
    return said.text


@pytest.mark.parametrize("opener", ["!blackjack 10", "!poker", "!uno quick"])
def test_a_game_is_dealt_at_once_and_stays_off_the_boards(chat, opener):
    play_out(chat, whisper(chat, "alice", opener))
    result = play_out(chat, whisper(chat, "alice", "again"))
    assert "sopel-casino verify" in whisper(chat, "alice", "!fair").text
    assert whisper(chat, "alice", "!last").text.removeprefix("Last game: ")[-20:] in result
    assert "no result" in chat.say("bob", "!last").text
    assert chat.games_recorded() == 0
    audit(chat.engine)


def test_chips_count_and_the_hand_outlasts_a_restart(chat):
    whisper(chat, "alice", "!blackjack 100")
    assert "Turn: alice" in chat.restart().to("alice").text
    assert "Chips: alice 950" in whisper(chat, "alice", "!surrender").text
    assert chat.chips("alice") == 950


def test_a_result_that_a_crash_swallowed_is_told_after_it(chat):
    whisper(chat, "alice", "!blackjack 100")
    chat.runtime.network.outbox.close()
    chat.bot.on_message(chat.line("alice", "!surrender", "Casino"))
    assert "Chips: alice 950" in chat.restart().to("alice").text
    assert not chat.restart()


def test_it_leaves_the_channel_free_and_other_people_out(chat):
    whisper(chat, "alice", "!blackjack 100")
    assert "opens poker" in chat.say("alice", "!poker").text
    assert not chat.say("bob", "!hit", "Casino")
    assert "Dealer:" in whisper(chat, "alice", "!status").text


def test_someone_who_vanishes_has_their_hand_settled(chat):
    whisper(chat, "alice", "!blackjack 100")
    chat.quit("alice")
    chat.wait(61)
    assert list(chat.runtime.casino.tables) == []
    chat.join("alice")
    assert "Dealer:" in whisper(chat, "alice", "!last").text
    audit(chat.engine)


def test_it_follows_its_player_to_another_shared_channel(chat):
    whisper(chat, "alice", "!blackjack 100")
    chat.join("alice", "#other")
    chat.part("alice")
    assert not chat.wait(30)
    said = chat.feed(f"{chat.source('alice')} PRIVMSG Casino :!surrender")
    assert "Chips: alice 950" in said.text


@pytest.mark.parametrize("text", ["!uno 50", "!poker 50", "!blackjack duel"])
def test_what_takes_other_people_is_refused(chat, text):
    assert "for a channel" in whisper(chat, "alice", text).text
    assert list(chat.runtime.casino.tables) == []


def test_it_takes_a_shared_channel_where_the_game_is_on(chat):
    assert "join a channel" in chat.feed(":eve!e@far.test PRIVMSG Casino :!poker").text
    chat.say("op", "!poker off")
    assert "join a channel" in whisper(chat, "alice", "!poker").text


def test_the_owner_can_turn_them_off(open_chat):
    assert "played in a channel" in whisper(open_chat(private_tables="no"), "alice", "!uno").text


def test_their_number_is_limited(chat, monkeypatch):
    monkeypatch.setattr(routing, "MOST_PRIVATE_TABLES", 1)
    play_out(chat, whisper(chat, "alice", "!poker"))
    assert "are taken" in whisper(chat, "bob", "!poker").text
    assert "Turn: alice" in whisper(chat, "alice", "!poker").text


@pytest.mark.parametrize(
    ("opener", "told"),
    [
        ("!bj half", "alice bets 500. "),
        ("!uno stack", "alice starts UNO (classic rules) with stack. "),
        ("!uno match", "alice starts UNO (classic rules), a match to 500 points. "),
    ],
)
def test_the_deal_says_what_was_asked_for(chat, opener, told):
    assert whisper(chat, "alice", opener).text.startswith(told)
