"""What the subcommands share.

A subcommand is a module with `add_arguments(parser)` and `run(arguments)`, which `main` lists. It
finds the bot's config and database as Sopel's own commands do, and fails with a `CommandError`.
"""

import argparse
import configparser
import re
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from sopel.cli import utils
from sopel.config import Config, ConfigurationError
from sopel.db import SopelDB
from tqdm import tqdm

from sopel_casino.commands.policy import Policy
from sopel_casino.config import policy
from sopel_casino.core.text import clean, quoted
from sopel_casino.store.database import Database

_CHANNEL = re.compile(r"[#&+!][^\s,]{0,199}(,[0-9]+)?")
"""The number is that of a twin: see `store.twins`."""

Progress = Callable[[int], object]


class CommandError(Exception):
    """Printed as one line on standard error, with exit status 1 and no traceback."""


def add_config_arguments(parser: argparse.ArgumentParser, *, with_defaults: bool = False) -> None:
    """Accepted before and after the subcommand, whose defaults would undo the former."""
    if with_defaults:
        utils.add_common_arguments(parser)
        return
    unset = argparse.SUPPRESS
    parser.add_argument("-c", "--config", default=unset, help="the bot's config, by name or path")
    parser.add_argument(
        "--config-dir", dest="configdir", metavar="DIR", default=unset, help="where configs are"
    )


def load_config(arguments: argparse.Namespace) -> Config:
    # Sopel would put a relative folder in front of the database's name twice.
    arguments.configdir = Path(arguments.configdir).absolute()
    try:
        config: Config = utils.load_settings(arguments)
    except UnicodeDecodeError as error:
        raise CommandError(
            f"cannot read the config: Sopel takes it for {error.encoding}, which it is not. "
            "Save it as UTF-8, and use a UTF-8 locale."
        ) from error
    except (ConfigurationError, ValueError) as error:
        raise CommandError(f"{error} (name the bot's config with -c or --config-dir)") from error
    except (configparser.Error, OSError) as error:
        raise CommandError(f"cannot read the config: {' '.join(str(error).split())}") from error
    return config


def open_database(config: Config) -> Database:
    database = connect(config)
    database.upgrade()
    return database


def connect(config: Config) -> Database:
    """Leaves the casino's schema as it is."""
    try:
        return Database(SopelDB(config).engine)
    except Exception as error:  # Sopel raises a bare one for missing db_* settings
        raise CommandError(f"cannot open the bot's database: {error}") from error


def add_channel_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--channel",
        required=True,
        type=channel_name,
        metavar="'#NAME'",
        help="the channel, in quotes: to a shell, # starts a comment",
    )


def load_policy(config: Config) -> Policy:
    try:
        return policy(config)
    except ValueError as error:
        raise CommandError(error) from error


def channel_name(typed: str) -> str:
    if not _CHANNEL.fullmatch(typed) or clean(typed) != typed:
        raise argparse.ArgumentTypeError(f"{quoted(typed)} is not a channel name like '#games'")
    return typed


def bar(doing: str, rows: int) -> "tqdm[NoReturn]":
    """What a long job shows on a terminal."""
    return tqdm(desc=doing, total=rows, unit=" rows", unit_scale=True, disable=None)
