"""A hand shows where its player is looking."""

import pytest

from tests.support.chat import CHANNEL
from tests.support.evening import Evening
from tests.support.live import NETWORK_MARKS
from tests.support.rigs.terminal import Terminal

pytestmark = NETWORK_MARKS


@pytest.mark.parametrize("client", ["weechat", "irssi"])
def test_a_stock_client_shows_the_hand_in_the_window_of_the_channel(open_live, tmp_path, client):
    evening = Evening(live := open_live("inspircd"), ["bob"], turn_seconds=90)
    terminal = Terminal(tmp_path, client, live.server.port, "alice")
    live.cleanup.callback(terminal.close)
    live.until(lambda: "Message of the day" in terminal.screen())
    terminal.type(f"/join {CHANNEL}")
    live.until(lambda: evening.op.saw("alice", "JOIN"))
    terminal.type("!start bob")
    live.until(lambda: "Turn:" in terminal.screen())
    live.until(lambda: "Your cards:" in terminal.screen())
    print(screen := terminal.screen())
    assert "!start bob" in screen
    assert "Message of the day" not in screen, "that is the server's window"


def test_a_private_line_names_its_channel_in_a_tag_and_in_a_prefix_that_can_be_dropped(open_live):
    evening = Evening(live := open_live("inspircd"), turn_seconds=90)
    alice, _ = evening.people
    alice.send("CAP REQ message-tags")
    evening.deal().next_prompt()

    def hand():
        return next(line for line in reversed(alice.heard) if "Your cards:" in line.text)

    assert hand().raw.startswith(f"[{CHANNEL}] ")
    assert hand().tags["+draft/channel-context"] == CHANNEL

    alice.say("!casino me tag off")
    live.ask(alice, "ca", "Your cards:")
    assert hand().text.startswith("Your cards:")
