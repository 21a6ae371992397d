import pytest


@pytest.mark.parametrize(
    ("opener", "preset"),
    [("!uno", "classic"), ("!ujoin", "official"), ("!uno quick", "quick"), ("!start bob", "quick")],
)
def test_each_opener_has_its_preset(chat, opener, preset):
    chat.join("bob")
    assert f"({preset} rules)" in chat.say("alice", opener).text


@pytest.mark.parametrize("opener", ["!uno", "!ujoin", "!start bob"])
def test_uno_preset_fixes_all_three_openers(open_chat, opener):
    chat = open_chat(uno_preset="official")
    chat.join("bob")
    assert "official" in chat.say("alice", opener).text


@pytest.mark.parametrize("command", ["jo", "!jo", "!join", "!ujoin", "!uno", "!join me too"])
def test_every_way_to_join_works_and_twice_is_harmless(chat, command):
    assert "bob joins" in chat.script("alice !uno", f"bob {command}").public.text
    assert not chat.say("bob", command).public
    assert chat.seated() == ["alice", "bob"]


def test_a_lone_player_gets_the_computer_when_the_lobby_runs_out(chat):
    chat.say("alice", "!uno")
    assert not chat.wait(29)
    assert "Your cards:" in chat.wait(1).to("alice").text
    assert chat.seated() == ["alice", "Ada"]


def test_a_lobby_without_enough_players_closes_with_one_line(chat):
    chat.say("alice", "!blackjack duel")
    (line,) = chat.wait(30)
    assert "Not enough players" in line.text
    assert chat.table() is None


def test_a_full_table_deals_at_once(chat):
    chat.script("p0 !uno", *(f"p{n} jo" for n in range(1, 10)))
    assert chat.table().is_dealt
    assert "The next game" in chat.say("late", "jo").refusal_for("late")


@pytest.mark.parametrize("then", [[], ["alice !deal"]])
def test_the_opener_plays_at_poker_too(chat, then):
    chat.script("alice !poker", *then, "bob !deal", "alice !start")
    assert chat.seated() == ["alice", "bob"]


def test_who_may_deal_early(chat):
    chat.script("alice !poker", "bob !deal")
    chat.say("carol", "!deal")
    assert "Take a seat" in chat.say("dave", "!start").refusal_for("dave")
    assert "no names" in chat.say("bob", "!start alice").refusal_for("bob")
    chat.say("bob", "!start")
    assert chat.table().is_dealt


@pytest.mark.parametrize("line", ["op !start", "owner !ustart", "alice !deal"])
def test_the_opener_an_operator_or_an_admin_deals_a_lone_player(chat, line):
    assert "Your cards" in chat.script("alice !uno", line).to("alice").text
    assert chat.table().is_dealt


def test_uwait_adds_thirty_seconds_twice(chat):
    chat.script("alice !uno", "alice !uwait", "bob !uwait")
    assert "twice" in chat.say("alice", "!uwait").refusal_for("alice")
    assert not chat.wait(89)
    assert "Turn:" in chat.wait(1).text


def test_the_lobby_is_short_for_a_minute_after_a_hand_alone(chat):
    chat.play_out(chat.script("alice !blackjack", "alice !start"))
    assert "in 30 s" in chat.say("bob", "!blackjack").text
    chat.say("bob", "!stop")
    assert "in 5 s" in chat.say("alice", "!blackjack").text
    chat.play_out(chat.wait(5))
    chat.wait(61)
    assert "in 30 s" in chat.say("alice", "!blackjack").text


def test_start_seats_those_named_by_nick_or_account(chat):
    chat.join("Bob")
    chat.join("carol_", account="carol")
    said = chat.say("alice", "!start bob, carol BOB")
    assert {line.target for line in said} == {"#cards", "Bob", "carol_"}
    assert chat.seated() == ["Bob", "carol_"]


def test_start_with_an_absent_name_starts_nothing(chat):
    chat.join("bob")
    assert '"ghost"' in chat.say("alice", "!start bob ghost").refusal_for("alice")
    assert chat.table() is None


def test_naming_the_bot_seats_the_computer(chat):
    assert "alice and Ada" in chat.say("alice", "!start casino").public.text
    assert [seat.computer for seat in chat.table().seats] == [None, "expert"]


