"""The tournament that someone asks for: a game, perhaps an entry, perhaps a time."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sopel_casino.core.amounts import read_chips
from sopel_casino.core.options import Value, Values
from sopel_casino.core.phrases import Refusal, _
from sopel_casino.core.text import quoted
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Game
from sopel_casino.games.stacks import StackedGame
from sopel_casino.store.results import TOURNAMENT
from sopel_casino.tables.wishes import Wish
from sopel_casino.tournaments import times

ENTRY_SECONDS = 120
LONGEST_TURN = 45
"""In seconds, where all tables wait for the slowest."""
HAND_SIZE = 5
"""Unless the channel has set one. Seven make a night a quarter longer."""

NAMED = {"uno": GAMES["uno"], "holdem": GAMES["holdem"], "hold'em": GAMES["holdem"]}


class Proposal(NamedTuple):
    game: Game[Any]
    entry: int
    when: Sequence[str]
    """The words of its time, unread; none for a tournament that opens now."""


def is_asked_of(game: Game[Any], words: Sequence[str]) -> bool:
    """After a game's own name. One that has such a format opens it itself, unless for a time."""
    lower = " ".join(words).lower().replace("all in", "all").split()
    if game not in NAMED.values() or TOURNAMENT not in lower:
        return False
    return TOURNAMENT not in game.formats or any(map(times.begins_a_time, lower))


def read(typed: Sequence[str]) -> Proposal:
    name, *words = (word.lower().rstrip(",") for word in typed)
    if name not in NAMED:
        raise Refusal(
            # TRANSLATORS: Keep `tournament uno` `tournament holdem 100` `at 20:00`.
            _(
                "There is no tournament of {word}. Try {prefix}tournament uno or "
                "{prefix}tournament holdem 100, perhaps with a time: at 20:00.",
                word=quoted(typed[0]),
            )
        )
    entry = 0
    if words and not times.begins_a_time(words[0]):
        word = words.pop(0)
        entry = read_chips(word) or 0
        if not (entry or word in ("free", "0")):
            raise Refusal(
                # TRANSLATORS: Keep `tournament` `at 20:00`.
                _(
                    "Nothing started: {word} is neither an entry nor a time. Try "
                    "{prefix}tournament {game}, with 100 for an entry, or at 20:00 for a time.",
                    word=quoted(word),
                    game=NAMED[name].name,
                )
            )
    return Proposal(NAMED[name], entry, words)


def for_a_table(game: Game[Any], entry: int, settings: Values) -> Wish:
    """A hand is played by the channel's rules, less those that would keep other tables waiting."""
    own: dict[str, Value] = {"join_seconds": ENTRY_SECONDS}
    wish = Wish(game, next(iter(game.formats)), amount=str(entry or ""), is_tournament=True)
    if isinstance(game, StackedGame):
        return wish._replace(variant=TOURNAMENT, settings=own)
    turn = min(int(str(settings["turn_seconds"] or LONGEST_TURN)), LONGEST_TURN)
    brisk = {"turn_seconds": turn, "auto_draw": True, "late_join": False, "play_on": False}
    brisk["hand_size"] = int(str(settings["hand_size"] or HAND_SIZE))
    return wish._replace(settings=own | brisk)
