"""What happens to tables unasked: ticks, suspensions, and failures that must not spread."""

from functools import partial

from sopel_casino.app import wording
from sopel_casino.app.open_table import OpenTable
from sopel_casino.app.recovery import Recovery
from sopel_casino.app.registry import Registry
from sopel_casino.app.runner import Action, Runner
from sopel_casino.app.speaker import Speaker
from sopel_casino.core.lines import Line
from sopel_casino.core.log import LOGGER
from sopel_casino.core.messages import Obstacle, Priority
from sopel_casino.core.people import Person
from sopel_casino.services.services import Services
from sopel_casino.store.database import Unavailable
from sopel_casino.tables import presence
from sopel_casino.tables.exits import shutting_out
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.timing import deadlines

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
        """Run something that no player asked for. A kick counts even while a mode stops play."""
        self._run(live, action, despite=(Obstacle.MUTED, Obstacle.MODERATED))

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

    def refresh(self, live: OpenTable) -> Obstacle | None:
        """Suspend, resume or give up on a table. Returns what is in the way."""
        table, now, was = live.table, self._services.monotonic(), live.suspension
        obstacle, blocker = self._obstacle(live, now)
        if was and table.phase is Phase.RESTING and now - was.since > presence.STALE_SECONDS:
            self._registry.discard(live)
        elif was and now - was.since > RESUME_WITHIN_SECONDS:
            self._give_up(live)
        elif obstacle:
            live.suspend(now, obstacle)
            if table.phase is not Phase.RESTING and not (was and was.obstacle is obstacle):
                self._explain(live, obstacle)
            if blocker and table.is_under_way and blocker != live.blocker:
                self._runner.run(live, partial(shutting_out.note_blocker, person=blocker))
                live.blocker = blocker
        elif was and self._registry.find(table.venue) is live:
            self._recovery.end_outage()
            live.clocks.restart(now)
            reason = wording.is_back(was.obstacle)
            self._runner.run(live, lambda draft: presence.resume(draft, now - was.since, reason))
            live.suspension = live.blocker = None
        return obstacle

    def _obstacle(self, live: OpenTable, now: float) -> tuple[Obstacle | None, Person | None]:
        """With the person who put it there."""
        host, table = self._services.host, live.table
        obstacle = host.obstacle_in(table.channel)
        if table.guest:
            # Its channel matters only for finding the guest again after a restart.
            is_looking = not table.guest.contact and now - live.clocks.started_at < LOOK_SECONDS
            return obstacle if obstacle is Obstacle.SILENT or is_looking else None, None
        if obstacle:
            return obstacle, host.blocker_of_bot(table.channel)
        for seat in table.people:
            restriction = host.restriction_on(table.channel, seat)
            if restriction and restriction.obstacle is Obstacle.MODERATED:
                # A mode from before the table is not why someone has come back without voice.
                is_old = seat.away and restriction.age > now - live.clocks.started_at
                return restriction.obstacle, None if is_old else restriction.by
        return None, None

    def _explain(self, live: OpenTable, obstacle: Obstacle) -> None:
        table, why = live.table, wording.cannot_play(obstacle)
        if obstacle is Obstacle.MODERATED:
            self._speaker.announce(table.channel, [Line(why)], table.settings, Priority.PLAYER)
        elif obstacle is Obstacle.MUTED and not table.guest:
            lines = [Line(why, reader) for reader in table.people or table.members]
            self._speaker.reply(table.channel, lines, table.settings, Priority.PLAYER)

    def _give_up(self, live: OpenTable) -> None:
        if live.table.is_under_way:
            self._runner.run(live, shutting_out.note_unvoiced_return)
        if live.table.blocked_by:
            self._runner.run(live, partial(shutting_out.give_up, why=wording.BLOCKED))
        if self._registry.find(live.table.venue) is live:
            self._registry.discard(live, "" if live.table.blocked_by else wording.EXPIRED)
