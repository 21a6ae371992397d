"""Whole chat lines, mostly near misses of real commands, at tables in every state."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sopel_casino.config import BOT_OPTIONS
from sopel_casino.core.amounts import is_share, read_amount
from sopel_casino.core.options import spelled
from sopel_casino.core.phrases import ENGLISH, Refusal
from sopel_casino.tables.options import CHANNEL_OPTIONS
from tests.conftest import FUZZ
from tests.support.books import audit

pytestmark = pytest.mark.fuzz

WORDS = [
    "b4",
    "r",
    "s",
    "wild",
    "w",
    "wd4",
    "red",
    "blue",
    "uno",
    "[GS]",
    "draw",
    "two",
    "14",
    "0",
    "6",
    "50",
    "1,000",
    "-5",
    "all",
    "on",
    "off",
    "help",
    "duel",
    "top",
    "stats",
    "set",
    "unset",
    "me",
    "rules",
    "merge",
    "grant",
    "alice",
    "bob",
    "Casino",
    "#cards",
    "#x",
    "quick",
    "alltime",
    "nearme",
    "last",
    "words",
    "21",
    "hand_size",
    "min_bet",
    "web",
    "color",
    "=",
    "nick:",
    "account:bob",
    ",",
    ":",
    "%s",
    "{0}",
    "';",
    "--",
    "<b>",
    "\\",
    "$(x)",
    "٣",
    "²",
    "ß",
    "İ",
    "💥",
]
NOISE = ("\x01", "\x01ACTION", "\x02", "\x0304", "\x00", "\rQUIT", "\ufdd0", "\u2028", "9" * 400)
PRIVATE_SUCCESSES = (
    *("You drew", "Your ", "collects", "grant", "belong"),
    *("I will ", "in for the next", "next game", "off the list", "auto is off"),
)


def plays_in_private(chat, nick):
    guests = (live.table.guest for live in chat.runtime.casino.tables)
    return any(guest and guest.nick == nick for guest in guests)


def stored(chat):
    with chat.engine.connect() as connection:
        tables = ("tables", "ledger", "wallets", "stakes", "settings", "games", "players")
        return [connection.exec_driver_sql(f"SELECT * FROM casino_{t}").all() for t in tables]


@pytest.mark.parametrize("seed", range(max(1, FUZZ // 250)))
def test_chat_lines_raise_nothing_inject_nothing_and_a_refusal_changes_nothing(open_chat, seed):
    chat, dice = open_chat(), random.Random(seed)
    names = [
        name
        for command in dict(chat.bot.rules.get_all_commands())["casino"].values()
        for name in (command.name, *command.aliases)
    ]
    written, send = [], chat.bot.backend.irc_send
    for nick in ("alice", "bob", "owner"):
        chat.join(nick)
    chat.bot.backend.irc_send = lambda data: (written.append(data), send(data))
    refusals = 0
    for _ in range(1500):
        if not chat.table() and dice.random() < 0.3:
            opener = dice.choice(
                ["!uno", "!ujoin", "!blackjack 20", "!blackjack duel", "!poker 20"]
            )
            chat.script("owner !casino on", f"alice {opener}", "alice !join", "bob !join")
            chat.say("alice", dice.choice(["!start"] * 3 + ["hm"]))
        name = dice.choice(names + ["casino", "casino set", "pl", "draw"] * 4)
        words = [
            dice.choice(NOISE if dice.random() < 0.1 else WORDS) for _ in range(dice.randrange(4))
        ]
        text = dice.choice(["!", "!", ".", ""]) + " ".join([name, *words])
        nick = dice.choice(["alice", "bob", "owner"])
        before = stored(chat)
        target, was_private = dice.choice(["#cards"] * 9 + ["Casino"]), plays_in_private(chat, nick)
        said = chat.say(nick, text, target)
        if target == "Casino" and (was_private or plays_in_private(chat, nick)):
            continue  # there a move is answered in private too
        if not said.public and not any(word in said.text for word in PRIVATE_SUCCESSES):
            refusals += bool(said)
            assert stored(chat) == before, text
    assert refusals > 100
    audit(chat.engine)
    for data in written:
        assert data.startswith((b"PRIVMSG ", b"NOTICE "))
        assert not set(data[:-2]) & set(b"\r\n\x00\x01")


@given(st.text() | st.text("0123456789,-.alk% "))
def test_an_amount_is_a_positive_whole_number_or_refused(word):
    try:
        amount = read_amount(word, lambda: 10**5)
    except Refusal:
        return
    assert isinstance(amount, int)
    assert amount > 0
    if word.replace(",", "").isdecimal():
        assert amount == int(word.replace(",", ""))
    elif is_share(word):
        assert amount <= 10**5


@pytest.mark.parametrize("option", (BOT_OPTIONS | CHANNEL_OPTIONS).values(), ids=lambda o: o.name)
def test_a_setting_reads_back_or_is_refused_by_name(option):
    @given(st.text() | st.text("0123456789,.-") | st.sampled_from(["YES", "off", "free", "utc"]))
    def check(text):
        try:
            value, complaint = option.parse(text), ""
        except ValueError as error:
            complaint = str(error)
        if complaint:
            assert complaint.startswith(f"{option.name} takes {ENGLISH.say(option.accepts)}")
        else:
            assert option.parse(spelled(value)) == value

    check()
