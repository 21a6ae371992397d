"""Blackjack's boards and records."""

from sopel_casino.core.phrases import _, ngettext
from sopel_casino.games.scores import (
    HANDS_PLAYED,
    LOSSES,
    MONTH_WINS,
    STREAK,
    WINS,
    ChannelStats,
    Column,
    Scores,
)

ROUNDS = Column(
    "plays", _("Rounds"), _("rounds played"), lambda n: ngettext("{n} round", "{n} rounds", n)
)
NATURALS = Column(
    # TRANSLATORS: A natural is a blackjack: 21 with the first two cards.
    "naturals",
    _("Naturals"),
    _("naturals"),
    lambda n: ngettext("{n} natural", "{n} naturals", n),
)
# TRANSLATORS: A bust is a hand over 21.
BUSTS = Column("busts", _("Busts"), _("busts"), lambda n: ngettext("{n} bust", "{n} busts", n))

HANDS_WON = Column("hands_won", WINS.heading, WINS.title, WINS.amount)
PUSHES = Column(
    # TRANSLATORS: A tie with the dealer.
    "hands_pushed",
    _("Pushes"),
    _("pushes"),
    lambda n: ngettext("{n} push", "{n} pushes", n),
)

SCORES = Scores(
    heading=_("Blackjack"),
    noun=_("blackjack"),
    columns=(WINS, ROUNDS, LOSSES, NATURALS, BUSTS, STREAK),
    own_columns=(HANDS_WON, PUSHES, BUSTS, NATURALS),
    records=(MONTH_WINS,),
    stats=ChannelStats(
        {
            HANDS_PLAYED: lambda n: ngettext("{n} hand", "{n} hands", n),
            **{column.key: column.amount for column in (HANDS_WON, PUSHES, BUSTS, NATURALS)},
        }
    ),
)
