"""Delivery inside a real Sopel."""

import pytest

from sopel_casino.core.messages import Fate, Kind, Message, Obstacle, Style
from sopel_casino.core.text import Ink, paint
from sopel_casino.irc.delivery.link import ChannelModes
from tests.support.chat import CHANNEL

CARD = paint("[R2]", Ink.RED)


def send(chat, message, channel=CHANNEL):
    (receipt,) = chat.runtime.network.announce(channel, [message], False)
    chat.runtime.drain()
    return receipt


def meet(chat, nick, channel=CHANNEL):
    chat.join(nick, channel)
    return chat.runtime.network.by_nick(channel, nick).contact


def obstacle(chat, channel=CHANNEL):
    return chat.runtime.network.obstacle_in(channel)


def written_by(chat):
    written, write = [], chat.bot.backend.irc_send
    chat.bot.backend.irc_send = lambda data: (written.append(data.decode()), write(data))
    return written


def test_every_part_of_a_private_line_names_its_channel_and_none_is_cut(chat):
    channel, nick = "#" + "ä;" * 15, "n" * 30
    reader = meet(chat, nick, channel)
    chat.bot.capabilities._enabled.add("message-tags")
    written = written_by(chat)
    send(chat, Message("é " * 400, reader), channel)
    value = "#" + "ä\\:" * 15
    tag = f"@+channel-context={value};+draft/channel-context={value}"
    assert len(written) > 1
    assert all(line.startswith(f"{tag} NOTICE {nick} :[{channel}] é") for line in written)
    assert "".join(written).count("é") == 400


@pytest.mark.parametrize(
    ("denied", "tags"),
    [
        ("typing", "@+channel-context=#cards;+draft/channel-context=#cards "),
        ("*", ""),
        ("*,-draft/channel-context", "@+draft/channel-context=#cards "),
        ("*,-typing,-channel-context", "@+channel-context=#cards "),
        ("draft/channel-context", "@+channel-context=#cards "),
    ],
)
def test_the_context_tag_goes_under_each_name_that_is_relayed(chat, denied, tags):
    reader = meet(chat, "bob")
    chat.bot.capabilities._enabled.add("message-tags")
    chat.feed(f":server 005 Casino CLIENTTAGDENY={denied} :are supported by this server")
    written = written_by(chat)
    send(chat, Message("cards", reader, style=Style(tag=False)))
    assert written == [f"{tags}NOTICE bob :cards\r\n"]


def test_a_channel_that_is_known_to_refuse_colour_gets_none(chat):
    chat.feed(
        ":server 005 Casino CHANMODES=b,k,fl,cmnt :are supported by this server",
        ":op MODE #cards +c",
    )
    send(chat, Message(CARD))
    assert chat.runtime.network.status().colourless == [CHANNEL]
    chat.feed(":op MODE #cards -c")
    send(chat, Message(CARD))
    assert [line.raw for line in chat.heard.public] == ["[R2]", "\x0300,04[R2]\x0f"]


@pytest.mark.parametrize(
    ("value", "limit"),
    [
        *((value, (5, 10)) for value in ("5:10", "*5:10", "kick:5:10", "[9j,5t#b,3n]:10")),
        *((value, None) for value in ("#overflow", "[9j]:10")),
    ],
)
def test_a_channels_flood_mode_is_read(chat, value, limit):
    chat.feed(
        ":server 005 Casino CHANMODES=b,k,fl,m :are supported by this server",
        f":op MODE #cards +f {value}",
    )
    assert chat.runtime.network.link.modes(CHANNEL) == ChannelModes(flood_limit=limit)


