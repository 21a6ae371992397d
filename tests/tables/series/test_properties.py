"""Whatever people do at a hold'em table, the chips add up and unshown cards stay secret."""

import logging
import random
import re

import pytest
import sqlalchemy as sa

from sopel_casino.games.holdem.phh.reading import read
from sopel_casino.games.holdem.phh.replaying import replay
from sopel_casino.tables.table import Phase
from tests.conftest import FUZZ
from tests.support.books import audit
from tests.support.chat import CHANNEL
from tests.tables.series import support
from tests.tables.series.support import skip_ahead

pytestmark = pytest.mark.fuzz

PEOPLE = ("ann", "ben", "cat", "dan", "eli")
OPENERS = {
    "free": ("", "25/50"),
    "cash": ("200", "350", "200 3/7"),
    "tournament": ("tournament", "tournament 35", "tournament 35"),
}
MOVES = ("c",) * 8 + ("f", "f", "!allin", "r min", "b pot", "!raise to 133", "!check")
ASIDES = ("!join", "!join", "!join 250", "!back", "!back", "!rebuy", "!rebuy 200", "!leave")
ASIDES += ("!sitout", "!show", "f", "again", "!aijoin simple", "!auto", "!start", "!skip")
QUESTIONS = ("!hand", "!status", "!stacks", "!pot", "!last", "!fair", "!fair last", "!hint")
MUST_HAPPEN = {
    "free": ("takes a fresh", "joins for the next hand", "I am back"),
    "cash": ("cashes out", "adds", "joins for the next hand", "I am back"),
    "tournament": ("knocked out", "wins the tournament", "I am back"),
}


def mishap(chat, dice, nick, other):
    def toggle_refusal():
        if nick in chat.deaf:
            chat.accept(nick)
        else:
            chat.refuse(nick, dice.choice([716, 707]))
        chat.deaf ^= {nick}

    def change_nick():
        if nick in chat.members[CHANNEL]:
            chat.rename(nick, "someone")
            chat.say("someone", dice.choice(ASIDES))
            chat.rename("someone", nick)

    dice.choice(
        [
            lambda: chat.quit(nick),
            lambda: nick in chat.members[CHANNEL] and chat.part(nick),
            lambda: skip_ahead(chat, 48),
            lambda: skip_ahead(chat, dice.choice([48, 66, 150])),
            lambda: chat.restart(after=dice.choice([0, 700])),
            lambda: chat.say("op", dice.choice(["!stop", "!upause", f"!remove {nick}"])),
            lambda: chat.say("owner", f"!casino grant {nick} 500"),
            lambda: dice.random() < 0.1 and chat.say("owner", f"!casino merge {nick} {other}"),
            lambda: (chat.deaf == {nick} or dice.random() < 0.3) and toggle_refusal(),
            change_nick,
        ]
    )()


def step(chat, dice, kind):
    table, nick, other = chat.table(), *dice.sample(PEOPLE, 2)
    luck = dice.random()
    if luck < 0.08:
        mishap(chat, dice, nick, other)
    elif table is None:
        chat.say(nick, f"!holdem {dice.choice(OPENERS[kind])}" if luck < 0.8 else "again")
    elif luck < 0.11 and table.series.is_drop_in and nick not in chat.seated():
        chat.say(nick, "!join")
    elif luck < 0.3:
        chat.say(nick, dice.choice(ASIDES if luck < 0.23 else QUESTIONS))
    elif table.phase is Phase.LOBBY:
        chat.say(nick, "!join" if luck < 0.85 else "!start")
    elif table.phase is Phase.PAUSED:
        chat.say("op", "!upause")
    elif table.is_dealt and table.waiting().seats:
        chat.say(chat.awaited(), dice.choice(MOVES))
    else:
        skip_ahead(chat, 3)


def check_table(table, on_tables, lines):
    assert on_tables == (table.pot if table else 0)
    if not (table and table.is_under_way):
        return
    assert table.round.seed not in lines.text
    chips = {player.key: player.chips for player in table.series.session.players}
    assert {seat.key for seat in table.seats if not seat.left} <= set(chips)
    if table.series.cashes_out:
        assert {key: table.seat_for(key).stake for key in chips} == chips
        assert sum(chips.values()) == on_tables
    if table.is_dealt:
        seats = zip(table.dealt_seats, table.state.seats, strict=True)
        held = {seat.nick: {f"[{card}]" for card in own.cards} for seat, own in seats}
        for nick, cards in held.items():
            told = re.findall(r"Your cards: (\S+) (\S+)", lines.to(nick).text)
            assert not told or "Hand " in lines.text or set(told[-1]) == cards


@pytest.mark.parametrize("seed", range(max(1, FUZZ // 250)))
@pytest.mark.parametrize("kind", OPENERS)
def test_chips_add_up_and_cards_stay_secret_after_every_step(open_chat, caplog, kind, seed):
    caplog.set_level(logging.DEBUG, "sopel")
    chat = open_chat(next_seconds=2, holdem_level_hands=2, ai_level="random")
    chat.deaf, dice = set(), random.Random(seed)
    auditor = sa.create_engine(chat.engine.url, poolclass=sa.pool.StaticPool)
    house = 0
    for _ in range(1000 if FUZZ else 300):
        lines = chat._during(lambda: step(chat, dice, kind))
        before, house = house, audit(auditor)
        assert house == before or "except those of players who left" in lines.text
        check_table(chat.table(), support.on_tables(auditor), lines)
    auditor.dispose()
    if not FUZZ:
        assert [event for event in MUST_HAPPEN[kind] if event not in chat.heard.text] == []
    for _ in range(40):
        if chat.table():
            skip_ahead(chat, 100)
    assert not chat.table(), "timers alone must close every table"
    assert support.on_tables(chat.engine) == 0
    audit(chat.engine)

    written = support.written_hands(chat.engine)
    own = re.compile(rf"Your cards: {support.CARD} {support.CARD}")
    said = (line.text if line.target == CHANNEL else own.sub("", line.text) for line in chat.heard)
    support.require_secrecy("\n".join(said), written)
    logged = [record.getMessage() for record in caplog.records if record.name != "sopel.raw"]
    assert logged
    assert not re.search("[♠♥♦♣]|[0-9a-f]{64}", "\n".join(logged))
    for history in map(read, written):
        assert [s.stack for s in replay(history)[-1].state.seats] == history.recorded
