import pytest

from sopel_casino.core.durations import read_duration
from sopel_casino.core.phrases import ENGLISH, duration


@pytest.mark.parametrize(
    ("seconds", "shown"),
    [(0, "0 s"), (90, "90 s"), (120, "2 min"), (185, "3 min 5 s"), (43_200, "12 h")],
)
def test_what_is_shown_can_be_typed(seconds, shown):
    assert ENGLISH.say(duration(seconds)) == shown
    assert read_duration(shown) == seconds


@pytest.mark.parametrize(
    "typed", ["120", "120s", "2 min", "2M", "1m 60s", "2 minutes please", "120 please"]
)
def test_a_timer_is_set_with_or_without_a_unit(chat, typed):
    chat.say("op", f"!casino set join_seconds {typed}")
    assert "cards in 2 min" in chat.say("alice", "!uno").text


def test_the_config_takes_a_unit_too(open_chat):
    assert "cards in 5 min" in open_chat(join_seconds="5 min").say("alice", "!uno").text


@pytest.mark.parametrize("typed", ["1h30", "soon", "0.2s", "-5s", "11 min"])
def test_what_is_no_time_or_too_long_is_refused(chat, typed):
    assert "a time like 5s" in chat.say("op", f"!casino set next_seconds {typed}").refusal_for("op")
