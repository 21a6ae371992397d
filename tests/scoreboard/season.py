"""A channel with a few months of all four games, and with scores from two old bots."""

import random

from sopel_casino.store.bank import Bank
from tests.scoreboard.club import FIXTURES, loss, shown, win

REGULARS = ("wren", "otto", "mabel", "nadia", "kofi", "jasper", "lena_", "yuki", "Bruno", "ines")


def play_season(club, nicks=REGULARS, days=30, scale=1):
    """`scale` makes the numbers longer."""
    rng = random.Random(7)
    club.now -= days * 86400
    club.take_in(FIXTURES / "marky/UnoScores")
    club.take_in(FIXTURES / "unobot-lines/unoscores.txt")
    for day in range(days):
        club.now += 86400
        winner, loser = rng.choice(nicks[: 3 + day % len(nicks)]), nicks[-1 - day % len(nicks)]
        if winner == loser:
            continue
        points, chips = rng.randint(40, 340) * scale, rng.randint(20, 90)
        club.beat(winner, loser, points, rng.randint(12, 130), rng.randint(48, 900))
        club.play({winner: win(hands=1, naturals=day % 2), loser: loss(busts=1)}, "blackjack")
        club.play({winner: win(**shown("FULL_HOUSE", 12, 7)), loser: loss()}, "poker")
        counts = {
            winner: {"net_big_blinds": points * 5, "biggest_pot": points},
            loser: {"net_big_blinds": -points * 5},
        }
        club.play({winner: win(), loser: loss()}, "holdem", counts=counts)
        win_chips(club, winner, chips * scale)
        win_chips(club, loser, -chips)


def win_chips(club, nick, amount):
    player = club.id(nick)
    with club.database.write() as connection:
        bank = Bank(connection, club.now)
        bank.stake("table", player, 100)
        bank.settle("table", [(player, 100 + amount)], "payout")
