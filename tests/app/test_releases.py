"""Tables that 1.0 saved. The results and balances here are those that 1.0 itself comes to."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sopel_casino.tables.options import CHANNEL_OPTIONS
from tests.support.books import audit

DUMP = Path(__file__).parents[1] / "fixtures" / "releases" / "1.0-phases.sql"

# By game and phase: the free table's winner, and what alice and bob get from the staked one.
ENDINGS = {
    "uno": {
        "lobby": ("bob wins with 53 points", (0, 20)),
        "running": ("alice wins with 57 points", (0, 20)),
        "paused": ("bob wins with 44 points", (20, 0)),
    },
    "blackjack": {
        "lobby": ("bob wins", (20, 20)),
        "running": ("The dealer wins", (0, 0)),
        "paused": ("The dealer wins", (0, 0)),
    },
    "duel": {
        "lobby": ("alice wins with 20", (0, 20)),
        "running": ("bob wins with 20", (0, 20)),
        "paused": ("bob wins with 16", (20, 0)),
    },
    "poker": {
        "lobby": ("alice wins with a pair of queens", (0, 20)),
        "running": ("alice wins with a pair of threes", (0, 20)),
        "paused": ("alice wins with a pair of queens", (20, 0)),
    },
}


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "bot.db", isolation_level=None)) as connection:
        connection.executescript(DUMP.read_text(encoding="utf-8"))
        yield connection


@pytest.fixture
def chat(database, open_chat):
    """It is in none of the saved tables' channels yet."""
    chat = open_chat()
    chat.join("alice", account="alice")
    for nick in ("bob", "dave"):
        chat.join(nick, host=f"{nick}.test")
    return chat


def enter(chat, channel):
    chat.members[channel] = dict.fromkeys(("op", "alice", "bob"))
    return chat.bot_joins(channel)


def resume(chat, channel):
    """Returns the lines that prompt the next move."""
    said = enter(chat, channel)
    assert "I am back" in said.public.text
    if "lobby" in channel:
        assert "open for" in said.text
        return chat.say("alice", "!start", channel)
    if "paused" in channel:
        assert "still paused" in said.text
        return chat.say("op", "!upause", channel)
    return said


def finish(chat, channel, said):
    """Returns the game's public lines, and the chips that it brought alice and bob."""
    before = chat.chips("alice"), chat.chips("bob")
    shown = chat.play_out(said, channel).public.text
    audit(chat.engine)
    return shown, (chat.chips("alice") - before[0], chat.chips("bob") - before[1])


@pytest.mark.parametrize("game", ENDINGS)
def test_a_table_resumes_and_finishes_from_any_phase(chat, game):
    for phase, (result, payouts) in ENDINGS[game].items():
        free, staked = (f"#{game}-{phase}-{money}" for money in ("free", "staked"))
        shown, paid = finish(chat, free, resume(chat, free))
        assert result in shown
        assert paid == (0, 0)
        assert finish(chat, staked, resume(chat, staked))[1] == payouts
    assert chat.games_recorded() == 1 + 6


def test_a_leaver_stays_out_and_their_stake_stays_in(chat):
    payouts = {"uno": (30, 0), "blackjack": (20, 0), "duel": (15, 15), "poker": (0, 30)}
    for game, expected in payouts.items():
        channel = f"#{game}-leaver"
        said = resume(chat, channel)
        assert chat.seated(channel) == ["alice", "bob"]
        assert finish(chat, channel, said)[1] == expected
    assert chat.chips("carol") == 1000 - 4 * 10 + 20  # her blackjack hand stood, and won


def test_the_computer_keeps_its_seat_and_its_level(chat):
    for channel, level in (("#computer-lobby", "simple"), ("#computer-running", "expert")):
        said = resume(chat, channel)
        assert [seat.computer for seat in chat.table(channel).seats] == [None, level]
        shown, _ = finish(chat, channel, said)
        assert "Casino plays" in shown
        assert " wins with" in shown


def test_an_owed_colour_and_an_open_challenge_are_still_owed(chat):
    for channel, choice, points in (
        ("#colour", "Pick a colour", 62),
        ("#challenge", "!challenge", 82),
    ):
        said = resume(chat, channel)
        assert choice in said.to("bob").text
        assert f"alice wins with {points} points" in finish(chat, channel, said)[0]


def test_an_absent_player_is_waited_for_and_then_played_without(chat):
    said = resume(chat, "#absent")
    assert "Waiting 60 s for dave" in said.text
    assert "dave leaves" in chat.wait(60).text
    assert finish(chat, "#absent", said)[1] == (30, 0)


def test_an_absent_player_can_come_back(chat):
    resume(chat, "#absent")
    chat.join("dave", "#absent")
    said = chat.wait(1)
    assert "dave is back" in said.public.text
    assert "Your cards" in said.to("dave").text


def test_a_result_that_was_never_sent_is_announced_once(chat):
    (line,) = enter(chat, "#unsent")
    assert line.text.endswith(
        "alice wins as the last player left, for no points. | Pot: 20 to alice"
    )
    assert "\x02alice wins" in line.raw
    assert not chat.restart()


def test_settings_that_a_table_lacks_are_filled_in_and_the_others_kept(database, chat):
    chat.stop()
    for table_id, body in database.execute("SELECT id, body FROM casino_tables").fetchall():
        saved = json.loads(body)
        saved["settings"] = {"hand_size": saved["settings"]["hand_size"]}
        bare = json.dumps(saved).encode()
        database.execute("UPDATE casino_tables SET body = ? WHERE id = ?", (bare, table_id))
    chat.start()
    defaults = {name: option.default for name, option in CHANNEL_OPTIONS.items()}
    for game, endings in ENDINGS.items():
        for phase in ("lobby", "running"):
            channel = f"#{game}-{phase}-staked"
            said = resume(chat, channel)
            assert chat.table(channel).settings == defaults | {"hand_size": 3}
            assert finish(chat, channel, said)[1] == endings[phase][1]
