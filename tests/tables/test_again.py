import pytest

from tests.support.books import audit


def finish(chat):
    """Everyone stands. Returns the last lines."""
    said = chat.heard[-1:]
    while (table := chat.table()) and table.is_dealt:
        said = chat.say(chat.awaited(), "!stand")
    return type(chat.heard)(said)


def played(chat, *bets):
    """A finished hand of blackjack between the first few of alice, bob and carol."""
    nicks = ("alice", "bob", "carol")
    chat.say("alice", f"!blackjack {bets[0]}")
    for nick, bet in zip(nicks[1:], bets[1:], strict=False):
        chat.say(nick, f"!join {bet}")
    chat.say("alice", "!start")
    return finish(chat)


def stakes(chat):
    return {seat.nick: seat.stake for seat in chat.table().seats}


@pytest.mark.parametrize("bets", [(20,), (20, 30, "")])
def test_twenty_hands_cost_each_player_one_word_and_no_waiting(chat, bets):
    nicks, start = ("alice", "bob", "carol")[: len(bets)], chat.now
    assert "Type again" in played(chat, *bets).text
    for _ in range(19):
        said = [chat.say(nick, "again") for nick in nicks]
        assert [len(lines) for lines in said] == [1] * len(nicks)
        assert "Dealer:" in said[-1].text
        finish(chat)
    assert (chat.games_recorded(), chat.now) == (20, start)
    audit(chat.engine)


def test_a_result_with_chips_shows_each_new_balance(chat):
    result = played(chat, 20, 30, "").text
    assert f"Chips: alice {chat.chips('alice'):,}, bob {chat.chips('bob'):,} |" in result


def test_the_next_hand_takes_only_the_stakes_of_those_who_said_so(chat):
    played(chat, 20, 30, 40)
    before = chat.chips("carol")
    chat.script("alice again", "bob !bet 55", "dave again", "carol again please")
    assert stakes(chat) == {"alice": 20, "bob": 55}
    assert not chat.wait(9)
    assert "Dealer:" in chat.wait(1).text
    assert chat.chips("carol") == before


def test_again_repeats_the_opening_bet_and_not_a_double(chat):
    while "doubled" not in played_and_doubled(chat):
        pass
    chat.script("bob hello", "bob !again")
    chat.say("alice", "again")
    assert chat.runtime.casino.tables.find("#cards").table.round.state.seats[1].stake == 10


def played_and_doubled(chat):
    return chat.script("alice !blackjack 10", "alice !start", "alice !double").text


@pytest.mark.parametrize("going", ["!leave", "part", "quit"])
def test_the_deal_does_not_wait_for_someone_who_has_gone(chat, going):
    played(chat, 20, 30)
    assert "cards within 10 s" in chat.say("alice", "again").text
    said = chat.say("bob", going) if going == "!leave" else getattr(chat, going)("bob")
    assert any("Dealer:" in line.text for line in said + chat.wait(1))


def test_the_table_rests_for_two_minutes_in_silence(chat):
    played(chat, 20)
    assert not chat.script("bob !status", "alice !hit", "alice !start")
    assert not chat.wait(119)
    assert "Dealer:" in chat.say("alice", "again").text
    finish(chat)
    assert not chat.wait(120)
    assert not chat.say("alice", "again") + chat.say("alice", "!again")


def test_another_game_takes_the_only_table_at_rest_unless_it_is_refused(chat):
    chat.say("op", "!casino set tables_per_channel 1")
    played(chat, 20)
    chat.say("bob", "!poker 999999").refusal_for("bob")
    assert "Dealer:" in chat.say("alice", "again").text
    finish(chat)
    assert "opens poker" in chat.say("bob", "!poker").text
    assert not chat.say("alice", "again")
    assert "open for poker" in chat.restart().text
    audit(chat.engine)


def test_the_lone_players_short_lobby_is_only_for_the_same_game(chat):
    played(chat, "")
    assert "in 5 s" in chat.say("alice", "!blackjack").text
    chat.wait(5)
    finish(chat)
    assert "in 30 s" in chat.say("alice", "!uno").text


def test_a_word_that_comes_too_late_or_early_counts_for_the_hand_after(chat):
    played(chat, 20, 30)
    chat.say("alice", "again")
    assert "Turn: alice" in chat.wait(10).text
    assert "take 30 chips" in chat.say("bob", "again").refusal_for("bob")
    assert not chat.say("alice", "again")
    assert "for 25 chips" in chat.say("alice", "!bet 25").refusal_for("alice")
    assert "Next hand in 5 s" in finish(chat).text
    assert stakes(chat) == {"alice": 25, "bob": 30}


