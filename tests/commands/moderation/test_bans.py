"""Whom a ban holds, for how long, and who may set and lift it."""

import pytest
import sqlalchemy as sa

from sopel_casino.commands.bans import MOST_BANS
from sopel_casino.store import bans
from sopel_casino.store.database import CACHE_SECONDS
from tests.commands.moderation.support import is_kept_out
from tests.support.chat import CHANNEL


@pytest.fixture
def chat(chat):
    chat.join("troll", host="bridge.test")
    return chat


def test_they_are_told_in_private_once(chat):
    lines = chat.say("op", "!casino ban troll 1h")
    assert [(line.target, line.text) for line in lines] == [
        (CHANNEL, "troll is banned from the tables here for 1 h."),
        ("troll", "You are banned from the tables in #cards for 1 h."),
    ]
    assert not chat.say("troll", "!uno")
    chat.restart()
    chat.say("alice", "!uno")
    for text in ("jo", "!join", "!uno", "!uwait", "!cut x", "!stop", "!status", "again"):
        assert not chat.say("troll", text)
    assert chat.seated() == ["alice"]


def test_a_ban_ends_on_time_or_when_it_is_lifted(chat):
    chat.script("op !casino ban troll 1h", "bob hi", "op !casino ban bob")
    chat.now += 3599
    assert is_kept_out(chat, "troll")
    chat.now += 1
    assert not is_kept_out(chat, "troll")
    chat.restart(after=10**9)
    assert is_kept_out(chat, "bob")
    assert chat.say("op", "!casino unban BOB:").text == "The ban on bob is lifted."
    assert not is_kept_out(chat, "bob")


def test_it_holds_through_a_nick_change_a_reconnect_and_a_restart(chat):
    chat.say("op", "!casino ban troll")
    chat.rename("troll", "angel")
    assert is_kept_out(chat, "angel")
    chat.quit("angel")
    chat.feed(f":saint!other@bridge.test JOIN {CHANNEL} * :x")
    assert "banned" in chat.feed(f":saint!other@bridge.test PRIVMSG {CHANNEL} :!uno").text
    chat.restart()
    chat.join("monk", host="bridge.test")
    assert is_kept_out(chat, "monk")
    assert is_kept_out(chat, "troll")  # the same nick from another host
    assert not is_kept_out(chat, "alice")
    assert not is_kept_out(chat, "monk", "#other")
    assert "ban on troll is lifted" in chat.say("op", "!casino unban monk").text


def test_it_follows_the_account_and_spares_another_account_on_the_nick(chat):
    chat.join("bob", account="robert")
    chat.say("op", "!casino ban bob")
    chat.quit("bob")
    chat.join("rob", account="Robert", host="phone.test")
    chat.join("bob", account="roberta", host="home.test")
    assert (is_kept_out(chat, "rob"), is_kept_out(chat, "bob")) == (True, False)


@pytest.mark.parametrize("first_sign", ["rename", "command"])
def test_a_ban_on_someone_absent_gets_their_host_when_they_show_up(chat, first_sign):
    assert "I do not see eve" in chat.say("op", "!casino ban eve 2d").to("op").text
    chat.join("eve")
    if first_sign == "command":
        assert "for 2 d" in chat.say("eve", "!uno").refusal_for("eve")
        chat.quit("eve")
        chat.join("eva", host=chat.source("eve").partition("@")[2])
    else:
        chat.rename("eve", "eva")
    assert is_kept_out(chat, "eva")


def test_the_table_remembers_the_host_of_someone_who_has_just_quit(chat):
    chat.say("troll", "!uno")
    chat.quit("troll")
    chat.say("op", "!casino ban troll")
    chat.join("angel", host="bridge.test")
    assert is_kept_out(chat, "angel")


