"""A whole evening in each shipped language, and in a made-up one that shows what bypasses it."""

import re

import pytest

from sopel_casino.app import catalog
from sopel_casino.core.phrases import ENGLISH
from sopel_casino.games.catalog import GAMES
from sopel_casino.locales import languages
from sopel_casino.tables.options import CHANNEL_OPTIONS
from sopel_casino.tables.seating import COMPUTER_NAMES
from tests.locales import evening

CARD = re.compile(r"\[[0-9A-Z?♠♥♦♣]+\]")
ONLY_ENGLISH = re.compile(r"\b(the|you|your|and(?!-go)|with|is|are|not|draws|takes)\b", re.I)
"""A sit-and-go has that name in every language."""
LONGEST_SOURCE = ":Casino!bot@test "


@pytest.mark.parametrize("language", languages.available())
def test_the_same_evening_in_no_more_lines(language, faults):
    for english, step in zip(evening.in_english(), evening.spoken_in(language), strict=True):
        told = f"{step.typed}:\n{english.lines.text}\n{step.lines.text}"
        assert CARD.findall(step.lines.text) == CARD.findall(english.lines.text), told
        assert {line.target for line in step.lines} == {line.target for line in english.lines}, told
        assert not step.is_turn or len(step.lines) <= len(english.lines), told
        assert language == "en" or not ONLY_ENGLISH.search(step.lines.text), told
        for line in step.lines:
            sent = f"{LONGEST_SOURCE}{line.command} {line.target} :{line.raw}\r\n"
            assert len(sent.encode()) <= 512, told


def test_the_evening_finishes_every_game():
    said = "\n".join(step.lines.text for step in evening.in_english())
    for game in GAMES.values():
        assert re.search(rf"all time here: .*{ENGLISH.say(game.scores.heading)} \d+ win", said)
    assert "Your cards: red " in said


def test_nothing_that_is_said_bypasses_the_catalogue(own_languages, faults):
    own_languages.add_pseudo("bg")
    typed = [
        *(word for command in catalog.ALL for word in (command.name, *command.bare_words)),
        *(
            f"{o.name} {o.default} {ENGLISH.say(o.accepts)}"
            for o in CHANNEL_OPTIONS.values()
            if not hasattr(o.accepts, "message")
        ),
        *CHANNEL_OPTIONS,
        *(
            word
            for game in GAMES.values()
            for word in (*game.lobby.house_rules, *game.scores.sorts)
        ),
        *evening.NICKS,
        *COMPUTER_NAMES,
        evening.SCRIPT,
        "Casino cards UTC colour tag test",
    ]
    same_everywhere = set(re.findall(r"\w+", " ".join(typed))) - {"or"}
    for step in evening.spoken_in("bg"):
        text = CARD.sub("", step.lines.text)
        words = set(re.findall(r"\b[A-Za-z_]{3,}\b", text)) - same_everywhere
        assert not words, text
        assert not re.search(r"\d,\d{3}", text), text
