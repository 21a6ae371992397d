"""`sopel-casino restore`: put a dump into a database that has no casino data."""

import argparse
from pathlib import Path

import sqlalchemy as sa
from sopel.config import Config

from sopel_casino.cli.bot_files import add_config_arguments, connect, load_config
from sopel_casino.cli.errors import CommandError
from sopel_casino.cli.upkeep.progress import bar
from sopel_casino.store.database import Unavailable
from sopel_casino.store.upkeep.dumpfile import BadDump, DumpFile
from sopel_casino.store.upkeep.restoring import Occupied, passes, restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="from `sopel-casino dump`")
    add_config_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    path = arguments.file
    try:
        _restore(path, load_config(arguments))
    except BadDump as error:
        why = f"{path} {error}"
    except Occupied as table:
        why = f"the database has casino data already, in {table}, and restore needs one without"
    except (sa.exc.DataError, sa.exc.IntegrityError, OverflowError) as error:
        reason = str(getattr(error, "orig", error)).splitlines()[0]
        why = f"the database refuses a row of {path}: {reason}"
    except Unavailable as error:
        why = f"the database is unavailable: {error}"
    except OSError as error:
        why = f"cannot read {error.filename or path}: {error.strerror}"
    else:
        return 0
    raise CommandError(f"{why}. Nothing was restored.")


def _restore(path: Path, config: Config) -> None:
    if path.exists() and not path.is_file():
        raise BadDump("is not an ordinary file, which restore needs in order to read it twice")
    dump = DumpFile(path)
    header = dump.header
    with bar("Verifying", header.rows) as shown:
        dump.verify(shown.update)
    database = connect(config)
    with bar("Restoring", header.rows * passes(dump)) as shown:
        restored = restore(database, dump, config.basename, shown.update)
    print(f"Restored {header.rows:,} rows from {header.written_at} into {database.engine.url!r}.")
    for bot in restored.other_bots:
        print(f"The saved games and proofs of {bot}.cfg wait for a config of that name.")
    for nicks in restored.split_aliases:
        print(f"These nicks were aliases, but Sopel has them apart here: {', '.join(nicks)}")
    print("Start the bot, or restart it, and it resumes the games that were in progress.")
