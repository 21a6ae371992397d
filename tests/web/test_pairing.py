"""Who gets a pass, and what ends it."""

import gzip
import re

import pytest
import sqlalchemy as sa

from sopel_casino.cli.main import main
from sopel_casino.store.schema import passes
from tests.support.tabs import LINK, cookie_from, fetch, use_link


def stored(club):
    with club.chat.engine.connect() as connection:
        return connection.execute(sa.select(passes)).all()


def test_a_link_is_private_and_works_once(club):
    answer = club.chat.say("ann", "!web").refusal_for("ann")
    assert fetch(LINK.search(answer)[0]).getheader("Set-Cookie") is None  # a preview
    _url, cookie = use_link(answer)
    assert club.open(cookie).scene["nick"] == "ann"
    assert use_link(answer)[1] == ""


def test_a_link_ends_after_ten_minutes_or_with_the_next(club):
    first, second = (club.chat.say("ann", "!web").text for _ in range(2))
    assert use_link(first)[1] == ""
    club.chat.now += 600
    assert use_link(second)[1] == ""


@pytest.mark.parametrize("guess", ["", "A" * 24, "\x00\xff", "' OR 1=1 --"])
def test_a_guess_is_no_link_and_no_cookie(club, guess):
    name = club.pair("ann").cookie.partition("=")[0]
    assert fetch(f"{club.url}link", guess).status == 410
    assert club.open(f"{name}={guess.encode().hex()}").scene["nick"] == ""


def test_the_cookie_is_guarded_and_only_its_digest_is_kept(club, caplog):
    caplog.set_level("DEBUG", "sopel.externals")
    url, link = LINK.search(club.chat.say("ann", "!web").text).groups()
    response = fetch(f"{url}link", link)
    assert {"HttpOnly", "SameSite=Strict"} <= set(response.getheader("Set-Cookie").split("; "))
    token = cookie_from(response).partition("=")[2]
    assert len(stored(club)) == 1
    assert token not in f"{stored(club)}{caplog.text}"
    assert link not in caplog.text


def test_a_bridged_person_pairs_by_a_code_that_is_no_use_to_others(club):
    bridge, tab = club.bridge(), club.at_the_door()
    advice = bridge.say("dana", "!web").text
    assert f"Open {club.url} and" in advice
    assert not LINK.search(advice)
    typed = tab.scene["code"]
    assert "shows the cards of dana/discord" in bridge.say("dana", typed.lower()).public.text
    assert "No page shows that code" in club.script(f"mallory {typed}").refusal_for("mallory")
    assert (tab.scene["nick"], tab.scene["code"]) == ("dana/discord", "")
    assert fetch(f"{club.url}link", typed.split()[1]).status == 410


def test_whoever_types_an_overheard_code_first_only_gives_their_own_cards_away(club):
    tab = club.at_the_door()
    assert club.script(f"mallory {tab.scene['code']}").to("mallory") == []
    assert tab.scene["nick"] == "mallory"


def test_a_code_outlasts_a_reload_but_not_ten_minutes(club):
    tab = club.at_the_door()
    typed = tab.scene["code"]
    assert fetch(f"{club.url}code", "", Cookie=tab.cookie).getheader("Set-Cookie") is None
    assert club.open(tab.cookie).scene["code"] == typed
    club.chat.now += 600
    assert "No page shows" in club.script(f"ann {typed}").text
    assert tab.scene["code"] == ""


def test_five_wrong_codes_stop_a_guesser_under_any_nick(club):
    tab = club.at_the_door()
    club.script(*["mallory !web AAAAAA"] * 5)
    club.chat.rename("mallory", "eve")
    assert "too many wrong codes" in club.script(f"eve {tab.scene['code']}").text
    assert "shows the cards of ann" in club.script(f"ann {tab.scene['code']}").text


def idle(club):
    club.chat.now += 12 * 3600


ENDS = {
    "off": lambda club: club.chat.say("ann", "!web off"),
    "kick": lambda club: club.chat.part("ann", kicked=True),
    "ban": lambda club: club.chat.say("op", "!casino ban ann"),
    "forget": lambda club: [
        club.chat.say("owner", f"!casino forget ann{w}") for w in ("", " confirm")
    ],
    "idle": idle,
}


