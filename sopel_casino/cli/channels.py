"""For the subcommands about one channel: its name as typed, and the bot's settings for it."""

import argparse
import re

from sopel.config import Config

from sopel_casino.cli.errors import CommandError
from sopel_casino.commands.policy import Policy
from sopel_casino.config import policy
from sopel_casino.core.text import clean, quoted

_CHANNEL = re.compile(r"[#&+!][^\s,]{0,199}")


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
