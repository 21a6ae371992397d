"""Bans that come and go at random, at every kind of table."""

import random

import pytest

from tests.support.books import audit

NICKS = ("alice", "bob", "carol")
OPENERS = ("!uno 20", "!uno to 50", "!blackjack 20", "!blackjack duel 20", "!poker 20", "!holdem")
OPENERS += ("!holdem 300", "!holdem tournament 20", "!start alice bob")
WORDS = ("jo", "jo", "!join 20", "again", "!auto", "!start", "!start", "!leave", "!rebuy 50")
MOVES = ("c", "!allin", "!fold", "!stand", "!keep")


def in_play(chat):
    """By nick, the game that they are in. A match and a tournament are one game each."""
    table = chat.table()
    if not (table and table.is_under_way):
        return {}
    if table.variant in ("free", "cash"):
        dealt = table.people if table.is_dealt else []
        return {seat.nick: table.round.id for seat in dealt if not seat.sits_out}
    return {seat.nick: table.id for seat in table.people}


@pytest.mark.parametrize("seed", range(2))
def test_a_ban_takes_nobody_out_of_a_game_and_lets_nobody_into_one(chat, seed):
    dice, banned, bitten = random.Random(seed), set(), 0
    chat.script(*(f"{nick} hello" for nick in NICKS))
    for _ in range(300):
        nick, roll, before = dice.choice(NICKS), dice.random(), in_play(chat)
        if roll < 0.07:
            chat.say("op", f"!casino ban {nick}")
            banned.add(nick)
            bitten += nick in before
            assert in_play(chat) == before
        elif roll < 0.2:
            chat.say("op", f"!casino unban {nick}")
            banned.discard(nick)
        elif roll < 0.27:
            chat.wait(6)
        else:
            chat.say(nick, dice.choice((*WORDS, *MOVES) if chat.table() else (*OPENERS, "again")))
        assert all(before.get(n) == game for n, game in in_play(chat).items() if n in banned)
    assert bitten
    audit(chat.engine)
