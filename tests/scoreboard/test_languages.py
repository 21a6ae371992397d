"""With a catalogue in which every word is another, no English is left."""

import gettext
import re

import pytest

from sopel_casino.core.phrases import Voice
from sopel_casino.scoreboard.scoreboard import COMMANDS
from tests.scoreboard.club import loss, win


class Long(gettext.NullTranslations):
    def info(self):
        return {"language": "ru"}

    def pgettext(self, context, message):
        return re.sub(r"(\{\w+\})|[A-Za-z]+", lambda word: word[1] or "ж" * 9, message)

    def npgettext(self, context, singular, plural, n):
        return self.pgettext(context, plural)


VOICE = Voice(catalogue=Long())


@pytest.fixture
def club(club):
    for game in ("uno", "blackjack", "poker"):
        players = {"я" * 9 + letter: win(50, cards_played=9) for letter in "бвгдежзиклм"}
        club.play({**players, "ю": loss()}, game)
    return club


def test_replies_are_translated_and_break_where_that_language_needs(club):
    for command in COMMANDS:
        for line in club.raw(command, asker="ю", voice=VOICE):
            assert "ж" in line or "я" in line
            assert not re.search("[A-Za-z]", line), line
            assert len(line.encode()) <= 400, line
    assert len(club.raw("unorecords", voice=VOICE)) > len(club.raw("unorecords"))
