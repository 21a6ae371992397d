"""A channel's name as it is given on the command line."""

import argparse
import re

from sopel_casino.text import clean, quoted

_CHANNEL = re.compile(r"[#&+!][^\s,]{0,199}")


def add_channel_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--channel",
        required=True,
        type=_channel,
        metavar="'#NAME'",
        help="the channel, in quotes: to a shell, # starts a comment",
    )


def _channel(typed: str) -> str:
    if not _CHANNEL.fullmatch(typed) or clean(typed) != typed:
        raise argparse.ArgumentTypeError(f"{quoted(typed)} is not a channel name like '#games'")
    return typed
