"""Commands that open a table or act at one."""

import uuid
from collections.abc import Callable
from functools import partial

from sopel_casino.app import wording
from sopel_casino.app.open_table import OpenTable
from sopel_casino.app.registry import Registry
from sopel_casino.app.runner import Action, Runner
from sopel_casino.app.supervisor import Supervisor
from sopel_casino.chat.messages import Obstacle
from sopel_casino.chat.people import Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.services.services import Services
from sopel_casino.tables import opening, presence
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.round import Round
from sopel_casino.tables.opening import Wish
from sopel_casino.tables.timing.clocks import Clocks


class TableRequests:
    def __init__(
        self,
        services: Services,
        registry: Registry,
        runner: Runner,
        supervisor: Supervisor,
        new_seed: Callable[[], str],
    ) -> None:
        self._services = services
        self._registry = registry
        self._runner = runner
        self._supervisor = supervisor
        self._new_seed = new_seed

    def table_for(self, request: Request, *, even_muted: bool = False) -> OpenTable | None:
        """The channel's table, resumed if need be. Refuses while it cannot be played at.

        A silent server is no reason to: a move that waited in it is as good as any.
        """
        live = self._registry.find(request.channel)
        obstacle = live and self._supervisor.refresh(live)
        live = self._registry.find(request.channel)
        if live and obstacle is Obstacle.MUTED and not even_muted:
            if request.bare and not live.table.seat_of(request.person.contact):
                return None
            raise Refusal(wording.cannot_play(obstacle))
        if live and obstacle is Obstacle.ABSENT:
            raise Refusal(wording.cannot_play(obstacle))
        return live

    def act(self, live: OpenTable, request: Request, action: Action, *, quietly: bool) -> Draft:
        def as_this_person(draft: Draft) -> None:
            presence.welcome_back(draft)
            presence.recognise(draft, request.person)
            action(draft)

        return self._runner.run_request(live, as_this_person, quietly=quietly)

    def open_or_join(self, request: Request, wish: Wish) -> Draft:
        person = request.person
        if live := self.table_for(request):
            action = partial(opening.join_if_wished, person=person, wish=wish)
            return self.act(live, request, action, quietly=False)
        services = self._services
        who, at = self._runner.last_alone.get(services.host.fold(request.channel or ""), (None, 0))
        alone = who == person.contact and services.monotonic() - at <= opening.SOLO_MEMORY_SECONDS
        action = partial(opening.open_lobby, person=person, wish=wish, has_played_alone=alone)
        return self.open(request, wish, action)

    def open(self, request: Request, wish: Wish, action: Action) -> Draft:
        services, channel = self._services, request.channel
        assert channel is not None
        if services.host.is_congested(channel):
            raise Refusal(wording.CONGESTED)
        deal = Round(id=uuid.uuid4().hex, seed=self._new_seed())
        settings = services.preferences.settings(channel)
        table = opening.new_table(channel, request.person, wish, settings, deal)
        live = OpenTable(table, Clocks.started(services.monotonic()))
        return self._runner.run_request(live, action)
