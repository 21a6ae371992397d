"""`sopel-casino play`: the real bot and plugin, with the terminal as the channel."""

import argparse
import configparser
import hashlib
import logging
import os
import threading
import time
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from sopel.config import Config, ConfigurationError

from sopel_casino import config as casino_config
from sopel_casino.app.environment import Environment
from sopel_casino.cli.subcommand import CommandError, open_database
from sopel_casino.cli.terminal import (
    CHANNEL,
    FORMER_USER,
    HELP,
    Channel,
    NotUnderstood,
    Screen,
    ServerlessBot,
    is_interactive,
    is_player_nick,
)
from sopel_casino.irc.runtime import Runtime, running
from sopel_casino.store.database import Database
from sopel_casino.store.players import Players, merge
from sopel_casino.store.work import unit_of_work

_CONFIG = """\
[core]
nick = Casino
owner = player
host = 127.0.0.1
enable =
    casino
    help
prefix = !
help_prefix = !
logging_level = ERROR
flood_max_wait = 0
antiloop_threshold = 0

[casino]
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--nick", default="player", metavar="NAME", help="your name at the table (default: player)"
    )
    parser.add_argument(
        "--web",
        nargs="?",
        const="0",
        metavar="PORT",
        help="also play in a browser on this machine (default: any free port)",
    )
    parser.add_argument(
        "--seed",
        type=int,
        metavar="N",
        help="deal the same cards on every run (with --home, a game left there is resumed first)",
    )
    parser.add_argument(
        "--home",
        type=Path,
        metavar="DIR",
        help="where to keep scores and settings (default: ~/.local/share/sopel-casino)",
    )


def run(arguments: argparse.Namespace) -> int:
    config = _config(arguments.home or _usual_home(), arguments.web)
    if not is_player_nick(arguments.nick, config.core.nick):
        raise CommandError(f"{arguments.nick!r} cannot be a player's nick.")
    config.core.owner = arguments.nick
    database = open_database(config)  # here its errors are reported; Sopel would only log them
    _inherit_former_record(database, arguments.nick)
    screen = Screen(config.core.nick, arguments.nick)
    environment = _environment(arguments.seed, is_watched=is_interactive() or bool(arguments.web))
    bot = ServerlessBot(config, environment, screen.from_bot)
    # Sopel prints asyncio's debug lines, and the web server and each prompt would cause one.
    logging.getLogger("asyncio").addFilter(lambda record: record.levelno >= logging.WARNING)
    bot.setup()
    try:
        runtime = running(bot)
        if runtime is None:
            raise CommandError(f"the plugin did not load; see the logs in {config.core.logdir}")
        if arguments.seed is not None and arguments.home is None:
            _clear_tables(runtime)
        screen.show("*", HELP)
        channel = Channel(bot, arguments.nick)
        members = (member for live in runtime.casino.tables for member in live.table.members)
        channel.gather({member.nick: member.userhost for member in members})
        if arguments.web:
            screen.show("*", f"Play in your browser: {_link(runtime, arguments.nick)}")
        has_quit = _chat(channel, screen)
        if arguments.web and not (has_quit or is_interactive()):
            with suppress(KeyboardInterrupt):  # the input has ended, but the page needs none
                threading.Event().wait()
    finally:
        bot.on_close()
    return 0


def _chat(channel: Channel, screen: Screen) -> bool:
    """Whether it was ended by /quit."""
    for typed in screen.typed_lines():
        if typed.strip().lower() in ("/quit", "/exit"):
            return True
        try:
            if spoken := channel.read(typed):
                screen.show(f"<{spoken[0]}>", spoken[1])
                channel.say(*spoken)
        except NotUnderstood as advice:
            screen.show("*", str(advice))
    return False


def _link(runtime: Runtime, nick: str) -> str:
    """It seats whoever opens it at once, as a terminal shows no previews."""
    person = runtime.network.by_nick(CHANNEL, nick)
    if not (runtime.web and person):
        raise CommandError("the browser could not be turned on.")
    services = runtime.casino.services
    with unit_of_work(services.database) as work:
        return f"{services.pairing.new_link(work, CHANNEL, person)}&now"


def _usual_home() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share", "sopel-casino")


def _config(home: Path, web_port: str | None) -> Config:
    path = home.expanduser().resolve() / "play.cfg"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.write_text(_CONFIG)
        config = Config(str(path))
        config.core.enable = ["casino", "help"]
        # The other outputs write to a web folder or upload to a paste site.
        config.parser.read_dict({"help": {"output": "base"}})
        if web_port:
            config.parser.read_dict({"casino": {"web_listen": web_port, "web_url": ""}})
        casino_config.policy(config)
    except (OSError, ValueError, ConfigurationError, configparser.Error) as error:
        raise CommandError(f"cannot use {path}: {error}") from error
    return config


def _inherit_former_record(database: Database, nick: str) -> None:
    """Not a migration, as in a real bot's database `you` is somebody's nick."""
    with database.write() as connection:
        players = Players(connection)
        former = players.by_nick(FORMER_USER)
        # Once merged, it answers with its heir's name.
        if former and former.name == FORMER_USER and not players.named(nick):
            merge(connection, former.id, players.enrol_named(nick).id, time.time())


def _environment(seed: int | None, *, is_watched: bool) -> Environment:
    environment = Environment(paced=False, limit_replies=False, pauses=is_watched)
    if seed is None:
        return environment
    seeds = (hashlib.sha256(f"{seed}:{game}".encode()).hexdigest() for game in count())
    return replace(environment, new_seed=lambda: next(seeds))


def _clear_tables(runtime: Runtime) -> None:
    """A game left over from the last run would keep a seeded run from repeating."""
    with runtime.casino.committer.commit() as commit:
        for live in runtime.casino.tables:
            commit.discard(live)
