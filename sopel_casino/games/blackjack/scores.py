"""Blackjack's boards and records."""

from sopel_casino.core.phrases import _, ngettext
from sopel_casino.games.scores import LOSSES, MONTH_WINS, STREAK, WINS, ChannelStats, Column, Scores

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

SCORES = Scores(
    heading=_("Blackjack"),
    noun=_("blackjack"),
    columns=(WINS, ROUNDS, LOSSES, NATURALS, BUSTS, STREAK),
    records=(MONTH_WINS,),
    stats=ChannelStats(
        {
            "hands": lambda n: ngettext("{n} hand", "{n} hands", n),
            "hands_won": WINS.amount,
            # TRANSLATORS: A tie with the dealer.
            "hands_pushed": lambda n: ngettext("{n} push", "{n} pushes", n),
            "busts": BUSTS.amount,
            "naturals": NATURALS.amount,
        }
    ),
)
