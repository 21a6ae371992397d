"""What happens to a table unasked: ticks, suspensions, and failures that must not spread.

While its channel or the database is out of reach a table is suspended, and no clock runs. It
resumes by itself, or is refunded after a day. So is one whose rules keep raising.
"""

from collections.abc import Sequence
from functools import partial

from sopel_casino.app.commit import Committer
from sopel_casino.app.recovery import Recovery
from sopel_casino.app.registry import Action, OpenTable, Registry, Suspension
from sopel_casino.app.speaker import Speaker
from sopel_casino.commands.context import Services
from sopel_casino.core.log import LOGGER
from sopel_casino.core.messages import Line, Obstacle, Priority
from sopel_casino.core.people import Contact
from sopel_casino.core.phrases import Text, _
from sopel_casino.store.database import Unavailable
from sopel_casino.tables import deadlines, presence
from sopel_casino.tables.table import Phase

RESUME_WITHIN_SECONDS = 24 * 3600
RESUME_SLOW_WITHIN_SECONDS = 30 * 24 * 3600
LOOK_SECONDS = 120
FAULTS_TO_CLOSE = 3
_BROKEN = _("Something went wrong with this game, so I have closed it. Any stakes go back.")
_EXPIRED = _("The game was held up for too long, so I have closed it. Any stakes go back.")


class Supervisor:
    def __init__(
        self,
        services: Services,
        registry: Registry,
        committer: Committer,
        recovery: Recovery,
        speaker: Speaker,
    ) -> None:
        self._services = services
        self._registry = registry
        self._committer = committer
        self._recovery = recovery
        self._speaker = speaker

    def tick(self, live: OpenTable, now: float) -> None:
        if live.faults >= FAULTS_TO_CLOSE:
            self.discard(live, _BROKEN)
        else:
            self._run(live, partial(deadlines.tick, now=now), despite=())

    def attend(self, live: OpenTable, action: Action) -> None:
        """Run something that no player asked for, even while the bot is muted."""
        self._run(live, action, despite=(Obstacle.MUTED,))

    def note(self, tables: Sequence[OpenTable], fact: Action) -> None:
        """Save something that needs no line, even at tables that are out of reach."""
        try:
            with self._committer.commit() as commit:
                for live in tables:
                    fact(commit.change(live))
        except Unavailable as error:
            for live in tables:
                live.unnoted.append(fact)
                self._recovery.note_outage(error, live)

    def discard(self, live: OpenTable, why: Text = "") -> None:
        """A heat leaves the telling to its tournament."""
        with self._committer.commit() as commit:
            commit.discard(live, "" if live.table.part_of else why)

    def _run(self, live: OpenTable, action: Action, despite: tuple[Obstacle, ...]) -> None:
        try:
            if self.refresh(live) in (None, *despite) and live in self._registry:
                with self._committer.commit() as commit:
                    action(commit.change(live))
                live.faults = 0
        except Unavailable as error:
            self._recovery.note_outage(error, live)
        except Exception:
            live.faults += 1
            LOGGER.exception("The table in %s failed", live.table.venue)

    def refresh(self, live: OpenTable, asker: Contact | None = None) -> Obstacle | None:
        """Suspend, resume or give up on a table. Returns what is in the way.

        Telling `asker` of it is left to the caller.
        """
        table, now, was = live.table, self._services.monotonic(), live.suspension
        obstacle = self._obstacle(live, now)
        patience = RESUME_SLOW_WITHIN_SECONDS if table.is_slow else RESUME_WITHIN_SECONDS
        rest = table.slow_seconds or presence.STALE_SECONDS
        if was and table.phase is Phase.RESTING and now - was.since > rest:
            self.discard(live)
        elif was and now - was.since > patience:
            self.discard(live, _EXPIRED)
        elif obstacle:
            live.suspend(now, obstacle)
            is_news = table.is_open and not table.is_slow and not (was and was.obstacle is obstacle)
            if is_news and obstacle is Obstacle.MUTED:
                readers = [one for one in table.people or table.members if one.contact != asker]
                lines = [Line(self.why_muted(live), reader) for reader in readers]
                self._speaker.reply(table.channel, lines, table.settings, Priority.PLAYER)
        elif was and live in self._registry:
            self._resume(live, was, now)
        return obstacle

    def why_muted(self, live: OpenTable) -> Text:
        if self._services.host.needs_account_in(live.table.channel):
            return _(
                "The channel lets only logged-in users speak, so the game waits and no clock runs. "
                "An operator can lift that mode, or my owner can give me an account."
            )
        # TRANSLATORS: Voice is IRC's mode +v.
        return _(
            "The channel does not let me speak, so the game waits and no clock runs. An operator "
            "can give me voice."
        )

    def _resume(self, live: OpenTable, was: Suspension, now: float) -> None:
        self._recovery.end_outage()
        live.clocks.restart(now)
        with self._committer.commit() as commit:
            change = commit.change(live)
            for fact in live.unnoted:
                fact(change)
            presence.resume(change, now - was.since, _is_back(was.obstacle))
        live.suspension, live.unnoted = None, []

    def _obstacle(self, live: OpenTable, now: float) -> Obstacle | None:
        table = live.table
        obstacle = self._services.host.obstacle_in(table.channel)
        if table.guest:
            # Its channel matters only for finding the guest again after a restart.
            is_looking = not table.guest.contact and now - live.clocks.started_at < LOOK_SECONDS
            return obstacle if obstacle is Obstacle.SILENT or is_looking else None
        return obstacle


def _is_back(obstacle: Obstacle | None) -> Text:
    if obstacle is None:
        return _("My database is back.")
    if obstacle is Obstacle.MUTED:
        return _("I can speak here again.")
    if obstacle is Obstacle.SILENT:
        return _("The server is answering again.")
    return _("I am back.")
