"""`sopel-casino rename-channel`: move a channel's scores, settings and page to another name."""

import argparse
import time

from tqdm import tqdm

from sopel_casino.cli.bot_files import add_config_arguments, load_config, open_database
from sopel_casino.cli.channels import channel_name, load_policy
from sopel_casino.cli.errors import CommandError
from sopel_casino.cli.upkeep.progress import bar
from sopel_casino.core.text import counted, listed
from sopel_casino.games.catalog import GAMES
from sopel_casino.scoreboard.publishing import Pages, page_name, settings_afresh
from sopel_casino.services.policy import Policy
from sopel_casino.services.preferences import CACHE_SECONDS
from sopel_casino.store import schema
from sopel_casino.store.database import Database, Unavailable
from sopel_casino.store.names import widest_fold
from sopel_casino.store.saved import SavedTable
from sopel_casino.store.scores import schema as scores_schema
from sopel_casino.store.scores import summaries
from sopel_casino.store.upkeep.renaming import ImportedTwice, Renaming
from sopel_casino.tables.model import saving
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.options import WEB

_NOUNS = {
    scores_schema.games.name: "game",
    schema.histories.name: "recorded hand",
    scores_schema.imports.name: "imported sheet",
    schema.settings.name: "setting",
    schema.bans.name: "ban",
    schema.proofs.name: "proof",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    quote = "in quotes: to a shell, # starts a comment"
    parser.add_argument("old", type=channel_name, metavar="'#OLD'", help=quote)
    parser.add_argument(
        "new", type=channel_name, metavar="'#NEW'", help="it may have scores already"
    )
    parser.add_argument(
        "--stop-game",
        action="store_true",
        help="close a game in progress in the old channel, and refund its stakes",
    )
    add_config_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    old, new = arguments.old, arguments.new
    if widest_fold(old) == widest_fold(new):
        raise CommandError(f"{old} and {new} are the same channel already")
    config = load_config(arguments)
    policy, database, renaming = load_policy(config), open_database(config), Renaming(old, new)
    was_playing = _begin(database, renaming, arguments)
    try:
        with database.read() as connection:
            rows = renaming.count_history(connection)
        with bar("Moving", rows) as shown:
            renaming.move_history(database, shown.update)
        _count(database, policy, new)
    except Unavailable as error:
        raise Unavailable(f"{error}. Run this again to move the rest.") from error

    moved = [counted(n, noun) for name, noun in _NOUNS.items() if (n := renaming.moved[name])]
    if not (moved or renaming.overruled or was_playing):
        raise CommandError(f"nothing is filed under {old}")
    print(f"Moved {listed(moved) or 'nothing'} from {old} to {new}.")
    if renaming.overruled:
        print(f"{new} keeps its own {listed(renaming.overruled)}.")
    if renaming.joins_imports:
        print(
            "Both channels had imports, and they add up. To look for one that counts twice, run "
            f"`sopel-casino import --channel '{new}' --list`."
        )
    _move_page(database, policy, old, new)
    if policy.channels and widest_fold(new) not in map(widest_fold, policy.channels):
        print(f"Add {new} to channels in [casino], and restart the bot.")
    else:
        print(f"A running bot follows the settings and bans within {CACHE_SECONDS // 60} minutes.")
    return 0


def _begin(database: Database, renaming: Renaming, arguments: argparse.Namespace) -> bool:
    """All that can be refused, in one transaction. Returns whether it closed a game."""
    old = arguments.old
    with database.write() as connection:
        playing = list(filter(_is_in_progress, renaming.open_tables(connection)))
        if playing and not arguments.stop_game:
            raise CommandError(
                f"a game is in progress in {old}. Let it end, or add --stop-game to close it and "
                "refund its stakes. Nothing was moved."
            )
        renaming.close(connection, playing, time.time())
        try:
            renaming.move_choices(connection)
        except ImportedTwice as twin:
            raise CommandError(
                f"{twin.source} was imported into both channels, and would count twice. First run "
                f"`sopel-casino import --channel '{old}' --undo {twin.number}`. Nothing was moved."
            ) from None
    if playing:
        print(f"Closed the game in {old}, and refunded its stakes.")
    return bool(playing)


def _is_in_progress(saved: SavedTable) -> bool:
    """A table at rest holds no chips, and closes by itself."""
    try:
        return saving.decode(saved.body, saved.format).phase is not Phase.RESTING
    except Exception:
        return True


def _count(database: Database, policy: Policy, channel: str) -> None:
    with tqdm(desc="Counting", unit=" games", delay=1, disable=None) as shown:
        for game in GAMES:
            for _step in summaries.steps(database, policy.calendar, channel, game):
                shown.update(summaries.GAMES_PER_STEP)


def _move_page(database: Database, policy: Policy, old: str, new: str) -> None:
    pages = Pages(policy, database, time.time)
    pages.withdraw(old)
    is_wanted = settings_afresh(policy, database, new)[WEB.name]
    if is_wanted:
        pages.refresh(new)
    pages.close()
    if is_wanted and policy.web_dir and (page := policy.web_dir / page_name(new)).is_file():
        print(f"The page is now {pages.link(new) or page}")
