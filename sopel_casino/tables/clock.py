"""A table's deadline, and what happens when it passes."""

from dataclasses import dataclass
from math import ceil

from sopel_casino.chat.messages import Fate, Receipt
from sopel_casino.tables import lobby, play, presence
from sopel_casino.tables.change import Change
from sopel_casino.tables.model import Table

WARNING_SECONDS = 20
LINK_CHECK_SECONDS = 2
"""How long before a deadline the link is tested, so that the answer is in on time."""


@dataclass
class Countdown:
    turn: int
    prompt: list[Receipt]
    started_at: float
    """The time runs from when the prompt left the outbox."""
    warned: bool = False
    was_away: bool = False
    grace: float = 0.0
    """Extra time, given once, to a player who has reconnected on their turn."""


def tick(change: Change, table: Table, countdown: Countdown, now: float) -> None:
    """`now` is when the tick was queued: a move that arrived in time is never beaten by lag."""
    presence.welcome_back(change, table)
    presence.release_overdue(change, table, now)
    if any(receipt.fate in (Fate.WAITING, Fate.SENT) for receipt in countdown.prompt):
        countdown.started_at = now
    if change.table is not table:
        return
    wait = table.waiting()
    if wait.turn != countdown.turn or not wait.seconds:
        return
    left = countdown.started_at + wait.seconds + countdown.grace - now
    if wait.warning:
        present = [table.seats[n] for n in wait.seats if table.seats[n].away_since is None]
        if not present:
            countdown.was_away = True
            return  # the held seat runs out instead: one consequence, not two
        notice = min(WARNING_SECONDS, ceil(wait.seconds / 3))
        if countdown.was_away and not countdown.grace and left < notice:
            countdown.grace, left = notice - left, notice
        if left <= notice and not countdown.warned:
            countdown.warned = True
            for seat in present:
                change.tell(seat, f"{max(1, ceil(left))} s left. {wait.warning}")
            left = max(left, 1)
    is_heard = left <= LINK_CHECK_SECONDS and change.host.has_caught_up(now)
    if left > 0 or not is_heard:
        return
    if not table.is_dealt:
        lobby.deal(change, table)
    elif table.paused_at is not None:
        play.unpause(change, table)
    else:
        play.take(change, table, table.game.timeout(table.state, change.scene(table)))
