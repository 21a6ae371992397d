"""What anyone watching can infer about a hand. Only public facts are ever passed in here."""

from functools import cache

from msgspec import Struct

from sopel_casino.games.uno.cards import FACES, INDEX, Card, Colour


@cache
def matching(top: Card, colour: Colour | None) -> int:
    """The faces that go on this pile, as one bit for each of `FACES`."""
    return sum(1 << INDEX[card] for card in FACES if card.matches(top, colour))


class Tells(Struct, frozen=True):
    ruled_out: tuple[int, ...] = ()
    """For each card held, oldest first: the faces it would have been played as, had it been one."""
    favoured: Colour | None = None
    """The colour that the player last changed to, until they draw on it."""
    avoided: Colour | None = None
    """The colour that the player last spent a wild on, until they play it or take more cards."""

    @property
    def cards(self) -> int:
        return len(self.ruled_out)

    def after_taking(self, count: int) -> "Tells":
        return Tells(self.ruled_out + (0,) * count, self.favoured)

    def after_declining(self, top: Card, colour: Colour | None) -> "Tells":
        """The player drew or passed rather than play on this pile."""
        faces = matching(top, colour)
        favoured = None if self.favoured is colour else self.favoured
        return Tells(tuple([known | faces for known in self.ruled_out]), favoured, self.avoided)

    def after_playing(self, card: Card, on: Colour | None) -> "Tells":
        face = 1 << INDEX[card]
        left = list(self.ruled_out)
        for place, known in enumerate(left):
            if not known & face:
                del left[place]
                break
        else:
            # They held it back on purpose. That is usual with a wild, and says little else.
            left = [0 if card.colour else known & ~face for known in left[1:]]
        if not card.colour:
            return Tells(tuple(left), None, on)
        favoured = self.favoured if card.colour is on else card.colour
        return Tells(tuple(left), favoured, None if self.avoided is card.colour else self.avoided)

    def after_naming(self, colour: Colour) -> "Tells":
        return Tells(self.ruled_out, colour, None if self.avoided is colour else self.avoided)
