import threading

import pytest


@pytest.fixture
def game(chat):
    chat.join("carol", account="caroline")
    chat.script("alice !uno", "bob jo", "carol jo", "alice !start")
    return chat


def hand(chat, nick):
    cards = chat.say(nick, "ca").to(nick).text.split("|")[0]
    assert cards.startswith("Your cards: [")
    return cards


def test_a_seat_follows_its_nick_and_the_old_nick_inherits_nothing(game):
    cards = hand(game, "bob")
    game.rename("bob", "robert")
    assert hand(game, "robert") == cards
    assert not game.say("bob", "ca")
    assert not game.say("bob", "!leave")
    assert "robert" in game.say("alice", "od").text


def test_two_players_can_swap_nicks(game):
    cards = hand(game, "alice"), hand(game, "bob")
    assert cards[0] != cards[1]
    for old, new in (("alice", "spare"), ("bob", "alice"), ("spare", "bob")):
        game.rename(old, new)
    assert (hand(game, "bob"), hand(game, "alice")) == cards


def test_a_waiting_hand_goes_to_its_player_and_not_to_the_old_nick(game):
    held, release = threading.Event(), threading.Event()
    backend = game.bot.backend
    send = backend.irc_send

    def slow_send(data):
        held.set()
        release.wait()
        send(data)

    backend.irc_send = slow_send
    game.bot.on_message(game.line("alice", "tu"))
    held.wait()
    game.bot.on_message(game.line("bob", "ca"))
    game.runtime.worker.drain()
    game.runtime.worker.submit("busy", release.wait)
    start = len(game.heard)
    game.bot.on_message(game.rename("bob", "robert", silently=True))
    game.bot.on_message(game.rename("op", "bob", silently=True))
    release.set()
    game.runtime.drain()
    assert [line.target for line in game.heard[start:] if "Your cards" in line.text] == ["robert"]


@pytest.mark.parametrize("kicked", [False, True])
def test_a_part_or_a_kick_holds_the_seat_as_a_quit_does(game, kicked):
    cards = hand(game, "bob")
    assert "held for 60 s" in game.part("bob", kicked=kicked).text
    game.wait(5)
    game.join("bob")
    assert cards in game.wait(1).to("bob").text
    game.part("bob", kicked=kicked)
    assert "bob leaves" in game.wait(60).text
    assert game.seated() == ["alice", "carol"]


def test_parting_another_channel_does_not(game):
    cards = hand(game, "bob")
    game.join("bob", "#other")
    game.part("bob", "#other")
    assert hand(game, "bob") == cards


def test_a_quit_holds_the_seat_for_the_same_nick_and_host(game):
    cards = hand(game, "bob")
    assert "held for 60 s" in game.quit("bob").text
    game.wait(58)
    game.join("bob")
    said = game.wait(1)
    assert "bob is back" in said.text
    assert cards in said.to("bob").text
    game.wait(5)
    assert "bob" in game.seated()


def test_a_quit_holds_the_seat_for_the_same_account_under_any_nick(game):
    cards = hand(game, "carol")
    game.quit("carol")
    game.join("caz", account="caroline", host="phone.test")
    assert hand(game, "caz") == cards


@pytest.mark.parametrize(
    ("nick", "stranger"),
    [
        ("bob", {"host": "other.test"}),
        ("carol", {"host": "other.test"}),
        ("carol", {"account": "x"}),
    ],
)
def test_a_stranger_on_the_nick_does_not_get_the_held_seat(game, nick, stranger):
    game.quit(nick)
    game.join(nick, **stranger)
    assert not game.say(nick, "ca")
    assert not game.wait(59).to(nick)
    assert f"{nick} leaves" in game.wait(1).text


def test_an_account_takes_its_seat_from_its_own_ghost(game):
    cards = hand(game, "carol")
    game.join("carol_", account="caroline", host="phone.test")
    assert hand(game, "carol_") == cards
    assert not game.quit("carol")


def test_a_quit_and_then_a_timeout_have_one_consequence(game):
    quitter = game.awaited()
    game.wait(60)
    game.quit(quitter)
    (line,) = game.wait(60).public
    assert f"{quitter} leaves" in line.text
    assert len(game.table().state.open_seats) == 1
    assert not game.wait(60).public


def test_the_same_play_twice_moves_nobody_elses_card(game):
    game.script("x !uno", "x !start", channel="#busy")
    mover = game.awaited()
    game.say(mover, "dr")
    lines = (game.line(mover, "pa"), game.line("x", "dr", "#busy"), game.line(mover, "pa"))
    said = game.feed(*lines)
    assert said.to("#cards").text.count(f"{mover} draws.") == 1
    assert "turn" in said.to(mover).text
    assert game.awaited() != mover


def test_one_account_cannot_take_two_seats(chat):
    chat.join("alice", account="a")
    chat.join("alice2", account="a")
    chat.script("alice !uno", "alice2 jo")
    assert len(chat.table().seats) == 1
    assert "bob joins (2" in chat.say("bob", "jo").text


def test_a_second_connection_of_the_account_cannot_lose_the_seat(game):
    game.join("phone", account="caroline", host="phone.test")
    assert "has 1,000" in game.say("phone", "!chips").text
    assert not game.part("phone")
    game.join("phone")
    cards = hand(game, "phone")
    game.part("phone")
    assert hand(game, "carol") == cards
    assert game.seated() == ["alice", "bob", "carol"]


def test_logging_in_after_sitting_down_holds_the_seat_for_the_account(game):
    cards = hand(game, "bob")
    game.feed(f"{game.source('bob')} ACCOUNT robert")
    game.wait(1)
    game.quit("bob")
    game.join("rob", account="robert", host="other.test")
    assert hand(game, "rob") == cards


def test_an_account_last_seen_in_private_does_not_stick_to_its_nick(game):
    game.quit("carol")
    game.feed(f"@account=caroline {game.source('carol')} PRIVMSG Casino :!chips").refusal_for(
        "carol"
    )
    game.join("carol", host="stranger.test")
    assert not game.wait(2)
    game.join("caz", account="caroline")
    assert "caz is back" in game.wait(1).text


def test_a_netsplit_that_takes_everyone_makes_no_winner(chat):
    chat.script("alice !uno 500", "bob jo", "alice !start")
    chat.quit("alice")
    chat.wait(1)
    chat.quit("bob")
    assert "Nobody has come back" in chat.wait(60).text
    assert (chat.chips("alice"), chat.chips("bob"), chat.games_recorded()) == (1000, 1000, 0)


def test_a_pause_holds_an_absent_players_seat(game):
    game.quit("bob")
    game.say("op", "!upause")
    assert not game.wait(300)
    assert game.say("alice", "!status").text.startswith("Paused.")
    game.say("op", "!upause")
    game.wait(59)
    assert "bob" in game.seated()


def test_someone_who_reconnects_on_their_turn_gets_time_to_move(game):
    mover = game.awaited()
    game.wait(50)
    game.quit(mover)
    game.wait(45)
    game.join(mover)
    assert "20 s left" in game.wait(20).to(mover).text
    assert game.awaited() == mover
    game.wait(1)
    assert game.awaited() != mover


def test_a_nick_means_the_player_who_has_it_now_and_not_one_who_left(chat):
    chat.script("alice !uno 7-0", "bob jo", "carol jo", "dave jo", "alice !start", "dave !leave")
    chat.quit("dave")
    chat.rename("bob", "dave")
    casino = chat.runtime.casino
    with casino.committer.commit() as commit:
        (live,) = casino.tables
        assert commit.change(live).circumstances().seats_by_name["dave"] == 1
