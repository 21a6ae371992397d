"""One evening at the casino, the same in any language: `python -m tests.locales.evening de`.

It is played once in English, by people who read the prompts. In any other they type the same.
"""

import logging
import re
import sys
import tempfile
from collections import deque
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tests.support.chat import CHANNEL, Chat, Lines
from tests.support.player import Player

NICKS = ("alice", "bob", "carol", "dave", "op", "owner")
DAY = 86_400

# A line is a nick and what they type, `@` first for a private message; or seconds to wait, days to
# skip, or `play`, which plays the hand out. carol uses a screen reader.
SCRIPT = """
alice !casino; alice !uno help; alice !blackjack help; alice !poker help; alice !poker help draw
alice !holdem help; alice !holdem help rules; alice !holdem help hands; alice !casino rules
alice !casino me; carol !casino me words on; alice !casino me language klingon; alice !casino xyz
alice !casino set hints no; op !casino set hnits no; op !casino set hand_size 99
op !casino set hand_size 5; op !casino unset hints; op !poker off; op !poker on; op !casino status
alice !last; alice !fair; alice !utop; alice !unorecords; alice !rich; dave !notify uno
alice !daily; alice !daily; alice !chips; alice !bailout; alice !give bob 50; alice !give bob x
owner !casino grant bob 7500; alice !blackjack 99999; alice !uno xyz

alice !uno; bob jo; bob jo; carol jo; carol !cut banana; alice !fair; bob !uwait; alice !start
dave !blackjack; dave jo; dave !leave; bob !play b44; bob !colour purple; carol !pass; alice !hint
bob ca; carol ca; bob cd; bob tu; bob od; bob ct; bob st; bob ti; bob !challenge; bob !stop
op !upause; alice dr; op !upause; bob !hint; 91; play; alice !last; alice !fair
alice !uno official stack 7-0 to 20; carol jo; alice !aijoin expert 2; alice !start; play
carol !uno quick 20; bob jo; carol !start; play

alice !blackjack 50; bob !join 1500; carol !join 20; alice !deal; bob !card; alice !hint
alice !split; alice !status; play; alice again; carol !bet 30; bob !auto 2; play; 6; play
bob !auto off; 125; alice !blackjack duel; carol !join; alice !deal; alice !hint; play
dave @!blackjack 10; dave @!hint; dave @!enough; dave @!last; dave @!chips

alice !poker; alice !deal; bob !deal; carol !deal; alice !start; alice !hint; alice !draw 9
alice !draw 1 2 3 4 5; alice !draw 1 2; alice !keep 1 2; bob !fold; carol !keep

alice !holdem 500; bob !join 1000; carol !join; alice !start; alice !status; alice !check
bob !check; carol !check; alice !raise 1; bob !raise 1; carol !raise 1; play; bob !sitout; bob !back
carol !rebuy 100; 6; alice !allin; bob !allin; carol !allin; alice !allin; bob !allin; op !stop
carol !holdem; carol !aijoin 2; carol !start; carol !hint; play; carol !leave
alice !holdem tournament 100; bob !join; alice !start; 46; op !stop

alice !stats; bob !stats; alice !unowon; alice !unotop10; alice !unotop10 21; alice !unostats
alice !unorecords; alice !unorow; alice !utop alltime wins; alice !utop xyz; bob !uscore
bob !unorank; carol !ustats alltime; alice !blackjack stats; alice !blackjack top
alice !poker stats; alice !holdem top; alice !holdem stats; alice !rich; alice !unogames
op !casino ban dave 1h; dave !uno; op !casino bans; op !casino unban dave; owner !casino games
owner !casino void; bob !casino me hide; owner !casino unhide bob; owner !casino forget dave
bob !casino me unhide; days 30; alice !unotop3last; bob !start alice; play
"""


class Step(NamedTuple):
    nick: str
    """Empty if time passes."""
    typed: str
    lines: Lines
    is_turn: bool
    """A hand was being played, before or after."""


class _Player(Player):
    def respond(self, text, private):
        swap = private and re.search(r"like (pl \w7 \S+)", text)
        return swap[1] if swap else super().respond(text, private)


class _Evening:
    def __init__(self, chat):
        self.chat, self.steps = chat, []
        for nick in NICKS:
            if nick != "op":
                chat.join(nick)

    def do(self, nick, typed):
        chat, was_dealt = self.chat, self._is_dealt()
        if typed.startswith("@"):
            lines = chat.say(nick, typed[1:], "Casino")
        elif nick:
            lines = chat.say(nick, typed)
        elif typed.startswith("days"):
            chat.now += int(typed.split()[1]) * DAY
            lines = chat.wait(1)
        else:
            lines = chat.wait(int(typed))
        self.steps.append(Step(nick, typed, lines, was_dealt or self._is_dealt()))
        return lines

    def play_out(self):
        if not self._is_dealt():
            return
        hand, players = self.chat.table().round.id, [_Player(nick) for nick in NICKS]
        pending = deque()
        while self._is_dealt() and self.chat.table().round.id == hand:
            if not pending:
                pending += self._prompted(players)
            lines = self.do(*pending.popleft())
            pending += self.chat.answers(lines, players)
            assert len(self.steps) < 1000, f"the game does not end: {self.steps[-4:]}"

    def _prompted(self, players):
        table = self.chat.table()
        if not table.waiting().seats:
            return [("", "1")]
        nick = self.chat.awaited()
        if table.game_name == "uno":
            return list(self.chat.answers(self.do(nick, "ca"), players))
        return [(nick, "c" if table.game_name == "holdem" else "!enough")]

    def _is_dealt(self):
        return bool(self.chat.table() and self.chat.table().is_dealt)


def _played(language, play):
    with tempfile.TemporaryDirectory() as home:
        chat = Chat(Path(home), language=language)
        try:
            evening = _Evening(chat)
            play(evening)
            return evening.steps
        finally:
            chat.stop()


def _by_the_script(evening):
    for line in filter(None, SCRIPT.replace("; ", "\n").splitlines()):
        if line == "play":
            evening.play_out()
        else:
            evening.do(*(line.split(" ", 1) if line.startswith(NICKS) else ("", line)))


@cache
def in_english():
    return _played("en", _by_the_script)


def spoken_in(language):
    def repeat(evening):
        for step in english:
            evening.do(step.nick, step.typed)

    english = in_english()
    return _played(language, repeat)


def main(language="en"):
    logging.basicConfig(format="%(message)s")
    for step in spoken_in(language):
        print(f"<{step.nick}> {step.typed}" if step.nick else f"* wait: {step.typed}")
        for line in step.lines:
            print(f"    {'' if line.target == CHANNEL else f'(to {line.target}) '}{line.text}")


if __name__ == "__main__":
    main(*sys.argv[1:])
