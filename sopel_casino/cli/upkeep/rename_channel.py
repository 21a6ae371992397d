"""`sopel-casino rename-channel`: file under one channel all that was filed under another.

Games and hands move a few at a time, so that a running bot is not kept from its database.
A renaming that was cut short is finished by running it again.
"""

import argparse
import time
from collections import Counter

import sqlalchemy as sa
from sqlalchemy.engine import Connection
from tqdm import tqdm

from sopel_casino.cli.subcommand import (
    CommandError,
    Progress,
    add_config_arguments,
    bar,
    channel_name,
    load_config,
    load_policy,
    open_database,
)
from sopel_casino.commands.policy import Policy
from sopel_casino.core.text import counted, listed
from sopel_casino.games.catalog import GAMES
from sopel_casino.scoreboard.publishing import Pages, page_name, settings_afresh
from sopel_casino.store import preferences, twins
from sopel_casino.store.bank import Bank
from sopel_casino.store.database import CACHE_SECONDS, Database, Unavailable
from sopel_casino.store.names import widest_fold
from sopel_casino.store.saved import SavedTable, delete_table, of_every_bot
from sopel_casino.store.schema import (
    bans,
    histories,
    metadata,
    passes,
    proofs,
    saved_tables,
    schedules,
    settings,
    unsent,
)
from sopel_casino.store.scores import history, pacing
from sopel_casino.store.scores.history import History
from sopel_casino.store.scores.schema import games, imports, summaries
from sopel_casino.store.scores.summaries import GAMES_PER_STEP, steps
from sopel_casino.tables import saving
from sopel_casino.tables.options import WEB
from sopel_casino.tables.table import Phase

ROWS_PER_STEP = 2000

_MOVED_SEPARATELY = {games, histories, imports, proofs, saved_tables, summaries, unsent}
_NOUNS = {
    games.name: "game",
    histories.name: "recorded hand",
    imports.name: "imported sheet",
    settings.name: "setting",
    bans.name: "ban",
    schedules.name: "scheduled tournament",
    proofs.name: "proof",
}


