"""A ban takes no stake, and wins nothing for whoever sets it."""

import pytest

from tests.support.books import audit
from tests.support.chat import Chat
from tests.tables.series.support import finish_hand, sit, skip_ahead, stacks


@pytest.fixture(autouse=True)
def balanced_books(chat):
    yield
    audit(chat.engine)


def test_in_a_lobby_the_stake_goes_back(chat):
    chat.script("alice !uno 100", "bob jo", "carol jo", "op !casino ban bob")
    assert chat.seated() == ["alice", "carol"]
    assert chat.chips("bob") == 1000


@pytest.mark.parametrize("opener", ["!uno 100", "!blackjack 100", "!poker", "!holdem 500"])
def test_a_lobby_with_nobody_else_closes(chat, opener):
    chat.script(f"bob {opener}", "op !casino ban bob")
    assert chat.table() is None
    assert chat.chips("bob") == 1000


@pytest.mark.parametrize("opener", ["!uno 100", "!blackjack duel 100", "!uno to 60 100"])
def test_a_playing_operator_wins_nothing_by_banning_a_rival(tmp_path_factory, opener):
    def outcome(interruption):
        chat = Chat(tmp_path_factory.mktemp("chat"))
        lines = chat.script(f"op {opener}", "bob jo", "op !start")
        chat.say("op", interruption)
        start = len(chat.heard)
        while chat.table():
            lines = play_hand(chat, lines)
        play = [line.text for line in chat.heard[start:]]
        result = play, chat.chips("op"), chat.chips("bob"), chat.record("op"), chat.record("bob")
        chat.stop()
        return result

    assert outcome("!casino ban bob") == outcome("good luck")


def play_hand(chat, lines):
    """Returns the next deal, if one follows by itself."""
    table = chat.table
    chat.table = lambda *_: table() if table() and table().is_dealt else None
    chat.play_out(lines)
    del chat.table
    return chat.wait(6)


def test_a_banned_player_gets_their_seat_back_after_a_reconnect_and_a_restart(chat):
    chat.script("op !uno 100", "bob jo", "op !start")
    assert "finish what you are playing" in chat.say("op", "!casino ban bob").to("bob").text
    chat.quit("bob")
    chat.join("bob")
    chat.play_out(chat.restart())
    assert sorted((chat.chips("op"), chat.chips("bob"))) == [900, 1100]
    assert not chat.say("bob", "again")
    assert chat.table() is None


def test_words_given_for_the_next_hand_lapse(chat):
    lines = chat.script("alice !blackjack duel 10", "bob jo", "alice !start")
    chat.script("bob !auto", "carol !join", "op !casino ban bob", "op !casino ban carol")
    assert not chat.script("bob !auto", "bob !again")
    chat.play_out(lines)
    assert chat.table() is None
    chat.script("alice again", "dave jo")
    assert chat.seated() == ["alice", "dave"]


def test_nobody_can_deal_them_in_or_call_them(chat):
    chat.script("bob !notify", "carol !notify", "op !casino ban bob")
    assert "do not deal in bob" in chat.say("alice", "!start bob").refusal_for("alice")
    assert not chat.say("bob", "!start alice")
    lines = chat.say("alice", "!uno")
    assert (bool(lines.to("bob")), bool(lines.to("carol"))) == (False, True)


def test_a_late_join_is_only_for_someone_who_has_paid_into_the_pot(chat):
    chat.script("op !casino set late_join yes", "op !uno 100", "bob jo", "carol jo", "op !start")
    chat.script("bob !leave", "dave hi", "op !casino ban bob", "op !casino ban dave")
    chat.script("dave jo", "bob jo")
    assert chat.seated() == ["op", "bob", "carol"]


def test_a_cash_stack_plays_its_hand_and_then_goes_to_the_wallet(chat):
    sit(chat)
    chat.say("op", "!casino ban bob")
    assert not chat.say("bob", "!rebuy 100")
    finish_hand(chat)
    stack = stacks(chat)["bob"]
    assert stack != 500
    assert "cashes out" in chat.wait(1).text
    assert chat.chips("bob") == 500 + stack
    assert not chat.say("bob", "!join 500")
    skip_ahead(chat, 6)
    assert chat.table().is_dealt
    assert sorted(chat.seated()) == ["alice", "carol"]


def test_between_hands_a_stack_is_cashed_out_at_once(chat):
    sit(chat, players=2)
    finish_hand(chat)
    before = stacks(chat)
    chat.say("op", "!casino ban bob")
    assert chat.table() is None
    assert {nick: chat.chips(nick) - 500 for nick in before} == before


def test_a_tournament_is_played_to_its_end(chat):
    sit(chat, "tournament 100", players=2)
    chat.say("op", "!casino ban bob")
    finish_hand(chat)
    skip_ahead(chat, 6)
    assert chat.table().is_dealt
    chat.say("alice", "!leave")
    assert chat.chips("bob") == 1100


def test_a_private_table_needs_a_channel_where_one_is_welcome(chat):
    chat.say("bob", "!blackjack 10", "Casino")
    chat.say("bob", "!auto", "Casino")
    chat.say("op", "!casino ban bob")
    assert chat.say("bob", "!stand", "Casino")
    assert not skip_ahead(chat, 15)
    for text in ("again", "!blackjack 10", "!uno"):
        assert not chat.say("bob", text, "Casino")
    chat.join("bob", "#other")
    assert chat.say("bob", "!uno", "Casino")
