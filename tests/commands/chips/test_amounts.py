import pytest

from sopel_casino.core.amounts import names_amount, read_amount

AMOUNTS = [
    *(("0.2k", 200), ("1K", 1000), (".05k", 50), ("half", 500), ("Max!", 1000), ("25%", 250)),
    *(("12.5%", 125), ("50.", 50), ("0.3k for luck", 300)),
]


@pytest.mark.parametrize(("typed", "chips"), AMOUNTS)
def test_each_way_to_write_an_amount(typed, chips):
    assert names_amount(typed.split())
    assert read_amount(typed.split()[0], lambda: 1000) == chips


@pytest.mark.parametrize(("typed", "chips"), [("0.2k", 200), ("25%", 250)])
@pytest.mark.parametrize(
    "lines",
    [
        ["alice !bj {}"],
        ["alice !uno {}"],
        ["alice !holdem {} 1/2"],
        ["bob !holdem 500", "alice !join {}"],
        ["bob !bj", "alice !join {}"],
        ["bob !bj", "alice !join 10", "alice !join {}"],
        ["bob !bj", "bob !start", "bob stand", "alice !bet {}"],
    ],
    ids=["bet", "pot", "buy-in", "later buy-in", "join", "change", "next hand"],
)
def test_an_amount_is_staked_and_shown_as_a_number(chat, lines, typed, chips):
    assert f" {chips:,}" in chat.script(*(line.format(typed) for line in lines)).public.text
    assert chat.chips("alice") == 1000 - chips


def test_a_share_stops_at_the_largest_bet(open_chat):
    chat = open_chat(max_bet=300)
    assert "bets 300" in chat.say("alice", "!bj half").text


def test_a_pot_can_be_joined_by_any_spelling_of_its_price(chat):
    chat.script("alice !uno 500", "bob !join half", "carol !join 0.5k")
    assert "500" in chat.say("dave", "!join 25%").refusal_for("dave")
    assert chat.seated() == ["alice", "bob", "carol"]


def test_a_bad_amount_is_refused(chat):
    for typed in ("0k", "1.2345k", "1,5k", "2kk", "0%", "101%", "-5%", "0.1%", "9k"):
        assert chat.say("alice", f"!bj {typed}").refusal_for("alice")
    assert chat.table() is None


def test_a_rebuy_may_be_a_share_of_the_wallet(chat):
    chat.script("alice !holdem 500", "bob jo", "alice !start")
    chat.say(chat.awaited(), "fold")
    assert "125" in chat.say("alice", "!rebuy 25%").text
    assert chat.chips("alice") == 375


@pytest.mark.parametrize(
    "words",
    ["all the luck", "half past", "max is late", "100% sure", "all in good time", "half?"],
)
def test_chat_after_a_command_is_never_an_amount(chat, words):
    chat.script("alice !bj 500", "alice !start", "alice stand")
    chips = chat.chips("alice")
    assert chips > 1000
    chat.join("bob")
    for command in ("!give bob", "!bet", "!uno", "!holdem", "!bj"):
        assert chat.say("alice", f"{command} {words}").refusal_for("alice")
    assert chat.say("owner", f"!casino grant alice {words}").refusal_for("owner")
    assert "alice joins (2 of" in chat.script("bob !bj", f"alice !join {words}").text
    assert (chat.chips("alice"), chat.chips("bob")) == (chips, 1000)


@pytest.mark.parametrize(("typed", "chips"), [("0.1k", 100), ("10%", 150), ("max", 500)])
def test_a_gift_takes_the_same_amounts(chat, typed, chips):
    chat.script("alice !bj 500", "alice !start", "alice stand", "bob hello")
    assert chat.say("alice", f"!give bob {typed}").text == f"alice gives bob {chips} chips."
    assert chat.chips("bob") == 1000 + chips


@pytest.mark.parametrize(("typed", "balance"), [("1.5k", 2500), ("-half", 500), ("+10%", 1100)])
def test_so_does_a_grant(chat, typed, balance):
    chat.script("bob hello", f"owner !casino grant bob {typed}")
    assert chat.chips("bob") == balance


@pytest.mark.parametrize("game", ["uno", "blackjack", "poker", "holdem"])
def test_help_says_how_to_bet(chat, game):
    assert "add an amount" in chat.say("alice", "!games").text
    assert any(f"!{game} {n}" in chat.say("alice", f"!{game} more").text for n in (20, 50, 500))


def test_without_chips_the_opening_line_offers_no_bet(open_chat):
    chat = open_chat(chips="no")
    assert chat.say("alice", "!bj").text.endswith("or !start.")
