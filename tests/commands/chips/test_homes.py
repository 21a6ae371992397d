"""A wallet belongs to a person, also one who has no account."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from sopel_casino.cli.main import main
from sopel_casino.store.schema import handouts, homes, wallets
from tests.commands.corrections.support import RELEASES, play
from tests.games.blackjack.test_in_chat import stack  # noqa: F401
from tests.support.books import audit
from tests.support.chat import CHANNEL, Chat, write_config

DAY = 86400
HOME, ELSEWHERE = "dsl-1.isp.example", "cafe.example"
LIMITED = "can lose a tenth in a day"


def connect(chat, nick, host):
    if nick in chat.members[CHANNEL]:
        chat.quit(nick)
    chat.join(nick, host=host)


def log_in(chat, nick, account):
    chat.accounts[nick] = account
    chat.feed(f"{chat.source(nick)} ACCOUNT {account}")


def is_at_home(chat, nick="ann"):
    refusal = chat.say(nick, "!give op 1000000").refusal_for(nick)
    assert "only your winnings" in refusal or "another address" in refusal
    return "another address" not in refusal


def rows(chat, query):
    with chat.engine.connect() as connection:
        return connection.execute(query).all()


def all_chips(chat):
    return rows(chat, sa.select(sa.func.sum(wallets.c.balance)))[0][0]


@pytest.fixture
def ann(chat):
    """She has won 200 chips and a game."""
    connect(chat, "ann", HOME)
    chat.script("ann !uno 200", "bob !join", "ann !start", "bob !leave")
    assert chat.chips("ann") == 1200
    yield chat
    audit(chat.engine)


@pytest.fixture
def stranger(ann):
    connect(ann, "ann", ELSEWHERE)
    return ann


def test_a_stranger_on_her_nick_cannot_give_and_she_can(stranger):
    refusal = stranger.say("ann", "!give bob 200").refusal_for("ann")
    assert "another address" in refusal
    assert "Logging in" in refusal
    connect(stranger, "ann", HOME)
    assert stranger.say("ann", "!give bob 200").public.text == "ann gives bob 200 chips."


@pytest.mark.parametrize(
    ("source", "is_home"),
    [
        (f"other@{HOME}", True),
        ("~user@dsl-77.north.isp.example", True),
        ("other@dsl-77.isp.example", False),
        ("user@dsl-1.notisp.example", False),
    ],
)
def test_home_is_the_host_or_the_user_name_at_the_provider(ann, source, is_home):
    ann.quit("ann")
    ann.source = lambda nick: f":ann!{source}" if nick == "ann" else Chat.source(ann, nick)
    assert is_at_home(ann) == is_home


def test_a_home_lapses_when_it_is_not_seen_for_thirty_days(ann):
    ann.now += 29 * DAY
    ann.say("ann", "!chips")
    connect(ann, "ann", ELSEWHERE)
    ann.now += 29 * DAY
    assert not is_at_home(ann)
    ann.now += DAY
    assert is_at_home(ann)
    connect(ann, "ann", HOME)
    assert not is_at_home(ann)


@pytest.mark.parametrize("opener", ["!uno", "!blackjack", "!blackjack duel", "!holdem tournament"])
def test_from_elsewhere_no_stake_is_over_a_tenth(stranger, opener):
    refusal = stranger.say("ann", f"{opener} 121").refusal_for("ann")
    assert f"{LIMITED}, which leaves 120 chips" in refusal
    stranger.say("ann", f"{opener} 120")
    assert stranger.chips("ann") == 1080


def test_the_tenth_holds_over_games_and_channels_until_the_next_day(stranger):
    stranger.script("bob !uno 100", "ann !join", "bob !start", "ann !leave")
    assert "leaves 20 chips" in stranger.say("ann", "!blackjack 21", "#other").text
    stranger.restart()
    assert "leaves 20 chips" in stranger.say("ann", "!blackjack all", "#other").text
    stranger.now += DAY
    assert "leaves 110 chips" in stranger.say("ann", "!blackjack 111", "#other").text


def test_a_stake_that_comes_back_is_no_loss(stranger):
    for _ in range(2):
        assert stranger.script("ann !blackjack 120").public
        stranger.say("ann", "!leave")
    assert "leaves 120 chips" in stranger.say("ann", "!blackjack 121").text


@pytest.mark.parametrize("move", ["!double", "!split"])
def test_the_tenth_holds_for_a_double_and_a_split(stranger, stack, move):  # noqa: F811
    stack("5 5  10 8  2 3 4 5")
    prompt = stranger.script("ann !blackjack 100", "ann !start").text
    assert "!surrender" in prompt
    assert move[1:] not in prompt
    assert f"{LIMITED}, which leaves 20 chips" in stranger.say("ann", move).refusal_for("ann")
    assert stranger.chips("ann") == 1100


def test_the_tenth_holds_for_a_buy_in_and_a_rebuy(stranger):
    stranger.say("bob", "!holdem 1/2 100")
    assert LIMITED in stranger.say("ann", "!join 150").refusal_for("ann")
    stranger.script("ann !join 100", "bob !start")
    assert "leaves 20 chips" in stranger.say("ann", "!rebuy 50").refusal_for("ann")
    assert stranger.chips("ann") == 1100


def test_a_connection_keeps_its_record_under_a_nick_that_has_none(ann):
    ann.rename("ann", "ann_")
    ann.rename("ann_", "ann|away")
    assert (ann.chips("ann|away"), ann.record("ann|away")) == (1200, ann.record("ann"))
    assert "nobody called" in ann.say("op", "!chips ann_").text
    connect(ann, "ann|away", ELSEWHERE)
    assert "has 1,000" in ann.say("ann|away", "!chips").text
    assert ann.chips("ann") == 1200


def test_a_nick_that_has_a_record_keeps_it(ann):
    ann.quit("bob")
    ann.rename("ann", "bob")
    assert (ann.chips("bob"), is_at_home(ann, "bob")) == (800, False)


@pytest.mark.parametrize("nick", ["ann", "ann_w", "ann_"])
def test_a_first_login_brings_the_record_along(ann, nick):
    log_in(ann, "ann", "ann_w")
    if nick != "ann":
        ann.rename("ann", nick)
    assert ann.chips(nick) == 1200
    ann.quit(nick)
    ann.join("phone", account="ann_w", host=ELSEWHERE)
    assert ann.say("phone", "!give bob 200").public
    assert len(rows(ann, sa.select(homes))) == 1  # bob's


def test_a_stranger_takes_her_record_neither_to_an_account_nor_to_a_nick(stranger):
    stranger.rename("ann", "mal")
    assert stranger.chips("mal") == 1000
    stranger.rename("mal", "ann")
    log_in(stranger, "ann", "mallory")
    assert "has 1,000" in stranger.say("ann", "!chips").text
    connect(stranger, "ann", HOME)
    assert stranger.chips("ann") == 1200


def test_twenty_nicks_bring_no_new_chips(chat):
    chat.script("n0 !daily", "bob !daily")
    for n in range(20):
        chat.rename(f"n{n}", nick := f"n{n + 1}")
        chat.script(f"{nick} !daily", f"{nick} !uno 1000", "bob !join", "bob !start")
        chat.say(nick, "!leave")
    assert all_chips(chat) == 2400


def test_one_address_gets_free_chips_for_three_nicks_a_day(chat):
    for nick in "abcd":
        connect(chat, nick, HOME)
    chat.script("a !daily", "b !uno 10", "c !daily")
    for command in ("!daily", "!bailout", "!blackjack 10", "!blackjack all", "!chips"):
        assert "Three other nicks" in chat.say("d", command, "#other").refusal_for("d")
    assert chat.chips("d") == 0
    assert chat.say("b", "!daily").public
    chat.join("e", host=HOME, account="e")
    assert "has 1,200" in chat.say("e", "!daily").text
    chat.now += DAY
    assert "has 1,200" in chat.say("d", "!daily").text


def test_a_gift_opens_no_fourth_wallet(ann):
    for nick in "bcd":
        connect(ann, nick, HOME)
    ann.script("ann !give b 1", "ann !give c 1")
    assert "before tomorrow" in ann.say("ann", "!give d 1").refusal_for("ann")


def test_too_few_chips_bring_only_advice_that_works(open_chat):
    chat = open_chat(opening_chips=0, daily_chips=5)

    def advice():
        return chat.say("ann", "!blackjack 500").refusal_for("ann").partition(". ")[2]

    assert advice() == "!daily and !bailout bring more."
    chat.say("ann", "!daily")
    assert advice() == "!bailout brings more."
    chat.script("ann !bailout", "owner !casino grant ann -100")
    assert advice() == "Without an amount, every game is free."


def test_rich_lists_this_channels_players_and_chips_no_hidden_balance(chat):
    play(chat, "!uno 10", "ann", "bob")
    play(chat, "!uno 10", "cyd", "dan", channel="#other")
    chat.say("bob", "!casino me hide")
    listed = chat.say("op", "!rich").text
    assert [nick for nick in ("ann", "bob", "cyd", "dan") if nick in listed] == ["ann"]
    assert "cyd" in chat.say("op", "!rich", "Casino").text
    assert chat.say("op", "!chips bob").text == "The chips of bob are hidden."
    assert "bob has" in chat.say("bob", "!chips").refusal_for("bob")


def test_a_merge_keeps_the_home_of_the_record_that_stays(ann):
    ann.say("owner", "!casino merge bob ann")
    assert (is_at_home(ann), is_at_home(ann, "bob")) == (True, False)


def test_forgetting_erases_the_address(ann):
    ann.say("owner", "!casino forget ann confirm")
    assert [len(rows(ann, sa.select(table))) for table in (homes, handouts)] == [1, 1]


def test_a_dump_carries_homes(ann, tmp_path, open_chat):
    dump, moved = tmp_path / "dump", write_config(tmp_path / "moved.cfg", {}, {})
    assert main(["dump", "--out", str(dump), "-c", str(ann.config_path)]) == 0
    assert main(["restore", str(dump), "-c", str(moved)]) == 0
    chat = open_chat(name="moved")
    connect(chat, "ann", ELSEWHERE)
    assert not is_at_home(chat)


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_a_stored_wallet_finds_its_home_at_first_use(tmp_path, open_chat, release):
    with closing(sqlite3.connect(tmp_path / "bot.db", isolation_level=None)) as database:
        database.executescript((RELEASES / f"{release}.sql").read_text(encoding="utf-8"))
        database.execute("UPDATE casino_identities SET is_account = 0 WHERE name = 'bob'")
    chat = open_chat()
    connect(chat, "bob", HOME)
    assert "bob has 900" in chat.say("bob", "!chips").text
    connect(chat, "bob", ELSEWHERE)
    assert "leaves" in chat.say("bob", "!blackjack 500", "#other").refusal_for("bob")
    connect(chat, "bob", HOME)
    assert is_at_home(chat, "bob")


def test_again_stakes_nothing_of_a_record_that_an_account_has_taken(chat):
    chat.script("ann !daily")
    chat.quit("ann")
    chat.join("ann", host="stranger.example")
    chat.script("ann !blackjack 10", "ann !start", "ann !stand")
    chat.join("annie", account="ann")
    chat.say("annie", "!chips")
    before = chat.chips("annie")
    assert "is in for 10" in chat.say("ann", "again").text
    assert chat.chips("annie") == before