def test_the_waiting_list_stakes_nothing_until_its_hand(chat):
    chat.script("alice !blackjack 20", "alice !start")
    for nick, text in (("bob", "!join 30"), ("carol", "jo"), ("dave", "!join 40")):
        assert "next game" in chat.say(nick, text).refusal_for(nick)
    assert "you have 1,000" in chat.say("erin", "!join 2000").refusal_for("erin")
    assert "off the list" in chat.say("dave", "!leave").refusal_for("dave")
    assert chat.chips("bob") == 1000
    chat.restart()
    assert "next hand: bob and carol" in finish(chat).text
    assert stakes(chat) == {"bob": 30, "carol": 0}


def test_auto_plays_that_many_hands_five_seconds_apart(chat):
    played(chat, 10)
    assert "3 hands" in chat.say("alice", "!auto 3").to("alice").text
    for _ in range(2):
        assert "Next hand in 5 s" in finish(chat).text
        assert not chat.wait(4)
        assert "Dealer:" in chat.wait(1).text
    assert "Type again" in finish(chat).text
    assert not chat.wait(200)
    assert chat.games_recorded() == 4


def test_auto_off_between_hands_takes_the_stake_back(chat):
    chat.script("alice !blackjack 10", "alice !auto", "alice !start")
    result = finish(chat).text
    assert "takes the stake back" in chat.say("alice", "!auto off").text
    assert f"Chips: alice {chat.chips('alice'):,} |" in result
    assert chat.table() is None


def test_auto_ends_on_a_timeout(chat):
    chat.script("alice !blackjack 10", "alice !auto", "bob !join", "alice !start")
    assert "!auto is off" in chat.wait(130).to("alice").text
    assert chat.games_recorded() == 1


def test_auto_ends_when_the_chips_run_short(chat):
    chat.script("alice !blackjack 1000", "alice !auto", "alice !start")
    said = chat.say("alice", "!surrender")
    assert "!auto is off. That takes 1,000 chips and you have 500." in said.to("alice").text
    assert chat.table() is None


@pytest.mark.parametrize("text", ["!auto 51", "!auto lots", "!bet", "!bet 5", "!bet 1O"])
def test_a_mistyped_word_opens_nothing(chat, text):
    played(chat, 20)
    chat.say("alice", text).refusal_for("alice")
    assert chat.table() is None


def test_the_next_hand_follows_the_channels_limits_and_switches(chat):
    played(chat, 500)
    chat.say("op", "!casino set max_bet 100")
    assert "10 to 100" in chat.say("alice", "again").refusal_for("alice")
    chat.script("alice !bet 50", "alice !auto", "op !blackjack off")
    finish(chat)
    assert not chat.say("alice", "again") + chat.wait(10)
    assert chat.games_recorded() == 2


def test_again_keeps_the_rules_the_pot_and_the_computers(chat):
    chat.script("alice !uno quick stack 20", "bob jo", "alice !start", "bob !leave")
    assert "another player" in chat.say("alice", "again").text
    assert "I deal to" in chat.say("carol", "jo").text
    table = chat.table()
    assert (table.variant, table.state.rules.stacking, table.pot) == ("quick", True, 40)

    chat.script("op !stop", "alice !uno quick", "alice !aijoin simple 2")
    chat.play_out(chat.say("alice", "!start"))
    chat.say("alice", "again")
    assert chat.seated() == ["alice", "Ada", "Bix"]


@pytest.mark.parametrize(("down", "deals"), [(30, True), (3600, False)])
def test_again_outlasts_a_restart_but_not_a_long_one(chat, down, deals):
    played(chat, 20)
    chat.wait(1)
    assert not chat.restart(after=down)
    assert ("Dealer:" in chat.say("alice", "again").text) is deals


def test_last_tells_the_result_in_private_also_after_a_restart(chat):
    assert "no result" in chat.say("bob", "!last").refusal_for("bob")
    result = played(chat, 20).text.removesuffix(" | Type again to play on.")
    chat.wait(200)
    chat.restart()
    assert chat.say("bob", "!last").refusal_for("bob") == f"Last game: {result}"


@pytest.mark.parametrize(("text", "chips"), [("again", 20), ("bet 50", 50)])
def test_a_bare_answer_deals_and_shows_the_bet(chat, text, chips):
    played(chat, 20)
    assert not chat.script("eve bet 50", "alice bet 20 on red", "alice bet you lose")
    assert chat.say("alice", "bet half").refusal_for("alice") == "If you mean it, type !bet half."
    (deal,) = chat.say("alice", text)
    assert deal.text.startswith(f"alice is in for {chips} chips. ")


def test_leaving_after_a_result_is_confirmed(chat):
    played(chat, 20)
    assert not chat.say("eve", "!leave")
    assert chat.say("alice", "!leave").to("alice").text == "You have left the table."


@pytest.mark.parametrize("others", [(), (10,)])
def test_a_bet_that_brings_the_deal_shows_what_it_came_to(chat, others):
    played(chat, 10, *others)
    for _ in others:
        chat.say("bob", "again")
    (deal,) = chat.say("alice", "!bet 0.25k")
    assert deal.text.startswith("alice is in for 250 chips. ")
    assert "Dealer:" in deal.text
