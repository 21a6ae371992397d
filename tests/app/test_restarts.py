import re

import pytest

from tests.support.books import audit
from tests.support.releases import RELEASES, install

DATABASES = sorted(RELEASES.glob("*[0-9].sql"))


def execute(chat, statement):
    with chat.engine.begin() as connection:
        connection.exec_driver_sql(statement)


@pytest.mark.parametrize("opener", ["!uno 20", "!blackjack 20", "!blackjack duel 20", "!poker 20"])
def test_a_game_goes_on_after_a_restart_on_a_fresh_clock(chat, opener):
    chat.script(f"alice {opener}", "alice !join", "bob !join", "alice !start")
    state = chat.table().state
    chat.wait(40)
    said = chat.restart(after=3600)
    assert "I am back" in said.text
    assert "Turn:" in said.public.text
    assert not chat.wait(44).public
    assert chat.table().state == state
    chat.play_out(said)
    assert chat.games_recorded() == 1
    audit(chat.engine)


def test_a_lobby_and_a_pause_survive_too(chat):
    chat.script("alice !uno 20", "bob jo", "bob !cut word")
    promised = chat.say("bob", "!fair").text
    assert re.search("[0-9a-f]{64}", promised)
    assert "alice and bob" in chat.restart().text
    assert chat.say("bob", "!fair").text == promised
    chat.script("alice !start", "op !upause")
    assert "still paused" in chat.restart().text
    assert "+word" in chat.script("op !stop", "op !fair").text


def test_seats_go_back_only_to_the_same_people(chat):
    chat.join("carol", account="caroline")
    chat.script("alice !uno", "bob jo", "carol jo", "alice !start")
    chat.rename("carol", "caz", silently=True)
    chat.rename("bob", "rob", silently=True)
    chat.members["#cards"]["bob"] = None
    said = chat.restart()
    assert {line.target for line in said if "Your cards" in line.text} == {"alice", "caz"}
    assert not chat.say("bob", "ca")
    assert "bob leaves" in chat.wait(60).text


def test_nobody_times_out_while_the_bot_is_kicked(chat):
    chat.script("alice !uno", "bob jo", "alice !start")
    state = chat.table().state
    chat.feed(f"{chat.source('op')} KICK #cards Casino :out")
    assert not chat.wait(600)
    said = chat.bot_joins("#cards")
    assert chat.table().state == state
    assert "0 s" in chat.say("alice", "ti").text
    assert " wins" in chat.play_out(said).text


@pytest.mark.parametrize("bot_is_down", [True, False])
def test_a_table_that_cannot_resume_within_a_day_is_refunded(chat, caplog, bot_is_down):
    chat.script("alice !uno 100", "bob jo", "alice !start")
    if bot_is_down:
        chat.restart(after=86_401)
    else:
        chat.feed(":Casino!bot@test PART #cards")
        chat.now += 86_400
        chat.wait(1)
        chat.bot_joins("#cards")
    assert chat.table() is None
    assert chat.chips("alice") == chat.chips("bob") == 1000
    assert "held up for too long" in caplog.text


def test_a_quiet_game_without_timers_is_not_taken_for_an_old_one(open_chat):
    chat = open_chat(turn_seconds=0)
    chat.script("alice !uno", "alice !start")
    chat.now += 2 * 86_400
    chat.wait(1)
    assert "I am back" in chat.restart().text


@pytest.mark.parametrize(
    "damage", ["x'00ff'", "CAST(replace(CAST(body AS TEXT), '\"rules\"', '\"ruins\"') AS BLOB)"]
)
def test_an_unreadable_table_is_refunded_and_the_others_go_on(chat, caplog, damage):
    for channel in ("#cards", "#other"):
        chat.script("alice !uno 100", "bob jo", "alice !start", channel=channel)
    execute(chat, f"UPDATE casino_tables SET body = {damage} WHERE channel = '#cards'")
    chat.restart()
    assert (bool(chat.table()), bool(chat.table("#other"))) == (False, True)
    assert chat.chips("alice") == 900
    assert "unreadable" in caplog.text


@pytest.mark.parametrize(
    "newer",
    ["UPDATE casino_version SET version_num = '99'", "UPDATE casino_tables SET format = 99"],
)
def test_a_newer_database_is_refused_untouched(chat, faults, tmp_path, newer):
    assert "opens" in chat.say("alice", "!uno 100").text
    execute(chat, newer)
    before = (tmp_path / "bot.db").read_bytes()
    chat.stop()
    chat.start(join=False)
    assert chat.runtime is None
    assert "newer sopel-casino" in faults.pop()
    assert (tmp_path / "bot.db").read_bytes() == before


def test_there_is_a_database_from_each_release():
    assert [path.stem for path in DATABASES] == ["1.0", "1.1", "2.0"]


@pytest.mark.parametrize("dump", DATABASES, ids=lambda path: path.stem)
def test_a_released_database_opens_whole_and_its_games_finish(open_chat, tmp_path, dump):
    install(dump.name, tmp_path)
    chat = open_chat()
    chat.stop()
    channels = ("#uno", "#blackjack", "#duel", "#poker", "#lobby")
    chat.members |= {channel: {"alice": None, "bob": None} for channel in channels}
    chat.accounts |= {"alice": "alice", "bob": "bob"}
    said = chat.start()

    recorded = chat.games_recorded()
    assert chat.record("alice")[0] == chat.record("bob")[0] == 1
    assert chat.chips("alice") == 1200 - 5 * 20
    assert "hand_size 5*" in chat.say("alice", "!casino rules", "#uno").text
    assert said.to("bob")[0].command == "PRIVMSG"
    for channel in channels:
        chat.play_out(
            chat.say("alice", "!start", channel)
            if channel == "#lobby"
            else prompts(chat, said, channel),
            channel,
        )
    assert chat.games_recorded() == recorded + len(channels)
    audit(chat.engine)


def prompts(chat, said, channel):
    return said.to(channel) + chat.say(chat.awaited(channel), "ca", channel)


def test_a_result_that_was_saved_but_never_sent_is_announced_once_after_the_restart(chat):
    chat.script("alice !uno 20", "bob jo", "alice !start")
    chat.runtime.network.outbox.close()
    chat.bot.on_message(chat.line("bob", "!leave"))
    assert "Pot: 40 to alice" in chat.restart().text
    assert not chat.restart()


def test_a_command_before_the_member_list_is_in_does_not_resume_the_table(chat):
    chat.script("alice !uno", "bob jo", "alice !start")
    chat.stop()
    chat.start(join=False)
    chat.feed(":Casino!bot@test JOIN #cards * :Casino")
    chat.join("alice")
    assert "in a moment" in chat.say("alice", "ca").refusal_for("alice")
    assert "Your cards" in chat.bot_joins("#cards").to("bob").text
