"""Playing hold'em through a `Chat`, and checking what must hold at any table with stacks."""

import re

import sqlalchemy as sa

from sopel_casino.games.holdem.phh.reading import read
from sopel_casino.store import histories
from sopel_casino.store.schema import stakes
from tests.support.chat import CHANNEL, Lines

CARD = r"\[(?:10|[2-9AJQK])[♠♥♦♣]\]"
NICKS = ("alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi", "ivan")


def sit(chat, words="500", players=3):
    """Returns the first deal. Of three, bob has the button and alice the big blind."""
    lines = chat.script(f"alice !holdem {words}", *(f"{nick} !join" for nick in NICKS[1:players]))
    return lines if chat.table().is_dealt else chat.say("alice", "!start")


def finish_hand(chat, move="c"):
    heard = Lines()
    while chat.table() and chat.table().is_dealt:
        lines = chat.say(chat.awaited(), move)
        assert lines.public, lines
        heard += lines
    return heard


def skip_ahead(chat, seconds):
    """In the longest steps that the bot does not take for a stall of its own."""
    heard = Lines()
    for _ in range(-(-seconds // 3)):
        chat.now += 2
        heard += chat.wait(1)
    return heard


def stacks(chat):
    table = chat.table()
    return {
        table.seat_for(player.key).nick: player.chips for player in table.series.session.players
    }


def written_hands(engine, channel=CHANNEL):
    with engine.connect() as connection:
        return list(histories.of_channel(connection, channel))


def on_tables(engine):
    with engine.connect() as connection:
        return connection.scalar(sa.select(sa.func.sum(stakes.c.amount))) or 0


def spelled(cards):
    """From the chat's `[10♠] [A♥]` to PHH's `{"Ts", "Ah"}`."""
    letters = str.maketrans("♠♥♦♣", "shdc", "[]")
    return frozenset(c.replace("10", "T").translate(letters) for c in re.findall(CARD, cards))


def require_secrecy(said, written):
    """What was `said` to others and `written` down holds only boards and the hands of showdowns.

    A hand that won unseen counts as one of those once its player has shown it.
    """
    shows = rf"(?:shows |\w+ (?={CARD} {CARD} [<>]?[\d.]+%))({CARD} {CARD})"
    board = rf"(?:Board|The flop|The turn|The river):(?: {CARD}){{3,5}}"
    assert not re.findall(f".*{CARD}.*", re.sub(f"{board}|{shows}", "", said))
    known, boards = set(), set()
    for text in written:
        for seat, cards in re.findall(r"d dh (p\d) (\w{4})", text):
            assert f'"{seat} f"' not in text
            known.add(frozenset((cards[:2], cards[2:])))
        boards.add(frozenset(re.findall("..", "".join(re.findall(r"d db (\w+)", text)))))
        read(text)
    assert known == set(map(spelled, re.findall(shows, said)))
    assert boards - {frozenset()} <= set(map(spelled, re.findall(board, said)))
