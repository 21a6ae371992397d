"""Hold'em's boards and records."""

from sopel_casino.core.phrases import Number, _, ngettext
from sopel_casino.games.holdem.rules import State
from sopel_casino.games.scores import ChannelStats, Column, Feat, Scores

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
    "plays", _("Hands"), _("hands played"), lambda n: ngettext("{n} hand", "{n} hands", n)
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

SCORES = Scores(
    heading=_("Hold'em"),
    noun=_("hold'em"),
    columns=(NET, HANDS, POT, TOURNAMENTS, PLACES),
    also_ranked_by=PLACES,
    own_columns=(NET, POT, TOURNAMENTS),
    sorts={"net": NET, "hands": HANDS, "pot": POT, "tournaments": TOURNAMENTS, "points": PLACES},
    records=(RECORD_POT,),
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
