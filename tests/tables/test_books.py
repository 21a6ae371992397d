"""Whatever people do, in any order, the books balance after every step."""

import random
import re

import pytest
import sqlalchemy as sa

from tests.conftest import FUZZ
from tests.support.books import audit

pytestmark = pytest.mark.fuzz

PEOPLE = ("ann", "ben", "cat", "dan", "eli", "fay")
CHANNELS = ("#one", "#two", "#three")
AMOUNTS = ("10", "15", "35", "250", "all", "")
MUST_HAPPEN = (
    "doubled",
    r" / \[",
    "surrendered",
    "pushes",
    r"Pot: \d+ to",
    "gives",
    "collects",
    "now belong",
    "leaves",
    "stops the game.*Stakes go back",
    "out of time",
    "I am back",
)


def step(chat, dice, channel):
    table, nick, other = chat.table(channel), *dice.sample(PEOPLE, 2)
    if dice.random() < 0.2:
        return dice.choice(
            [
                lambda: chat.say(nick, "!daily", channel),
                lambda: chat.say(nick, f"!give {other} {dice.choice(['1', '20', 'all'])}", channel),
                lambda: chat.say("owner", f"!casino grant {nick} {dice.choice([300, -90])}"),
                lambda: chat.say(nick, "!leave", channel),
                lambda: chat.say(dice.choice([nick, "op"]), "!stop", channel),
                lambda: chat.quit(nick),
                lambda: skip_ahead(chat, dice.choice([61, 100])),
                lambda: dice.random() < 0.3 and next_day(chat),
                lambda: dice.random() < 0.12 and chat.say("owner", f"!casino merge {nick} {other}"),
                lambda: dice.random() < 0.2 and chat.restart(),
            ]
        )()
    if table is None:
        game = dice.choice(["blackjack"] * 3 + ["blackjack duel", "poker", "uno"])
        return chat.say(nick, f"!{game} {dice.choice(AMOUNTS)}", channel)
    if not table.is_dealt:
        amount = dice.choice(AMOUNTS) if table.format.against_house else ""
        return chat.say(nick, dice.choice([f"!join {amount}"] * 2 + ["!start"]), channel)
    mover = chat.awaited(channel) if table.waiting().seats else nick
    if table.game_name == "uno":
        cards = re.search(r"Playable: (\w+)", chat.say(mover, "ca", channel).text)
        moves = [f"pl {cards[1]} red" if cards else "dr", "dr", "pa"]
    elif table.game_name == "poker":
        moves = ["!draw 14", "!keep", "!fold"]
    else:
        chat.say(mover, "!split", channel)
        moves = ["!hit", "!stand", "!stand", "!double", "!surrender"]
    return chat.say(mover, dice.choice(moves), channel)


def skip_ahead(chat, seconds):
    """In the longest steps that the bot does not take for a stall of its own."""
    for _ in range(seconds // 3 + 1):
        chat.now += 2
        chat.wait(1)


def next_day(chat):
    chat.now += 86_400


@pytest.mark.parametrize("seed", range(max(2, FUZZ // 1000)))
def test_the_books_balance_after_every_step(open_chat, seed):
    chat, dice = open_chat(hand_size=2, late_join="yes"), random.Random(seed)
    chat.bot_joins(*CHANNELS)
    # Sopel's engine connects anew for each read, and SQLite then parses the whole schema.
    auditor = sa.create_engine(chat.engine.url, poolclass=sa.pool.StaticPool)
    for _ in range(1200):
        step(chat, dice, dice.choice(CHANNELS))
        audit(auditor)
    auditor.dispose()
    if not FUZZ:
        heard = chat.heard.text
        assert [event for event in MUST_HAPPEN if not re.search(event, heard)] == []
    for _ in range(12):
        skip_ahead(chat, 100)
    assert not any(map(chat.table, CHANNELS)), "timers alone must end every game"
    audit(chat.engine)
