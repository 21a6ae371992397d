"""Whose relayed lines count."""

import pytest
import sqlalchemy as sa

from sopel_casino import config
from tests.support.bridges import FORMS, Bridge, discord_irc, heisenbridge, staked_blackjack
from tests.support.chat import CHANNEL


def relaymsg(chat, nick, text, by="op"):
    return chat.feed(f"@draft/relaymsg={by} :{nick}!~u@cloak.irc PRIVMSG {CHANNEL} :{text}")


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("prefix", "!.")
def test_each_name_has_its_own_wallet_apart_from_the_same_nick_on_irc(chat, form, prefix):
    bridge, shown = Bridge(chat, form).trusted(), f"dana/{FORMS[form]}"
    assert bridge.say("dana", f"{prefix}daily").text == f"{shown} collects 200 chips and has 1,200."
    assert "has 1,000" in bridge.say("eve", "!chips").text
    assert chat.say("dana", "!chips").text == "dana has 1,000 chips."
    assert chat.chips("bridge") == 1000


@pytest.mark.parametrize("form", FORMS)
def test_an_untrusted_relay_is_chat_and_the_channel_is_told_once(chat, form):
    bridge = Bridge(chat, form)
    assert not bridge.say("dana", "!blackjack") + bridge.say("dana", "!poker")
    assert not bridge.say("eve", "hit")
    assert bridge.say("eve", "!uno").public.text.endswith("types !casino relay bridge")
    chat.restart()
    assert not bridge.say("fay", "!uno") + bridge.say("gus", "!uno")
    assert chat.table() is None


def test_no_hint_where_the_casino_is_off(chat):
    chat.say("op", "!casino off")
    assert not chat.script("bridge <dana> !uno", "bridge <eve> !uno")


def test_only_an_operator_trusts_and_only_here_and_until_it_is_taken_back(chat):
    bridge, elsewhere = Bridge(chat), Bridge(chat, channel="#other")
    assert "Only an operator" in chat.say("bob", "!casino relay bridge").refusal_for("bob")
    assert "must be in the channel" in chat.say("op", "!casino relay brigde").refusal_for("op")
    bridge.trusted()
    chat.restart()
    assert "Trusted here: bridge." in chat.say("op", "!casino relay").text
    assert bridge.say("dana", "!chips")
    assert not elsewhere.say("dana", "!chips")
    assert "no longer" in chat.say("op", "!casino relay bridge off").text
    assert not bridge.say("dana", "!chips") + bridge.say("eve", "!chips")
    assert "I do not see" in chat.say("bob", "!give dana/discord 1").text


@pytest.mark.parametrize("account", [None, "link"])
def test_trust_stays_with_the_relay_and_not_with_its_nick(chat, account):
    bridge = Bridge(chat, heisenbridge, account=account).trusted()
    bridge.say("dana", "!daily")
    chat.rename("bridge", "other")
    assert not chat.say("bridge", "<dana> !chips")
    assert chat.say("other", "<dana> !chips").text == "dana/bridge has 1,200 chips."
    assert "no longer trust bridge" in chat.say("op", "!casino relay other off").text


def test_a_relay_at_a_shared_address_is_known_by_its_nick_too(chat):
    chat.join("bob", host="shared.test")
    bridge = Bridge(chat, host="shared.test").trusted()
    assert bridge.say("dana", "!chips")
    assert not chat.say("bob", "[discord] <dana> !chips")


def test_someone_who_runs_a_relay_under_their_own_account_still_plays(chat):
    Bridge(chat, account="ann").trusted()
    chat.join("ann", account="ann")
    assert chat.say("ann", "!chips").text == "ann has 1,000 chips."


