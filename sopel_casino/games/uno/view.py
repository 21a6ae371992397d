"""What a person in one seat knows. The computer decides from this and nothing else."""

from collections.abc import Iterator

from msgspec import Struct

from sopel_casino.games.uno.cards import SWAPS, Card, Cards, Colour, Rank, Tells
from sopel_casino.games.uno.rules import Play, UnoRules, UnoState, penalty_owed, playable


class Suspect(Struct, frozen=True):
    """A Wild Draw Four that this seat may challenge, and that may have been a bluff."""

    tells: Tells
    on: Colour


class UnoView(Struct, frozen=True, kw_only=True):
    rules: UnoRules
    hand: Cards
    playable: Cards
    rivals: tuple[Tells, ...]
    """The other players, the next one first."""
    rival_seats: tuple[int, ...]
    discards: Cards
    colour: Colour | None
    drawable: int
    has_drawn: bool
    owes_colour: bool
    penalty: int
    suspect: Suspect | None

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def shortest_rival(self) -> int:
        """The seat with the fewest cards; of equals, the one that moves first."""
        sizes = [rival.cards for rival in self.rivals]
        return self.rival_seats[sizes.index(min(sizes))]

    def cards_after(self, move: Play) -> int:
        """How many cards this seat would hold, in whichever hand."""
        left = len(self.hand) - 1
        if not (left and self.rules.seven_zero and move.card.rank in SWAPS):
            return left
        if move.card.rank is Rank.SEVEN and move.target is not None:
            return self.rivals[self.rival_seats.index(move.target)].cards
        return self.rivals[-1].cards


def view_from(state: UnoState, seat: int) -> UnoView:
    on_turn = seat == state.turn
    penalty = penalty_owed(state, seat)
    attack, suspect = state.attack, None
    if penalty and attack and attack.on and not attack.stacked:
        suspect = Suspect(state.seats[attack.seat].tells, attack.on)
    rivals = tuple(state.order_from(seat)[1:])
    return UnoView(
        rules=state.rules,
        hand=state.seats[seat].hand,
        playable=playable(state, seat),
        rivals=tuple([state.seats[rival].tells for rival in rivals]),
        rival_seats=rivals,
        discards=state.discards,
        colour=state.colour,
        drawable=state.drawable,
        has_drawn=on_turn and state.drawn is not None,
        owes_colour=on_turn and state.owes_colour,
        penalty=penalty,
        suspect=suspect,
    )


Dice = Iterator[int]
"""The computer's source of chance."""
