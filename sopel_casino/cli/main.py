"""The `sopel-casino` entry point."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from sqlalchemy.exc import DBAPIError

from sopel_casino import version
from sopel_casino.cli.subcommand import CommandError, add_config_arguments
from sopel_casino.store.database import NewerDatabase, Unavailable

_SUBCOMMANDS = {
    "play": ("play", "try every game in the terminal, with no server"),
    "import": ("importing.command", "bring in another bot's scores"),
    "export": ("export", "write a channel's leaderboards as data or as a web page, or its hands"),
    "simulate": ("simulate", "play strategies against each other"),
    "replay": ("replay", "play hold'em hand histories through the rules"),
    "verify": ("verify", "check a finished game's shuffle"),
    "dump": ("upkeep.dump", "write everything the casino stores to one file"),
    "restore": ("upkeep.restore", "put a dump into a database that has no casino data"),
    "rename-channel": ("upkeep.rename_channel", "move a channel's scores, settings and page"),
    "check": ("upkeep.check", "show the config as it is understood, and audit the database"),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="sopel-casino", description="UNO, blackjack, poker and hold'em for the Sopel IRC bot."
    )
    parser.add_argument("--version", action="version", version=version())
    add_config_arguments(parser, with_defaults=True)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module_name, about) in _SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=about, description=about)
        if name in words:  # the others' imports would only slow the start
            module = import_module(f"sopel_casino.cli.{module_name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        return int(arguments.run(arguments))
    except (CommandError, NewerDatabase) as error:
        print(f"sopel-casino: {error}", file=sys.stderr)
    except Unavailable as error:
        print(f"sopel-casino: the database is unavailable: {error}", file=sys.stderr)
    except DBAPIError as error:  # a damaged file, or a table that is gone
        print(f"sopel-casino: the database failed: {error.orig}", file=sys.stderr)
    except BrokenPipeError:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 1
