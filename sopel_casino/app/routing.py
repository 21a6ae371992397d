"""What a request means at the table that `choosing` finds for it, and who serves it.

`Router.find` decides all that once, without touching the database, and finds that most lines are
chat. `Router.serve` then has three ways. A table's command is a change to that table, in a commit.
A game's name opens a table or joins one. Any other command gets a `Context`, and its function from
the catalog.
"""

from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from sopel_casino.app import catalog, choosing, interpreting, journal, places
from sopel_casino.app.commit import Commit, Committer
from sopel_casino.app.registry import Action, OpenTable, Registry
from sopel_casino.app.speaker import Speaker, reply_priority
from sopel_casino.app.supervisor import Supervisor
from sopel_casino.app.surroundings import StoredSurroundings
from sopel_casino.commands import about, bans
from sopel_casino.commands.context import Context, Serve, Services
from sopel_casino.commands.players import Notifier
from sopel_casino.core.commands import Command, check_access
from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal, Text, _
from sopel_casino.core.text import quoted
from sopel_casino.games.game import Game
from sopel_casino.store.database import Unavailable
from sopel_casino.store.work import unit_of_work
from sopel_casino.tables import attempts, banning, commands, meaning, opening, presence, wishes
from sopel_casino.tables.change import Change
from sopel_casino.tables.clocks import Clocks
from sopel_casino.tables.commands import AFTER_A_HAND, LEAVE, MODERATING, START, STOP
from sopel_casino.tables.meaning import Meaning
from sopel_casino.tables.table import Phase, Table, private_venue
from sopel_casino.tournaments import commands as tournaments
from sopel_casino.tournaments.wishes import for_a_table as tournament_wish

MOST_PRIVATE_TABLES = 50
_AFTER_A_NAME = commands.COMMANDS.keys() - {attempts.ATTEMPT}
"""Commands that a player may put after their game's name by mistake, as in `!uno stop`."""


class Route(NamedTuple):
    request: Request
    live: OpenTable | None
    """The table where it was typed, or that a private message is meant for."""
    meaning: Meaning = Meaning()
    """To that table's game."""
    doubt: Text = ""
    """Set if it is unclear which table is meant: what to ask."""

    @property
    def command(self) -> Command:
        return catalog.BY_NAME[self.request.verb]

    @property
    def table(self) -> Table | None:
        """Not one that is resting, which only `again` and its like can see."""
        return self.live.table if self.live and self.live.table.phase is not Phase.RESTING else None

    @property
    def is_urgent(self) -> bool:
        """Whether it goes through although its sender has asked too much."""
        table, command = self.table, self.command
        if table is None:
            return False
        if self.request.can_moderate and command in MODERATING:
            return True
        is_move = self.meaning.move or (
            command is table.game.commands.own and table.game.commands.own_name_move
        )
        is_seated = table.seat_of(self.request.person.contact) is not None
        return is_seated and (command is LEAVE or bool(table.is_dealt and is_move))

    def after_word(self) -> "Route":
        return self._replace(request=replace(self.request, words=self.request.words[1:]))


class Effect(NamedTuple):
    """What came of a request, for the reply limit and the log."""

    lines: int = 0
    is_move: bool = False
    has_acted: bool = False
    outcome: Text = ""
    """What was confirmed. Never a table's line, which may show cards."""
    opened: OpenTable | None = None
    """The table that it opened or joined, where that is not the route's."""

    @classmethod
    def of(cls, change: Change, opened: OpenTable | None = None) -> "Effect":
        news = change.news
        has_acted = bool(news.lines or news.untold.lead)
        return cls(len(news.lines), change.is_move, has_acted, opened=opened)


_IGNORED = Effect()


