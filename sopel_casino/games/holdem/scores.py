"""Hold'em's boards, records and badges."""

from dataclasses import replace

from sopel_casino.core.phrases import Number, _, ngettext
from sopel_casino.games.cards import RANK
from sopel_casino.games.holdem.ranking import strength
from sopel_casino.games.holdem.rules import HoldemSeat, State
from sopel_casino.games.poker_hands import FULL_HOUSE, QUADS, ROYAL_FLUSH, Value, badges_for_showing
from sopel_casino.games.scores import (
    CHAMPION,
    FIRST_WIN,
    HANDS_PLAYED,
    Badge,
    ChannelStats,
    Column,
    Feat,
    Scores,
    earned,
)

MOST_NET = 100
"""The big blinds that one hand can add or take, so that tiny blinds buy no rank."""

NET = Column(
    "net_big_blinds",
    _("Net big blinds"),
    _("net big blinds"),
    # TRANSLATORS: {net} is "+12.50".
    lambda n: _("{net} big blinds", net=Number(n / 100, 2, signed=True)),
    decimals=2,
)
HANDS = Column(
    HANDS_PLAYED, _("Hands"), _("hands played"), lambda n: ngettext("{n} hand", "{n} hands", n)
)
POT = Column(
    "biggest_pot",
    _("Biggest pot"),
    _("biggest pot"),
    lambda n: ngettext("{n} chip", "{n} chips", n),
    keeps_best=True,
)
TOURNAMENTS = Column(
    "tournaments_won",
    _("Tournaments won"),
    _("tournaments won"),
    lambda n: ngettext("{n} tournament won", "{n} tournaments won", n),
)
PLACES = Column(
    "points",
    _("Tournament points"),
    _("tournament points"),
    lambda n: ngettext("{n} tournament point", "{n} tournament points", n),
)
RECORD_POT = Feat(
    POT.key,
    POT.heading,
    POT.title,
    POT.amount,
    lambda seat: seat.counts.get(POT.key, 0),
    monthly_news=False,
)

# TRANSLATORS: A badge. Players call the worst two cards, a 7 and a 2, the hammer.
HAMMER = Badge("hammers", _("The hammer"), _("Win a showdown holding a 7 and a 2"), "7·2")

SCORES = Scores(
    heading=_("Hold'em"),
    noun=_("hold'em"),
    columns=(NET, HANDS, POT, TOURNAMENTS, PLACES),
    also_ranked_by=PLACES,
    own_columns=(NET, POT, TOURNAMENTS),
    sorts={"net": NET, "hands": HANDS, "pot": POT, "tournaments": TOURNAMENTS, "points": PLACES},
    records=(RECORD_POT,),
    badges=(
        FIRST_WIN,
        FULL_HOUSE,
        HAMMER,
        QUADS,
        ROYAL_FLUSH,
        replace(CHAMPION, key=TOURNAMENTS.key),
    ),
    stats=ChannelStats(
        {TOURNAMENTS.key: TOURNAMENTS.amount},
        records=(RECORD_POT,),
        deals=HANDS.amount,
        not_deals=("tournament",),
    ),
)


def counts(hand: State, index: int) -> dict[str, int]:
    """What a finished hand adds to the seat's `own_columns`."""
    seat = hand.seats[index]
    net = (seat.stack - seat.started_with) / hand.blinds.big
    return {NET.key: round(100 * max(-MOST_NET, min(net, MOST_NET))), POT.key: seat.won}


def badges_for(hand: State, seat: HoldemSeat) -> dict[str, int]:
    """None for cards that no showdown turned up, or for what the board gives everyone."""
    if not seat.shown or len(hand.contenders) < 2:
        return {}
    shared = badges_for_showing(Value.of(strength(hand.board)))
    held = badges_for_showing(Value.of(strength(seat.cards + hand.board)))
    own = {key: n for key, n in held.items() if key not in shared}
    is_hammer = {RANK[card] for card in seat.cards} == {7, 2}
    return own | earned((HAMMER, is_hammer and seat.stack > seat.started_with))
