"""Every event enters here, on one thread, and no failure gets past."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sopel_casino.app import priorities, wording
from sopel_casino.app.commands import interpreting
from sopel_casino.app.commands.dispatch import Dispatcher, Effect
from sopel_casino.app.commands.reply_limit import ReplyLimit
from sopel_casino.app.commands.table_requests import TableRequests
from sopel_casino.app.environment import Environment
from sopel_casino.app.open_table import OpenTable
from sopel_casino.app.recovery import Recovery
from sopel_casino.app.registry import Registry
from sopel_casino.app.results import Results
from sopel_casino.app.runner import Action, Runner
from sopel_casino.app.speaker import Speaker
from sopel_casino.app.supervisor import Supervisor
from sopel_casino.app.venue import StoredVenue
from sopel_casino.commands.context import Services
from sopel_casino.commands.players import Arrivals
from sopel_casino.commands.policy import Policy
from sopel_casino.commands.preferences import Preferences
from sopel_casino.core.host import Host
from sopel_casino.core.lines import Line
from sopel_casino.core.log import LOGGER
from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Contact, Person, Request
from sopel_casino.core.phrases import Refusal, Text, Voice
from sopel_casino.scoreboard.publishing import Pages
from sopel_casino.store.bans import Bans
from sopel_casino.store.database import Database, Unavailable
from sopel_casino.store.scores.recount import Recount
from sopel_casino.store.work import unit_of_work
from sopel_casino.tables import commands, play, presence

TABLES_PER_TICK_JOB = 10

Schedule = Callable[[Callable[[], None]], object]
"""Puts a job at the end of the worker's queue."""


