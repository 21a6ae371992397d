"""A dealt game as one reader sees it, and the moves open to them, as data.

Every game describes itself in these few shapes, so that whoever draws a table needs no rules. A
card that the reader may not see is only ever counted. A move is offered as the command that makes
it: the offers are all accepted, and nothing else is, apart from other spellings of them.
"""

from msgspec import Struct

from sopel_casino.core.phrases import Text


class FaceUp(Struct, frozen=True):
    """A card that the reader may see."""

    name: str
    """As it is typed: `b4`, `wd`, `As`."""
    rank: str
    """`4`, `skip`, `wild_draw_four`, `10`, `A`, `joker`."""
    suit: str
    """`blue`, `spades`; empty for a wild."""
    label: Text
    """For a screen reader."""


class HandView(Struct, frozen=True):
    cards: tuple[FaceUp, ...] = ()
    hidden: int = 0
    """How many more lie face down."""
    note: Text = ""
    """What the cards make: `soft 17`, `a pair of kings`."""
    is_in_play: bool = False
    """Among a seat's split hands, the one that the next move is for."""


class SeatView(Struct, frozen=True, kw_only=True):
    hands: tuple[HandView, ...]
    is_in: bool = True
    """False once the seat has folded, left or gone out."""
    stack: int | None = None
    bet: int = 0
    notes: tuple[Text, ...] = ()
    """Such as `all in`, `button` or `UNO!`."""


class Amounts(Struct, frozen=True):
    """Any whole number from `least` to `most`."""

    least: int
    most: int
    usual: tuple[tuple[Text, int], ...] = ()
    """Sizes within them that deserve a button, each with its label."""


class Offer(Struct, frozen=True):
    """A legal move."""

    command: str
    """As it is typed after the prefix: `play w r`, `draw 1 4`, `raise`."""
    label: Text
    cards: tuple[str, ...] = ()
    """The names of the reader's cards that it plays or throws away. Offers with the same cards are
    the ways to play them, which their labels tell apart."""
    colour: str = ""
    """The colour that it names."""
    target: int | None = None
    """The seat that it names."""
    amounts: Amounts | None = None
    """If set, one of them follows the command."""
    is_early: bool = False
    """It is only noted now, and made when the reader's turn comes."""


class TableView(Struct, frozen=True, kw_only=True):
    reader: int | None
    """The reader's seat; None for an onlooker."""
    seats: tuple[SeatView, ...]
    board: HandView = HandView()
    """The cards in the middle: the top of the pile, the dealer's hand or the shared five."""
    colour: str = ""
    """The colour to match."""
    direction: int = 1
    """-1 while turns go against the order of the seats."""
    pot: int | None = None
    """What has been bet from stacks. Entry stakes are the table's business."""
    notes: tuple[Text, ...] = ()
    on_turn: tuple[int, ...] = ()
    """The seats that play waits for. Empty once the game is over."""
    offers: tuple[Offer, ...] = ()
