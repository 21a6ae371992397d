import re

import pytest

from sopel_casino.tables.stakes import split_pot
from tests.support.books import audit


def deal_blackjack(chat, amount, wanted):
    """Deal until the opening line matches, and start that round from 1,000 chips."""
    chat.join("alice")
    for _ in range(300):
        if missing := 1000 - chat.chips("alice"):
            chat.say("owner", f"!casino grant alice {missing}")
        said = chat.script(f"alice !blackjack {amount}", "alice !start")
        if re.search(wanted, said.text):
            return said
        chat.say("op", "!stop")
    raise AssertionError(f"no deal matched {wanted}")


def test_a_channel_that_names_no_amount_never_hears_of_chips(chat):
    for opener in ("!uno", "!blackjack", "!blackjack duel", "!poker"):
        chat.play_out(chat.script(f"a {opener}", "a !join", "b !join", "a !start"))
    assert not re.search("chip|pot|stake", chat.heard.text, re.I)
    assert chat.games_recorded() == 4


@pytest.mark.parametrize(
    "amount", ["0", "-5", "1.5", "1e3", "5x", "10,00", "9", "5001", "1001", "\u0665\u0660"]
)
def test_a_bad_amount_is_refused_and_opens_nothing(chat, amount):
    chat.say("alice", f"!blackjack {amount}").refusal_for("alice")
    assert chat.table() is None
    assert chat.chips("alice") == 1000


@pytest.mark.parametrize(
    ("amount", "left"), [("50", 950), ("1,000", 0), ("ALL", 0), ("all in, folks", 0)]
)
def test_a_stake_leaves_the_wallet_at_once(chat, amount, left):
    chat.say("alice", f"!blackjack {amount}")
    assert chat.chips("alice") == left


def test_one_wallet_cannot_cover_two_channels(chat):
    chat.say("alice", "!blackjack 600")
    assert "you have 400" in chat.say("alice", "!uno 600", "#other").refusal_for("alice")


def test_a_tie_brings_exactly_the_stake_back(chat):
    while "pushes" not in deal_blackjack(chat, 75, "Turn:").text + chat.say("alice", "!stand").text:
        pass
    assert chat.chips("alice") == 1000


def test_a_natural_pays_three_to_two_rounded_down(chat):
    deal_blackjack(chat, 15, "alice wins")
    assert chat.chips("alice") == 1022


@pytest.mark.parametrize("move", ["!double", "!split"])
def test_doubling_or_splitting_without_the_chips_is_refused_and_the_hand_goes_on(chat, move):
    dealt = deal_blackjack(chat, 600, r"alice: \[(\w+)\W\] \[\1\W\].*Turn:")
    assert move not in dealt.text
    before = chat.table().state
    assert "you have 400" in chat.say("alice", move).refusal_for("alice")
    assert chat.table().state == before
    chat.play_out(dealt)
    audit(chat.engine)


def test_a_double_takes_a_second_stake(chat):
    deal_blackjack(chat, 100, "!double")
    chat.say("alice", "!double")
    assert chat.chips("alice") in (800, 1200)


def test_a_pot_of_100_shared_by_three():
    assert split_pot(100, 3) == [34, 33, 33]


@pytest.mark.parametrize("opener", ["!uno 20", "!poker 20", "!blackjack duel 20"])
def test_the_winner_takes_the_pot(chat, opener):
    game = chat.play_out(chat.script(f"a {opener}", "a !join", "b !join", "c !join", "a !start"))
    winner = re.search(r"Pot: 60 to (\w+)", game.text)[1]
    assert f"{winner} wins" in game.text
    assert {n: chat.chips(n) for n in "abc"} == {n: 1040 if n == winner else 980 for n in "abc"}


@pytest.mark.parametrize("others", [[], ["bob jo", "bob !aijoin"]])
def test_a_pot_needs_two_people_and_no_computer(chat, others):
    assert "stakes go back" in chat.script("alice !uno 20", *others, "alice !start").text
    assert chat.chips("alice") == 1000
    assert "Stakes" not in chat.say("op", "!stop").text
    assert chat.table() is None


@pytest.mark.parametrize("ending", ["alice !stop", "alice !leave", None])
def test_a_lobby_that_never_deals_refunds(chat, ending):
    chat.say("alice", "!blackjack duel 100")
    chat.script(ending) if ending else chat.wait(30)
    assert chat.table() is None
    assert chat.chips("alice") == 1000


def test_only_an_operator_without_a_stake_stops_a_game_with_chips(chat):
    chat.script("alice !uno 100", "bob jo", "op jo", "alice !start")
    chat.now += 200
    for nick in ("alice", "bob", "op", "eve"):
        assert "chips on this game" in chat.say(nick, "!stop").refusal_for(nick)
    chat.say("op", "!leave")
    chat.say("op", "!stop").refusal_for("op")
    chat.say("owner", "!stop")
    assert [chat.chips(nick) for nick in ("alice", "bob", "op")] == [1000, 1000, 900]
    assert audit(chat.engine) == 100


