"""An account belongs to a connection, never to a nick."""

import threading

import pytest

from sopel_casino import plugin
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


def sopels_records(bot):
    users = {nick: (u.account, u.user, u.host, set(u.channels)) for nick, u in bot.users.items()}
    return users, {name: dict(channel.privileges) for name, channel in bot.channels.items()}


def test_sopels_records_are_as_they_would_be_without_the_casino(open_chat):
    settings = {"core": {"owner_account": "theboss"}, "extra": "[#q]\ndisable_plugins = casino\n"}
    chat, without = open_chat(**settings), open_chat(name="other", **settings)
    plugin.shutdown(without.bot)
    for each in (chat, without):
        each.bot.capabilities._enabled.remove("account-tag")
        each.join("boss", "#q", account="theboss")
        each.join("ann", account="ann")
        each.bot_joins("#more", CHANNEL)
        each.feed(f"{each.source('ann')} PRIVMSG {CHANNEL} :!chips", ":Casino!bot@test PART #more")
        each.feed(f":server MODE {CHANNEL} +v Casino", ":Casino!bot@test NICK :Dealer")
    assert chat.bot.users["boss"].account == "theboss"
    assert sopels_records(chat.bot) == sopels_records(without.bot)
    assert chat.runtime.network.channels.is_voiced(CHANNEL)


def test_a_reload_keeps_accounts_but_hands_no_stranger_one(open_chat):
    chat = open_chat(admins="$a:theboss")
    boss_leaves_unseen(chat)
    chat.join("ann", account="annie")
    chat.feed(f"{STRANGER} JOIN {CHANNEL} * :Anyone")
    plugin.shutdown(chat.bot)
    plugin.setup(chat.bot)
    assert chat.runtime.network.by_account(CHANNEL, "annie").nick == "ann"
    assert chat.runtime.network.by_account(CHANNEL, "theboss") is None


def test_names_who_and_chghost_tell_ranks_accounts_and_hosts(chat):
    chat.feed(
        ":Casino!bot@test JOIN #b * :Casino",
        ":server 353 Casino = #b :Casino @ann +bob",
        ":server 354 Casino 999 #b a a.test ann H@ annie :Ann",
        ":server 352 Casino #b b b.test server bob H+ :0 Bob",
        ":ann!a@a.test CHGHOST ann cloak/ann",
        ":server 315 Casino #b :End",
    )
    found = [(p.nick, p.account, p.userhost) for p in chat.runtime.network.members("#b")]
    assert found == [("ann", "annie", "ann@cloak/ann"), ("bob", None, "b@b.test")]
    assert "turns" not in chat.feed(":bob!b@b.test PRIVMSG #b :!casino off").text
    assert "turns" in chat.feed(":ann!ann@cloak/ann PRIVMSG #b :!casino off").text
    chat.feed(":server MODE #b -o+o ann bob")
    assert "turns" not in chat.feed(":ann!ann@cloak/ann PRIVMSG #b :!casino on").text
    assert "turns" in chat.feed(":bob!b@b.test PRIVMSG #b :!casino on").text


@pytest.mark.parametrize(
    ("nick", "account", "has_accounts", "is_admin"),
    [
        ("alice", "mallory", True, False),
        ("alice", None, True, False),
        ("away", "Alice", True, True),
        ("Alice", None, False, True),
    ],
)
def test_a_plain_admins_name_is_an_account_where_there_are_any(
    open_chat, nick, account, has_accounts, is_admin
):
    chat = open_chat(admins="alice")
    if not has_accounts:
        chat.bot.capabilities._enabled.clear()
    chat.join(nick, account=account)
    chat.say(nick, "!casino grant op 5")
    assert chat.chips("op") == (1005 if is_admin else 1000)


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
