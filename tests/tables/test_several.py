"""Several tables in one channel: who reaches which, and what the channel reads."""

import re

import pytest
import sqlalchemy as sa

from tests.support.books import audit
from tests.support.bridges import Bridge
from tests.support.chat import CHANNEL
from tests.tables.moves import BOT


def tables(chat):
    """The open ones, by number."""
    here = (live.table for live in chat.runtime.casino.tables.at(CHANNEL))
    return {table.ordinal: table for table in here if table.is_open}


def seated(chat):
    return {n: [seat.nick for seat in table.people] for n, table in tables(chat).items()}


@pytest.fixture
def three(chat):
    chat.script("alice !uno 20", "bob jo", "alice !start")
    chat.script("carol !poker", "carol !start")
    chat.script("dave !blackjack 10", "dave !start")
    assert [table.is_dealt for table in tables(chat).values()] == [True] * 3
    return chat


def test_lines_are_marked_only_while_more_than_one_table_is_open(chat):
    assert "[table" not in chat.script("alice !uno", "bob jo", "alice !start").text
    assert chat.say("carol", "!poker").text.startswith("[table 2] carol opens")
    lines = chat.say(tables(chat)[1].awaited[0].nick, "dr")
    assert {line.text[:10] for line in lines} == {"[table 1] "}
    assert "[table 2]" in chat.script("carol !start", "carol !keep").public.text
    assert "[table" not in chat.say("alice", "!status").text


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("word", ["!draw", "!card", "!status", "!leave", "!stop", "!hint"])
def test_a_word_reaches_only_the_table_of_its_speaker(three, word, restart):
    if restart:
        three.restart()
    for number, nick in ((1, tables(three)[1].awaited[0].nick), (2, "carol"), (3, "dave")):
        others = {n: table for n, table in tables(three).items() if n != number}
        lines = three.say(nick, word)
        assert lines
        assert set(re.findall(r"\[table (\d)\]", lines.text)) <= {str(number)}
        assert {n: table for n, table in tables(three).items() if n != number} == others
    audit(three.engine)


def test_someone_who_has_only_just_come_back_reaches_their_table(three):
    three.quit("carol")
    assert "[table 2]" in three.say("carol", "!keep").public.text


def test_tables_lists_them_in_one_line(three):
    assert three.say("erin", "!tables").text == (
        "Table 1: UNO for 20 chips, with alice and bob | Table 2: poker, with carol and "
        "Ada | Table 3: blackjack, with dave"
    )


def test_a_full_channel_refuses_and_takes_no_stake(three):
    assert "no room" in three.say("erin", "!holdem 500").refusal_for("erin")
    assert three.chips("erin") == 1000


def test_the_setting_keeps_a_channel_to_one_table(chat):
    chat.script("op !casino set tables_per_channel 1", "alice !uno")
    assert "This table is open for UNO" in chat.say("bob", "!poker").refusal_for("bob")


def test_a_games_name_waits_for_its_table_and_new_opens_another(chat):
    chat.script("alice !uno", "bob jo", "alice !start")
    assert "!uno new opens" in chat.say("carol", "!uno").refusal_for("carol")
    assert "off the list" in chat.say("carol", "!uno new").to("carol").text
    chat.say("dave", "!uno")
    assert seated(chat) == {1: ["alice", "bob"], 2: ["carol", "dave"]}
    assert tables(chat)[1].queue == []


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *[("jo", 3), ("!join", 3), ("!join 20", 3), ("!join uno", 1), ("!join Poker", 2)],
        *[("!join table 2", 2), ("!join table2", 2), ("!join [table 1]", 1), ("!join bj 20", 3)],
    ],
)
def test_join_takes_the_newest_lobby_or_the_one_named(chat, typed, number):
    for opener in ("alice !uno", "bob !poker", "carol !blackjack"):
        chat.script(opener)
        chat.wait(1)
    chat.restart()
    assert chat.say("dave", typed).text.startswith(f"[table {number}] dave joins")
    assert chat.chips("dave") == 1000 - 20 * typed.endswith("20")


@pytest.mark.parametrize("typed", ["jo", "!status", "!stop", "!fair", "!again"])
def test_an_onlooker_is_asked_which_table(three, typed):
    before = tables(three)
    assert "Which one?" in three.say("op", typed).refusal_for("op")
    assert tables(three) == before


@pytest.mark.parametrize("typed", ["!join holdem", "!stop 7", "!status table 4", "!join slow"])
def test_a_table_that_is_not_there(three, typed):
    assert "no such table" in three.say("op", typed).refusal_for("op")


def test_an_onlooker_and_an_operator_name_a_game_or_a_number(three):
    assert three.say("erin", "!status uno").text.startswith("[table 1] ")
    assert three.say("alice", "!status 3").text.startswith("[table 3] ")
    three.script("op !stop 1", "owner !unoremove dave")
    assert seated(three) == {2: ["carol"]}
    assert three.chips("alice") == 1000


def test_an_operators_second_stop_does_not_end_someone_elses_game(chat):
    chat.script("alice !uno", "bob jo", "alice !start", "op !poker", "op !stop")
    assert "Which one?" in chat.say("op", "!stop").refusal_for("op")
    chat.now += 120
    assert "op stops the game" in chat.say("op", "!stop").text