@pytest.mark.parametrize("way", ["leave", "part", "quit", "rename"])
def test_no_way_out_gets_a_stake_back(chat, way):
    chat.script("alice !uno 100", "bob jo", "alice !start")
    if way == "rename":
        chat.rename("bob", "rob")
    if way in ("leave", "rename"):
        chat.say("rob" if way == "rename" else "bob", "!leave")
    else:
        getattr(chat, way)("bob")
        chat.wait(60)
    assert (chat.chips("alice"), chat.chips("bob")) == (1100, 900)


def test_daily_is_once_per_calendar_day_in_the_time_zone(open_chat):
    chat = open_chat(timezone="Asia/Tokyo")  # it is 21:00 there
    assert "1,200" in chat.say("alice", "!daily").text
    chat.now += 3 * 3600 - 1
    chat.say("alice", "!daily").refusal_for("alice")
    chat.now += 1
    assert "1,400" in chat.say("alice", "!daily").text


def win_a_pot(chat, amount):
    chat.script(f"alice !uno {amount}", "bob jo", "alice !start")
    chat.script("alice dr", "alice pa", "bob dr", "bob !leave")


def test_only_winnings_can_be_given_and_only_to_someone_here(chat):
    win_a_pot(chat, 100)
    chat.script("alice !daily", "carol hi")
    for words in ("carol 101", "ghost 5", "alice 5", "Casino 5", "carol -5", "carol"):
        chat.say("alice", f"!give {words}").refusal_for("alice")
    chat.script("alice !give carol 30", "alice !give carol all")
    assert (chat.chips("alice"), chat.chips("carol")) == (1200, 1100)
    assert chat.say("op", "!rich").text == "Richest: 1. alice 1,200 · 2. bob 900"


def test_chips_on_the_table_cannot_be_given_away(chat):
    win_a_pot(chat, 500)
    chat.script("alice !uno 1000", "carol jo", "alice !start")
    chat.say("alice", "!give bob 500").refusal_for("alice")
    assert chat.chips("alice") == 500


def test_grant_is_for_admins_and_never_overdraws(chat):
    chat.say("alice", "hi")
    chat.say("op", "!casino grant alice 5").refusal_for("op")
    chat.say("owner", "!casino grant alice -1001").refusal_for("owner")
    chat.say("owner", "!casino grant nobody 5").refusal_for("owner")
    assert "has 1,500" in chat.say("owner", "!casino grant alice 500").text
    assert audit(chat.engine) == 0


def test_chips_no_removes_them_from_a_channel(chat):
    chat.say("op", "!casino set chips no")
    assert not chat.say("alice", "!chips") + chat.say("alice", "!daily")
    assert "no chips" in chat.say("alice", "!blackjack 50").refusal_for("alice")


def test_chips_need_account(open_chat):
    chat = open_chat(chips_need_account="yes")
    chat.join("alice", account="alice")
    for text in ("!daily", "!chips", "!blackjack 50"):
        assert "account" in chat.say("bob", text).refusal_for("bob")
    assert "account" in chat.script("alice !uno 50", "bob jo").refusal_for("bob")


def test_a_merge_in_mid_game_pays_the_merged_record(chat):
    chat.script("carol !daily", "alice !uno 100", "bob jo", "alice !start")
    chat.say("op", "!casino merge alice carol").refusal_for("op")
    chat.script("alice dr", "alice pa", "bob dr", "owner !casino merge alice carol", "bob !leave")
    assert chat.chips("carol") == 1200 + 900 + 200
    assert chat.record("carol") == chat.record("alice") == (1, 1, 0)
    assert audit(chat.engine) == 0


def test_nobody_stakes_chips_without_meaning_to(chat):
    assert "all in" in chat.say("alice", "!blackjack all right, who is in?").refusal_for("alice")
    assert "for free" in chat.script("alice !blackjack", "bob !join all aboard").to("bob").text
    assert "not an amount" in chat.say("carol", "!join fifty").to("carol").text
    assert not chat.table().has_chips
    chat.script("op !stop", "alice !blackjack duel all")
    assert "[table 2] bob opens blackjack." in chat.say("bob", "!blackjack").text
    assert chat.chips("bob") == 1000


def test_a_latecomer_is_told_the_price(open_chat):
    chat = open_chat(late_join="yes")
    chat.script("alice !uno 900", "bob jo", "alice !start")
    assert "pays 900" in chat.say("carol", "jo").text
    assert chat.chips("carol") == 100


def test_leaving_a_duel_forfeits_the_stake(chat):
    for _ in range(5):
        chat.script("alice !blackjack duel 100", "bob !join", "alice !start", "alice !leave")
        while chat.table():
            chat.say("bob", "!card")
    assert (chat.chips("alice"), chat.chips("bob")) == (500, 1500)


def test_an_admin_cannot_remove_their_own_opponent_for_the_pot(chat):
    chat.script("owner !uno 500", "bob jo", "owner !start")
    assert "chips on this game" in chat.say("owner", "!unoremove bob").refusal_for("owner")


def test_a_hint_and_a_refusal_name_only_moves_that_the_wallet_covers(chat):
    deal_blackjack(chat, 600, r"\] 11 \| Dealer: \[[2-9]")
    assert chat.say("alice", "!hint").text.startswith("!card")
    assert chat.say("alice", "!double").refusal_for("alice") == (
        "To double takes 600 chips more, and you have 400. Type !card or !enough (also !surrender)."
    )
    chat.say("alice", "!daily")
    assert chat.say("alice", "!hint").text.startswith("!double")
