"""UNO's house rules and presets, its moves, the state of a game, and which moves that allows.

The engine only ever changes a `copy` of a state. `turn` is the seat whose turn it is, but after a
timeout the next may move too: those are the `open_seats`. `fault_in` is the one judge of a move,
behind "may I?", "what is playable?" and "do it".
"""

from enum import Enum, auto
from typing import Literal

from msgspec import Struct, convert, field
from msgspec.structs import asdict, replace

from sopel_casino.core.options import Values, choice, number, switch, timer
from sopel_casino.games.events import Illegal
from sopel_casino.games.uno.cards import (
    PENALTIES,
    SWAPS,
    WILD_DRAW_FOUR,
    Card,
    Cards,
    Colour,
    Rank,
    Tells,
    holds_colour,
)

FEWEST_PLAYERS = 2
MOST_PLAYERS = 10


class UnoRules(Struct, frozen=True, kw_only=True):
    """The defaults are the classic preset. Each field is also a setting of the same name."""

    hand_size: int = 7
    wild_draw_four: Literal["strict", "challenge", "free"] = "strict"
    uno_call: Literal["auto", "manual"] = "auto"
    after_draw: Literal["drawn", "any"] = "any"
    reverse_skips: bool = False
    auto_draw: bool = False
    stacking: bool = False
    mixed_stacking: bool = False
    stack_cap: int = 0
    seven_zero: bool = False
    draw_to_match: bool = False
    late_join: bool = False
    play_on: bool = False
    turn_seconds: int = 90
    win_bonus: int = 30

    def overridden(self, settings: Values) -> "UnoRules":
        """These rules, except where `settings` has a value for one."""
        chosen = {name: value for name, value in settings.items() if value is not None}
        return convert(asdict(self) | chosen, UnoRules)

    @property
    def stacks(self) -> bool:
        return self.stacking or self.mixed_stacking

    def stacks_on(self, penalty: int) -> bool:
        """Whether draw cards that add up to so many may be answered with another."""
        return self.stacks and not 0 < self.stack_cap <= penalty


CLASSIC = UnoRules()
PRESETS = {
    "classic": CLASSIC,
    "official": UnoRules(wild_draw_four="challenge", uno_call="manual", after_draw="drawn"),
    "quick": UnoRules(
        hand_size=4, wild_draw_four="free", after_draw="drawn", reverse_skips=True, auto_draw=True
    ),
}

HOUSE_RULES = {
    **dict.fromkeys(("stack", "stacking"), "stacking"),
    "mixed": "mixed_stacking",
    **dict.fromkeys(("7-0", "7/0", "seven-o", "sevenzero"), "seven_zero"),
    **dict.fromkeys(("drawtomatch", "draw-to-match"), "draw_to_match"),
}
"""The switch that each word turns on for one game. A switch's usual word comes first."""

OPTIONS = (
    choice("uno_preset", None, "The UNO preset, however the game is opened.", *PRESETS),
    number("hand_size", None, "The cards dealt to each UNO player.", 1, 10),
    choice(
        "wild_draw_four",
        None,
        "A Wild Draw Four from a hand with the current colour: refused, challenged or allowed.",
        "strict",
        "challenge",
        "free",
    ),
    choice("uno_call", None, "Whether UNO is called for you or by you.", "auto", "manual"),
    choice("after_draw", None, "Which card may be played after drawing.", "drawn", "any"),
    switch("reverse_skips", None, "A Reverse also skips the player who came before."),
    switch("auto_draw", None, "A player with nothing to play draws without being asked."),
    switch("stacking", None, "A draw card may be answered with another of its kind."),
    switch("mixed_stacking", None, "Draw Twos and Wild Draw Fours also stack on each other."),
    number("stack_cap", None, "A stack of this many cards must be taken; 0 for no cap.", 0, 100),
    switch("seven_zero", None, "A 7 swaps two hands, and a 0 passes every hand on."),
    switch("draw_to_match", None, "A draw goes on until a card fits."),
    switch("late_join", None, "Players may join a running UNO game."),
    switch("play_on", None, "UNO goes on for second and third place."),
    timer("turn_seconds", CLASSIC.turn_seconds, "Seconds for an UNO turn; 0 for no limit.", 0),
    number("win_bonus", CLASSIC.win_bonus, "Points added to an UNO win.", 0, 1_000_000),
)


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


UnoMove = Play | NameColour | Draw | Pass | Call | Catch | Challenge


class Ending(Enum):
    WON = "won"
    WALKOVER = "walkover"
    ABANDONED = "abandoned"
    """Everyone timed out."""
    STALLED = "stalled"
    """Nobody would play a card."""
    BLOCKED = "blocked"
    """Nothing to draw and nothing to play: the cards that would fit left with their holders."""


class UnoSeat(Struct, kw_only=True, omit_defaults=True):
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


class UnoState(Struct, kw_only=True):
    rules: UnoRules
    key: bytes
    seats: list[UnoSeat]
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
    winning_card: Card | None = None
    ending: Ending | None = None

    steps: int = 0
    """Labels each step's random choices, so that none repeats an earlier one."""
    clock: int = 0
    """Changes when a new wait begins."""
    tally: Tally = field(default_factory=Tally)

    def copy(self) -> "UnoState":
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


