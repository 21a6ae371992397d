"""Changing tables: worked out on copies, saved as a whole, and only then published.

    with committer.commit() as commit:
        leaving.depart(commit.change(one), seat)
        lobby.join(commit.change(other), person, None)

All that happens in the block is one transaction, which begins at its first write: the tables, their
chips and scores, and whatever is written through `commit.work`. If the block raises, or the
database does, the copies are dropped and nobody hears of them. Otherwise they become the tables,
all before the first is published.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from sopel_casino.app.books import StoredBooks
from sopel_casino.app.publish import Committed, Listeners
from sopel_casino.app.registry import OpenTable, Registry
from sopel_casino.app.results import Results
from sopel_casino.commands.context import Services
from sopel_casino.core.messages import Kind, Line
from sopel_casino.core.people import Contact
from sopel_casino.core.phrases import Text, sections, to_json
from sopel_casino.store.saved import SavedTable
from sopel_casino.store.work import Work, unit_of_work
from sopel_casino.tables import quiet, saving
from sopel_casino.tables.change import Change, Surroundings
from sopel_casino.tables.clocks import turn_of
from sopel_casino.tables.news import News, Untold
from sopel_casino.tables.options import MOST_TABLES
from sopel_casino.tables.table import Phase, Table

RESAVE_SECONDS = 3600
"""An idle table is saved again, so that its age tells how long the bot was away."""


@dataclass
class _Part:
    """One table's part in a commit."""

    live: OpenTable
    change: Change
    books: StoredBooks
    before: Table | None
    asker: Contact | None = None
    """None too for a table that only a follow-up has brought in."""
    story: Sequence[Line] = ()
    game_id: int | None = None
    result_key: str = ""
    is_saved: bool = False


class Commit:
    """One transaction over any number of tables."""

    def __init__(self, services: Services, surroundings: Surroundings, work: Work) -> None:
        self.work = work
        self.parts: dict[OpenTable, _Part] = {}
        self.discarded: dict[OpenTable, Text] = {}
        self.ordinals: set[int] = set()
        """Of the tables that it opens."""
        self._services = services
        self._surroundings = surroundings
        self._now = services.clock()

    def change(self, live: OpenTable) -> Change:
        """The table's copy, with all that its rules need. A table that is not open yet opens."""
        if live not in self.parts:
            books = StoredBooks(self._services, self.work, self._now)
            host, news = self._services.host, News(live.untold)
            change = Change(
                live.table.copy(), host, books, self._surroundings, news, self._now, live.clocks
            )
            self.parts[live] = _Part(live, change, books, live.table if live.revision else None)
        return self.parts[live].change

    def discard(self, live: OpenTable, why: Text = "") -> None:
        """Close and refund a table without asking its game anything. Its venue is told `why`."""
        self.discarded[live] = why

    def has_changed(self, live: OpenTable) -> bool:
        return self.parts[live].change.table != self.parts[live].before


