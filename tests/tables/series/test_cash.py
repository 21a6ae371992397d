"""A cash table: buying in, playing, and getting one's chips back."""

import re

import pytest

from tests.support.books import audit
from tests.tables.series.support import CARD, finish_hand, on_tables, sit, skip_ahead, stacks


@pytest.fixture(autouse=True)
def books_balance(chat):
    yield
    assert audit(chat.engine) == 0


def test_buy_ins_are_20_to_200_big_blinds_and_a_bare_join_matches_the_opener(chat):
    assert "400 to 4,000" in chat.say("alice", "!holdem 399 10/20").refusal_for("alice")
    assert "blinds 10/20" in chat.say("alice", "!holdem 500 10/20").text
    assert "400 to 4,000" in chat.say("bob", "!join 4001").refusal_for("bob")
    assert "people only" in chat.say("alice", "!aijoin").refusal_for("alice")
    chat.script("bob !join", "carol !join 400", "alice !start")
    assert stacks(chat) == {"alice": 500, "bob": 500, "carol": 400}
    assert [chat.chips(nick) for nick in ("alice", "bob", "carol")] == [500, 500, 600]
    assert "no hints" in chat.say("bob", "!hint").refusal_for("bob")


def test_one_public_line_a_move_and_cards_only_at_the_first_turn_of_a_street(chat):
    assert sorted(line.target for line in sit(chat)) == ["#cards", "alice", "bob", "carol"]
    assert chat.say("bob", "r 30").text == (
        "bob raises to 30. | Pot: 45 | Turn: carol (495): 25 to call, raise to 50 or more"
    )
    assert chat.say("carol", "c").text.startswith("carol calls 25.")
    flop = chat.say("alice", "c")
    assert [line.target for line in flop] == ["carol", "#cards"]
    assert "You have a pair of sevens." in flop.to("carol").text
    assert chat.script("carol !check", "alice b 40").to("bob")
    assert [line.target for line in chat.say("bob", "c")] == ["#cards"]


def test_a_move_out_of_turn_is_refused_but_a_fold_waits(chat):
    sit(chat)
    assert chat.say("carol", "!raise 40").refusal_for("carol") == "It is bob's turn."
    assert "fold" in chat.say("carol", "f").refusal_for("carol")
    assert chat.say("bob", "c").text.startswith("bob calls 10. carol folds.")


def test_a_newcomer_waits_for_the_next_hand_and_posts_the_big_blind(chat):
    sit(chat)
    assert "dave joins for the next hand with 300" in chat.say("dave", "!join 300").text
    assert "not in this hand" in chat.say("dave", "!call").refusal_for("dave")
    finish_hand(chat, "f")
    dealt = chat.wait(5)
    assert "Blinds: alice 5, dave 10." in dealt.public.text
    assert dealt.to("dave")


def test_a_tenth_player_keeps_their_chips(chat):
    sit(chat, players=9)
    assert "All 9 seats are taken" in chat.say("judy", "!join").refusal_for("judy")
    assert on_tables(chat.engine) == 4500


def test_a_leaver_folds_is_paid_after_the_hand_and_may_come_again(chat):
    sit(chat)
    assert "alice folds and leaves" in chat.script("bob c", "alice !leave").text
    assert "still being played" in chat.say("alice", "!join").refusal_for("alice")
    assert "alice cashes out 490 (-10) and has 990." in chat.say("carol", "f").text
    chat.say("alice", "!join 200")
    assert "alice leaves the table. alice cashes out 200" in chat.say("alice", "!leave").text
    chat.say("alice", "!join 300")
    assert chat.wait(5).to("alice")
    assert stacks(chat) == {"alice": 300, "bob": 515, "carol": 495}


@pytest.mark.parametrize("how", ["leave", "part", "quit"])
def test_an_all_in_hand_plays_on_and_its_winnings_reach_the_wallet(chat, how):
    sit(chat)
    chat.script("bob !allin")
    chat.say("bob", "!leave") if how == "leave" else getattr(chat, how)("bob")
    assert "bob wins the pot of 1,010" in chat.script("carol c", "alice f").text
    skip_ahead(chat, 63)
    assert chat.chips("bob") == 1510


