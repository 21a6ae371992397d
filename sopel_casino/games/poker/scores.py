"""Poker's boards, records and badges."""

from sopel_casino.core.phrases import _, ngettext
from sopel_casino.games.poker_hands import (
    FIVE_OF_A_KIND,
    FULL_HOUSE,
    QUADS,
    ROYAL_FLUSH,
    Value,
    hand_name,
)
from sopel_casino.games.scores import (
    FIRST_WIN,
    LOSSES,
    MONTH_WINS,
    STREAK,
    WINS,
    ChannelStats,
    Column,
    Feat,
    Scores,
)

HANDS = Column(
    "plays", _("Hands"), _("hands played"), lambda n: ngettext("{n} hand", "{n} hands", n)
)
BEST_HAND = Feat(
    "best_hand",
    _("Best hand"),
    _("best hand"),
    lambda strength: hand_name(Value.of(strength)),  # the name that was saved is English
    lambda seat: seat.strength,
    winners_only=False,
    monthly_news=False,
    # TRANSLATORS: The old record, where it has the same name as the new.
    outdone=lambda hand: _("{hand} with lower cards", hand=hand),
)

SCORES = Scores(
    heading=_("Poker"),
    noun=_("poker"),
    columns=(WINS, HANDS, LOSSES, STREAK),
    records=(BEST_HAND, MONTH_WINS),
    announced=(BEST_HAND,),
    badges=(FIRST_WIN, FULL_HOUSE, QUADS, FIVE_OF_A_KIND, ROYAL_FLUSH),
    stats=ChannelStats(
        {"plays": lambda n: ngettext("{n} hand played", "{n} hands played", n)},
        records=(BEST_HAND,),
        with_board=True,
    ),
)