class Committer:
    def __init__(
        self,
        services: Services,
        registry: Registry,
        results: Results,
        surroundings: Surroundings,
        listeners: Listeners,
    ) -> None:
        self._services = services
        self._registry = registry
        self._results = results
        self._surroundings = surroundings
        self._listeners = listeners
        self.follow_ups: list[Callable[[Commit], None]] = []
        """Each sees every commit before it is saved, and may add to it."""

    @contextmanager
    def commit(self, asker: Contact | None = None) -> Iterator[Commit]:
        """Where someone asked and nothing changed, the lines are a reply: the caller sends them."""
        with unit_of_work(self._services.database) as work:
            commit = Commit(self._services, self._surroundings, work)
            yield commit
            for part in commit.parts.values():
                part.asker = asker
            for follow_up in self.follow_ups:
                follow_up(commit)
            for live, why in commit.discarded.items():
                table = live.table
                self._results.write_off(work, table.id, live.revision, table.venue, why, table)
            for part in commit.parts.values():
                self._finish(commit, part)
                self._save(work, part, has_changed=commit.has_changed(part.live))
        for live in commit.discarded:
            self._registry.drop(live)
        for part in commit.parts.values():
            self._adopt(part)
        for live in commit.discarded:
            closed = replace(live.table, phase=Phase.CLOSED)
            self._listeners.publish(Committed(table=closed, before=live.table, asker=asker))
        for live, part in commit.parts.items():
            is_news = commit.has_changed(live) or (part.asker is None and part.change.news.lines)
            if is_news:
                self._publish(part)
            elif part.asker is None:
                live.clocks.follow(live.table, (), self._services.monotonic(), moved=False)

    def _finish(self, commit: Commit, part: _Part) -> None:
        """What a table's own rules leave open: its number, its time, and who hears its news."""
        change, table, before = part.change, part.change.table, part.before
        if before is None:
            closing = {
                live for live, p in commit.parts.items() if p.change.table.phase is Phase.CLOSED
            }
            neighbours = {*self._registry.at(table.venue)} - {*commit.discarded} - closing
            taken = {live.table.ordinal for live in neighbours} | commit.ordinals
            first = 1 if table.takes_place else MOST_TABLES + 1
            table.ordinal = next(number for number in count(first) if number not in taken)
            commit.ordinals.add(table.ordinal)
        if before is None or turn_of(table) != turn_of(before):
            table.waits_since = change.now
        part.story = [line for line in change.news.lines if line.reader is None]
        if part.asker is None or commit.has_changed(part.live):
            quiet.hush(change, before, part.asker)

    def _save(self, work: Work, part: _Part, *, has_changed: bool) -> None:
        live, change, table = part.live, part.change, part.change.table
        part.game_id = part.books.close(live.table.first_result)
        part.is_saved = has_changed or change.now - live.saved_at > RESAVE_SECONDS
        if not part.is_saved:
            return
        if ended := change.ended:
            result = sections(*(one.text for one in part.story if one.kind is Kind.RESULT))
            deals_on = table.is_under_way and table.round.seed == ended.seed
            proven = None if deals_on else ended
            players = live.table.players | table.players
            part.result_key = self._results.keep(
                work, table, proven, result, change.retold, players
            )
        saved = self._services.saved_tables(work.write())
        if change.retold_before:
            saved.amend_last_game(
                table.venue, to_json(change.retold_before), to_json(change.retold)
            )
        if table.phase is not Phase.CLOSED:
            revision, body = live.revision + 1, saving.encode(table)
            saved.save(
                SavedTable(table.id, table.venue, saving.FORMAT, revision, int(change.now), body)
            )
        elif live.revision:
            saved.delete(table.id, live.revision)

    def _adopt(self, part: _Part) -> None:
        live, change = part.live, part.change
        live.table = change.table
        live.untold = change.news.untold if change.table.awaits_computer else Untold()
        if change.table.phase is Phase.CLOSED:
            self._registry.drop(live)
        elif part.is_saved:
            if part.before is None:
                self._registry.add(live)
            live.revision, live.saved_at = live.revision + 1, change.now

    def _publish(self, part: _Part) -> None:
        """The receipts go back to those who wait for them: the clocks, and the saved result."""
        change, table, clocks = part.change, part.change.table, part.live.clocks
        committed = Committed(
            table=table,
            before=part.before,
            asker=part.asker,
            events=change.events,
            lines=change.news.lines,
            story=part.story,
            is_move=change.is_move,
            is_new_turn=turn_of(table) != clocks.countdown.turn,
            ended=change.ended,
            verdicts=change.verdicts,
            dealt=change.dealt,
            game_id=part.game_id,
            lone_player=change.lone_player,
        )
        self._listeners.publish(committed)
        clocks.follow(table, committed.sent, self._services.monotonic(), moved=change.is_move)
        if part.result_key and committed.sent:
            receipts = [receipt for line, receipt in committed.sent if line.kind is Kind.RESULT]
            self._results.watch(part.result_key, receipts)