@pytest.mark.parametrize("end", ENDS)
def test_what_ends_a_pass_ends_it_for_open_and_closed_browsers(club, end):
    shut, tab, other = club.pair("ann"), club.pair("ann"), club.pair("bob")
    club.close(shut)
    club.during(lambda: ENDS[end](club))
    assert (tab.scene["nick"], tab.scene["moves"]) == ("", [])
    assert other.scene["nick"] == ("" if end == "idle" else "bob")
    club.chat.say("op", "!casino unban ann")
    club.restart()
    assert [club.open(old.cookie).scene["nick"] for old in (shut, tab)] == ["", ""]
    assert club.open(other.cookie).scene["nick"] == other.scene["nick"]


@pytest.mark.parametrize("end", ENDS)
def test_what_ends_a_pass_leaves_no_link_that_works(club, end):
    answer = club.chat.say("ann", "!web").text
    ENDS[end](club)
    assert use_link(answer)[1] == ""


def test_a_cookie_whose_pass_has_ended_is_not_revived_by_a_code(club):
    old = club.pair("ann").cookie
    club.script("ann !web off")
    tab = club.open(cookie_from(fetch(f"{club.url}code", "", Cookie=old)))
    club.script(f"ann {tab.scene['code']}")
    assert (tab.scene["nick"], club.open(old).scene["nick"]) == ("ann", "")


def test_playing_keeps_a_pass_alive(club):
    tab = club.pair("ann")
    club.chat.now += 11 * 3600
    club.tap(tab, "uno")
    club.chat.now += 11 * 3600
    club.restart()
    assert club.open(tab.cookie).scene["nick"] == "ann"


def test_a_banned_person_gets_no_link(club):
    club.chat.join("ann")
    club.script("op !casino ban ann")
    assert "banned" in club.script("ann !web").refusal_for("ann")


def test_a_sixth_browser_takes_the_place_of_the_first(club):
    tabs = []
    for _ in range(6):
        tabs.append(club.pair("ann"))
        club.wait(1)
    assert [tab.scene["nick"] for tab in tabs] == ["", *["ann"] * 5]


def test_a_pass_follows_a_nick_change_and_never_the_old_nick(club):
    tab = club.pair("ann")
    club.close(tab)
    club.during(lambda: club.chat.rename("ann", "annie"))
    club.chat.join("ann")
    club.restart()
    club.script("ann !uno", "ann !start")
    tab = club.open(tab.cookie)
    assert (tab.scene["nick"], tab.table["own"]) == ("annie", None)


def test_a_merged_record_keeps_its_passes_in_reach(club):
    tab = club.pair("ann")
    club.script("bob !daily", "owner !casino merge ann bob")
    assert tab.scene["nick"] == "ann"
    club.script("bob !web off")
    assert (tab.scene["nick"], stored(club)) == ("", [])


def test_a_dump_has_no_pass(club, tmp_path):
    club.pair("ann")
    out = tmp_path / "dump.gz"
    assert main(["dump", "-c", str(club.chat.config_path), "--out", str(out)]) == 0
    dumped = gzip.decompress(out.read_bytes()).decode()
    assert re.search(r"\bann\b", dumped)
    assert stored(club)[0].digest not in dumped


def test_without_the_setting_the_command_says_so(chat):
    assert "has not turned the browser on" in chat.say("ann", "!web").refusal_for("ann")


@pytest.mark.parametrize("how", ["off", "kick", "crowd"])
def test_a_stranger_under_the_nick_cannot_end_the_page_that_holds_its_seat(club, how):
    tab = club.pair("ann")
    club.script("ann !uno 50", "bob jo", "ann !start")
    club.chat.quit("ann")
    club.chat.join("ann", host="stranger.example")
    club.wait(2)
    own = [club.pair("ann") for _ in range(5 if how == "crowd" else 1)]
    if how != "crowd":
        club.during(lambda: ENDS[how](club))
    club.wait(1)
    assert tab.scene["nick"] == "ann"
    assert tab.cards
    assert own[-1].scene["nick"] == ("ann" if how == "crowd" else "")
