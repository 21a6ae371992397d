import pytest

from tests.support.books import audit


def leave_with(chat, nick, chips):
    chat.join(nick)
    chat.say("owner", f"!casino grant {nick} {chips - chat.chips(nick)}")


def test_it_lifts_a_wallet_to_ten_bets_that_cannot_be_given_away(chat):
    leave_with(chat, "alice", 9)
    assert chat.say("alice", "!bailout").public.text == "alice is bailed out and has 100 chips."
    assert chat.chips("alice") == 100
    assert "only your winnings" in chat.say("alice", "!give op 1").refusal_for("alice")
    assert audit(chat.engine) == 0


def test_a_wallet_that_covers_a_bet_gets_none(chat):
    leave_with(chat, "alice", 10)
    assert (
        chat.say("alice", "!bailout")
        .refusal_for("alice")
        .endswith("A bailout is for a wallet below the smallest bet, 10, and you have 10 chips.")
    )


def test_chips_on_any_table_count(chat):
    chat.say("alice", "!blackjack all", "#other")
    assert "1,000 chips at stake" in chat.say("alice", "!bailout").refusal_for("alice")


def test_once_in_four_hours_even_across_a_restart_and_a_merge(chat):
    leave_with(chat, "alice", 0)
    chat.say("alice", "!bailout")
    leave_with(chat, "alice", 0)
    leave_with(chat, "bob", 0)
    chat.restart(after=3600)
    assert "due in 3 h." in chat.say("alice", "!bailout").refusal_for("alice")
    chat.say("owner", "!casino merge alice bob")
    chat.now += 3 * 3600 - 1
    assert "due in 1 s." in chat.say("bob", "!bailout").refusal_for("bob")
    chat.now += 1
    chat.say("bob", "!bailout")
    assert chat.chips("bob") == 100


@pytest.mark.parametrize(
    ("min_bet", "before", "after"),
    [(1_000_000, 0, 200), (1_000_000, 200, 200), (50, 30, 200), (2, 1, 20)],
)
def test_a_channel_cannot_raise_it_above_the_bots_own(open_chat, min_bet, before, after):
    chat = open_chat(min_bet=20, max_bet=1_000_000)
    chat.say("op", f"!casino set min_bet {min_bet}")
    leave_with(chat, "alice", before)
    answer = chat.say("alice", "!bailout").text
    assert ("to 200 and no higher" if before == after else "is bailed out") in answer
    assert chat.chips("alice") == after


def test_it_needs_an_account_where_chips_do(open_chat):
    chat = open_chat(chips_need_account="yes")
    assert chat.say("alice", "!bailout").text == chat.say("alice", "!daily").refusal_for("alice")