def test_on_a_shared_host_it_follows_the_user_name(chat):
    neighbour = ":alice!alice@bridge.test"
    chat.feed(f"{neighbour} JOIN {CHANNEL} * :x")
    assert "only *!user@bridge.test" in chat.say("op", "!casino ban troll").to("op").text
    chat.rename("troll", "angel")
    assert is_kept_out(chat, "angel")
    assert chat.feed(f"{neighbour} PRIVMSG {CHANNEL} :!uno").public


def test_a_gateway_counts_as_shared_before_anyone_else_comes_by_it(chat):
    chat.join("eve", host="gateway/web/chat")
    chat.say("op", "!casino ban eve")
    visitor = ":alice!alice@gateway/web/chat"
    assert chat.feed(f"{visitor} JOIN {CHANNEL} * :x", f"{visitor} PRIVMSG {CHANNEL} :!uno").public


def test_where_all_have_one_address_it_follows_each_change_of_nick(chat):
    chat.join("alice", host="bridge.test")
    chat.say("op", "!casino ban troll")
    chat.feed(chat.rename("troll", "a", silently=True), chat.rename("a", "b", silently=True))
    chat.restart()
    chat.rename("b", "c")
    assert [is_kept_out(chat, nick) for nick in ("c", "alice", "b")] == [True, False, False]


@pytest.mark.parametrize(
    "typed",
    [
        *("*!*@bridge.test", "*!*@*idge.TES?", "user@bridge.test", "bridge.test"),
        *("@bridge.test", "tro*", "troll!user", "@troll", "Troll,", "<troll>", "nick:troll"),
    ],
)
def test_ways_to_name_someone(chat, typed):
    chat.say("op", f"!casino ban {typed}")
    assert (is_kept_out(chat, "troll"), is_kept_out(chat, "alice")) == (True, False)
    assert "is lifted" in chat.say("op", f"!casino unban {typed}").text
    assert not is_kept_out(chat, "troll")


def test_brackets_in_a_mask_are_letters_and_many_stars_cost_nothing(chat):
    chat.script("op !casino ban [ab]*", f"op !casino ban {'*a' * 40}z")
    nicks = ("{AB}c", "alice", "a" * 60)
    assert [is_kept_out(chat, nick) for nick in nicks] == [True, False, False]


def test_each_under_a_mask_is_told_once(chat):
    nicks = [f"spam{n}" for n in range(5)]
    for n, nick in enumerate(nicks):
        chat.join(nick, host=f"{n}.farm.test")
    start = len(chat.heard)
    assert "spam3 and spam4" in chat.say("op", "!casino ban *.farm.test").to("op").text
    chat.script(*(f"{nick} !uno" for nick in nicks * 2))
    assert [line.target for line in chat.heard[start:] if "You are" in line.text] == nicks
    assert "ban on *!*@*.farm.test" in chat.say("op", "!casino unban spam1").refusal_for("op")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "Type !casino ban"),
        ("*", "everyone"),
        ("*!*@*", "everyone"),
        ("*!~*@*.*", "everyone"),
        ("*!user@*", "on you too"),
        ("op", "on you too"),
        ("owner", "is an admin"),
        ("$a:boss", "is an admin"),
        ("casino", "myself"),
        ("1h troll", "neither"),
        ("#cards", "neither"),
        ("x" * 300, "neither"),
        ("troll 10", "not a time"),
        ("troll alice", "not a time"),
    ],
)
def test_what_is_refused(open_chat, typed, why):
    chat = open_chat(admins="$a:boss")
    assert why in chat.say("op", f"!casino ban {typed}").refusal_for("op")
    assert "Nobody is banned" in chat.say("op", "!casino bans").text


def test_it_takes_an_operator_in_the_channel(chat):
    for word in ("ban op", "unban op", "bans"):
        assert "Only an operator" in chat.say("troll", f"!casino {word}").refusal_for("troll")
        assert "in the channel" in chat.say("owner", f"!casino {word}", "Casino").text


