"""Bans and quiets that were set before the bot joined the channel."""

import pytest

from tests.tables.exits.test_spoiling import chips, mode, staked


def listed(chat, entry, setter="ChanServ", ago=10):
    numeric, _, mask = entry.partition(" ")
    return chat.feed(f":server {numeric} Casino #cards {mask} {setter} {int(chat.now) - ago}")


def test_the_lists_that_the_server_has_are_asked_for_once(open_chat, monkeypatch):
    chat, sent = open_chat(channels='"#cards", "#new"'), []
    monkeypatch.setattr(chat.bot.backend, "irc_send", sent.append)
    chat.feed(":server 005 Casino CHANMODES=eIbq,k,l,m :are supported by this server")
    chat.bot_joins("#new", "#unserved")
    chat.feed(":server 315 Casino #new :End", ":server 315 Casino bob :End")
    assert [line for line in sent if b" +" in line] == [b"MODE #new +bqe\r\n"]


@pytest.mark.parametrize("entry", ["367 bob!*@*", "367 m:bob!*@*", "728 q bob!*@*"])
@pytest.mark.parametrize(
    ("setter", "ago", "wallets"),
    [("ChanServ", 10, [1000, 1000]), ("op", 10, [800, 1000]), ("op", 9999, [1200, 800])],
    ids=["a bystander's", "a rival's", "older than the table"],
)
def test_a_quiet_that_the_bot_did_not_see_being_set(chat, entry, setter, ago, wallets):
    staked(chat, "bob")
    chat.restart(after=30)
    listed(chat, entry, setter, ago)
    assert "bob" in chat.wait(1).public.text
    chat.wait(61)
    assert chat.table() is None
    assert chips(chat, "op", "bob") == wallets


@pytest.mark.parametrize("exemption", ["listed", "set", "lifted", "heard"])
def test_a_listed_ban_that_does_not_hold_bars_nobody(chat, exemption):
    staked(chat, "bob")
    listed(chat, "367 b*!*@*")
    if exemption == "listed":
        listed(chat, "348 bob!*@*")
    elif exemption == "heard":
        chat.say("bob", "!count")
        mode(chat, "+b other!*@*")
    else:
        mode(chat, "+e bob!*@*" if exemption == "set" else "-b b*!*@*")
    assert not chat.wait(5)
