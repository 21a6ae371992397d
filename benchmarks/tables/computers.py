"""What a table's players feel of busy neighbours: nine computers, or many private tables."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.tables.hands import Blackjack, Players, Way, casino, play
from tests.support.live import Live
from tests.support.rigs.client import BOT, Client, Heard

BURST_SECONDS = 10
"""By then tables that never think have spent the lines that a server allows at once."""


class AgainstComputers(Players):
    """One person who answers at once, so that the nine experts are nearly always thinking."""

    def __init__(self, clients: Sequence[Client], rules: str) -> None:
        super().__init__(clients)
        self.cards_played = 0
        """By the computers."""
        self.plan(clients[0], f"!uno {rules}")
        self.plan(clients[0], "!aijoin expert 9")

    def hear(self, client: Client, line: Heard) -> None:
        if line.target == client.channel:
            self.cards_played += len(re.findall(r"\b[A-Z][\w#]+ [^.]*plays", line.text))
            if "Type again" in line.text:
                self.plan(client, "again")
        elif move := client.player.respond(line.text, private=True):
            swap = re.search(rf"like ({move} \S+)", line.text)
            self.plan(client, swap[1] if swap else move)


def beside_computers(checkout: Path, rules: str | None, seconds: float) -> tuple[list[float], int]:
    """The waits of three at blackjack, and the computers' cards. No `rules` means no computers."""
    with casino(checkout, "inspircd", (3, 1)) as (live, (three, one)):
        timed = Blackjack(three, Way.AGAIN, think=0.05)
        busy = [] if rules is None else [AgainstComputers(one, rules)]
        play(live, [timed, *busy], lambda: timed.hands >= 1)
        timed.waits.clear()
        _play_for(live, [timed, *busy], seconds)
        return timed.waits, sum(table.cards_played for table in busy)


def beside_private_tables(checkout: Path, guests: int, seconds: float) -> tuple[list[float], int]:
    """The waits of three at blackjack in a channel, and the lines that the private tables got."""
    with casino(checkout, "inspircd", (3, max(1, guests)), throttled=True) as (live, groups):
        timed = Blackjack(groups[0], Way.AGAIN)
        alone = groups[1][:guests]
        tables = [timed, *(Blackjack([guest], Way.AGAIN, target=BOT) for guest in alone)]
        _play_for(live, tables, BURST_SECONDS)
        timed.waits.clear()
        before = sum(len(guest.heard) for guest in alone)
        _play_for(live, tables, seconds)
        return timed.waits, sum(len(guest.heard) for guest in alone) - before


def _play_for(live: Live, tables: Sequence[Players], seconds: float) -> None:
    end = time.monotonic() + seconds
    play(live, tables, lambda: time.monotonic() >= end)