class Router:
    def __init__(
        self,
        services: Services,
        registry: Registry,
        committer: Committer,
        supervisor: Supervisor,
        surroundings: StoredSurroundings,
        speaker: Speaker,
    ) -> None:
        self._services = services
        self._preferences = services.preferences
        self._registry = registry
        self._committer = committer
        self._supervisor = supervisor
        self._surroundings = surroundings
        self._speaker = speaker
        self._notifier = Notifier(services)

    def find(self, request: Request) -> Route | None:
        """None for chat. While the table's computer is moving, that is too early to tell."""
        services, just_left = self._services, self._surroundings.just_left(request.person.contact)
        request, live, doubt = choosing.choose(
            self._registry, services.host, request, services.clock(), just_left
        )
        if live is None:
            is_served = request.channel is None or services.serves(request.channel)
            return Route(request, None, doubt=doubt) if is_served else None
        if live.is_thinking:
            return Route(request, live)
        command = interpreting.as_meant(services, live.table, request)
        if command is None:
            return None
        if command.verb not in catalog.AT_A_TABLE:
            return Route(command, live)
        request = interpreting.moves_in_english(services, live.table, command)
        meant = meaning.resolve(live.table.game, request)
        return None if commands.is_chat(live.table, request, meant) else Route(request, live, meant)

    def serve(self, route: Route, *, quietly: bool) -> Effect:
        """With `quietly`, only a change to a table is told. Raises `Refusal`."""
        if route.doubt:
            raise Refusal(route.doubt)
        table = route.live.table if route.live else None
        request = interpreting.numbers_in_english(self._services, table, route.request)
        request = tournaments.in_full(request)
        route = route._replace(request=request)
        try:
            if request.verb in catalog.AT_A_TABLE:
                effect = self._at_table(route, quietly)
            else:
                effect = self._elsewhere(route, quietly)
        except banning.Banned as banned:
            return self._in_context(route, partial(bans.tell_once, channel=banned.channel))
        if effect.has_acted and (command := catalog.privileged(request)):
            journal.admin_action(request, command, effect.outcome)
        return effect

    # At a table

    def _at_table(self, route: Route, quietly: bool) -> Effect:
        request, command, table = route.request, route.command, route.table
        is_onlooker = table and table.is_under_way and not table.seat_of(request.person.contact)
        if command is START and request.words and is_onlooker:
            return self._deal_to_named(route)
        live = self._playable(
            route, even_muted=command in (STOP, LEAVE), even_resting=command in AFTER_A_HAND
        )
        if live is None:
            return self._deal_to_named(route) if command is START else _IGNORED
        check_access(command, request)
        with self._committer.commit(request.person.contact) as commit:
            change = _change_for(commit, live, route)
            commands.serve(change, request, route.meaning)
            places.keep_to_one_seat(commit, self._registry, live)
        if not (quietly or commit.has_changed(live)):
            self._reply(change, request)
        return Effect.of(change)

    def _playable(
        self, route: Route, *, even_muted: bool = False, even_resting: bool = False
    ) -> OpenTable | None:
        """The route's table, resumed if need be. Refuses while it cannot be played at.

        A silent server is no reason to: a move that waited in it is as good as any.
        """
        request, live = route.request, route.live
        if live is None or not (route.table or even_resting):
            return None
        obstacle = self._supervisor.refresh(live, None if even_muted else request.person.contact)
        if live not in self._registry:
            return None
        if obstacle is Obstacle.MUTED and not even_muted:
            if request.bare and not live.table.seat_of(request.person.contact):
                return None
            raise Refusal(self._supervisor.why_muted(live))
        if obstacle is Obstacle.ABSENT:
            raise Refusal(_("I have only just come in. The game goes on in a moment."))
        return live

    def _reply(self, change: Change, request: Request) -> None:
        table = change.table
        lines = table.addressed(change.news.lines)
        if request.in_private or table.is_hushed:
            lines = [line._replace(reader=line.reader or request.person) for line in lines]
        priority = reply_priority(table, request.person.contact)
        self._speaker.reply(
            table.audience, lines, table.settings, priority, about=table, to_page=request.from_page
        )

    # Opening a table

    def _deal_to_named(self, route: Route) -> Effect:
        request, (game, usual) = route.request, catalog.QUICK_GAME
        if not (request.channel and request.words and self._is_on(game, route)):
            return _IGNORED
        action = partial(opening.deal_to_named, request=request)
        return Effect.of(*self._open(route, wishes.Wish(game, usual), action))

    def _open_or_join(self, route: Route, game: Game[Any], usual: str) -> Effect:
        settings = self._preferences.settings(self._home_for(route.request, game.name))
        return self._grant(route, wishes.read(route.request.words, game, usual, settings))

    def _grant(self, route: Route, wish: wishes.Wish) -> Effect:
        request, person, game = route.request, route.request.person, wish.game
        if request.channel:
            route = route._replace(
                live=places.table_for(self._registry, request.channel, person, wish)
            )
        if live := self._playable(route):
            with self._committer.commit(person.contact) as commit:
                change = _change_for(commit, live, route)
                opening.join_if_wished(change, person, wish)
                places.keep_to_one_seat(commit, self._registry, live)
            if not commit.has_changed(live):
                self._reply(change, request)
        elif request.channel is None:
            self._require_private_room(route)
            action = partial(opening.deal_in_private, person=person, wish=wish)
            change, live = self._open(route, wish, action)
        else:
            channel = request.channel
            alone = self._surroundings.has_just_played_alone(channel, person.contact, game.name)
            alone &= not wish.is_tournament
            action = partial(opening.open_lobby, person=person, wish=wish, has_played_alone=alone)
            change, live = self._open(route, wish, action)
        table = change.table
        if change.is_opening and table.phase is Phase.LOBBY:
            with suppress(Unavailable):  # the lobby is open all the same
                self._speaker.reply(table.channel, self._notifier.lines_for(table), table.settings)
        return Effect.of(change, live)

    def _open(self, route: Route, wish: wishes.Wish, action: Action) -> tuple[Change, OpenTable]:
        """A resting table makes way in the same commit, so it stays if the new one is refused."""
        services, request = self._services, route.request
        channel = self._home_for(request, wish.game.name)
        if not self._preferences.is_on(channel, wish.game.name):  # though a table still has it
            raise Refusal(_("The game is switched off."))
        if self._surroundings.bans(channel, request.person):
            raise banning.Banned(channel)
        if request.channel and services.host.is_congested(channel):
            raise Refusal(_("I am still catching up with this channel. Try again in a moment."))
        settings, deal = self._preferences.settings(channel), self._surroundings.new_round()
        table = opening.new_table(channel, request.person, wish, settings, deal)
        live = OpenTable(table, Clocks.started(services.monotonic()))
        with self._committer.commit(request.person.contact) as commit:
            if request.channel:
                places.make_room(commit, self._registry, table)
            elif route.live and route.live in self._registry:
                commit.discard(route.live)
            change = commit.change(live)
            action(change)
            places.keep_to_one_seat(commit, self._registry, live)
        return change, live

    def _home_for(self, request: Request, game: str) -> str:
        """The channel whose settings a new table takes."""
        services, surroundings = self._services, self._surroundings
        if request.channel:
            return request.channel
        if not services.policy.private_tables:
            raise Refusal(
                _("Games are played in a channel. Type {prefix}{command} there.", command=game)
            )
        shared = services.host.channels_with(request.person.contact)
        offering = [channel for channel in shared if surroundings.offers(channel, game)]
        if not offering:
            raise Refusal(_("To play in private, join a channel where I offer that game."))
        welcoming = (name for name in offering if not surroundings.bans(name, request.person))
        return next(welcoming, offering[0])

    def _require_private_room(self, route: Route) -> None:
        services, person = self._services, route.request.person
        with services.database.read() as connection:
            player = services.players(connection).find(person.nick, person.account)
        other = player and self._registry.find(private_venue(player.id))
        if other and other is not route.live:
            # TRANSLATORS: A record is a player's scores and wallet, not a best score.
            raise Refusal(_("Your record has a private table on another connection."))
        if not other and sum(bool(t.table.guest) for t in self._registry) >= MOST_PRIVATE_TABLES:
            raise Refusal(
                _("All my private tables are taken. Play in a channel, or try again soon.")
            )

    # Everything else

    def _elsewhere(self, route: Route, quietly: bool) -> Effect:
        command, channel = route.command, route.request.channel
        if game := catalog.GAME_NAMES.get(command):
            return self._about_game(route, game, quietly)
        if opener := catalog.OPENERS.get(command):
            is_on = self._is_on(opener.game, route)
            return self._open_or_join(route, *opener) if is_on else _IGNORED
        if command in tournaments.COMMANDS:
            return self._about_tournament(route, quietly)
        if command is about.CASINO:
            return self._under_casino(route)
        if command in catalog.SERVED:
            check_access(command, route.request)
            return self._in_context(route, catalog.SERVED[command])
        if self._preferences.games_on(channel) and self._preferences.settings(channel)["chips"]:
            return self._in_context(route, catalog.WITH_CHIPS[command])
        return _IGNORED

    def _about_game(self, route: Route, game: Game[Any], quietly: bool) -> Effect:
        request, table, word = route.request, route.table, route.request.word()
        if word != "on" and not self._is_on(game, route):
            return _IGNORED
        if serve := catalog.after_game_name(game, word):
            return _IGNORED if quietly else self._in_context(route.after_word(), serve)
        is_playing = table and table.game is game and table.is_dealt
        if table and is_playing and table.seat_of(request.person.contact):
            if any(word == one.name for one in (*_AFTER_A_NAME, *game.commands.questions)):
                raise Refusal(attempts.needs_prefix(word))
            is_alone = not any(map(str.isalnum, "".join(request.words)))
            if is_alone and (move := game.commands.own_name_move):
                request = replace(request, verb=move.name)
                return self._at_table(Route(request, route.live, Meaning(move)), quietly)
        return self._open_or_join(route, game, next(iter(game.formats)))

    def _about_tournament(self, route: Route, quietly: bool) -> Effect:
        request, channel = route.request, route.request.channel
        check_access(route.command, request)
        if channel is None or not (route.table or self._preferences.games_on(channel)):
            return _IGNORED
        here = [live.table for live in self._registry.at(channel)]
        if meant := tournaments.at_its_table(request, here):
            return self._at_table(Route(meant[0], self._registry.get(meant[1].id)), quietly)
        asked = tournaments.opens_now(request)
        if asked is None:
            return self._in_context(route, tournaments.COMMANDS[route.command])
        if not self._preferences.is_on(channel, asked.game.name):
            return _IGNORED
        wish = tournament_wish(asked.game, asked.entry, self._preferences.settings(channel))
        return self._grant(route, wish)

    def _under_casino(self, route: Route) -> Effect:
        request, word = route.request, route.request.word() or "help"
        if word != "on" and not self._preferences.games_on(request.channel):
            return _IGNORED
        command = catalog.under_casino(word)
        if command is None:
            raise Refusal(
                _("I do not know {word}. {prefix}casino lists the commands.", word=quoted(word))
            )
        check_access(command, request)
        effect = self._in_context(route.after_word(), catalog.UNDER_CASINO[command])
        if command is bans.BAN and request.channel:
            # At once: the next tick would do it too, but the cards may be dealt by then.
            for live in self._registry.under(request.channel):
                self._supervisor.attend(live, banning.turn_away)
        return effect

    def _in_context(self, route: Route, serve: Serve) -> Effect:
        services, request, channel = self._services, route.request, route.request.channel
        tables = [live.table for live in self._registry]
        with unit_of_work(services.database) as work:
            context = Context(services, work, request, route.table, tables, services.clock())
            serve(context)
        priority = reply_priority(context.table, request.person.contact)
        if request.in_private:
            context.replies = [
                line._replace(reader=line.reader or request.person) for line in context.replies
            ]
        if channel is None:
            context.replies += context.confirmations
        else:
            self._speaker.announce(channel, context.confirmations, context.settings(), priority)
        table = route.table if request.verb == "fair" else None
        self._speaker.reply(
            channel,
            context.replies,
            context.settings(),
            priority,
            about=table,
            to_page=request.from_page,
        )
        lines = len(context.replies) + len(context.confirmations) * bool(channel)
        outcome = context.confirmations[0].text if context.confirmations else ""
        return Effect(lines, has_acted=bool(outcome), outcome=outcome)

    def _is_on(self, game: Game[Any], route: Route) -> bool:
        """A game that is switched off finishes its hand."""
        is_playing = route.table is not None and route.table.game is game
        return is_playing or self._preferences.is_on(route.request.channel, game.name)


def _change_for(commit: Commit, live: OpenTable, route: Route) -> Change:
    """A change on behalf of the request's sender, once the table has found them again."""
    change, request = commit.change(live), route.request
    change.has_seen_prompt = request.from_page or live.clocks.was_prompted(request.at)
    presence.welcome_back(change)
    presence.recognise(change, request.person)
    commands.require_welcome(change, request, route.meaning)
    return change
