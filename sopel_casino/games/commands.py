"""How a game declares its commands, and those that more than one game answers to."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from sopel_casino.core.commands import Command


class GameCommands(Struct, frozen=True, kw_only=True):
    own: Command
    """The one that bears the game's name, and opens it."""
    moves: Sequence[Command]
    """For `Game.move`, from seated players."""
    questions: Sequence[Command]
    """For `Game.answer`, from anyone."""
    other_openers: Mapping[Command, str] = {}
    """Each with the format that it stands for."""
    own_name_move: Command | None = None
    """What its name means from someone who is playing it."""
    takes_bare_words: bool = False
    """Whether its players may type `pl`, `dr` and the like without a prefix."""


DRAW = Command("draw", alone=("dr",), alone_on_turn=("draw",))
CARD = Command("card")
HAND = Command("hand", alone=("ca",))
TURN = Command("turn", alone=("tu",))
STATUS = Command("status")
