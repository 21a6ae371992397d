"""`sopel-casino import`: bring in another bot's scores."""

import argparse
import sys
import time
from datetime import datetime
from pathlib import Path

from sopel.config import Config
from tqdm import tqdm

from sopel_casino.cli.importing.batch import Batch, Terms
from sopel_casino.cli.importing.importer import Importer, Undo, listing
from sopel_casino.cli.importing.sheets import BadFile, SheetKind
from sopel_casino.cli.importing.storing import Ruling
from sopel_casino.cli.subcommand import (
    CommandError,
    add_channel_argument,
    add_config_arguments,
    load_config,
    load_policy,
    open_database,
)
from sopel_casino.commands.policy import Policy
from sopel_casino.core.text import listed, quoted
from sopel_casino.store.names import widest_fold
from sopel_casino.store.scores.calendar import Calendar, month_of

_FIRST_YEAR = 1988  # of IRC


def add_arguments(parser: argparse.ArgumentParser) -> None:
    jobs = parser.add_mutually_exclusive_group(required=True)
    jobs.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="PATH",
        help="the old bot's folder, or its UnoScores, uno.cfg, unoscores.txt or stats.dat",
    )
    jobs.add_argument("--list", action="store_true", help="show the channel's imports")
    jobs.add_argument("--undo", type=int, metavar="N", help="take out the import with this number")
    add_channel_argument(parser)
    parser.add_argument(
        "--format",
        choices=[SheetKind.MARKY.value, SheetKind.UNOBOT.value, SheetKind.CBOT.value],
        help="default: by the file's name, then by its numbers",
    )
    parser.add_argument(
        "--month",
        type=_month,
        metavar="YYYY-MM",
        help="the month that a Marky's file is for; for a folder, the old bot's last month",
    )
    parser.add_argument(
        "--skip",
        action="extend",
        type=lambda typed: typed.replace(",", " ").split(),
        default=[],
        metavar="NICK",
        help="leave out this nick's rows and records, such as the old bot's own; may be repeated",
    )
    parser.add_argument("--dry-run", action="store_true", help="report, and change nothing")
    modes = parser.add_mutually_exclusive_group()
    for flag, mode, about in (
        ("--add", Ruling.ADD, "count it as well as an earlier import that it resembles"),
        ("--replace", Ruling.REPLACE, "drop the earlier imports of the same format and month"),
    ):
        modes.add_argument(flag, dest="mode", action="store_const", const=mode, help=about)
    add_config_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    config = load_config(arguments)
    bot = load_policy(config)
    about_files = arguments.format, arguments.month, arguments.skip, arguments.mode
    if arguments.file is None and any(about_files):
        raise CommandError(
            "--list and --undo take no --format, --month, --skip, --add or --replace"
        )
    if arguments.list:
        _say("\n".join(listing(open_database(config), arguments.channel, bot.calendar)))
    elif arguments.undo is not None:
        _undo(arguments, config, bot.calendar)
    else:
        _import(arguments, config, bot)
    return 0


def _undo(arguments: argparse.Namespace, config: Config, calendar: Calendar) -> None:
    undo = Undo(open_database(config), arguments.channel, arguments.undo, calendar)
    _say("\n".join(undo.account))
    if arguments.dry_run:
        _say("Dry run: nothing was taken out.")
    else:
        undo.run(time.time())
        _say(f"Taken out of {arguments.channel}.")


def _import(arguments: argparse.Namespace, config: Config, bot: Policy) -> None:
    if bot.channels and widest_fold(arguments.channel) not in map(widest_fold, bot.channels):
        raise CommandError(
            f"the casino does not play in {arguments.channel}; "
            f"[casino] channels has {listed(bot.channels)}. Nothing was imported."
        )
    try:
        batch = Batch(arguments.file, _terms(arguments, bot), arguments.skip, config.core.nick)
        importer = Importer(open_database(config), arguments.channel, batch, arguments.mode)
    except BadFile as error:
        cause = error.located(str(arguments.file))
        raise CommandError(f"{cause}. Nothing was imported.") from error
    _say("\n".join(importer.account()))
    if arguments.skip and importer.number > 1 and arguments.mode is not Ruling.REPLACE:
        _say("--skip takes nobody out of an earlier import: use --replace, or --undo that one.")

    if not importer.changes_anything:
        _say("Nothing to import.")
    elif arguments.dry_run:
        _say("Dry run: nothing was imported.")
    else:
        with tqdm(total=importer.players, unit=" players", delay=1, disable=None) as bar:
            importer.run(bar.update)
        _say(f"Imported into {arguments.channel}.")


def _say(text: str) -> None:
    """A nick that the terminal cannot show is no reason to fail."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, errors="backslashreplace").decode(encoding), flush=True)


def _terms(arguments: argparse.Namespace, bot: Policy) -> Terms:
    now = time.time()
    if arguments.month and arguments.month > bot.calendar.month(now).number:
        raise CommandError("--month names a month that has not begun")
    kind = SheetKind(arguments.format) if arguments.format else None
    return Terms(bot.calendar, now, kind, arguments.month)


def _month(typed: str) -> int:
    refusal = argparse.ArgumentTypeError(f"{quoted(typed)} is not a month like 2024-11")
    try:
        first = datetime.strptime(typed, "%Y-%m")
    except ValueError:
        raise refusal from None
    if first.year < _FIRST_YEAR:
        raise refusal
    return month_of(first).number