class UnoFault(Enum):
    NOT_PLAYING = auto()
    NOT_YOUR_TURN = auto()
    NOT_HELD = auto()
    NO_MATCH = auto()
    HOLDS_COLOUR = auto()
    NOT_THE_DRAWN_CARD = auto()
    NO_TARGET = auto()
    COLOUR_OWED = auto()
    NO_COLOUR_OWED = auto()
    PENALTY_OWED = auto()
    ALREADY_DRAWN = auto()
    NOT_DRAWN = auto()
    CALL_IS_AUTOMATIC = auto()
    ALREADY_CALLED = auto()
    TOO_EARLY_TO_CALL = auto()
    NOTHING_TO_CHALLENGE = auto()
    CALL_JUST_SETTLED = auto()
    CLOSED = auto()
    FULL = auto()
    ALREADY_SEATED = auto()


class IllegalUnoMove(Illegal, frozen=True):
    fault: UnoFault
    move: UnoMove | None = None
    """None for joining, or for asking a hint."""


def fault_in(state: UnoState, seat: int, move: UnoMove) -> UnoFault | None:
    """Why the seat may not make this move, or None if it may."""
    if state.ending or not state.seats[seat].playing:
        return UnoFault.NOT_PLAYING
    match move:
        case Play(card):
            if fault := _turn_fault(state, seat):
                return fault
            if card not in state.seats[seat].hand:
                return UnoFault.NOT_HELD
            return _card_fault(state, seat, card) or _target_fault(state, seat, move)
        case Draw():
            again = seat == state.turn and state.drawn is not None
            return _turn_fault(state, seat) or (UnoFault.ALREADY_DRAWN if again else None)
        case Pass():
            return _turn_fault(state, seat) or _pass_fault(state, seat)
        case NameColour():
            return None if seat == state.turn and state.owes_colour else UnoFault.NO_COLOUR_OWED
        case Call():
            return _call_fault(state, seat)
        case Catch():
            return UnoFault.NOTHING_TO_CHALLENGE if state.missed_call in (None, seat) else None
        case Challenge():
            attacked = state.attack and penalty_owed(state, seat)
            return None if attacked else UnoFault.NOTHING_TO_CHALLENGE


def allows(state: UnoState, seat: int, move: UnoMove) -> bool:
    return fault_in(state, seat, move) is None


def playable(state: UnoState, seat: int) -> Cards:
    """The different cards that the seat may play now."""
    if state.ending or _turn_fault(state, seat):
        return ()
    faces = dict.fromkeys(state.seats[seat].hand)
    return tuple([card for card in faces if not _card_fault(state, seat, card)])


def swaps_hands(state: UnoState, seat: int, card: Card) -> bool:
    """Whether the card would move hands. A last card just goes out."""
    is_last = len(state.seats[seat].hand) == 1
    return state.rules.seven_zero and card.rank in SWAPS and not is_last


def needs_target(state: UnoState, seat: int, card: Card) -> bool:
    return swaps_hands(state, seat, card) and card.rank is Rank.SEVEN and len(state.players) > 2


def penalty_owed(state: UnoState, seat: int) -> int:
    return state.penalty if seat == state.turn and not state.owes_colour else 0


def fault_in_joining(state: UnoState, seat: int) -> UnoFault | None:
    if not state.rules.late_join or state.places or state.ending:
        return UnoFault.CLOSED
    if seat < len(state.seats):
        return UnoFault.ALREADY_SEATED if state.seats[seat].playing else None
    if len(state.seats) == MOST_PLAYERS or state.drawable < state.rules.hand_size:
        return UnoFault.FULL
    return None


def _turn_fault(state: UnoState, seat: int) -> UnoFault | None:
    if seat != state.turn and seat not in state.open_seats:
        return UnoFault.NOT_YOUR_TURN
    return UnoFault.COLOUR_OWED if state.owes_colour else None


def _card_fault(state: UnoState, seat: int, card: Card) -> UnoFault | None:
    top = state.discards[-1]
    # Whoever jumps in starts afresh: the penalty and the draw were the idler's.
    if seat == state.turn:
        if state.penalty:
            return None if _answers_penalty(state, card) else UnoFault.PENALTY_OWED
        drawn = state.drawn
        if drawn is not None and state.rules.after_draw == "drawn" and card not in drawn:
            return UnoFault.NOT_THE_DRAWN_CARD
    if card.colour:
        return None if card.matches(top, state.colour) else UnoFault.NO_MATCH
    restricted = card == WILD_DRAW_FOUR and state.rules.wild_draw_four == "strict"
    if restricted and holds_colour(state.seats[seat].hand, state.colour):
        return UnoFault.HOLDS_COLOUR
    return None


def _answers_penalty(state: UnoState, card: Card) -> bool:
    if not state.rules.stacks_on(state.penalty):
        return False
    if card.rank is state.top.rank:
        return True
    mixes = state.rules.mixed_stacking and card.rank in PENALTIES
    return mixes and card.matches(state.top, state.colour)


def _target_fault(state: UnoState, seat: int, move: Play) -> UnoFault | None:
    if not needs_target(state, seat, move.card):
        return None
    return None if move.target != seat and move.target in state.players else UnoFault.NO_TARGET


def _pass_fault(state: UnoState, seat: int) -> UnoFault | None:
    if penalty_owed(state, seat):
        return UnoFault.PENALTY_OWED
    return None if seat == state.turn and state.drawn is not None else UnoFault.NOT_DRAWN


def _call_fault(state: UnoState, seat: int) -> UnoFault | None:
    if state.rules.uno_call == "auto":
        return UnoFault.CALL_IS_AUTOMATIC
    if len(state.seats[seat].hand) > 2:
        return UnoFault.TOO_EARLY_TO_CALL
    return UnoFault.ALREADY_CALLED if state.seats[seat].called else None
