"""Finding a bot's config and database the way Sopel's own commands do."""

import argparse
import configparser
from pathlib import Path

from sopel.cli import utils
from sopel.config import Config, ConfigurationError
from sopel.db import SopelDB

from sopel_casino.cli.errors import CommandError
from sopel_casino.store.database import Database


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
