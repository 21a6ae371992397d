"""All there is to know about a game. The engine only ever changes a `copy`."""

from enum import Enum

from msgspec import Struct, field
from msgspec.structs import replace

from sopel_casino.games.uno.cards import Card, Cards, Colour
from sopel_casino.games.uno.rules import Rules
from sopel_casino.games.uno.tells import Tells


class Ending(Enum):
    WON = "won"
    WALKOVER = "walkover"
    ABANDONED = "abandoned"
    """Everyone timed out."""
    STALLED = "stalled"
    """Nobody would play a card."""
    BLOCKED = "blocked"
    """Nothing to draw and nothing to play: the cards that would fit left with their holders."""


class Seat(Struct, kw_only=True, omit_defaults=True):
    computer: str | None = None
    hand: Cards = ()
    tells: Tells = Tells()
    playing: bool = True
    """False once the player has left or gone out."""
    called: bool = False
    overdue: bool = False
    """Timed out, and nobody has moved on since."""
    strikes: int = 0
    drafted: bool = False
    """Seated by someone else, and yet to move."""
    cards_played: int = 0
    turns_missed: int = 0
    """Since leaving a game that takes leavers back."""

    @property
    def on_last_chance(self) -> bool:
        return self.drafted or self.strikes > 0


class Attack(Struct, frozen=True):
    """A Wild Draw Four that may be challenged, as things stood when it was played."""

    seat: int
    hand: Cards
    on: Colour | None
    stacked: bool


class Tally(Struct):
    played: int = 0
    drawn: int = 0
    passes: int = 0
    skips_and_reverses: int = 0
    draw_cards: int = 0
    wilds: int = 0


class State(Struct, kw_only=True):
    rules: Rules
    key: bytes
    seats: list[Seat]
    deck: Cards
    """Top card first."""
    discards: Cards = ()
    """Top card last."""
    colour: Colour | None = None
    """None on a first-card Wild, and while a colour is owed."""
    turn: int = 0
    direction: int = 1

    drawn: Cards | None = None
    """What this turn's draw gave, which may be nothing; None before the draw."""
    owes_colour: bool = False
    penalty: int = 0
    """The cards that the draw cards on top of the pile add up to, until someone takes them."""
    attack: Attack | None = None
    missed_call: int | None = None
    """The seat that can be caught for not calling UNO."""
    call_closed_at: float | None = None

    places: tuple[int, ...] = ()
    """The seats that went out, the winner first."""
    card_points: int = 0
    """What the other hands were worth when the winner went out."""
    ending: Ending | None = None

    steps: int = 0
    """Labels each step's random choices, so that none repeats an earlier one."""
    clock: int = 0
    """Changes when a new wait begins."""
    tally: Tally = field(default_factory=Tally)

    def copy(self) -> "State":
        return replace(self, seats=list(map(replace, self.seats)), tally=replace(self.tally))

    @property
    def top(self) -> Card:
        return self.discards[-1]

    @property
    def drawable(self) -> int:
        return len(self.deck) + len(self.discards) - 1

    @property
    def players(self) -> list[int]:
        """The seats still playing, in joining order."""
        return [number for number, seat in enumerate(self.seats) if seat.playing]

    @property
    def leavers(self) -> frozenset[int]:
        return frozenset(range(len(self.seats))).difference(self.players, self.places)

    def after(self, seat: int) -> int:
        """The next seat still playing."""
        while True:
            seat = (seat + self.direction) % len(self.seats)
            if self.seats[seat].playing:
                return seat

    def order_from(self, seat: int) -> list[int]:
        """The seats still playing as their turns come, starting at `seat`."""
        size = len(self.seats)
        circle = range(seat, seat + size * self.direction, self.direction)
        return [place % size for place in circle if self.seats[place % size].playing]

    @property
    def open_seats(self) -> list[int]:
        """Who may move: the seat on turn, and one more for each timeout since."""
        seats = [self.turn]
        while self.seats[seats[-1]].overdue and self.after(seats[-1]) != self.turn:
            seats.append(self.after(seats[-1]))
        return seats

    @property
    def awaited(self) -> int:
        """The seat whose time is running."""
        return self.open_seats[-1] if self.seats[self.turn].overdue else self.turn

    @property
    def catcher(self) -> int | None:
        """The computer, while it gives a person a moment to make up for a missed call."""
        if self.missed_call is None:
            return None
        others = (seat for seat in self.players if seat != self.missed_call)
        return next((seat for seat in others if self.seats[seat].computer), None)