class Renaming:
    """Where both channels have made a choice, that of `new` stands."""

    def __init__(self, old: str, new: str) -> None:
        self._typed, self._old, self._new = old, widest_fold(old), widest_fold(new)
        self.moved: Counter[str] = Counter()
        """Rows, by the name of their table."""
        self.overruled: list[str] = []
        """The settings of `old` that gave way to different ones."""
        self.joins_imports = False
        """Whether both had some, which may be copies of one file from different days."""

    def move_choices(self, connection: Connection) -> None:
        """All but the games and hands. It refuses a file that both channels have imported."""
        self._move_imports(connection)
        self._move_settings(connection)
        self._move_last_games(connection)
        for channel in connection.scalars(sa.select(passes.c.channel).distinct()).all():
            if widest_fold(channel) == self._old:  # its browsers pair anew
                connection.execute(passes.delete().filter_by(channel=channel))
        for table in metadata.tables.values():
            if "channel" in table.c and table not in _MOVED_SEPARATELY:
                self._move(connection, table)

    def count_history(self, connection: Connection) -> int:
        counts = (sa.select(sa.func.count()).where(self._in_old(t)) for t in (games, histories))
        return int(sum(map(connection.scalar, counts)))

    def move_history(self, database: Database, progress: Progress) -> None:
        """The boards of a game that both channels have played are left to be counted again."""
        with database.read() as connection:
            kinds = [game for channel, game in history.boards(connection) if channel == self._old]
        for game in kinds:
            self._move_games(database, game, progress)
        is_done = False
        while not is_done:
            with pacing.step(database) as connection:
                is_done = self._move_some(connection, histories, progress)
        with database.write() as connection:
            _retire(connection, self._in_old(summaries))
            self._move(connection, summaries)

    def _move_games(self, database: Database, game: str, progress: Progress) -> None:
        in_new = (summaries.c.channel == self._new) & (summaries.c.game == game)
        with database.write() as connection:
            carried = self._summaries_to_carry(connection, game)
            if carried:
                _retire(connection, in_new)
                self._move(connection, summaries, summaries.c.id.in_(carried))
        is_done = False
        while not is_done:
            with pacing.step(database) as connection:
                if is_done := self._move_some(connection, games, progress, games.c.game == game):
                    _retire(connection, in_new & summaries.c.id.not_in(carried))

    def _summaries_to_carry(self, connection: Connection, game: str) -> list[int]:
        """Those that will be right for the new channel as they are."""
        ours, theirs = (
            History(connection, name, game).latest()[0] for name in (self._old, self._new)
        )
        current = sa.select(summaries.c.id).filter_by(channel=self._old, game=game)
        return (
            [] if theirs else connection.scalars(current.where(summaries.c.through >= ours)).all()
        )

    def _move_imports(self, connection: Connection) -> None:
        in_new = imports.c.channel == self._new
        digests = sa.select(imports.c.digest).where(in_new, imports.c.live)
        ours = sa.select(imports.c.source, imports.c.number).where(self._in_old(imports))
        known = connection.scalars(digests).all()
        if twin := connection.execute(
            ours.where(imports.c.live, imports.c.digest.in_(known))
        ).first():
            raise CommandError(
                f"{twin.source} was imported into both channels, and would count twice. First run "
                f"`sopel-casino import --channel '{self._typed}' --undo {twin.number}`. "
                "Nothing was moved."
            )
        last = connection.scalar(sa.select(sa.func.max(imports.c.number)).where(in_new)) or 0
        self._move(connection, imports, number=imports.c.number + last)
        self.joins_imports = bool(last and self.moved[imports.name])

    def _move_settings(self, connection: Connection) -> None:
        old, new = map(preferences.channel_scope, (self._old, self._new))
        ours, theirs = preferences.read(connection, old), preferences.read(connection, new)
        self.overruled = sorted(name for name in ours if theirs.get(name, ours[name]) != ours[name])
        self.moved[settings.name] += len(ours) - len(self.overruled)
        preferences.merge(connection, old, new)
        twins.release(connection, self._old)

        old, new = map(preferences.notify_name, (self._old, self._new))
        for wish in connection.execute(sa.select(settings).filter_by(name=old)).all():
            kept = preferences.read(connection, wish.scope).get(new, wish.value)
            preferences.write(connection, wish.scope, old, None)
            preferences.write(connection, wish.scope, new, kept)
            self.moved[settings.name] += 1

    def _move_last_games(self, connection: Connection) -> None:
        bots = connection.scalars(sa.select(proofs.c.bot).filter_by(channel=self._new)).all()
        connection.execute(proofs.delete().where(self._in_old(proofs), proofs.c.bot.in_(bots)))
        self._move(connection, proofs)
        # These are under the name as the server spelt it.
        for spelling in set(connection.scalars(sa.select(unsent.c.channel))):
            if widest_fold(spelling) == self._old:
                connection.execute(
                    unsent.update().filter_by(channel=spelling), {"channel": self._new}
                )

    def _move_some(
        self,
        connection: Connection,
        table: sa.Table,
        progress: Progress,
        *which: sa.sql.ClauseElement,
    ) -> bool:
        """Whether that was the last of them."""
        oldest = sa.select(table.c.id).where(self._in_old(table), *which).order_by(table.c.id)
        ids = connection.scalars(oldest.limit(ROWS_PER_STEP)).all()
        if ids:
            self._move(connection, table, table.c.id.between(ids[0], ids[-1]), *which)
            progress(len(ids))
        return len(ids) < ROWS_PER_STEP

    def _move(
        self, connection: Connection, table: sa.Table, *which: sa.sql.ClauseElement, **also: object
    ) -> None:
        moving = table.update().where(self._in_old(table), *which).values(channel=self._new, **also)
        self.moved[table.name] += connection.execute(moving).rowcount

    def _in_old(self, table: sa.Table) -> "sa.sql.ColumnElement[sa.Boolean]":
        return table.c.channel == self._old