def test_a_tournaments_entrant_sits_nowhere_else(chat):
    chat.script("p0 !tournament uno", *(f"p{n} !enter" for n in range(1, 8)), "p0 !start")
    assert "a seat already" in chat.say("p3", "!poker").refusal_for("p3")
    assert "dave opens UNO" in chat.say("dave", "!uno").text


@pytest.mark.parametrize("typed", ["!blackjack 50", "!join table 2", "!uno new", "!join bj 50"])
def test_nobody_takes_a_second_seat(chat, typed):
    chat.join("alice", account="al")
    chat.join("phone", account="al")
    chat.script("alice !uno", "bob !blackjack")
    for nick in ("alice", "phone"):
        assert "a seat already" in chat.say(nick, typed).refusal_for(nick)
    assert chat.chips("alice") == 1000


def test_nobody_is_drafted_from_another_table(three):
    three.say("op", "!stop 3")
    assert "carol has a seat already" in three.say("erin", "!start carol").refusal_for("erin")
    three.script("fred hi", "erin !start fred")
    assert seated(three)[3] == ["erin", "fred"]


def test_again_last_and_fair_mean_the_speakers_game(three):
    three.script("carol !keep", "dave !stand")
    three.restart()
    assert "carol" in three.say("carol", "!last").text
    assert "dave" in three.say("dave", "!last").text
    assert "dave" in three.say("erin", "!last").text
    assert re.search("verify .* carol", three.say("carol", "!fair").text)
    assert re.search("verify .* dave", three.say("dave", "!fair").text)
    assert "SHA-256" in three.say("alice", "!fair").text
    three.script("carol again", "dave again")
    assert [table.game_name for _, table in sorted(tables(three).items())] == [
        *("uno", "poker", "blackjack")
    ]


def test_void_means_the_admins_own_game_or_asks(chat):
    chat.script("owner !poker 50", "bob !join", "owner !start", "carol !blackjack", "carol !start")
    chat.script("owner !keep", "bob !keep", "carol !stand")
    assert "owner, bob" in chat.say("owner", "!casino void").text
    assert chat.chips("owner") == chat.chips("bob") == 1000
    chat.wait(125)
    assert "Your last game is 1" in chat.say("owner", "!casino void last").refusal_for("owner")


def test_the_oldest_resting_table_makes_room(three):
    three.say("carol", "!keep")
    three.wait(1)
    three.script("dave !stand", "erin !holdem")
    assert not three.say("carol", "again")
    three.say("dave", "again")
    assert seated(three) == {1: ["alice", "bob"], 2: ["erin"], 3: ["dave"]}


def test_someone_alone_against_the_computer_gives_way_without_a_loss(chat):
    chat.script("alice !uno", "alice !start", "alice dr")
    assert "bob is waiting" in chat.say("bob", "jo").to("alice").text
    assert "with alice and bob" in chat.say("alice", "!stop").public.text
    chat.wait(6)
    assert (chat.seated(), chat.table().is_dealt) == (["alice", "bob"], True)
    assert chat.record("alice") == (0, 0, 0)


def test_with_nobody_waiting_a_stop_is_still_a_loss(chat):
    chat.script("alice !uno", "alice !start", "alice dr", "bob jo", "bob !leave", "alice !stop")
    assert chat.record("alice") == (1, 0, 1)


def test_chat_and_waiting_cost_no_query(three):
    three.script("erin !uno slow", "fred jo", "erin !start", "gina hi")
    three.quit("fred")
    three.join("fred", host="stranger.test")
    three.wait(2)
    queries = []
    sa.event.listen(three.engine, "before_cursor_execute", lambda *args: queries.append(args[2]))
    for nick in ("alice", "erin", "fred", "gina"):
        for text in ("hello all", "play nice", "table 2 is fun", "join us tomorrow", "slow day"):
            assert not three.say(nick, text)
    assert not three.say("gina", "draw")
    assert not three.say("gina", "hi there", BOT)
    three.wait(3)
    assert queries == []


def against_the_computer(chat, nick):
    """Returns the line after which the computer is next."""
    chat.script(f"{nick} !uno", f"{nick} !start", f"{nick} co r", f"{nick} dr")
    return chat.line(nick, "pa")


def test_a_command_that_waits_for_a_computers_move_keeps_the_table_that_it_names(chat):
    chat.script("op !poker", "bob !join", "op !start")
    chat.at_once(against_the_computer(chat, "alice"), chat.line("op", "!stop 2"))
    assert seated(chat) == {1: ["op", "bob"]}


def test_a_forgeable_line_is_not_obeyed_after_a_computers_move_either(chat):
    bridge = Bridge(chat).trusted()
    move = against_the_computer(chat, "alice")
    bridge.say("eve", "so " * 130)
    said = chat.at_once(move, chat.line("bridge", "[discord] <dana> !blackjack 500"))
    assert seated(chat) == {1: ["alice"]}
    assert "type it again" in said.text


@pytest.mark.parametrize("words", ["!uno new", "!uno slow", "!start carol dave"])
def test_a_game_that_is_off_opens_no_table_beside_its_last(chat, words):
    chat.script("alice !uno", "bob jo", "alice !start", "dave hi", "op !uno off")
    assert "switched off" in chat.say("carol", words).refusal_for("carol")
    assert list(tables(chat)) == [1]
