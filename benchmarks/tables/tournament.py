"""An UNO tournament on InspIRCd's default limits, with the bot's default settings and no voice."""

import time
from pathlib import Path
from typing import NamedTuple

from tests.support.live import Live
from tests.support.night import CardNight

PLAYERS = 12
THINKING_SECONDS = 3
_STAGES = ("Round 1", "Round 2", "Round 3", "The final:", "wins the tournament")


class NightFigures(NamedTuple):
    minutes: list[float]
    """From the opening of entries to each round, to the final, and to the last line."""
    lines: int
    """In the channel, up to the one that names the finalists."""
    timeouts: int


def play(checkout: Path) -> NightFigures:
    """Entries stay open for their two minutes."""
    live, minutes = Live("inspircd", throttled=True), []
    live.checkout, live.is_rigged = checkout, False
    try:
        night = CardNight(live, PLAYERS, THINKING_SECONDS)
        first, *others = night.people
        began = time.monotonic()
        live.ask(first, "!tournament uno", "opens")
        night.enter(others)
        for stage in _STAGES:
            night.play_until_said(stage, patience=1800)
            minutes.append((time.monotonic() - began) / 60)
    finally:
        live.close()
    lines = night.said.partition("The final:")[0].count("\n") + 1
    timeouts = sum(one.text().count(f"{one.nick} is out of time") for one in night.people)
    return NightFigures(minutes, lines, timeouts)
