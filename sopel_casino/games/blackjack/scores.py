"""Blackjack's boards, records and badges."""

from collections.abc import Sequence

from sopel_casino.core.phrases import _, ngettext
from sopel_casino.games.blackjack.rules import BLACKJACK, POINTS, Hand
from sopel_casino.games.scores import (
    FIRST_WIN,
    HANDS_PLAYED,
    LOSSES,
    MONTH_WINS,
    STREAK,
    WINS,
    Badge,
    ChannelStats,
    Column,
    Scores,
    earned,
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

NATURAL = Badge("natural_wins", _("Natural"), _("Win with 21 in two cards"), "21")
SPLIT_DECISION = Badge("split_wins", _("Split decision"), _("Win two hands of one split"), "2")
FIVE_CARDS = Badge("five_card_21s", _("Five-card 21"), _("Win with 21 in five cards or more"), "5")
SEVENS = Badge("three_sevens", _("Lucky sevens"), _("Win with three sevens"), "777")

SCORES = Scores(
    heading=_("Blackjack"),
    noun=_("blackjack"),
    columns=(WINS, ROUNDS, LOSSES, NATURALS, BUSTS, STREAK),
    own_columns=(HANDS_WON, PUSHES, BUSTS, NATURALS),
    records=(MONTH_WINS,),
    badges=(FIRST_WIN, NATURAL, SPLIT_DECISION, FIVE_CARDS, SEVENS),
    stats=ChannelStats(
        {
            HANDS_PLAYED: lambda n: ngettext("{n} hand", "{n} hands", n),
            **{column.key: column.amount for column in (HANDS_WON, PUSHES, BUSTS, NATURALS)},
        }
    ),
)


def badges_for(won: Sequence[Hand]) -> dict[str, int]:
    """From the hands of one seat that won, and were shown."""
    return earned(
        (NATURAL, any(hand.natural for hand in won)),
        (SPLIT_DECISION, len(won) > 1),
        (FIVE_CARDS, any(len(hand.cards) >= 5 and hand.total == BLACKJACK for hand in won)),
        (SEVENS, any([POINTS[card] for card in hand.cards] == [7, 7, 7] for hand in won)),
    )
