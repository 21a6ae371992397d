"""Which command means what, given what is switched on and what is on the table."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from sopel_casino.app import journal, priorities, wording
from sopel_casino.app.commands import about, catalog
from sopel_casino.app.commands.table_requests import TableRequests
from sopel_casino.app.registry import Registry
from sopel_casino.app.speaker import Speaker
from sopel_casino.commands import moderation as bans
from sopel_casino.commands import settings
from sopel_casino.commands.context import Context, Serve, Services
from sopel_casino.commands.players import Notifier
from sopel_casino.core.commands import Command, check_access
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal, Text
from sopel_casino.games.commands import STOP
from sopel_casino.games.game import Game
from sopel_casino.scoreboard import commands as scores
from sopel_casino.store.database import Unavailable
from sopel_casino.store.work import unit_of_work
from sopel_casino.tables import commands, opening, wishes
from sopel_casino.tables.banning import Banned
from sopel_casino.tables.change import Change
from sopel_casino.tables.commands import AFTER_A_HAND, LEAVE, MODERATING, START
from sopel_casino.tables.table import Phase, Table


class Effect(NamedTuple):
    lines: int = 0
    is_move: bool = False
    has_acted: bool = False
    outcome: Text = ""
    """What was confirmed. Never a table's line, which may show cards."""

    @classmethod
    def of(cls, change: Change) -> "Effect":
        return cls(
            len(change.news.lines),
            change.is_move,
            bool(change.news.lines or change.news.untold.lead),
        )


_IGNORED = Effect()


class Dispatcher:
    def __init__(
        self, services: Services, registry: Registry, tables: TableRequests, speaker: Speaker
    ) -> None:
        self._services = services
        self._preferences = services.preferences
        self._registry = registry
        self._tables = tables
        self._speaker = speaker
        self._notifier = Notifier(services)

    def dispatch(self, request: Request, *, quietly: bool) -> Effect:
        """With `quietly`, only a change to a table is told."""
        try:
            effect = self._route(request, quietly)
        except Banned as banned:
            return self._serve(partial(bans.tell_once, channel=banned.channel), request)
        if effect.has_acted and (command := catalog.privileged(request)):
            journal.admin_action(request, command, effect.outcome)
        return effect

    def _route(self, request: Request, quietly: bool) -> Effect:
        command, channel = catalog.BY_NAME[request.verb], request.channel
        if command.name in catalog.AT_A_TABLE:
            return self._at_table(command, request, quietly)
        if game := catalog.GAME_NAMES.get(command):
            return self._about_game(game, request, quietly)
        if opener := catalog.OPENERS.get(command):
            return self._open(request, *opener) if self._is_on(opener.game, request) else _IGNORED
        if command is about.CASINO:
            return self._under_casino(request)
        if command in catalog.SERVED:
            check_access(command, request)
            return self._serve(catalog.SERVED[command], request)
        if self._preferences.games_on(channel) and self._preferences.settings(channel)["chips"]:
            return self._serve(catalog.WITH_CHIPS[command], request)
        return _IGNORED

    def is_urgent(self, request: Request) -> bool:
        """Whether a command goes through although its sender has asked too much."""
        table, command = self._table(request), catalog.BY_NAME[request.verb]
        if table is None:
            return False
        if request.can_moderate and command in MODERATING:
            return True
        game = table.game
        is_move = game.move_for(request) or (command is game.command and game.own_name_move)
        is_seated = table.seat_of(request.person.contact) is not None
        return is_seated and (command is LEAVE or bool(table.is_dealt and is_move))

    def _at_table(self, command: Command, request: Request, quietly: bool) -> Effect:
        if live := self._tables.table_for(
            request, even_muted=command in (STOP, LEAVE), even_resting=command in AFTER_A_HAND
        ):
            check_access(command, request)
            action = partial(_with_request, commands.serve, request)
            return Effect.of(self._tables.act(live, request, action, quietly=quietly))
        if request.channel is None:
            return _IGNORED
        game, usual = catalog.QUICK_GAME
        if command is START and request.words and self._is_on(game, request):
            action = partial(_with_request, opening.deal_to_named, request)
            return Effect.of(self._tables.open(request, wishes.Wish(game, usual), action))
        return _IGNORED

    def _about_game(self, game: Game[Any], request: Request, quietly: bool) -> Effect:
        word, rest, table = request.word(), _after_word(request), self._table(request)
        if word != "on" and not self._is_on(game, request):
            return _IGNORED
        served: dict[str, Serve] = {
            "on": partial(settings.switch, on=True, game=game),
            "off": partial(settings.switch, on=False, game=game),
            "help": partial(about.game_help, game=game),
            "version": about.show_version,
            "top": partial(scores.ask_about, game=game, topic="top"),
            "stats": partial(scores.ask_about, game=game, topic="stats"),
        }
        if word in served:
            return _IGNORED if quietly else self._serve(served[word], rest)
        is_playing = table and table.game is game and table.is_dealt
        if table and is_playing and game.own_name_move and table.seat_of(request.person.contact):
            move = game.own_name_move
            return self._at_table(move, replace(request, verb=move.name), quietly)
        return self._open(request, game, next(iter(game.formats)))

    def _open(self, request: Request, game: Game[Any], usual: str) -> Effect:
        settings = self._preferences.settings(self._tables.home_for(request, game.name))
        change = self._tables.open_or_join(
            request, wishes.read(request.words, game, usual, settings)
        )
        table = change.table
        if change.is_opening and table.phase is Phase.LOBBY:
            with suppress(Unavailable):  # the lobby is open all the same
                self._speaker.reply(table.channel, self._notifier.lines_for(table), settings)
        return Effect.of(change)

    def _under_casino(self, request: Request) -> Effect:
        word = request.word() or "help"
        if word != "on" and not self._preferences.games_on(request.channel):
            return _IGNORED
        command = catalog.under_casino(word)
        if command is None:
            raise Refusal(wording.no_such_subcommand(word))
        check_access(command, request)
        effect = self._serve(catalog.UNDER_CASINO[command], _after_word(request))
        if command is bans.BAN and request.channel:
            self._tables.turn_away_banned(request.channel)
        return effect

    def _serve(self, serve: Serve, request: Request) -> Effect:
        services, channel = self._services, request.channel
        tables = [live.table for live in self._registry]
        with unit_of_work(services.database) as work:
            context = Context(
                services, work, request, self._table(request), tables, services.clock()
            )
            serve(context)
        priority = priorities.of_reply(context.table, request.person.contact)
        if channel is None:
            context.replies += context.confirmations
        else:
            self._speaker.announce(channel, context.confirmations, context.settings(), priority)
        self._speaker.reply(channel, context.replies, context.settings(), priority)
        lines = len(context.replies) + len(context.confirmations) * bool(channel)
        outcome = context.confirmations[0].text if context.confirmations else ""
        return Effect(lines, has_acted=bool(outcome), outcome=outcome)

    def _table(self, request: Request) -> Table | None:
        live = self._registry.where(request)
        return live.table if live and live.table.phase is not Phase.RESTING else None

    def _is_on(self, game: Game[Any], request: Request) -> bool:
        """A game that is switched off finishes its hand."""
        table = self._table(request)
        is_playing = table is not None and table.game is game
        return is_playing or self._preferences.is_on(request.channel, game.name)


def _after_word(request: Request) -> Request:
    return replace(request, words=request.words[1:])


def _with_request(
    serve: Callable[[Change, Request], None], request: Request, change: Change
) -> None:
    serve(change, request)
