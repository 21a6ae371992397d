"""A change to a table: worked out on a copy, saved as a whole, and only then announced."""

from collections.abc import Callable

from sopel_casino.app import journal, priorities
from sopel_casino.app.admins import Admins
from sopel_casino.app.books import StoredBooks
from sopel_casino.app.open_table import OpenTable
from sopel_casino.app.registry import Registry
from sopel_casino.app.results import Results
from sopel_casino.app.speaker import Speaker
from sopel_casino.commands.context import Services
from sopel_casino.core.messages import Kind, Priority
from sopel_casino.core.people import Contact, Request
from sopel_casino.core.phrases import _, sections
from sopel_casino.store.saved import SavedTable
from sopel_casino.store.work import Work, unit_of_work
from sopel_casino.tables import saving
from sopel_casino.tables.change import Change, Surroundings
from sopel_casino.tables.clocks import turn_of
from sopel_casino.tables.news import News, Untold
from sopel_casino.tables.table import Phase

SOLO_MEMORY_SECONDS = 60
RESAVE_SECONDS = 3600
"""A quiet table is saved again, so that its age tells how long the bot was away."""

Action = Callable[[Change], None]


class Runner:
    def __init__(
        self,
        services: Services,
        registry: Registry,
        results: Results,
        speaker: Speaker,
        venue: Surroundings,
    ) -> None:
        self._services = services
        self._registry = registry
        self._results = results
        self._speaker = speaker
        self._venue = venue
        self.admins = Admins(services.host)
        self._last_alone: dict[str, tuple[Contact, str, float]] = {}
        """By channel: who last finished a hand there alone, of which game, and when."""

    def has_just_played_alone(self, channel: str, contact: Contact, game: str) -> bool:
        last = self._last_alone.get(self._services.host.fold(channel))
        if last is None or last[:2] != (contact, game):
            return False
        return self._services.monotonic() - last[2] <= SOLO_MEMORY_SECONDS

    def run(self, live: OpenTable, action: Action) -> Change:
        """For what nobody asked for, whose lines are always the table's news."""
        before, change = live.table, self._commit(live, action)
        self._announce(live, change, priorities.of_news(before, change, None))
        return change

    def run_request(
        self, live: OpenTable, action: Action, request: Request, *, quietly: bool = False
    ) -> Change:
        """What changes nothing is a mere reply, or with `quietly` not even that."""
        before, is_new, asker = live.table, not live.revision, request.person.contact
        change = self._commit(live, action)
        if is_new or change.table != before:
            self._announce(live, change, priorities.of_news(before, change, asker))
        elif not quietly:
            lines, priority = (
                before.addressed(change.news.lines),
                priorities.of_reply(before, asker),
            )
            if request.in_private:
                lines = [line._replace(reader=line.reader or request.person) for line in lines]
            self._speaker.reply(before.audience, lines, before.settings, priority)
        return change

    def _commit(self, live: OpenTable, action: Action) -> Change:
        services, now = self._services, self._services.clock()
        with unit_of_work(services.database) as work:
            books = StoredBooks(services, work, now)
            table, news = live.table.copy(), News(live.untold)
            change = Change(table, services.host, books, self._venue, news, now, live.clocks)
            action(change)
            game_id = books.close(live.table.first_result)
            is_saved = self._save(work, live, change)
        journal.finished_game(change, game_id)
        if game_id and self.admins.watch(table.channel):
            # TRANSLATORS: a number by which an admin can void the game.
            news.add_to_result(_("Game {id}", id=str(game_id)))
        live.table = change.table
        live.untold = change.news.untold if change.table.awaits_computer else Untold()
        if live.replaces:
            self._registry.drop(live.replaces)
            live.replaces = None
        if change.table.phase is Phase.CLOSED:
            self._registry.drop(live)
        elif is_saved:
            if not live.revision:
                self._registry.add(live)
            live.revision, live.saved_at = live.revision + 1, now
        return change

    def _save(self, work: Work, live: OpenTable, change: Change) -> bool:
        table, is_stale = change.table, change.now - live.saved_at > RESAVE_SECONDS
        if live.revision and table == live.table and not is_stale:
            return False
        saved = self._services.saved_tables(work.write())
        if old := live.replaces:
            saved.delete(old.table.id, old.revision)
        if ended := change.ended:
            result = sections(
                *(line.text for line in change.news.lines if line.kind is Kind.RESULT)
            )
            deals_on = table.is_under_way and table.round.seed == ended.seed
            proven = None if deals_on else ended
            players = live.table.players | table.players
            live.result_key = self._results.keep(work, table.venue, proven, result, players)
        if table.phase is not Phase.CLOSED:
            revision, body = live.revision + 1, saving.encode(table)
            saved.save(
                SavedTable(table.id, table.venue, saving.FORMAT, revision, int(change.now), body)
            )
        elif live.revision:
            saved.delete(table.id, live.revision)
        return True

    def _announce(self, live: OpenTable, change: Change, priority: Priority) -> None:
        table, clocks = change.table, live.clocks
        new_turn = turn_of(table) != clocks.countdown.turn
        lines = table.addressed(change.news.lines)
        sent = self._speaker.announce(
            table.audience, lines, table.settings, priority, new_turn=new_turn
        )
        clocks.follow(table, sent, self._services.monotonic(), moved=change.is_move)
        if change.ended:
            receipts = [receipt for line, receipt in sent if line.kind is Kind.RESULT]
            self._results.watch(live.result_key, receipts)
        if change.lone_player and not table.guest:
            alone = change.lone_player, table.game_name, self._services.monotonic()
            self._last_alone[self._services.host.fold(table.channel)] = alone