def test_aijoin_takes_a_level_or_the_setting(open_chat):
    chat = open_chat(ai_level="simple")
    chat.say("alice", "!uno")
    assert "random, simple or expert" in chat.say("alice", "!aijoin hard").refusal_for("alice")
    assert "simple" in chat.say("alice", "!aijoin").text
    chat.say("alice", "!aijoin random")
    assert [seat.computer for seat in chat.table().seats] == [None, "random"]


@pytest.mark.parametrize(("level", "recorded"), [("random", 0), ("simple", 0), ("expert", 1)])
def test_a_lone_game_against_a_weak_computer_is_practice(chat, level, recorded):
    game = chat.play_out(chat.script("alice !uno", f"alice !aijoin {level}", "alice !start"))
    assert chat.games_recorded() == recorded
    assert ("Practice" in game.text) == (not recorded)


def test_the_only_table_says_which_game_is_on_and_other_channels_are_free(chat):
    chat.say("op", "!casino set tables_per_channel 1")
    chat.say("alice", "!blackjack")
    for opener in ("!uno", "!ujoin", "!poker", "!blackjack duel"):
        assert "blackjack" in chat.say("bob", opener).refusal_for("bob")
    assert "opens UNO" in chat.say("bob", "!uno", "#other").to("#other").text


@pytest.mark.parametrize("game", ["uno", "blackjack", "poker"])
def test_an_unknown_word_opens_nothing(chat, game):
    assert f"!{game} help" in chat.say("alice", f"!{game} rulez").refusal_for("alice")
    assert chat.table() is None


def test_late_join_gives_a_leaver_the_same_cards(open_chat):
    chat = open_chat(late_join="yes")
    chat.script("alice !uno", "bob jo", "carol jo", "alice !start", "dave jo")
    assert chat.seated() == ["alice", "bob", "carol", "dave"]
    hand = chat.say("carol", "ca").refusal_for("carol").split("|")[0]
    chat.script("carol !leave", "carol jo")
    assert chat.say("carol", "ca").text.startswith(hand)
    assert len(chat.table().seats) == 4


@pytest.mark.parametrize("start", ["bob !start", None])
def test_someone_who_has_quit_is_not_dealt_in(chat, start):
    chat.script("alice !uno 500", "bob jo", "carol jo")
    chat.quit("alice")
    assert "alice is not here" in (chat.script(start) if start else chat.wait(30)).text
    assert chat.seated() == ["bob", "carol"]
    assert chat.chips("alice") == 1000


def test_a_leavers_cards_are_not_for_whoever_takes_the_nick(open_chat):
    chat = open_chat(late_join="yes")
    chat.script("alice !uno", "bob jo", "carol jo", "alice !start")
    hand = chat.say("carol", "ca").refusal_for("carol").split("|")[0]
    chat.say("carol", "!leave")
    chat.rename("carol", "caz")
    said = chat.say("carol", "jo")
    assert said.to("carol")
    assert hand not in said.text


def test_the_short_lobby_is_not_for_games_that_need_company(chat):
    chat.play_out(chat.script("alice !blackjack", "alice !start"))
    for opener in ("!blackjack duel", "!uno 20"):
        assert "in 30 s" in chat.script("op !stop", f"alice {opener}").text


def test_a_computer_takes_no_name_from_the_channel(chat):
    chat.join("ADA")
    assert "The computer Bix joins" in chat.script("alice !uno", "alice !aijoin").text


def test_a_computer_gives_up_its_name_to_a_player(chat):
    chat.script("alice !uno", "alice !aijoin", "ada jo")
    chat.wait(1)
    assert "The computer Ada is now called Bix." in chat.heard.public.text
    assert chat.seated() == ["alice", "Bix", "ada"]


def test_an_admin_can_take_the_computer_out_of_a_lobby(chat):
    said = chat.script("alice !uno", "alice !aijoin", "owner !unoremove Ada")
    assert "owner removes Ada" in said.text
    assert chat.seated() == ["alice"]


def test_whoever_stays_can_deal_once_the_opener_has_left(chat):
    chat.script("alice !uno", "bob jo", "alice !leave")
    assert "I deal to" in chat.say("bob", "!start").public.text


def test_one_of_several_computers_is_not_called_the_last_player(chat):
    chat.script("alice !uno", "alice !aijoin simple 2", "alice !start")
    assert "Only computers are left, so Bix" in chat.say("alice", "!leave").text
