"""A page as a way to be reached, to move, and to keep one's seat."""

from itertools import product

import pytest

from tests.support.tabs import use_link


def deal_uno(club):
    """Returns ann's tab, on her turn and with no colour to pick."""
    tab = club.pair("ann")
    club.script("ann !uno", "bob jo", "ann !start", "ann co r", "bob co r")
    if club.chat.awaited() == "bob":
        club.script("bob dr", "bob pa")
    assert tab.is_on_turn
    return tab


def prompts(lines, nick="ann"):
    return [line for line in lines.to(nick) if "Your cards" in line.text]


def test_a_page_that_has_shown_the_prompt_saves_the_line_and_starts_the_clock(club):
    tab = deal_uno(club)
    club.wait(10)
    assert prompts(club.chat.heard) == []
    assert prompts(club.chat.heard, "bob")
    assert 80 <= tab.update["clock"]["left"] <= 81
    assert "ann draws" in club.script("ann dr", "ann pa").public.text


@pytest.mark.parametrize("how", ["silent", "closed", "hidden"])
def test_irc_takes_over_within_seconds_and_no_time_is_lost(club, how):
    tab = deal_uno(club)
    club.script("ann dr", "ann pa")
    tab.is_visible = how != "hidden"
    club.settle()
    club.close(tab) if how == "closed" else club.tabs.remove(tab)
    club.script("bob dr", "bob pa")
    club.chat.wait(4)
    assert len(prompts(club.chat.heard)) == 1
    live = club.chat.runtime.casino.tables.find("#cards")
    assert live.clocks.turn_left(live.table) >= (89 if how == "silent" else 86)


def test_an_answer_goes_where_the_question_came_from(club):
    tab = deal_uno(club)
    assert prompts(club.script("ann ca"))
    assert club.tap(tab, "hint") == []
    assert [entry["isAnswer"] for entry in tab.scene["story"] if entry["isPrivate"]][-1]


def test_a_double_tap_and_a_second_tab_make_one_move(club):
    tab = club.pair("ann")
    second = club.open(tab.cookie)
    club.tap(tab, "blackjack start")
    while tab.table["result"] or len(tab.cards) > 2 or "card" not in tab.commands:
        club.tap(tab, "again" if tab.table["result"] else "enough")
    hit = tab.move("card")
    club.tap(tab, hit)
    assert "card" in tab.commands, "this deal must allow another card"
    assert club.tap(tab, hit) == club.tap(second, hit) == []
    assert len(tab.cards) == 3
    assert second.scene == tab.scene


def test_two_who_choose_at_once_both_count(club):
    ann, bob = club.pair("ann"), club.pair("bob")
    club.script("ann !poker", "bob !join", "ann !start")
    for tab, move in [(ann, ann.game_moves[1]), (bob, bob.game_moves[1])]:
        club.tap(tab, move)
    assert ann.table["result"]
    for tab, move in [(ann, ann.move("again")), (bob, bob.move("again"))]:
        club.tap(tab, move)
    assert club.chat.table().is_dealt


@pytest.mark.parametrize(
    "command", ["give bob 10", "casino off", "stop", "unokick bob", "upause", "play zz", "", "web"]
)
def test_a_page_can_do_only_what_it_is_offered_even_for_the_owner(club, command):
    tab = club.pair("owner")
    club.script("owner !uno", "bob jo", "owner !start")
    for turn in {move["turn"] for move in tab.scene["moves"]}:
        assert club.tap(tab, {"command": command, "turn": turn, "amounts": None}) == []


def test_a_size_outside_the_limits_is_refused_on_the_page(club):
    tab = club.pair("ann")
    club.tap(tab, "blackjack")
    assert club.tap(tab, "join", 10**9) == club.tap(tab, "join", -5) == []
    assert club.chat.table().pot == 0
    assert "ann bets 50" in club.tap(tab, "join", 50).public.text


def test_a_page_holds_the_seat_of_someone_who_has_quit_until_it_goes_too(club):
    tab = deal_uno(club)
    assert club.during(lambda: club.chat.quit("ann")) == []
    club.wait(65)
    club.tap(tab, "draw")
    assert club.chat.seated() == ["ann", "bob"]
    club.close(tab)
    assert "ann has lost the connection" in club.wait(11).text
    tab = club.open(tab.cookie)
    assert "ann is back" in club.wait(1).text
    assert len(tab.cards) >= 8


