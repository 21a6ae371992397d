"""An account belongs to a connection, never to a nick."""

import threading

import pytest

from sopel_casino.irc.worker import MOST_JOBS
from tests.support.chat import CHANNEL

STRANGER = ":boss!someone@elsewhere.test"
ADMIN_BY_ACCOUNT = [
    {"admins": "$a:theboss"},
    {"core": {"admin_accounts": "theboss"}},
    {"core": {"owner_account": "theboss"}},
]


def boss_leaves_unseen(chat):
    """A WHO reply files the boss under a channel that the bot is not in, so Sopel keeps them."""
    chat.join("boss", account="theboss", host="boss.test")
    chat.feed(":server 354 Casino 999 #other user boss.test boss H theboss :Boss")
    chat.say("boss", "!casino grant boss 500")
    assert chat.chips("boss") == 1500
    chat.part("boss")
    assert chat.bot.users["boss"].account == "theboss"


@pytest.mark.parametrize("settings", ADMIN_BY_ACCOUNT, ids=str)
@pytest.mark.parametrize("lacking", [(), ("account-tag",), ("account-tag", "extended-join")])
def test_a_stranger_on_an_admins_nick_has_neither_wallet_nor_rights(open_chat, settings, lacking):
    chat = open_chat(**settings)
    boss_leaves_unseen(chat)
    chat.bot.capabilities._enabled -= set(lacking)

    assert "admin" in chat.feed(f"{STRANGER} PRIVMSG Casino :!casino grant op 5").text
    chat.feed(f"{STRANGER} JOIN {CHANNEL}" + ("" if "extended-join" in lacking else " * :Anyone"))
    assert "admin" in chat.feed(f"{STRANGER} PRIVMSG {CHANNEL} :!casino grant op 5").text
    assert "1,000" in chat.feed(f"{STRANGER} PRIVMSG {CHANNEL} :!chips").text
    assert chat.chips("op") == 1000


def test_a_stranger_is_not_found_by_the_account_or_host_of_the_nicks_last_user(open_chat):
    chat = open_chat(admins="$a:theboss")
    boss_leaves_unseen(chat)
    chat.feed(f"{STRANGER} JOIN {CHANNEL} * :Anyone")
    found = chat.runtime.network.by_nick(CHANNEL, "boss")
    assert (found.account, found.userhost) == (None, "someone@elsewhere.test")
    assert chat.runtime.network.by_account(CHANNEL, "theboss") is None


def test_nor_when_it_is_the_bot_that_joins_them(open_chat):
    chat = open_chat(admins="$a:theboss")
    boss_leaves_unseen(chat)
    chat.feed(":Casino!bot@test JOIN #other * :Casino", ":server 353 Casino = #other :boss")
    assert chat.runtime.network.by_nick("#other", "boss").account is None


def test_a_line_without_an_account_tag_has_no_account(open_chat):
    chat = open_chat(core={"admin_accounts": "theboss"})
    chat.join("boss", account="theboss")
    del chat.accounts["boss"]
    assert "admin" in chat.say("boss", "!casino grant op 5").text
    assert chat.runtime.network.by_account(CHANNEL, "theboss") is None


def test_without_account_tags_a_member_keeps_the_account_they_joined_with(open_chat):
    chat = open_chat(core={"admin_accounts": "theboss"})
    chat.bot.capabilities._enabled.remove("account-tag")
    chat.join("boss", account="theboss")
    del chat.accounts["boss"]
    chat.say("boss", "!casino grant op 5")
    assert chat.chips("op") == 1005


def test_after_a_bouncer_has_reconnected_nobody_is_taken_for_who_they_were(chat):
    chat.join("boss", account="theboss")
    before = chat.runtime.network.by_nick(CHANNEL, "boss")
    chat.feed(f":Casino!bot@test JOIN {CHANNEL} * :Casino", f":server 353 Casino = {CHANNEL} :boss")
    after = chat.runtime.network.by_nick(CHANNEL, "boss")
    assert (after.account, after.contact == before.contact) == (None, False)
    assert chat.runtime.network.by_nick(CHANNEL, "op") is None


def test_a_part_gets_through_a_full_queue(chat):
    chat.script("alice !uno", "bob jo", "carol jo")
    release = threading.Event()
    chat.runtime.worker.submit("busy", release.wait)
    for source in range(MOST_JOBS):
        chat.runtime.worker.submit(source, bool)
    chat.bot.on_message(f"{chat.source('bob')} PART {CHANNEL}")
    release.set()
    chat.runtime.drain()
    assert "bob is out of the channel" in chat.heard.text