@pytest.mark.parametrize(
    ("entry", "shown"), [("link", "link"), ("$a:link", "link"), ("*!*@relay.test", "user")]
)
def test_the_setting_trusts_a_relay_in_every_channel(open_chat, entry, shown):
    chat = open_chat(relays=entry)
    assert not chat.say("link", "<dana> !chips")
    for channel in (CHANNEL, "#other"):
        bridge = Bridge(chat, heisenbridge, channel=channel, account="link", host="relay.test")
        assert bridge.say("dana", "!chips").text == f"dana/{shown} has 1,000 chips."
    assert "config" in chat.say("op", "!casino relay bridge off").text


def test_a_setting_that_trusts_everyone_gets_a_warning(open_chat):
    (warning,) = config.warnings(open_chat(relays="*").bot.settings)
    assert "makes everyone a relay" in warning


def test_relaymsg_needs_no_trust_and_only_the_server_can_tag_it(chat):
    assert "dana/d collects" in relaymsg(chat, "dana/d", "!daily").text
    assert relaymsg(chat, "eve/d", ".chips").text == "eve/d has 1,000 chips."
    assert not relaymsg(chat, "eve/d", "<dana> !chips")
    line = chat.line("bob", "!chips")
    assert chat.feed(f"@+draft/relaymsg=op {line}").text == "bob has 1,000 chips."


def test_a_relaymsg_seat_outlasts_a_restart_without_a_word(chat):
    relaymsg(chat, "dana/d", "!blackjack 50")
    chat.script("alice !join", "alice !start")
    assert "Waiting" not in chat.restart().text
    assert "stands" in relaymsg(chat, "dana/d", "stand").public.text


@pytest.mark.parametrize("form", FORMS)
def test_a_relay_that_is_marked_as_a_bot_is_heard(chat, form):
    Bridge(chat, form).trusted()
    lines = (f"@bot {chat.line('bridge', line)}" for line in form("dana", ".chips"))
    assert chat.feed(*lines).text == f"dana/{FORMS[form]} has 1,000 chips."
    assert not chat.feed(f"@bot {chat.line('robot', '!chips')}")


@pytest.mark.parametrize("form", FORMS)
def test_nobody_on_a_bridge_has_the_relays_rank_or_an_admins(open_chat, form):
    chat = open_chat(admins="owner* bridge!*@*", ops_are_admins=True)
    bridge = Bridge(chat, form).trusted()
    chat.feed(f":server MODE {CHANNEL} +o bridge")
    for name in ("owner", "op", "bridge"):
        assert "Only an operator" in bridge.say(name, "!casino off").text
        assert "Only an admin" in bridge.say(name, "!casino grant op 5").text
    assert "Only an admin" in relaymsg(chat, "owner/d", "!casino grant op 5").text
    chat.wait(20)
    assert not chat.say("bridge", "!casino off"), "a message's second line has no name"


def test_an_announced_command_is_not_an_untrusted_operators_own(chat):
    assert not Bridge(chat, discord_irc, nick="op").say("eve", "!casino off")


def test_another_channels_relay_cannot_spend_a_wallet_or_take_a_seat(chat, bridge):
    staked_blackjack(bridge)
    second = Bridge(chat, nick="second").trusted()
    assert not second.say("dana", "stand")
    assert "another relay" in second.say("dana", "!give alice 1").text


def test_trust_cannot_be_taken_from_a_rival_in_play(chat, bridge):
    staked_blackjack(bridge)
    assert "are playing" in chat.say("op", "!casino relay bridge off").refusal_for("op")


@pytest.mark.parametrize("form", FORMS)
def test_chat_costs_no_query(chat, form):
    trusted, other = Bridge(chat, form).trusted(), Bridge(chat, form, nick="other")
    staked_blackjack(trusted)
    chat.now += 3600  # whatever was cached is stale
    queries = []
    sa.event.listen(chat.engine, "before_cursor_execute", lambda *_: queries.append(1))
    for text in ("hello all", "!weather Paris", "play nice", "<bob> !uno"):
        for name in ("dana", "New Comer"):
            assert not trusted.say(name, text) + other.say(name, text)
        assert not chat.say("alice", text) + relaymsg(chat, "fay/d", text)
    assert not queries
