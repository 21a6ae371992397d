"""What happens to tables unasked: ticks, suspensions, and failures that must not spread."""

from functools import partial

from sopel_casino.app import wording
from sopel_casino.app.open_table import OpenTable
from sopel_casino.app.recovery import Recovery
from sopel_casino.app.registry import Registry
from sopel_casino.app.runner import Action, Runner
from sopel_casino.app.speaker import Speaker
from sopel_casino.commands.context import Services
from sopel_casino.core.lines import Line
from sopel_casino.core.log import LOGGER
from sopel_casino.core.messages import Obstacle, Priority
from sopel_casino.core.people import Contact
from sopel_casino.store.database import Unavailable
from sopel_casino.tables import deadlines, presence
from sopel_casino.tables.table import Phase

RESUME_WITHIN_SECONDS = 24 * 3600
LOOK_SECONDS = 120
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
            self._run(live, partial(deadlines.tick, now=now), despite=())

    def attend(self, live: OpenTable, action: Action) -> None:
        """Run something that no player asked for, even while the bot is muted."""
        self._run(live, action, despite=(Obstacle.MUTED,))

    def note(self, live: OpenTable, fact: Action) -> None:
        """Save something that needs no line, even while the table is out of reach."""
        try:
            self._runner.run(live, fact)
        except Unavailable as error:
            live.unnoted.append(fact)
            self._recovery.note_outage(error, live)

    def _run(self, live: OpenTable, action: Action, despite: tuple[Obstacle, ...]) -> None:
        venue = live.table.venue
        try:
            if self.refresh(live) in (None, *despite) and self._registry.find(venue) is live:
                self._runner.run(live, action)
                live.faults = 0
        except Unavailable as error:
            self._recovery.note_outage(error, live)
        except Exception:
            live.faults += 1
            LOGGER.exception("The table in %s failed", venue)

    def refresh(self, live: OpenTable, asker: Contact | None = None) -> Obstacle | None:
        """Suspend, resume or give up on a table. Returns what is in the way.

        Telling `asker` of it is left to the caller.
        """
        table, now, was = live.table, self._services.monotonic(), live.suspension
        obstacle = self._obstacle(live, now)
        if was and table.phase is Phase.RESTING and now - was.since > presence.STALE_SECONDS:
            self._registry.discard(live)
        elif was and now - was.since > RESUME_WITHIN_SECONDS:
            self._registry.discard(live, wording.EXPIRED)
        elif obstacle:
            live.suspend(now, obstacle)
            is_news = table.phase is not Phase.RESTING and not (was and was.obstacle is obstacle)
            if is_news and obstacle is Obstacle.MUTED:
                readers = [one for one in table.people or table.members if one.contact != asker]
                lines = [Line(wording.cannot_play(obstacle), reader) for reader in readers]
                self._speaker.reply(table.channel, lines, table.settings, Priority.PLAYER)
        elif was and self._registry.find(table.venue) is live:
            self._recovery.end_outage()
            while live.unnoted:
                self._runner.run(live, live.unnoted[0])
                del live.unnoted[0]
            live.clocks.restart(now)
            reason = wording.is_back(was.obstacle)
            self._runner.run(live, lambda change: presence.resume(change, now - was.since, reason))
            live.suspension = None
        return obstacle

    def _obstacle(self, live: OpenTable, now: float) -> Obstacle | None:
        table = live.table
        obstacle = self._services.host.obstacle_in(table.channel)
        if table.guest:
            # Its channel matters only for finding the guest again after a restart.
            is_looking = not table.guest.contact and now - live.clocks.started_at < LOOK_SECONDS
            return obstacle if obstacle is Obstacle.SILENT or is_looking else None
        return obstacle
