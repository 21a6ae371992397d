"""A first game needs no manual."""

import random
import re
from typing import NamedTuple

import pytest

from tests.support.chat import CHANNEL

_NO_MOVES = ("!casino", "!uno", "!blackjack", "!poker", "!holdem")


class Reader(NamedTuple):
    """The few words of a language that a newcomer goes by, as patterns. It knows no game."""

    type_: str
    or_: str
    in_order_to: str
    result: str
    stall: str

    def offers(self, text):
        """Whatever a line tells its reader to type."""
        told = rf"(?i:{self.type_}|, {self.or_}) ([!\w]+(?: \w+)??)"
        offer = rf"{told}(?= (?:{self.in_order_to}) |,|\.)|(!\w+(?: \d+)*)"
        found = ("".join(groups) for groups in re.findall(offer, text))
        return [offer for offer in found if offer not in _NO_MOVES]


READERS = {
    "en": Reader("type", "or", "to", "wins|pushes|loses|share", "out of time|Time is up|nowhere"),
    "de": Reader("tippe", "oder", "zum|für", "gewinn|unentschieden|verliert", "Zeit|nicht voran"),
    "fr": Reader("tape", "ou", "pour", "gagne|remporte|égalité|perd ", "écoulé|en rond"),
    "it": Reader("scrivi", "o", "per", "vinc|pareggia|perde ", "scaduto|nessuna parte"),
    "es": Reader("escribe", "o", "para", "gana|empata|pierde ", "agota|no avanza"),
}


def play_as_newcomers(chat, offers, opener, nicks, rng):
    """They are told the opening command. A prompt that spells nothing out makes them type `?`."""
    opening = chat.say(nicks[0], opener).text
    for nick in nicks[1:]:
        chat.say(nick, offers(opening)[0])
    start = len(chat.heard)
    chat.say(nicks[0], offers(opening)[-1])
    read = dict.fromkeys(nicks, start)
    for _ in range(2000):
        table = chat.table()
        if not (table and table.is_dealt):
            return chat.heard[start:]
        if not table.awaited:
            chat.wait(1)  # a computer is moving
            continue
        nick = table.awaited[0].nick
        new = [line for line in chat.heard[read[nick] :] if line.target in (nick, CHANNEL)]
        read[nick] = len(chat.heard)
        offered = (new and offers(new[-1].text)) or ["?"]
        typed = offered[0] if rng.random() < 0.7 else rng.choice(offered)
        assert chat.say(nick, typed), f"{typed!r} met silence"
    pytest.fail("the game does not end")


@pytest.mark.parametrize(
    ("language", "nicks"),
    [("en", ["nina"]), *((language, ["nina", "otto", "pia"]) for language in READERS)],
)
@pytest.mark.parametrize(
    "opener",
    ["!uno", "!uno official 7-0 stack", "!blackjack 20", "!poker", "!holdem"],
)
def test_newcomers_finish_a_game_by_typing_what_the_lines_offer(open_chat, opener, nicks, language):
    chat = open_chat(teaches=True, insurance="yes", hand_size=4, language=language)
    reader = READERS[language]
    chat.seeds = iter(range(2, 99))
    heard = play_as_newcomers(chat, reader.offers, opener, nicks, random.Random(1))
    text = "\n".join(line.text for line in heard)
    assert re.search(reader.result, text)
    assert not re.search(reader.stall, text)


def first_prompt(chat):
    chat.script("nina !uno", "bob jo")
    said = chat.say("nina", "!start")
    if chat.awaited() != "nina":
        said = chat.script("bob dr", "bob pa")
    chat.say("op", "!stop")
    return said.to("nina")[-1].text


def is_taught(chat):
    return re.search(r"\| (Type|Nothing fits)", first_prompt(chat)) is not None


def test_the_first_three_games_of_each_kind_teach_also_across_a_restart(open_chat):
    chat = open_chat(teaches=True)
    assert is_taught(chat)
    chat.restart()
    assert [is_taught(chat) for _ in range(4)] == [True, True, False, False]
    assert "!fold" in chat.script("nina !holdem", "bob jo", "nina !start").to("nina").text


def test_a_player_can_choose(open_chat):
    chat = open_chat(teaches=True)
    assert "Tips are off." in chat.say("nina", "!casino me tips off").text
    assert not any(is_taught(chat) for _ in range(4))
    chat.say("nina", "!casino me tips on")
    assert is_taught(chat)


def test_whoever_has_three_games_on_record_is_no_learner(open_chat):
    chat = open_chat()
    for _ in range(3):
        chat.script("nina !uno", "bob jo", "nina !start", "nina !leave")
    chat.teaches = True
    chat.restart()
    assert not is_taught(chat)


def test_the_example_is_a_card_of_ones_own_and_a_lesson_comes_once(open_chat):
    chat = open_chat(teaches=True)
    heard = chat.play_out(chat.script("nina !uno", "bob jo", "nina !start"))
    examples = re.findall(r"Playable: ([\w ]+).* Type (\w+) to play", heard.text)
    assert len(examples) > 5
    assert all(card in playable.split() for playable, card in examples)
    assert heard.to("nina").text.count("A card must match") == 1
    assert "to play your" not in heard.public.text


@pytest.mark.parametrize("hand_size", [7, 10])
def test_tips_cost_no_line(open_chat, hand_size):
    heard = []
    for teaches in (True, False):
        chat = open_chat(name=f"bot{teaches}", teaches=teaches, hand_size=hand_size)
        chat.say("nina", "!casino me words on")
        heard.append(chat.play_out(chat.script("nina !uno", "bob jo", "nina !start")))
    assert len(heard[0]) == len(heard[1])
    assert len(heard[0].text) > len(heard[1].text)


@pytest.mark.parametrize(("opener", "has_bet"), [("!blackjack", False), ("!blackjack 20", True)])
def test_only_a_player_with_a_bet_is_told_of_one(open_chat, opener, has_bet):
    chat = open_chat(teaches=True)
    chat.seeds = iter(range(2, 99))
    chat.script("nina !casino me tips on", f"nina {opener}", "nina !start")
    for _ in range(6):
        chat.script("nina stand", "nina again")
    assert "A double" in chat.heard.text
    assert ("the bet" in chat.heard.text) == has_bet


def test_uno_explains_the_action_cards_in_sight_also_if_they_cannot_be_played(open_chat):
    chat = open_chat(teaches=True)
    chat.script("nina !uno", "bob jo", "nina !start")
    table = chat.table()
    lessons = table.game.teacher.lessons(table.state, 0)
    assert "[BR] · [YS] · [W] | Top: [R2] | Playable: r9 w |" in chat.heard.to("nina").text
    assert {"SKIP", "REVERSE", "WILD"} <= lessons.keys()


def test_the_computer_says_why_it_holds_its_poker_hand(chat):
    assert "(never draws)" in chat.script("nina !poker", "nina !start").text


def test_where_cards_are_face_up_the_prompt_teaches_everyone_at_once(open_chat):
    chat = open_chat(teaches=True)
    chat.script("nina !poker", "bob jo")
    said = chat.say("nina", "!start") + chat.say("nina", "keep")
    assert ["to make the best hand" in line.text for line in said].count(True) == 1