class Casino:
    def __init__(
        self,
        policy: Policy,
        database: Database,
        host: Host,
        environment: Environment,
        schedule: Schedule,
    ) -> None:
        self._pages = Pages(policy, database, environment.clock)
        self.services = services = Services(
            policy=policy,
            database=database,
            host=host,
            preferences=Preferences(database, policy.defaults, host.fold, environment.monotonic),
            bans=Bans(database, host, environment.clock),
            pages=self._pages,
            recount=Recount(database, policy.calendar),
            reload=self._reload,
            english=Voice(policy.prefix),
            clock=environment.clock,
            monotonic=environment.monotonic,
        )
        self._speaker = speaker = Speaker(services)
        self._results = Results(services, speaker)
        self.tables = tables = Registry(services, self._results)
        self._recovery = Recovery(services, tables, self._results)
        venue = StoredVenue(services, environment.new_seed)
        runner = Runner(services, tables, self._results, speaker, venue)
        self._admins = runner.admins if environment.tells_game_ids else None
        self._supervisor = Supervisor(services, tables, runner, self._recovery, speaker)
        requests = TableRequests(services, tables, runner, self._supervisor, venue)
        self._dispatcher = Dispatcher(services, tables, requests, speaker)
        self._arrivals = Arrivals(services)
        self._limit = ReplyLimit() if environment.limit_replies else None
        self._schedule = schedule
        self._unticked: deque[OpenTable] = deque()

    def start(self) -> None:
        """Raises `NewerDatabase`. One that is merely unavailable is tried again on each tick."""
        try:
            self._recovery.reload_if_in_doubt()
        except Unavailable as error:
            self._recovery.note_outage(error)

    def close(self) -> None:
        with suppress(Unavailable):
            self._results.forget_delivered()
        self.services.recount.close()
        self._pages.close()

    def handle(self, request: Request) -> None:
        request = self.tables.addressed(request)
        live, contact = self.tables.where(request), request.person.contact
        if request.channel and not (live or self.services.serves(request.channel)):
            return
        if live and live.is_thinking:
            live.deferred.append(request)
            return
        if live:
            request = interpreting.moves_in_english(self.services, live.table, request)
            if commands.is_chat(live.table, request):
                return
        now, limit = self.services.monotonic(), self._limit
        spent = limit is not None and limit.is_spent(contact, now)
        if limit and spent and not self._dispatcher.is_urgent(request):
            if not request.bare and limit.first_refusal(contact):
                self._tell(request, wording.SLOW_DOWN)
            return
        effect = self._try(request, quietly=spent)
        if limit and effect.is_move:
            limit.restore(contact)
        elif limit and not spent:
            limit.charge(contact, effect.lines, now)
        self._prompt_computer(self.tables.where(request))

    def explain_wait(self, request: Request) -> None:
        """For another thread to call, while the worker waits for a silent database."""
        if (not request.bare or request.person.contact in self.players()) and (
            request.channel is None or self.services.serves(request.channel)
        ):
            lines = [Line(wording.DATABASE_SILENT, request.person)]
            self._speaker.reply(request.channel, lines, self.services.preferences.defaults)

    def players(self) -> set[Contact]:
        """Who is in a game. Any thread may ask, as a table is replaced and never changed."""
        tables = (live.table for live in self.tables)
        seats = (seat for table in tables if table.is_under_way for seat in table.people)
        return {seat.contact for seat in seats if seat.contact is not None}

    def parted(self, channel: str, contact: Contact) -> None:
        if live := self.tables.find(channel):
            self._attend(live, partial(presence.parted, contact=contact))

    def kicked(self, channel: str, contact: Contact, kicker: Person) -> None:
        fold = self.services.host.fold
        for live in self.tables:
            if fold(live.table.channel) == fold(channel) and live.table.seat_of(contact):
                self._supervisor.note(live, partial(presence.kicked, contact=contact, by=kicker))

    def restricted(self, channel: str, by: Person) -> None:
        """The channel has gained a ban, +i or +k, or the bot has been kicked from it."""
        if live := self.tables.find(channel):
            self._supervisor.note(live, partial(presence.restricted, by=by))

    def disconnected(self, contact: Contact) -> None:
        for live in self.tables:
            if live.table.seat_of(contact):
                self._attend(live, partial(presence.disconnected, contact=contact))

    def renamed(self, contact: Contact) -> None:
        for live in self.tables:
            if live.table.seat_of(contact):
                self._attend(live, presence.welcome_back)

    def follow_nick(self, old_nick: str, person: Person) -> None:
        """Their record and their bans go with them."""
        try:
            self._arrivals.renamed(old_nick, person)
            with unit_of_work(self.services.database) as work:
                self.services.bans.follow(work, old_nick, person)
        except Unavailable as error:
            self._recovery.note_outage(error)

    def ejected(self, channel: str) -> None:
        """The bot itself has left the channel."""
        if live := self.tables.find(channel):
            live.suspend(self.services.monotonic(), Obstacle.ABSENT)

    def tick(self, now: float) -> None:
        """`now` is when the tick was queued, on the monotonic clock."""
        if self._limit:
            self._limit.prune(now)
        try:
            self._recovery.reload_if_in_doubt()
            self._recovery.end_outage()
            self.services.bans.reload_if_due()
        except Unavailable as error:
            self._recovery.note_outage(error)
            return
        is_late, self._unticked = bool(self._unticked), deque(self.tables)
        self._tick_tables(self._unticked, now, all_at_once=is_late)

    def _tick_tables(
        self, left: deque[OpenTable], now: float, *, all_at_once: bool = False
    ) -> None:
        """A few in each job, so that no move waits for every table's clocks."""
        if left is not self._unticked:
            return  # a later tick has taken over
        try:
            for _ in range(len(left) if all_at_once else min(len(left), TABLES_PER_TICK_JOB)):
                live = left.popleft()
                if not (live.is_dropped or self._recovery.in_outage):
                    self._supervisor.tick(live, now)
                    self._prompt_computer(live)
            if self._recovery.in_outage:
                return  # each further table would wait for the same lock
            if left:
                self._schedule(partial(self._tick_tables, left, now))
                return
            self._results.announce_owed(self.tables.find)
            self._results.forget_delivered()
            self._pages.refresh_all_if_due(now)
        except Unavailable as error:
            self._recovery.note_outage(error)

    def _try(self, request: Request, *, quietly: bool) -> Effect:
        try:
            self._recovery.reload_if_in_doubt()
            if self._admins:
                self._admins.note(request)
            if not request.bare:
                self._arrivals.note(request.person)
            live = self.tables.where(request)
            table = live.table if live else None
            meant = interpreting.numbers_in_english(self.services, table, request)
            return self._dispatcher.dispatch(meant, quietly=quietly)
        except Refusal as refusal:
            text = refusal.text
        except Unavailable as error:
            self._recovery.note_outage(error, self.tables.where(request))
            text = wording.DATABASE_DOWN
            quietly = not (
                self._recovery.is_news_to(request.person.contact) or request.can_moderate
            )
        except Exception:
            LOGGER.exception("The %s command failed in %s", request.verb, request.channel)
            text = wording.FAULT
        if not quietly:
            self._tell(request, text)
        return Effect(lines=int(not quietly))

    def _reload(self) -> None:
        self._recovery.reload()

    def _tell(self, request: Request, text: Text) -> None:
        live = self.tables.where(request)
        settings = live.table.settings if live else self.services.preferences.defaults
        priority = priorities.of_reply(live.table if live else None, request.person.contact)
        self._speaker.reply(request.channel, [Line(text, request.person)], settings, priority)

    def _attend(self, live: OpenTable, action: Action) -> None:
        self._supervisor.attend(live, action)
        self._prompt_computer(live)

    def _prompt_computer(self, live: OpenTable | None) -> None:
        """Each move is a job of its own, so that other tables get their turn in between."""
        if live and live.table.awaits_computer and not (live.is_thinking or live.suspension):
            live.is_thinking = True
            self._schedule(partial(self._move_computer, live))

    def _move_computer(self, live: OpenTable) -> None:
        live.is_thinking = False
        self._supervisor.attend(live, play.move_computer)
        if not (live.faults or self._recovery.in_outage):  # else the next tick tries again
            self._prompt_computer(self.tables.find(live.table.venue))
        deferred, live.deferred = live.deferred, []
        for request in deferred:
            self.handle(request)
