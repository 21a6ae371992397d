"""Basic strategy for six decks with late surrender and doubling after a split."""

from sopel_casino.games.blackjack.legality import allows
from sopel_casino.games.blackjack.state import POINTS, Move, State, count

_UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)

# Each cell lists moves in order of preference, and the first one allowed is made.
_CELLS = {
    "H": (Move.HIT,),
    "S": (Move.STAND,),
    "P": (Move.SPLIT,),
    "Dh": (Move.DOUBLE, Move.HIT),
    "Ds": (Move.DOUBLE, Move.STAND),
    "Rh": (Move.SURRENDER, Move.HIT),
    "Rs": (Move.SURRENDER, Move.STAND),
    "Rp": (Move.SURRENDER, Move.SPLIT),
    ".": (),
}

_STANDS_ON_SOFT_17 = {
    # The dealer shows 2  3  4  5  6  7  8  9  10 A
    ("hard", 8): "     H  H  H  H  H  H  H  H  H  H",
    ("hard", 9): "     H  Dh Dh Dh Dh H  H  H  H  H",
    ("hard", 10): "    Dh Dh Dh Dh Dh Dh Dh Dh H  H",
    ("hard", 11): "    Dh Dh Dh Dh Dh Dh Dh Dh Dh H",
    ("hard", 12): "    H  H  S  S  S  H  H  H  H  H",
    ("hard", 13): "    S  S  S  S  S  H  H  H  H  H",
    ("hard", 14): "    S  S  S  S  S  H  H  H  H  H",
    ("hard", 15): "    S  S  S  S  S  H  H  H  Rh H",
    ("hard", 16): "    S  S  S  S  S  H  H  Rh Rh Rh",
    ("hard", 17): "    S  S  S  S  S  S  S  S  S  S",
    ("hard", 18): "    S  S  S  S  S  S  S  S  S  S",
    ("soft", 13): "    H  H  H  Dh Dh H  H  H  H  H",
    ("soft", 14): "    H  H  H  Dh Dh H  H  H  H  H",
    ("soft", 15): "    H  H  Dh Dh Dh H  H  H  H  H",
    ("soft", 16): "    H  H  Dh Dh Dh H  H  H  H  H",
    ("soft", 17): "    H  Dh Dh Dh Dh H  H  H  H  H",
    ("soft", 18): "    S  Ds Ds Ds Ds S  S  H  H  H",
    ("soft", 19): "    S  S  S  S  S  S  S  S  S  S",
    ("soft", 20): "    S  S  S  S  S  S  S  S  S  S",
    ("pair", 1): "     P  P  P  P  P  P  P  P  P  P",
    ("pair", 2): "     P  P  P  P  P  P  .  .  .  .",
    ("pair", 3): "     P  P  P  P  P  P  .  .  .  .",
    ("pair", 4): "     .  .  .  P  P  .  .  .  .  .",
    ("pair", 5): "     .  .  .  .  .  .  .  .  .  .",
    ("pair", 6): "     P  P  P  P  P  .  .  .  .  .",
    ("pair", 7): "     P  P  P  P  P  P  .  .  .  .",
    ("pair", 8): "     P  P  P  P  P  P  P  P  P  P",
    ("pair", 9): "     P  P  P  P  P  .  P  P  .  .",
    ("pair", 10): "    .  .  .  .  .  .  .  .  .  .",
}
_HITS_SOFT_17 = _STANDS_ON_SOFT_17 | {
    ("hard", 11): "    Dh Dh Dh Dh Dh Dh Dh Dh Dh Dh",
    ("hard", 15): "    S  S  S  S  S  H  H  H  Rh Rh",
    ("hard", 17): "    S  S  S  S  S  S  S  S  S  Rs",
    ("soft", 18): "    Ds Ds Ds Ds Ds S  S  H  H  H",
    ("soft", 19): "    S  S  S  S  Ds S  S  S  S  S",
    ("pair", 8): "     P  P  P  P  P  P  P  P  P  Rp",
}

_CHARTS = {
    hits_soft_17: {
        (*hand, up_card): _CELLS[cell]
        for hand, row in rows.items()
        for up_card, cell in zip(_UP_CARDS, row.split(), strict=True)
    }
    for hits_soft_17, rows in ((False, _STANDS_ON_SOFT_17), (True, _HITS_SOFT_17))
}


def basic_move(state: State, wallet: int | None = None) -> Move:
    """The best move allowed now, going by the hand's total and the dealer's up card."""
    chart = _CHARTS[state.rules.dealer_hits_soft_17]
    cards, up_card = state.hand.cards, POINTS[state.dealer.cards[0]]
    total, soft = count(cards)
    if soft:
        choices = chart["soft", max(total, 13), up_card]
    else:
        choices = chart["hard", min(max(total, 8), 18), up_card]
    if allows(state, Move.SPLIT, wallet):
        choices = chart["pair", POINTS[cards[0]], up_card] or choices
    first, last = choices[0], choices[-1]
    return first if first is last or allows(state, first, wallet) else last
