"""Every event enters here, on one thread, and no failure gets past.

A request is routed, and served within its sender's allowance of lines. What the server reports of
people, and each second's tick, go to the tables that they concern through the supervisor. Whenever
a computer is next, its move becomes a job of its own.
"""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from math import inf

from sopel_casino.app import catalog, journal
from sopel_casino.app.commit import Committer
from sopel_casino.app.environment import Environment
from sopel_casino.app.hosting import Hosting
from sopel_casino.app.pauses import Pauses
from sopel_casino.app.publish import Listeners
from sopel_casino.app.recovery import Recovery
from sopel_casino.app.registry import Action, OpenTable, Registry
from sopel_casino.app.reply_limit import BURST_LINES, ReplyLimit
from sopel_casino.app.results import Results
from sopel_casino.app.routing import Effect, Route, Router
from sopel_casino.app.speaker import Speaker, reply_priority
from sopel_casino.app.supervisor import Supervisor
from sopel_casino.app.surroundings import StoredSurroundings
from sopel_casino.commands import relays
from sopel_casino.commands.context import Services
from sopel_casino.commands.pairing import Pairing
from sopel_casino.commands.players import Arrivals
from sopel_casino.commands.policy import Policy
from sopel_casino.commands.preferences import Preferences
from sopel_casino.core.host import Host
from sopel_casino.core.log import LOGGER
from sopel_casino.core.messages import Line, Obstacle
from sopel_casino.core.people import Contact, Person, Request
from sopel_casino.core.phrases import Refusal, Text, Voice, _
from sopel_casino.scoreboard.publishing import Pages
from sopel_casino.store.bans import Bans
from sopel_casino.store.database import Database, Unavailable
from sopel_casino.store.relays import Relays
from sopel_casino.store.scores.recount import Recount
from sopel_casino.store.work import unit_of_work
from sopel_casino.tables import play, presence

TABLES_PER_TICK_JOB = 10

Enqueue = Callable[[Callable[[], None]], object]
"""Puts a job at the end of the worker's queue."""

_SLOW_DOWN = _("That is a lot of commands. I will skip some for a moment; your moves still count.")
_DATABASE_SILENT = _(
    "My database is not answering, so the games wait and no clock runs. I will get to what you "
    "typed when it is back."
)
_DATABASE_DOWN = _(
    "That did not go through: my database is unavailable. Nothing is lost; try soon."
)


