"""Commands that open a table or act at one."""

from functools import partial

from sopel_casino.app import wording
from sopel_casino.app.open_table import OpenTable
from sopel_casino.app.registry import Registry
from sopel_casino.app.runner import Action, Runner
from sopel_casino.app.supervisor import Supervisor
from sopel_casino.app.venue import StoredVenue
from sopel_casino.commands.context import Services
from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal
from sopel_casino.tables import banning, commands, opening, presence
from sopel_casino.tables.change import Change
from sopel_casino.tables.clocks import Clocks
from sopel_casino.tables.table import Phase, private_venue
from sopel_casino.tables.wishes import Wish

MOST_PRIVATE_TABLES = 50


class TableRequests:
    def __init__(
        self,
        services: Services,
        registry: Registry,
        runner: Runner,
        supervisor: Supervisor,
        venue: StoredVenue,
    ) -> None:
        self._services = services
        self._registry = registry
        self._runner = runner
        self._supervisor = supervisor
        self._venue = venue

    def table_for(
        self, request: Request, *, even_muted: bool = False, even_resting: bool = False
    ) -> OpenTable | None:
        """The table where it was typed, resumed if need be. Refuses while it cannot be played at.

        A silent server is no reason to: a move that waited in it is as good as any.
        """
        live = self._registry.where(request)
        if live is None or (live.table.phase is Phase.RESTING and not even_resting):
            return None
        obstacle = self._supervisor.refresh(live, None if even_muted else request.person.contact)
        if self._registry.where(request) is not live:
            return None
        if obstacle is Obstacle.MUTED and not even_muted:
            if request.bare and not live.table.seat_of(request.person.contact):
                return None
            raise Refusal(wording.cannot_play(obstacle))
        if obstacle is Obstacle.ABSENT:
            raise Refusal(wording.cannot_play(obstacle))
        return live

    def act(self, live: OpenTable, request: Request, action: Action, *, quietly: bool) -> Change:
        def as_this_person(change: Change) -> None:
            change.has_seen_prompt = live.clocks.was_prompted(request.at)
            presence.welcome_back(change)
            presence.recognise(change, request.person)
            commands.require_welcome(change, request)
            action(change)

        change = self._runner.run_request(live, as_this_person, request, quietly=quietly)
        if change.is_move:
            self._venue.note_move(request.person.contact)
        return change

    def home_for(self, request: Request, game: str) -> str:
        """The channel whose settings a new table takes."""
        services = self._services
        if request.channel:
            return request.channel
        if not services.policy.private_tables:
            raise Refusal(wording.play_in_a_channel(game))
        shared = services.host.channels_with(request.person.contact)
        offering = [channel for channel in shared if self._venue.offers(channel, game)]
        if not offering:
            raise Refusal(wording.NO_SHARED_CHANNEL)
        welcoming = (name for name in offering if not self._venue.bans(name, request.person))
        return next(welcoming, offering[0])

    def open_or_join(self, request: Request, wish: Wish) -> Change:
        person = request.person
        if live := self.table_for(request):
            action = partial(opening.join_if_wished, person=person, wish=wish)
            return self.act(live, request, action, quietly=False)
        if request.channel is None:
            self._require_private_room(request)
            return self.open(
                request, wish, partial(opening.deal_in_private, person=person, wish=wish)
            )
        alone = self._runner.has_just_played_alone(request.channel, person.contact, wish.game.name)
        action = partial(opening.open_lobby, person=person, wish=wish, has_played_alone=alone)
        return self.open(request, wish, action)

    def open(self, request: Request, wish: Wish, action: Action) -> Change:
        """A resting table makes way, unless the new one is refused."""
        services, channel = self._services, self.home_for(request, wish.game.name)
        if self._venue.bans(channel, request.person):
            raise banning.Banned(channel)
        if request.channel and services.host.is_congested(channel):
            raise Refusal(wording.CONGESTED)
        settings, deal = services.preferences.settings(channel), self._venue.new_round()
        table = opening.new_table(channel, request.person, wish, settings, deal)
        live = OpenTable(table, Clocks.started(services.monotonic()))
        live.replaces = self._registry.where(request)
        change = self._runner.run_request(live, action, request)
        for seat in change.table.seats:
            if seat.drafted and seat.contact:
                self._venue.drafts.note(seat.contact)
        return change

    def turn_away_banned(self, channel: str) -> None:
        """At once: the next tick would do it too, but the cards may be dealt by then."""
        fold = self._services.host.fold
        for live in self._registry:
            if fold(live.table.channel) == fold(channel):
                self._supervisor.attend(live, banning.turn_away)

    def _require_private_room(self, request: Request) -> None:
        services, person = self._services, request.person
        with services.database.read() as connection:
            player = services.players(connection).find(person.nick, person.account)
        other = player and self._registry.find(private_venue(player.id))
        if other and other is not self._registry.where(request):
            raise Refusal(wording.PRIVATE_TABLE_ELSEWHERE)
        if not other and sum(bool(t.table.guest) for t in self._registry) >= MOST_PRIVATE_TABLES:
            raise Refusal(wording.PRIVATE_TABLES_FULL)
