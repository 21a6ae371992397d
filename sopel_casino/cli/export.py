"""`sopel-casino export`: a channel's leaderboards as data or as a web page, or its hands."""

import argparse
import sys
import time
from pathlib import Path

from sopel_casino.cli.subcommand import (
    CommandError,
    add_channel_argument,
    add_config_arguments,
    load_config,
    load_policy,
    open_database,
)
from sopel_casino.scoreboard import export, page
from sopel_casino.scoreboard.publishing import gather_for_page
from sopel_casino.scoreboard.report import gather
from sopel_casino.store import histories
from sopel_casino.store.database import Database
from sopel_casino.store.files import replacing

_DATA = {"csv": export.as_csv, "json": export.as_json}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_channel_argument(parser)
    parser.add_argument("--format", required=True, choices=[*_DATA, "html", "phh"])
    parser.add_argument(
        "--out",
        type=Path,
        metavar="PATH",
        help="default: standard output; for phh, a folder gets a file for each hand",
    )
    add_config_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    config = load_config(arguments)
    if arguments.format == "phh":
        _export_hands(open_database(config), arguments.channel, arguments.out)
        return 0
    policy, database, now = load_policy(config), open_database(config), time.time()
    if arguments.format == "html":
        report, voice = gather_for_page(policy, database, arguments.channel, now)
        text = page.render(report, voice)
    else:
        report = gather(database, policy.calendar, arguments.channel, now)
        text = _DATA[arguments.format](report)
    if not any(table.rows for game in report.games for table in game.tables):
        print(f"sopel-casino: {arguments.channel} has no scores yet", file=sys.stderr)
    _write(arguments.out, text)
    return 0


def _export_hands(database: Database, channel: str, out: Path | None) -> None:
    with database.read() as connection:
        hands = list(enumerate(histories.of_channel(connection, channel), 1))
    if not hands:
        print(f"sopel-casino: {channel} has no hands yet", file=sys.stderr)
    if out and out.is_dir():
        for number, text in hands:
            _save(out / f"{number:06}.phh", text)
    else:
        _write(out, "\n".join(f"[{number}]\n{text}" for number, text in hands))


def _write(out: Path | None, text: str) -> None:
    if out is None or out == Path("-"):
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
    else:
        _save(out, text)


def _save(path: Path, text: str) -> None:
    try:
        if path.exists() and not path.is_file():  # a pipe or a device is never replaced
            path.write_bytes(text.encode())
            return
        mode = path.stat().st_mode & 0o777 if path.exists() else None
        with replacing(path.resolve(), mode) as file:
            file.write(text.encode())
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from error