def test_a_result_waits_out_a_moderated_channel(chat):
    chat.feed(":op MODE #cards +m")
    chat.refuse(CHANNEL)
    result = send(chat, Message("alice wins", kind=Kind.RESULT))
    status = chat.runtime.network.status()
    assert (status.obstacles, status.backlog) == ({CHANNEL: Obstacle.MUTED}, 1)
    chat.accept(CHANNEL)
    assert chat.feed(":op MODE #cards +v Casino").text == "alice wins"
    assert (result.fate, obstacle(chat)) == (Fate.ACCEPTED, None)
    chat.feed(":Casino!bot@test NICK Guest1")
    assert (obstacle(chat), chat.runtime.network.status().voiced_in) == (None, {CHANNEL: True})


def test_after_a_kick_the_bot_is_absent_until_its_own_join_and_the_member_list(chat):
    chat.feed(":op!o@test KICK #cards Casino :out")
    chat.feed(
        ":server 352 Casino #cards o test server op H :0 Op", ":server 315 Casino #cards :End"
    )
    assert CHANNEL in chat.bot.channels
    result = send(chat, Message("alice wins", kind=Kind.RESULT))
    assert (obstacle(chat), result.fate) == (Obstacle.ABSENT, Fate.WAITING)
    assert chat.feed(":Casino!bot@test JOIN #cards").text == "alice wins"
    assert obstacle(chat) is Obstacle.ABSENT
    chat.feed(":server 315 Casino #cards :End")
    assert obstacle(chat) is None


@pytest.mark.parametrize("plugins", ["casino", "*", "url,casino"])
def test_a_channel_where_the_plugin_is_disabled_is_an_obstacle(chat, plugins):
    chat.bot.settings.parser.read_dict({CHANNEL: {"disable_plugins": plugins}})
    assert not chat.say("op", "!chips")
    assert obstacle(chat) is Obstacle.DISABLED


@pytest.mark.parametrize(
    "reason_to_retry",
    [
        ":bob!b@test PRIVMSG #cards :done, I think",
        ":bob!b@test PRIVMSG #cards :\x01ACTION waves\x01",
        ":server 900 Casino Casino!bot@test casino :You are logged in",
        ":op MODE #cards +v Casino",
    ],
)
def test_a_refusal_that_comes_afterwards_counts_until_there_is_reason_to_retry(
    chat, reason_to_retry
):
    reader, network = meet(chat, "bob"), chat.runtime.network
    hand = send(chat, Message("cards", reader))
    assert hand.fate is Fate.ACCEPTED
    chat.feed(":server 486 Casino bob :You must log in")
    chat.say("op", "anyone else may talk")
    assert (hand.fate, network.obstacle_to(reader)) == (Fate.REFUSED, Obstacle.REGISTERED_ONLY)
    assert network.status().obstacles == {"bob": Obstacle.REGISTERED_ONLY}
    chat.feed(reason_to_retry)
    assert network.obstacle_to(reader) is None


def test_a_result_that_finds_the_link_gone_is_announced_on_the_next(chat, monkeypatch):
    chat.script("alice !poker", "alice !deal", "alice !start")
    monkeypatch.setattr(chat.bot.backend, "is_connected", lambda: False)
    assert not chat.say("alice", "!keep") + chat.wait(2)
    assert " wins" in chat.restart().text
    assert " wins" not in chat.restart().text


def test_the_same_line_after_each_of_ten_moves_arrives_ten_times(chat):
    chat.script("alice !uno", "bob jo", "alice !start")
    for _ in range(10):
        mover = chat.awaited()
        chat.script(f"{mover} dr", f"{mover} pa")
        assert chat.say("alice", "ti").text == "This game has run for 0 s."
    assert "..." not in chat.heard.text


@pytest.mark.parametrize(
    ("version", "is_ircu"),
    [("u2.10.12.19", True), ("u2.10.12.10+snircd(1.3.4a)", True), ("UnrealIRCd-6.1.2", False)],
)
def test_ircu_is_known_by_its_version(chat, version, is_ircu):
    link = chat.runtime.network.link
    assert not link.dialect.has_small_buffer
    chat.feed(f":server 004 Casino server {version} iow bklmnopstv")
    assert link.dialect.has_small_buffer is is_ircu
