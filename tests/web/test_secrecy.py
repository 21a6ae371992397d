"""Every byte that each browser is sent, over many seeded hands, against what its reader may know.

That is taken from the game's state and from the channel's lines, never from the game's view.
"""

import json
import random
import re

import pytest

from sopel_casino.games.uno.notation import spell

_UNO = r"[RGBY][0-9SRD]|WD?"
_FRENCH = r"(?:10|[2-9JQKA])[♠♥♦♣]"
_SUITS = str.maketrans("♠♥♦♣", "shdc")
_LEFT_OUT = ("challenge wd", "hint", "leave", "sitout")
"""A challenge shows a hand to one player, which this test would take for a leak."""


def named(card):
    if not isinstance(card, str):
        return spell(card)
    return (
        card.replace("10", "T").translate(_SUITS) if re.fullmatch(_FRENCH, card) else card.lower()
    )


def said_in(text):
    return set(map(named, re.findall(rf"\[({_UNO}|{_FRENCH})\]", text)))


def sent_in(update, since):
    """Apart from the story of earlier hands."""
    scene = json.loads(update)["scene"]
    if not scene:
        return set()
    scene["story"] = [entry for entry in scene["story"] if entry["id"] > since]
    text = json.dumps(scene, ensure_ascii=False)
    faces = re.findall(r'"name": "(\w+)"', text)
    return {*faces, *(name for move in scene["moves"] for name in move["cards"]), *said_in(text)}


def held(table, nick):
    for seat, dealt in zip(table.dealt_seats, table.state.seats, strict=False):
        if seat.nick == nick:
            if table.game_name == "blackjack":
                return {named(card) for hand in dealt.hands for card in hand.cards}
            return set(map(named, dealt.hand if table.game_name == "uno" else dealt.cards))
    return set()


@pytest.mark.server
@pytest.mark.parametrize(
    ("opening", "hands"),
    [
        ("uno 7-0", 2),
        ("uno", 1),
        ("holdem", 15),
        ("blackjack", 12),
        ("blackjack duel", 12),
    ],
)
def test_no_page_is_sent_a_card_that_its_reader_may_not_see(club, opening, hands):
    chat, dice = club.chat, random.Random(opening)
    chat.say("op", "!casino set web on")
    players = {nick: club.pair(nick) for nick in ("ann", "bob", "cat")[: 3 - ("duel" in opening)]}
    readers = players | {"dan": club.pair("dan"), "": club.open(watch="cards")}
    known, seeds, checked = {nick: set() for nick in readers}, set(), 0

    def note(committed):
        table = committed.table
        seeds.add(table.round.seed)
        for nick in players if table.is_dealt else ():
            known[nick] |= held(table, nick)

    chat.runtime.casino.listeners.add(note)

    def check(heard, since):
        """After each step, since a card that is sent too early is a leak too."""
        public, checked = said_in(type(chat.heard)(chat.heard[heard:]).public.text), 0
        for nick, tab in readers.items():
            while tab.received:
                update = tab.received.pop()
                assert not any(seed in update for seed in seeds)
                if "uno" in opening:
                    if is_over(update):
                        continue  # the losers' hands are turned up
                    assert_others_are_face_down(update)
                assert sent_in(update, since) <= known[nick] | public
                checked += len(sent_in(update, since))
        return checked

    for _ in range(hands):
        club.script("op !stop")
        chat.now += 10  # for which its players would go on looking at a table that has closed
        heard, since = len(chat.heard), begin(club, opening, readers, known, list(players))
        while not players["ann"].table["result"]:
            checked += check(heard, since)
            tab = next((tab for tab in players.values() if tab.is_on_turn), None)
            moves = [m for m in tab.game_moves if m["command"] not in _LEFT_OUT] if tab else []
            plays = [move for move in moves if move["cards"]]
            club.tap(tab, dice.choice(plays or moves)) if moves else club.wait(1)
        checked += check(heard, since)
    assert checked > 300


def is_over(update):
    scene = json.loads(update)["scene"]
    return bool(scene and scene["table"] and scene["table"]["result"])


def assert_others_are_face_down(update):
    """UNO has each card twice, so that a name alone would prove little."""
    table = (json.loads(update)["scene"] or {}).get("table")
    for number, seat in enumerate(table["seats"] if table else ()):
        assert number == table["own"] or not any(hand["cards"] for hand in seat["hands"])


def begin(club, opening, readers, known, nicks):
    """At a new table, where nothing of the last hand is on show. Returns where its story is."""
    club.script(f"{nicks[0]} !{opening}")
    for nick, tab in readers.items():
        tab.received.clear()
        known[nick].clear()
    since = max(entry["id"] for tab in readers.values() for entry in tab.scene["story"])
    club.script(*(f"{nick} !join" for nick in nicks[1:]), "ann !start")
    return since


def test_a_duellist_s_clock_is_theirs_alone(club):
    ann, bob = club.pair("ann"), club.pair("bob")
    club.script("ann !blackjack duel", "bob !join", "ann !start")
    assert [bool(tab.update["clock"]) for tab in (ann, bob)] == [ann.is_on_turn, bob.is_on_turn]
    assert ann.is_on_turn != bob.is_on_turn
