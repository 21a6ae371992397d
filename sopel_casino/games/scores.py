"""How a game declares its scores. The store, the replies, the exports and the page follow it.

Every game has plays, wins, losses, points and streaks. Anything else is the game's own: each
`Placing` brings `counts` by key, a `Column` among `own_columns` adds them up, and a `Feat` makes a
record of them. A `Badge` is had once a total is high enough. A new column or badge needs no
migration, and earlier games count as 0 in it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sopel_casino.core.phrases import Number, Text, _, ngettext
from sopel_casino.games.outcome import Verdict

CARDS_PLAYED = "cards_played"
HANDS_PLAYED = "hands"
"""The two counts that the store knows by name. A seat has played one hand unless it says more."""


class SeatResult(NamedTuple):
    """One seat of a finished game, with what the scores need to know about that game."""

    game_id: int
    ended_at: int
    seconds: int
    cards_in_game: int
    """The sum of all seats' `CARDS_PLAYED`."""
    player_id: int | None
    verdict: Verdict
    points: int
    showing: str
    strength: int
    counts: Mapping[str, int]
    """As in its `Placing`. A count of 0 may be missing."""


@dataclass(frozen=True, eq=False)
class Column:
    """A number that each player has on each board."""

    key: str
    """A field of the store's `Totals`, or a key of the game's own. Exports show it."""
    heading: Text
    title: Text
    """As in `by games played`."""
    amount: Callable[[int], Text]
    """As in `3 wins`."""
    all_time_only: bool = False
    keeps_best: bool = False
    """For a game's own column: the highest of its seats' counts, instead of their sum."""
    adds: Callable[[SeatResult], int] | None = None
    """For a game's own column: what a seat brings to it, if that is not its count by this key."""
    best_period_of: "Column | None" = None
    """For a game's own column: it holds the player's best period in that other one."""
    decimals: int = 0
    """With 2, a stored -150 stands for -1.50."""

    def number(self, value: int) -> Text | int:
        return Number(value / 10**self.decimals, self.decimals) if self.decimals else value


@dataclass(frozen=True, eq=False)
class Feat:
    """Something that one can hold a record for."""

    key: str
    """Stored and exported; at most 16 characters."""
    heading: Text
    title: Text
    """As in `New record: fastest game`."""
    amount: Callable[[int], Text]
    claim: Callable[[SeatResult], int] | None = None
    """What a seat achieved in one game; 0 for nothing."""
    month_of: Column | None = None
    """Instead of `claim`: the record is for the best month in this column."""
    lowest_wins: bool = False
    winners_only: bool = True
    monthly_news: bool = True
    """Whether the month's record is announced too."""
    outdone: Callable[[Text], Text] | None = None
    """Set if the values are hands, known by name: tells a beaten one from its namesake."""


@dataclass(frozen=True, eq=False)
class Badge:
    """Held by whoever has `needs` in one total of all time, which must be one that never falls."""

    key: str
    """A column's, or that of a count which only this badge reads. A game gives a seat such a count
    only for cards that the table has seen, because the badge is told to everyone."""
    name: Text
    task: Text
    """As in `Win with a natural`."""
    emblem: str
    """Up to three characters for the page, the same in every language."""
    needs: int = 1


def earned(*deeds: tuple[Badge, bool]) -> dict[str, int]:
    """A seat's counts for the badges whose deed it has done."""
    return {badge.key: 1 for badge, is_done in deeds if is_done}


@dataclass(frozen=True)
class ChannelStats:
    """What `!<game> stats` tells."""

    sums: Mapping[str, Callable[[int], Text]]
    """The keys of the columns to add up over all players, each with its wording."""
    records: tuple[Feat, ...] = ()
    with_board: bool = False
    """After this period's top ten; otherwise of all time, with the best player."""
    deals: Callable[[int], Text] | None = None
    """The wording for the number of results, which comes first. `plays` would count seats."""
    not_deals: tuple[str, ...] = ()
    """The formats in which a result stands for many deals."""


@dataclass(frozen=True, kw_only=True)
class Scores:
    heading: Text
    noun: Text
    """As in `No poker scores`."""
    columns: tuple[Column, ...]
    """The web page's. The first is the one that players are ranked by."""
    also_ranked_by: Column | None = None
    """For play that the first column leaves out. `top` lists it too, once someone has any."""
    own_columns: tuple[Column, ...] = ()
    """Those that not every game has. They are counted from each seat's result, and exported."""
    sorts: Mapping[str, Column] = field(default_factory=dict)
    """By the word that asks for them."""
    records: tuple[Feat, ...] = ()
    announced: tuple[Feat, ...] = ()
    """The records that are news when broken, in the order of telling."""
    badges: tuple[Badge, ...] = ()
    stats: ChannelStats | None = None
    """With it, the game has `!<game> top` and `!<game> stats`."""
    takes_imports: bool = False
    inflated_by: tuple[str, ...] = ()
    """Settings that make records cheap. A game sets none if one is above the bot's own."""

    @property
    def ranked_by(self) -> Column:
        return self.columns[0]

    @cached_property
    def badge_counts(self) -> frozenset[str]:
        """Those to add up, though they have no column."""
        return frozenset(b.key for b in self.badges) - {column.key for column in self.own_columns}

    @cached_property
    def month_records(self) -> tuple[tuple[Feat, Column], ...]:
        return tuple((feat, feat.month_of) for feat in self.records if feat.month_of)


WINS = Column("wins", _("Wins"), _("wins"), lambda n: ngettext("{n} win", "{n} wins", n))
LOSSES = Column("losses", _("Losses"), _("losses"), lambda n: ngettext("{n} loss", "{n} losses", n))
STREAK = Column("streak", _("Streak"), _("longest streak"), WINS.amount)
MONTH_WINS = Feat(
    "month_wins", _("Most wins in a month"), _("most wins in a month"), WINS.amount, month_of=WINS
)

# TRANSLATORS: The name of a badge, like the other short titles that come before a task.
FIRST_WIN = Badge(WINS.key, _("First win"), _("Win once"), "1")
CHAMPION = Badge("titles", _("Champion"), _("Win a tournament"), "★")
