"""What a player can do."""

from msgspec import Struct

from sopel_casino.games.uno.cards import Card, Colour


class Play(Struct, frozen=True):
    card: Card
    colour: Colour | None = None
    """For a wild. Without one the turn stays with the player until they name it."""
    call: bool = False
    """Call UNO too, if this leaves one card."""
    target: int | None = None
    """The seat that a 7 swaps hands with. Needless with only one other player."""


class NameColour(Struct, frozen=True):
    colour: Colour
    call: bool = False


class Draw(Struct, frozen=True):
    """Draw for the turn, or take the penalty owed."""

    autopass: bool = False
    """Pass too, unless a card drawn can be played."""


class Pass(Struct, frozen=True):
    """End the turn after drawing."""


class Call(Struct, frozen=True):
    """Call UNO."""


class Catch(Struct, frozen=True):
    """Challenge a missed call."""


class Challenge(Struct, frozen=True):
    """Challenge a Wild Draw Four."""


Move = Play | NameColour | Draw | Pass | Call | Catch | Challenge