@pytest.mark.parametrize("account", [None, "ann"])
def test_the_seat_and_the_page_go_to_the_next_connection(club, account):
    club.chat.join("ann", account=account)
    tab = deal_uno(club)
    club.during(lambda: club.chat.quit("ann"))
    club.during(lambda: club.chat.join("ann", account=account))
    club.script("ann dr")
    assert len(tab.cards) >= 8


@pytest.mark.parametrize("account", [None, "ann"])
def test_a_page_finds_its_seat_after_a_restart_while_its_player_is_off_irc(club, account):
    club.chat.join("ann", account=account)
    tab = deal_uno(club)
    cards, draw = tab.cards, tab.move("draw")
    club.chat.quit("ann")
    club.restart()
    club.chat.join("ann", host="stranger.test")
    tab = club.open(tab.cookie)
    club.settle()
    assert tab.cards == cards
    club.tap(tab, draw)
    assert len(tab.cards) == len(cards) + 1
    assert prompts(club.script("ann ca")) == []


def test_someone_who_has_left_the_channel_can_neither_watch_it_nor_open_a_table(club):
    tab = club.pair("ann")
    club.chat.part("ann")
    club.script("bob !uno")
    assert (tab.table, tab.commands, tab.story) == (None, [], "")


def test_a_bridged_player_gets_hidden_cards_only_in_the_browser(club):
    bridge = club.bridge()
    club.script("bob !uno")
    bridge.say("dana", "jo")
    club.script("bob !start")
    assert "your cards are in the browser" in club.chat.heard.public.text + club.wait(2).text
    tab = club.at_the_door()
    tab.is_visible = False
    bridge.say("dana", tab.scene["code"])
    club.wait(65)
    assert club.chat.seated() == ["bob", "dana/discord"]
    assert len(tab.cards) >= 7
    assert "Your cards" not in club.chat.heard.public.text


def test_the_page_follows_its_player_and_has_a_tab_for_each_table(club):
    tab = club.pair("ann")
    club.script("bob !uno", "cat !blackjack")
    assert [one["title"] for one in tab.scene["tabs"]] == ["UNO, table 1", "Blackjack, table 2"]
    tab.send(look=tab.scene["tabs"][0]["id"])
    tab.read()
    assert "ann joins (2 of 10" in club.tap(tab, "join").text
    club.script("ann !leave", "ann !join blackjack")
    assert (tab.table["game"], tab.table["own"]) == ("blackjack", 1)


def test_a_slow_game_is_on_the_page_and_hidden_from_onlookers(club):
    tab = club.pair("ann")
    club.script("op !casino set web on", "ann !uno slow", "bob !join slow", "ann !start")
    assert len(tab.cards) >= 7
    assert club.open(watch="cards").table is None
    for _ in range(2):
        for nick, word in product(("ann", "bob"), ("!co r", "!dr", "!pa")):
            club.chat.say(nick, word, "Casino")
    club.settle()
    assert tab.story.count("I deal to") == 1
    assert tab.story.count("ann draws") == 2
    assert "Playable" not in tab.story
    club.tap(tab, "poker start")
    assert tab.table["game"] == "poker"
    assert len(tab.scene["tabs"]) == 2


def test_the_page_follows_its_player_into_a_tournament_s_heat(club):
    tab = club.pair("ann")
    club.script("op !casino set web on", "op !tournament uno")
    club.tap(tab, "join")
    club.script(*(f"guest{n} !enter" for n in range(10)), "op !start")
    club.wait(6)
    assert len(tab.table["seats"]) == 4
    assert tab.cards
    onlooker = club.open(watch="cards")
    assert [one["title"] for one in onlooker.scene["tabs"]] == ["Tournament"]
    assert not onlooker.table["isDealt"]


def test_a_private_table_is_played_on_the_page_and_seen_by_nobody_else(club):
    tab, other = club.pair("ann"), club.pair("bob")
    club.during(lambda: club.chat.say("ann", "!poker", "Casino"))
    assert club.tap(tab, tab.game_moves[0]) == []
    assert tab.table["result"]
    assert other.table is None