def _retire(connection: Connection, which: "sa.sql.ColumnElement[sa.Boolean]") -> None:
    """See `scores.summaries`."""
    connection.execute(summaries.update().where(which).values(period_days=-summaries.c.id))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    quote = "in quotes: to a shell, # starts a comment"
    parser.add_argument("old", type=channel_name, metavar="'#OLD'", help=quote)
    parser.add_argument(
        "new", type=channel_name, metavar="'#NEW'", help="it may have scores already"
    )
    parser.add_argument(
        "--stop-game",
        action="store_true",
        help="close a game in progress in the old channel, and refund its stakes",
    )
    add_config_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    old, new = arguments.old, arguments.new
    if widest_fold(old) == widest_fold(new):
        raise CommandError(f"{old} and {new} are the same channel already")
    config = load_config(arguments)
    policy, database, renaming = load_policy(config), open_database(config), Renaming(old, new)
    was_playing = _begin(database, renaming, arguments)
    try:
        with database.read() as connection:
            rows = renaming.count_history(connection)
        with bar("Moving", rows) as shown:
            renaming.move_history(database, shown.update)
        _count(database, policy, new)
    except Unavailable as error:
        raise Unavailable(f"{error}. Run this again to move the rest.") from error

    moved = [counted(n, noun) for name, noun in _NOUNS.items() if (n := renaming.moved[name])]
    if not (moved or renaming.overruled or was_playing):
        raise CommandError(f"nothing is filed under {old}")
    print(f"Moved {listed(moved) or 'nothing'} from {old} to {new}.")
    if renaming.overruled:
        print(f"{new} keeps its own {listed(renaming.overruled)}.")
    if renaming.joins_imports:
        print(
            "Both channels had imports, and they add up. To look for one that counts twice, run "
            f"`sopel-casino import --channel '{new}' --list`."
        )
    _move_page(database, policy, old, new)
    if policy.channels and widest_fold(new) not in map(widest_fold, policy.channels):
        print(f"Add {new} to channels in [casino], and restart the bot.")
    else:
        print(f"A running bot follows the settings and bans within {CACHE_SECONDS // 60} minutes.")
    return 0


def _begin(database: Database, renaming: Renaming, arguments: argparse.Namespace) -> bool:
    """All that can be refused, in one transaction. Returns whether it closed a game."""
    old = arguments.old
    with database.write() as connection:
        there = (t for t in of_every_bot(connection) if widest_fold(t.channel) == widest_fold(old))
        playing = list(filter(_is_in_progress, there))
        if playing and not arguments.stop_game:
            raise CommandError(
                f"a game is in progress in {old}. Let it end, or add --stop-game to close it and "
                "refund its stakes. Nothing was moved."
            )
        for table in playing:  # a running bot finds out when it next saves one, and lets go of it
            delete_table(connection, table.id)
            Bank(connection, time.time()).refund(table.id)
        renaming.move_choices(connection)
    if playing:
        print(f"Closed the game in {old}, and refunded its stakes.")
    return bool(playing)


def _is_in_progress(saved: SavedTable) -> bool:
    """A table at rest holds no chips, and closes by itself."""
    try:
        return saving.decode(saved.body, saved.format).phase is not Phase.RESTING
    except Exception:
        return True


def _count(database: Database, policy: Policy, channel: str) -> None:
    with tqdm(desc="Counting", unit=" games", delay=1, disable=None) as shown:
        for game in GAMES:
            for _step in steps(database, policy.calendar, channel, game):
                shown.update(GAMES_PER_STEP)


def _move_page(database: Database, policy: Policy, old: str, new: str) -> None:
    pages = Pages(policy, database, time.time)
    pages.withdraw(old)
    is_wanted = settings_afresh(policy, database, new)[WEB.name]
    if is_wanted:
        pages.refresh(new)
    pages.close()
    if is_wanted and policy.web_dir and (page := policy.web_dir / page_name(new)).is_file():
        print(f"The page is now {pages.link(new) or page}")
