"""Playing tournaments through a `Chat`."""

import re

from sopel_casino.games.game import Circumstances
from tests.support.chat import CHANNEL, Lines

NICKS = [f"{a}{b}" for a in ("al", "bo", "cy", "di", "ed") for b in "abcdefghijkm"]


def tables(chat):
    return [live.table for live in chat.runtime.casino.tables.at(CHANNEL) if live.table.is_open]


def heats(chat):
    return [table for table in tables(chat) if table.part_of]


def sign_up(chat, words, players):
    first, *others = NICKS[:players]
    return chat.script(f"{first} !tournament {words}", *(f"{nick} !enter" for nick in others))


def begin(chat, words, players):
    """Returns with the first hands dealt."""
    sign_up(chat, words, players)
    return Lines(chat.say(NICKS[0], "!start") + chat.wait(6))


def step(chat, idle=()):
    """A move at each table, the boldest that there is, or else a little time."""
    awaited = ((table, seat) for table in tables(chat) for seat in table.awaited)
    turns = [(table, seat) for table, seat in awaited if not (seat.away or seat.nick in idle)]
    for table, seat in turns:
        offers = table.game.view(table.state, table.number(seat), Circumstances()).offers
        commands = [o.command for o in offers if o.cards] or [o.command for o in offers]
        is_short = table.game_name == "holdem" and table.number(seat) > 1
        bold = [c for c in commands if c in (("fold",) if is_short else ("call", "allin"))]
        chat.say(seat.nick, "!" + (bold[-1] if bold else commands[0]), "Casino")
    if not turns:
        chat.now += 2
        chat.wait(1)


def play_until(chat, condition, idle=()):
    start = len(chat.heard)
    for _ in range(3000):
        if condition():
            return Lines(chat.heard[start:])
        step(chat, idle)
    raise AssertionError(f"it does not get there: {chat.heard[-5:]}")


def finish(chat):
    return play_until(chat, lambda: not tables(chat))


def champion(lines):
    return re.search(r"(\w+) wins the tournament", lines.public[-1].text)[1]
