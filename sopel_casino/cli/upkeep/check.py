"""`sopel-casino check`: the config as it is understood, the schema and the books."""

import argparse
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import sqlalchemy as sa
from sopel.config import Config
from sqlalchemy.engine import Connection

from sopel_casino import config as casino_config
from sopel_casino.cli.subcommand import CommandError, add_config_arguments, connect, load_config
from sopel_casino.cli.upkeep.blueprints import schema_faults
from sopel_casino.cli.upkeep.snapshots import snapshot
from sopel_casino.core.text import counted
from sopel_casino.store.audit import ledger_faults
from sopel_casino.store.database import (
    VERSION_TABLE,
    NewerDatabase,
    Unavailable,
    revision_of,
    revisions,
)
from sopel_casino.store.schema import saved_tables
from sopel_casino.store.tenants import Tenancy
from sopel_casino.tables import saving

_MOST_FAULTS_SHOWN = 20


class _Report:
    def __init__(self) -> None:
        self.fault_count = 0

    def fact(self, label: str, text: object) -> None:
        print(f"{label + ':':<10}{text}", flush=True)

    def warnings(self, warnings: Iterable[str]) -> None:
        for warning in warnings:
            self.fact("Warning", warning)

    def faults(self, faults: Iterable[object]) -> bool:
        """Whether there were any."""
        before, unread = self.fault_count, iter(faults)
        for fault in islice(unread, _MOST_FAULTS_SHOWN):
            self.fault_count += 1
            self.fact("Fault", fault)
        if more := sum(1 for _ in unread):
            self.fault_count += more
            self.fact("Fault", f"... and {more:,} more.")
        return self.fault_count > before


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_config_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    config, report = load_config(arguments), _Report()
    _check_config(config, report)
    try:
        _check_database(config, report)
    except (CommandError, NewerDatabase) as error:
        report.faults([error])
    except Unavailable as error:
        report.faults([f"The database is unavailable: {error}"])
    except sa.exc.DBAPIError as error:
        report.faults([f"The database failed: {error.orig}"])
    print(
        f"Found {counted(report.fault_count, 'fault')}." if report.fault_count else "All is well."
    )
    return int(report.fault_count > 0)


def _check_config(config: Config, report: _Report) -> None:
    report.fact("Config", config.filename)
    try:
        policy = casino_config.policy(config)
    except ValueError as error:
        report.faults([error])
        return
    core = config.core
    owner = f"$a:{core.owner_account}" if core.owner_account else core.owner
    sopels = [owner, *core.admins, *(f"$a:{account}" for account in core.admin_accounts)]
    admins = [*sopels, *config.casino.admins]
    if config.casino.ops_are_admins:
        admins.append("every channel operator")
    report.fact("Channels", ", ".join(policy.channels) or "every channel that the bot is in")
    report.fact("Admins", ", ".join(dict.fromkeys(admins)))
    report.fact(
        "Calendar", f"{policy.timezone}, in periods of {counted(policy.period_days, 'day')}"
    )
    if policy.web_dir:
        report.fact("Pages", policy.web_dir)
    report.warnings(casino_config.warnings(config))
    if "casino" in core.exclude or (core.enable and "casino" not in core.enable):
        report.warnings(["The bot does not load the casino: see enable and exclude in [core]."])


def _check_database(config: Config, report: _Report) -> None:
    if missing := _missing_file(config):
        report.fact("Database", f"none yet; the bot makes {missing} when it starts")
        return
    database = connect(config)
    report.fact("Database", repr(database.engine.url))
    with snapshot(database) as connection:
        report.warnings(Tenancy(config, "", time.time()).warnings(connection))
        revision, newest = revision_of(connection), revisions()[-1]
        if revision is None and sa.inspect(connection).has_table(saved_tables.name):
            report.faults([f"The casino's tables have lost their version, in {VERSION_TABLE}."])
            return
        if revision is None:
            report.fact("Schema", "none yet; the bot makes it when it starts")
            return
        state = "up to date" if revision == newest else f"upgraded to {newest} when the bot starts"
        report.fact("Schema", f"{revision}, {state}")
        if report.faults(schema_faults(connection, revision)):
            return
        report.faults(_unreadable_tables(connection))
        if not report.faults(ledger_faults(connection)):
            report.fact("Ledger", "the books balance")


def _missing_file(config: Config) -> Path | None:
    """Sopel would create it on being asked where it is."""
    core = config.core
    if core.db_url or core.db_type != "sqlite":
        return None
    path = Path(core.homedir, Path(core.db_filename or f"{config.basename}.db").expanduser())
    return path if path.parent.is_dir() and not path.exists() else None


def _unreadable_tables(connection: Connection) -> Iterator[str]:
    columns = saved_tables.c
    for row in connection.execute(sa.select(columns.channel, columns.format, columns.body)):
        if row.format > saving.FORMAT:
            yield f"The game in {row.channel} was saved by a newer sopel-casino."
            continue
        try:
            saving.decode(row.body, row.format)
        except Exception:
            yield f"The saved game in {row.channel} is unreadable. The bot will refund its stakes."
