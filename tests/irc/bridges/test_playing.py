"""At the tables, with no private line."""

import re

import pytest

from sopel_casino.store import homes
from tests.core.test_ways import Page
from tests.support.books import audit
from tests.support.bridges import staked_blackjack
from tests.support.chat import CHANNEL


@pytest.fixture
def page(chat):
    page = Page()
    chat.runtime.network.ways.prefer(page)
    return page


def test_refusals_hints_and_warnings_go_to_the_channel(chat, bridge):
    staked_blackjack(bridge)
    lines = bridge.say("eve", "!hit") + bridge.say("dana", "!hint") + chat.wait(45)
    assert [(line.target, line.text.partition(":")[0]) for line in lines] == [
        (CHANNEL, "eve/discord"),
        (CHANNEL, "dana/discord"),
        (CHANNEL, "dana/discord"),
    ]
    assert "left" in lines[-1].text
    assert "private" not in lines[-1].text
    assert "dana/discord is out of time" in chat.wait(20).text


def test_an_attempt_at_a_move_is_answered_as_on_irc(bridge):
    staked_blackjack(bridge)
    assert "dana/discord" in bridge.say("dana", "?").public.text
    assert "stands" in bridge.say("dana", "Casino: stand").public.text


@pytest.mark.parametrize(
    ("opening", "command"),
    [
        ("", "!uno 20"),
        ("", "!holdem 500"),
        ("", "!blackjack duel 20"),
        ("", "!start alice"),
        ("!uno 20", "jo"),
        ("!holdem 500", "!join"),
        ("!start bob", "!join"),
    ],
)
def test_a_hidden_hand_is_refused_at_once_and_stakes_nothing(chat, bridge, opening, command):
    chat.script("bob hello", f"alice {opening or 'hello'}")
    assert "needs the browser" in bridge.say("dana", command).refusal_for(CHANNEL)
    assert "dana/discord" not in [m.nick for m in (chat.table().members if opening else ())]
    assert chat.chips("dana/discord") == 1000


def test_a_hand_waits_for_the_browser_and_is_never_shown_in_the_channel(chat, bridge, page):
    bridge.say("dana", "!uno 20")
    lines = chat.script("alice jo", "alice !start")
    lines += chat.wait(2)
    assert "dana/discord: your cards are in the browser" in lines.text
    for attempt in ("ca", "!hint", "pl r9", "!play wd red"):
        lines += bridge.say("dana", attempt)
    assert not re.search(r"Your cards|Playable|do not (have|hold)", lines.public.text)
    assert "your eyes only" in lines.text
    page.open_for.add(chat.runtime.network.by_nick(CHANNEL, "dana/discord").contact)
    chat.wait(2)
    assert "Your cards" in "".join(page.shown)


def test_a_duellists_cards_stay_out_of_the_channel(chat, bridge, page):
    bridge.say("dana", "!blackjack duel")
    lines = chat.script("alice !join", "alice !start")
    lines += bridge.say("dana", "!hand") + bridge.say("dana", "!hint")
    assert "Your cards" in lines.to("alice").text
    assert "[" not in lines.public.text


def test_someone_who_never_opens_the_browser_has_their_stake_back(chat, bridge, page):
    bridge.say("dana", "!uno 20")
    chat.script("alice jo", "alice !start")
    chat.wait(70)
    assert chat.table() is None
    assert (chat.chips("dana/discord"), chat.chips("alice")) == (1000, 1000)


def test_a_hidden_balance_stays_hidden(bridge):
    bridge.say("dana", "!casino me hide")
    assert "your eyes only" in bridge.say("dana", "!chips").text


def test_seats_are_held_while_the_relay_is_gone_and_come_back_with_it(chat, bridge):
    staked_blackjack(bridge)
    gone = chat.quit("bridge").text
    assert all(f"{name}/discord has lost the connection" in gone for name in ("dana", "eve"))
    chat.wait(30)
    chat.join("bridge")
    back = chat.wait(1).text
    assert all(f"{name}/discord is back" in back for name in ("dana", "eve")), back
    assert "stands" in bridge.say("dana", "stand").text


def test_someone_on_the_relays_nick_brings_nobody_back(chat, bridge):
    staked_blackjack(bridge)
    chat.quit("bridge")
    chat.join("bridge", host="stranger.test")
    assert "is back" not in chat.wait(2).text
    assert not bridge.say("dana", "stand")


def test_a_game_whose_people_all_went_with_the_relay_is_refunded(chat, bridge, page):
    bridge.say("dana", "!blackjack duel 20")
    bridge.say("eve", "!join")
    bridge.say("dana", "!start")
    chat.quit("bridge")
    assert "Nobody has come back" in chat.wait(65).text
    assert (chat.chips("dana"), chat.chips("eve"), audit(chat.engine)) == (1000, 1000, 0)


@pytest.mark.parametrize(
    "deed", ["KICK #cards bridge :out", "MODE #cards +m", "MODE #cards -v bridge"]
)
def test_silencing_the_relay_costs_its_people_nothing(chat, bridge, deed):
    chat.feed(f":server MODE {CHANNEL} +v Casino")
    staked_blackjack(bridge)
    chat.feed(f"{chat.source('op')} {deed}")
    lines = chat.wait(400)
    assert lines.text.count("that stake goes back") == 2
    assert (chat.chips("dana/discord"), chat.chips("eve/discord")) == (1000, 1000)


def test_a_seat_outlasts_a_restart_without_a_word(chat, bridge):
    staked_blackjack(bridge)
    assert "Waiting" not in chat.restart().text
    assert "stands" in bridge.say("dana", "stand").text


def test_one_relay_gets_free_chips_for_only_so_many_names(bridge):
    for number in range(homes.NAMES_A_DAY):
        assert "collects" in bridge.say(f"name {number}", "!daily").text
    assert "all its free chips" in bridge.say("one more", "!daily").text


def test_go_discord_irc_gets_private_messages_since_it_drops_notices(chat):
    lines = chat.script("alice !uno", "dana~d jo", "alice !start")
    assert {line.command for line in lines.to("dana~d")} == {"PRIVMSG"}
    assert {line.command for line in lines.to("alice")} == {"NOTICE"}