def test_a_rebuy_counts_from_the_next_hand(chat):
    sit(chat)
    assert "1 to 1,500" in chat.say("alice", "!rebuy 1501").refusal_for("alice")
    chat.script("alice !rebuy 300", "bob !allin", "carol c")
    assert "alice 490" in chat.say("alice", "!stacks").text
    assert "carol is out of chips" in chat.say("alice", "f").text
    assert "!rebuy" in chat.say("carol", "!back").refusal_for("carol")
    assert "carol adds 500" in chat.say("carol", "!rebuy").text
    assert "have 0" in chat.say("carol", "!rebuy 10").refusal_for("carol")
    assert chat.wait(5).to("carol")
    assert stacks(chat) == {"alice": 790, "bob": 1010, "carol": 500}


def test_stopping_voids_only_the_running_hand(chat):
    sit(chat)
    chat.script("bob f", "carol f")
    chat.wait(5)
    chat.script("carol !allin", "bob !leave")
    assert "!leave cashes you out" in chat.say("alice", "!stop").refusal_for("alice")
    assert "The hand is void" in chat.say("op", "!stop").text
    assert [chat.chips(nick) for nick in ("alice", "bob", "carol")] == [1005, 1000, 995]


def test_the_last_player_gets_their_stack_when_the_table_closes(chat):
    sit(chat, players=2)
    assert chat.say("bob", "!leave").text.endswith(
        "The table closes. Stacks go back to their wallets. Chips: alice 1,005"
        " | Nobody else moved, so it is not scored."
    )
    assert not chat.table()


def test_stacks_survive_a_restart_in_every_phase(chat):
    chat.script("alice !holdem 500", "bob !join 300")
    assert "open for hold'em" in chat.restart().text
    chat.script("alice !start", "bob r 30")
    assert "Turn: alice (490): 20 to call" in chat.restart().text
    chat.say("op", "!upause")
    assert "paused" in chat.restart().text
    assert "paused" in chat.say("alice", "!fold").refusal_for("alice")
    chat.script("op !upause", "alice f", "alice !sitout")
    assert "Stacks: bob 310, alice 490 (sitting out)" in chat.restart().text
    assert "bob shows" in chat.say("bob", "!show").text
    chat.say("alice", "!back")
    assert "Hand 2" in chat.wait(5).text


def test_a_stack_follows_a_nick_change_and_a_merge(chat):
    sit(chat)
    chat.rename("bob", "robert")
    chat.script("owner !casino merge carol alice", "robert !allin", "carol c", "alice f")
    assert "robert cashes out 1,010 (+510) and has 1,510" in chat.say("robert", "!leave").text
    chat.say("op", "!stop")
    assert chat.chips("alice") == chat.chips("carol") == 1490


def test_the_last_street_and_its_result_share_a_line(chat):
    sit(chat)
    result = chat.script("bob !allin", "carol f", "alice !call").public[-1].text
    assert "(the river) | " in result
    assert "bob wins the pot of 1,005" in result


@pytest.mark.parametrize("command", ["!sitout", "!back"])
def test_someone_without_chips_is_pointed_to_a_rebuy(chat, command):
    sit(chat)
    chat.script("bob !allin", "carol f", "alice !call")
    assert "!rebuy" in chat.say("alice", command).refusal_for("alice")


def test_last_retells_the_whole_hand_in_private_also_once_the_table_has_closed(chat):
    mucked = re.findall(CARD, sit(chat, players=2).to("alice").text)
    chat.script("alice !check/fold", "bob !call", *["alice c", "bob c"] * 2, "alice c")
    result = chat.script("bob !bet 2bb", "alice !call").public.text
    chat.wait(5)
    told = chat.say("carol", "!last")
    assert not told.public
    assert "Blinds: bob 5, alice 10. bob calls 5. alice checks. | Board:" in told.text
    assert "alice mucks" in told.text
    assert [card in told.text + result for card in mucked] == [False, False]
    chat.script("alice !fold", "alice !leave")
    told = chat.say("carol", "!last").text
    assert "alice folds. | bob wins 10 chips." in told
    assert "The table closes" in told