def test_onlookers_see_only_a_channel_that_has_web_on(club):
    club.script("ann !uno", "bob jo", "ann !start")
    tab, nowhere = club.open(watch="cards"), club.open(watch="nowhere")
    assert tab.scene == nowhere.scene
    club.script("op !casino set web on")
    assert (tab.table["own"], tab.commands) == (None, [])
    assert tab.story.splitlines()[1] == club.chat.heard.public[1].text
    club.script("op !casino set web off")
    assert tab.scene == nowhere.scene


def test_the_page_speaks_its_reader_s_language(club, own_languages):
    own_languages.add("de", {"Your turn": "Du bist dran"})
    cookie = use_link(club.chat.say("ann", "!web").text)[1]
    club.chat.say("ann", "!casino me language de")
    stranger = club.open(header=["Accept-Language: xx, de-AT;q=0.9, en;q=0.8"])
    for tab in (club.open(cookie), stranger):
        assert (tab.scene["language"], tab.scene["words"]["yourTurn"]) == ("de", "Du bist dran")
    assert club.pair("bob").scene["language"] == "en"


def test_play_now_deals_the_new_table_and_no_other_lobby_of_its_player(club):
    tab = club.pair("ann")
    club.script("ann !uno slow", "bob !join slow")
    club.tap(tab, "poker start")
    dealt = [
        live.table.game_name for live in club.chat.runtime.casino.tables if live.table.is_dealt
    ]
    assert dealt == ["poker"]


def test_a_ban_that_takes_a_bridged_players_browser_wins_nobody_their_stake(club):
    bridge, tab = club.bridge(), club.at_the_door()
    club.during(lambda: bridge.say("dana", tab.scene["code"]))
    club.during(lambda: bridge.say("dana", "!uno 50"))
    club.script("op jo", "op !start")
    club.wait(2)
    club.script("op !casino ban dana")
    club.close(tab)
    for _ in range(30):
        club.chat.script("op co r", "op dr", "op pa")
        club.chat.wait(10)
    assert club.chat.table() is None
    assert [club.chat.chips(nick) for nick in ("op", "dana/discord")] == [1000, 1000]


def test_a_private_table_s_first_lines_are_in_its_story(club):
    tab = club.pair("ann")
    assert club.during(lambda: club.chat.say("ann", "!blackjack", "Casino")) == []
    assert tab.story.startswith("ann: [")


@pytest.mark.parametrize(
    ("typed", "answer"), [("!blackjack 99999", "Stakes here"), ("!web off", "No browser")]
)
def test_what_is_asked_on_a_bridge_is_answered_there_though_a_page_is_open(club, typed, answer):
    bridge, tab = club.bridge(), club.at_the_door()
    club.during(lambda: bridge.say("dana", tab.scene["code"]))
    club.tap(tab, "blackjack")
    assert club.tap(tab, "join", 99999) == []
    assert "Stakes here" in tab.story
    assert answer in club.during(lambda: bridge.say("dana", typed)).public.text


def test_a_page_holds_its_seat_while_it_shows_a_table_in_another_channel(club):
    club.chat.script("ann !uno slow", "bob !join slow", "ann !start", channel="#other")
    tab = deal_uno(club)
    club.during(lambda: club.chat.quit("ann"))
    tab.send(look=tab.scene["tabs"][0]["id"])
    tab.read()
    club.wait(3)
    assert tab.scene["channel"] == "#other"
    assert not club.chat.table().seats[0].away


def test_what_a_slow_player_has_not_heard_outlasts_a_restart(club):
    tab = club.pair("ann")
    club.script("ann !uno slow", "bob !join slow", "ann !start")
    for nick, word in product(("ann", "bob"), ("!co r", "!dr", "!pa")):
        club.chat.say(nick, word, "Casino")
    club.restart()
    tab = club.open(tab.cookie)
    assert club.wait(2).to("ann") == []
    assert "bob draws" in tab.story


@pytest.mark.parametrize("account", [None, "ann"])
def test_after_a_restart_a_page_finds_its_seats_in_every_channel(club, account):
    club.chat.join("ann", account=account)
    club.chat.script("ann !uno slow", "bob !join slow", "ann !start", channel="#other")
    tab = deal_uno(club)
    club.chat.quit("ann")
    club.restart()
    tab = club.open(tab.cookie)
    club.wait(3)
    assert not any(club.chat.table(name).seats[0].away for name in ("#cards", "#other"))
    assert len(tab.scene["tabs"]) == 2
