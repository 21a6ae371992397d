"""`opening_chips` and `daily_chips`."""

import pytest
from sopel.config import Config

from sopel_casino import config
from tests.support.books import audit
from tests.support.chat import write_config


def reconfigure(chat, **casino):
    write_config(chat.config_path, {}, casino)
    chat.restart()


def test_every_way_to_open_a_wallet_grants_the_set_amount(open_chat):
    chat = open_chat(opening_chips="5,000", daily_chips=75)
    assert "alice has 5,000 chips" in chat.say("alice", "!chips").text
    assert "5,000 chips" in chat.say("alice", "!stats").text
    assert "collects 75 chips and has 5,075" in chat.say("alice", "!daily").text
    chat.script("bob !blackjack 50%", "carol hello", "owner !casino grant carol 1")
    assert (chat.chips("bob"), chat.chips("carol")) == (2500, 5001)
    audit(chat.engine)


@pytest.mark.parametrize("opening", [0, 100, 9000])
def test_a_change_leaves_open_wallets_alone_and_makes_no_winnings(chat, opening):
    chat.script("alice !daily", "bob hello", "carol hello")
    reconfigure(chat, opening_chips=opening, daily_chips=3000)
    chat.now += 24 * 3600
    chat.script("alice !daily", "bob !daily")
    assert (chat.chips("alice"), chat.chips("bob")) == (4200, opening + 3000)
    for nick in ("alice", "bob"):
        assert "granted: 0 chips" in chat.say(nick, "!give carol 1").refusal_for(nick)
    audit(chat.engine)


def test_winnings_can_still_be_given_after_a_change(chat):
    chat.script("alice !uno 300", "bob jo", "alice !start", "bob !leave", "carol hello")
    reconfigure(chat, opening_chips=5000)
    assert "gives carol 300 chips" in chat.say("alice", "!give carol all").text
    assert "gives bob 300 chips" in chat.say("carol", "!give bob all").text
    assert [chat.chips(nick) for nick in ("alice", "bob", "carol")] == [1000, 1000, 5000]
    audit(chat.engine)


def test_without_grants_a_bailout_is_the_way_in(open_chat):
    chat = open_chat(opening_chips=0, daily_chips=0)
    assert "no daily chips" in chat.say("alice", "!daily").refusal_for("alice")
    chat.say("alice", "!blackjack 10").refusal_for("alice")
    assert "has 100 chips" in chat.say("alice", "!bailout").text
    audit(chat.engine)


@pytest.mark.parametrize("name", ["opening_chips", "daily_chips"])
def test_a_negative_grant_is_refused_by_name(tmp_path, name):
    settings = Config(str(write_config(tmp_path / "bot.cfg", {}, {name: -5})))
    with pytest.raises(ValueError, match=f"{name} takes a whole number from 0"):
        config.policy(settings)
