"""What happens to tables unasked: ticks, suspensions, and failures that must not spread."""

from functools import partial

from sopel_casino.app import wording
from sopel_casino.app.open_table import OpenTable
from sopel_casino.app.recovery import Recovery
from sopel_casino.app.registry import Registry
from sopel_casino.app.runner import Action, Runner
from sopel_casino.app.speaker import Speaker
from sopel_casino.chat.lines import Line
from sopel_casino.chat.messages import Obstacle, Priority
from sopel_casino.log import LOGGER
from sopel_casino.services.services import Services
from sopel_casino.store.database import Unavailable
from sopel_casino.tables import presence
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.timing import deadlines

RESUME_WITHIN_SECONDS = 24 * 3600
REST_WITHIN_SECONDS = 600
"""After a longer break, a stray `again` must not stake anything."""
FAULTS_TO_CLOSE = 3


class Supervisor:
    def __init__(
        self,
        services: Services,
        registry: Registry,
        runner: Runner,
        recovery: Recovery,
        speaker: Speaker,
    ) -> None:
        self._services = services
        self._registry = registry
        self._runner = runner
        self._recovery = recovery
        self._speaker = speaker

    def tick(self, live: OpenTable, now: float) -> None:
        if live.faults >= FAULTS_TO_CLOSE:
            self._registry.discard(live, wording.BROKEN)
        else:
            self.attend(live, partial(deadlines.tick, clocks=live.clocks, now=now))

    def attend(self, live: OpenTable, action: Action) -> None:
        """Run something that no player asked for, if the table is in reach."""
        venue = live.table.venue
        try:
            if self.refresh(live) is None and self._registry.find(venue) is live:
                self._runner.run(live, action)
                live.faults = 0
        except Unavailable as error:
            self._recovery.note_outage(error, live)
        except Exception:
            live.faults += 1
            LOGGER.exception("The table in %s failed", venue)

    def refresh(self, live: OpenTable) -> Obstacle | None:
        """Suspend, resume or give up on a table. Returns what is in the way."""
        table, now, was = live.table, self._services.monotonic(), live.suspension
        obstacle = self._services.host.obstacle_in(table.channel)
        if table.guest and obstacle is Obstacle.MUTED:
            obstacle = None
        is_resting = table.phase is Phase.RESTING
        if was and is_resting and now - was.since > REST_WITHIN_SECONDS:
            self._registry.discard(live)
        elif was and now - was.since > RESUME_WITHIN_SECONDS:
            self._registry.discard(live, wording.EXPIRED)
        elif obstacle:
            live.suspend(now, obstacle)
            is_news = not (is_resting or (was and was.obstacle is obstacle))
            if obstacle is Obstacle.MUTED and is_news:
                readers = {member.contact: member for member in table.members}.values()
                lines = [Line(wording.cannot_play(obstacle), reader) for reader in readers]
                self._speaker.reply(table.channel, lines, table.settings, Priority.PLAYER)
        elif was and self._registry.find(table.venue) is live:
            self._recovery.end_outage()
            live.clocks.restart(now)
            reason = wording.is_back(was.obstacle)
            self._runner.run(live, lambda draft: presence.resume(draft, now - was.since, reason))
            live.suspension = None
        return obstacle