class Casino:
    def __init__(
        self,
        policy: Policy,
        database: Database,
        host: Host,
        trusted: Relays,
        environment: Environment,
        enqueue: Enqueue,
    ) -> None:
        self._pages = Pages(policy, database, environment.clock)
        bans = Bans(database, host, environment.clock)
        self.services = services = Services(
            policy=policy,
            database=database,
            host=host,
            preferences=Preferences(database, policy.defaults, host.fold, environment.monotonic),
            bans=bans,
            relays=trusted,
            pages=self._pages,
            pairing=Pairing(policy, host, bans, environment.clock),
            recount=Recount(database, policy.calendar),
            reload=lambda: self._recovery.reload(),
            english=Voice(policy.prefix),
            teaches=environment.teaches,
            clock=environment.clock,
            monotonic=environment.monotonic,
        )
        self.tables = tables = Registry(host.fold)
        self._speaker = speaker = Speaker(services, tables)
        self._results = results = Results(services, tables, speaker)
        self._recovery = recovery = Recovery(services, tables, results)
        surroundings = StoredSurroundings(services, environment.new_seed)
        self._pauses = pauses = Pauses(services, speaker.hear, is_on=environment.pauses)
        self.listeners = Listeners(pauses.hear, surroundings.hear, journal.finished_game)
        self.committer = committer = Committer(
            services, tables, results, surroundings, self.listeners
        )
        self._supervisor = supervisor = Supervisor(services, tables, committer, recovery, speaker)
        self._router = Router(services, tables, committer, supervisor, surroundings, speaker)
        self._hosting = Hosting(services, tables, committer, surroundings, results, speaker)
        committer.follow_ups.append(self._hosting.follow)
        self._arrivals = Arrivals(services)
        self._limit = ReplyLimit(BURST_LINES if environment.limit_replies else inf)
        self._enqueue = enqueue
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
        route = self._router.find(request)
        if route is None:
            return
        if route.live and route.live.is_thinking:
            route.live.deferred.append(request)
            return
        contact, now = request.person.contact, self.services.monotonic()
        is_spent = self._limit.is_spent(contact, now)
        if is_spent and not route.is_urgent:
            if not request.bare and self._limit.first_refusal(contact):
                self._tell(route, _SLOW_DOWN)
            return
        try:
            if self._recovery.reload_if_in_doubt():
                self.handle(request)  # the tables may be other than it seemed
                return
            if not route.request.bare:
                self._arrivals.note(route.request.person)
            effect = self._router.serve(route, quietly=is_spent)
        except Exception as error:
            effect = self._explain(error, route, quietly=is_spent)
        self._hosting.note(route.request)
        if effect.is_move:
            self._limit.restore(contact)
        elif not is_spent:
            self._limit.charge(contact, effect.lines, now)
        for live in (route.live, effect.opened):
            self._prompt_computer(live)

    def explain_wait(self, request: Request) -> None:
        """For another thread to call, while the worker waits for a silent database."""
        is_served = request.channel is None or self.services.serves(request.channel)
        if is_served and self._is_meant(request):
            lines = [Line(_DATABASE_SILENT, request.person)]
            self._speaker.reply(request.channel, lines, self.services.preferences.defaults)

    def ask_again(self, request: Request) -> None:
        """A relayed command that someone else may have hidden in a long line."""
        route = self._router.find(request)
        if route and not route.doubt and self._is_meant(request):
            self._tell(route, relays.ASK_AGAIN)

    def hint_at(self, channel: str, relay: Person) -> None:
        """Someone who is not trusted has relayed several people's commands."""
        services, channel = self.services, self.services.host.filed_as(channel)
        with suppress(Unavailable):
            if services.serves(channel) and services.preferences.games_on(channel):
                lines = map(Line, relays.hint(services, channel, relay))
                self._speaker.announce(channel, [*lines], services.preferences.settings(channel))

    def players(self) -> set[Contact]:
        """Who is in a game. Any thread may ask, as a table is replaced and never changed."""
        tables = (live.table for live in self.tables)
        seats = (seat for table in tables if table.is_under_way for seat in table.people)
        return {seat.contact for seat in seats if seat.contact is not None}

    def parted(self, channel: str, contact: Contact) -> None:
        self._attend(self.tables.at(channel), partial(presence.parted, contact=contact))

    def kicked(self, channel: str, contact: Contact, kicker: Person) -> None:
        theirs = [live for live in self.tables.under(channel) if live.table.seat_of(contact)]
        tournaments = filter(None, (self.tables.get(live.table.part_of) for live in theirs))
        rivals = [seat for own in tournaments for seat in own.table.seats]
        fact = partial(presence.kicked, contact=contact, by=kicker, rivals=rivals)
        self._supervisor.note(theirs, fact)

    def restricted(self, channel: str, by: Person, *, only_bridged: bool = False) -> None:
        """The channel has gained a ban, +i or +k, or the bot has been kicked from it."""
        fact = partial(presence.restricted, by=by, only_bridged=only_bridged)
        self._supervisor.note(self.tables.at(channel), fact)

    def disconnected(self, contact: Contact) -> None:
        self._attend(self._tables_of(contact), partial(presence.disconnected, contact=contact))

    def renamed(self, contact: Contact) -> None:
        self._attend(self._tables_of(contact), presence.welcome_back)

    def follow(self, old_nick: str, person: Person) -> None:
        """Their record and their bans go with them to a new nick or an account."""
        try:
            self._arrivals.follow(old_nick, person)
            with unit_of_work(self.services.database) as work:
                self.services.bans.follow(work, old_nick, person)
        except Unavailable as error:
            self._recovery.note_outage(error)

    def ejected(self, channel: str) -> None:
        """The bot itself has left the channel."""
        for live in self.tables.at(channel):
            live.suspend(self.services.monotonic(), Obstacle.ABSENT)

    def tick(self, now: float) -> None:
        """`now` is when the tick was queued, on the monotonic clock."""
        self._limit.prune(now)
        self._pauses.tick()
        try:
            self._recovery.reload_if_in_doubt()
            self._recovery.end_outage()
            self.services.bans.reload_if_due()
            self.services.relays.reload_if_due()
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
            for _turn in range(len(left) if all_at_once else min(len(left), TABLES_PER_TICK_JOB)):
                live = left.popleft()
                if live in self.tables and not self._recovery.in_outage:
                    self._supervisor.tick(live, now)
                    self._prompt_computer(live)
            if self._recovery.in_outage:
                return  # each further table would wait for the same lock
            if left:
                self._enqueue(partial(self._tick_tables, left, now))
                return
            self._hosting.tick()
            self._results.announce_owed()
            self._results.forget_delivered()
            self._pages.refresh_all_if_due(now)
        except Unavailable as error:
            self._recovery.note_outage(error)

    def _explain(self, error: Exception, route: Route, *, quietly: bool) -> Effect:
        """Why a request did not go through."""
        request = route.request
        if isinstance(error, Refusal):
            text = error.text
        elif isinstance(error, Unavailable):
            self._recovery.note_outage(error, route.live)
            text = _DATABASE_DOWN
            quietly = not (
                self._recovery.is_news_to(request.person.contact) or request.can_moderate
            )
        else:
            LOGGER.exception("The %s command failed in %s", request.verb, request.channel)
            text = _(
                "Something went wrong on my side, and that did not go through. It is in my log."
            )
        if not quietly:
            self._tell(route, text)
        return Effect(lines=int(not quietly))

    def _is_meant(self, request: Request) -> bool:
        """A bare word is chat from anyone who is not in a game."""
        return not request.bare or request.person.contact in self.players()

    def _tell(self, route: Route, text: Text) -> None:
        request, table = route.request, route.live.table if route.live else None
        settings = table.settings if table else self.services.preferences.defaults
        priority = reply_priority(table, request.person.contact)
        is_secret = bool(table and table.hides_cards_of(request.person))
        line = Line(text, request.person, is_secret=is_secret)
        about = table if request.verb in catalog.AT_A_TABLE else None
        self._speaker.reply(
            request.channel, [line], settings, priority, about=about, to_page=request.from_page
        )

    def _tables_of(self, contact: Contact) -> Iterable[OpenTable]:
        return (live for live in self.tables if live.table.seat_of(contact))

    def _attend(self, tables: Iterable[OpenTable], action: Action) -> None:
        for live in tables:
            self._supervisor.attend(live, action)
            self._prompt_computer(live)

    def _prompt_computer(self, live: OpenTable | None) -> None:
        """Each move is a job of its own, so that other tables get their turn in between."""
        if live is None or live not in self.tables or live.is_thinking or live.suspension:
            return
        if not self._pauses.holds_computer(live) and live.table.awaits_computer:
            live.is_thinking = True
            self._enqueue(partial(self._move_computer, live))

    def _move_computer(self, live: OpenTable) -> None:
        live.is_thinking = False
        self._supervisor.attend(live, play.move_computer)
        if not (live.faults or self._recovery.in_outage):  # else the next tick tries again
            self._prompt_computer(live)
        deferred, live.deferred = live.deferred, []
        for request in deferred:
            self.handle(request)