def test_no_mask_holds_against_an_admin(chat):
    chat.join("owner", host="bridge.test")
    assert chat.say("op", "!casino ban bridge.test").to("op").text == "Here it matches troll."
    assert not is_kept_out(chat, "owner")


def test_a_banned_operator_keeps_order_but_cannot_free_themselves(chat):
    chat.script("owner !casino ban op", "alice !uno")
    assert not chat.say("op", "jo")
    assert "falls on you" in chat.say("op", "!casino unban op").refusal_for("op")
    chat.say("op", "!casino ban op 1s").refusal_for("op")
    chat.say("op", "!stop")
    assert is_kept_out(chat, "op")


def test_a_second_ban_replaces_the_first_and_keeps_its_host(chat):
    chat.say("op", "!casino ban troll")
    chat.quit("troll")
    chat.say("op", "!casino ban troll 90m")
    listing = chat.say("op", "!casino bans").refusal_for("op")
    assert listing == "1 ban: troll (*!*@bridge.test) for another 1 h 30 min."


def test_a_long_list_has_pages_a_search_and_an_end(chat):
    with chat.engine.begin() as connection:
        for number in range(MOST_BANS - 1):
            bans.add(connection, bans.Ban(channel=CHANNEL, nick=f"n{number}"), chat.now)
    assert "is banned" in chat.say("op", "!casino ban troll").text
    assert "200 bans at most" in chat.say("op", "!casino ban eve").refusal_for("op")
    first = chat.say("op", "!casino bans").refusal_for("op")
    assert first.startswith("200 bans: troll")
    assert "page 1 of 20" in first
    assert "n0 until lifted" in chat.say("op", "!casino bans 99").text
    assert chat.say("op", "!casino bans n77").text == "1 ban: n77 until lifted."


def test_the_ban_of_another_bot_on_the_database_arrives(chat):
    with chat.engine.begin() as connection:
        bans.add(connection, bans.Ban(channel=CHANNEL, nick="troll"), chat.now)
    chat.now += CACHE_SECONDS
    chat.wait(1)
    assert is_kept_out(chat, "troll")


def test_bans_add_no_query_to_chat_or_to_a_move(chat):
    def cost(nick, text):
        queries.clear()
        chat.say(nick, text)
        return len(queries)

    queries = []
    chat.script("alice !uno", "bob jo", "alice !start", "alice !count", "bob !count")
    chat.say("troll", "!count")
    sa.event.listen(sa.engine.Engine, "before_cursor_execute", note := lambda *a: queries.append(a))
    try:
        chat.script("op !casino ban troll", "op !casino ban bob", "op !casino ban *.farm.test")
        assert queries
        assert [cost("troll", "hello"), cost("alice", "hello"), cost("troll", "!join")] == [0] * 3
        assert cost(chat.awaited(), "dr")
        assert not [query for query in queries if "casino_bans" in query[2]]
    finally:
        sa.event.remove(sa.engine.Engine, "before_cursor_execute", note)


def test_erasing_a_name_takes_only_the_bans_that_hold_it(chat):
    chat.script(
        *(f"op !casino ban {who}" for who in ("Eve", "$a:eve", "*!~eve@*", "eve*", "steve"))
    )
    with chat.engine.begin() as connection:
        assert bans.erase(connection, ["EVE"]) == 4
        assert [ban.nick for ban in bans.in_force(connection, 0)] == ["steve"]


def test_bans_are_stored_alike_on_every_database(open_chat, database_url):
    chat = open_chat(name="other", core={"db_url": database_url})
    chat.script("op !casino ban Zoë 1h", "op !casino ban eve", "op !casino ban bob")
    chat.script("eve !uno", "op !casino unban bob")
    chat.restart(after=60)
    assert not chat.say("eve", "!uno")
    listing = chat.say("op", "!casino bans").text
    assert listing == "2 bans: eve (*!*@host1.test) until lifted · Zoë for another 59 min."
