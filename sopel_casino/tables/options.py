"""The settings about play: the owner gives defaults, and a channel may override them."""

import msgspec
from msgspec import Struct

from sopel_casino.core.options import BadValue, Option, Values, number, switch, timer
from sopel_casino.core.phrases import _, listed
from sopel_casino.games.catalog import GAMES
from sopel_casino.locales import languages

LANGUAGE = Option(
    "language",
    languages.SOURCE,
    "The language that players read",
    listed(languages.available(), "or"),
    languages.named,
)
MOST_TABLES = 9
TABLE_OPTIONS = (
    number("tables_per_channel", 3, "How many tables a channel has at once", 1, MOST_TABLES),
    timer("join_seconds", 30, "How long a lobby stays open", 1),
    timer("next_seconds", 5, "The pause before a hand that follows by itself", 1, 600),
    switch("house_rules", True, "Let whoever opens a game add house rules"),
    switch("color", True, "Colour the cards"),
    switch("hints", True, "Answer !hint"),
    switch("chips", True, "Allow play money"),
    number("min_bet", 10, "The smallest stake", 1),
    number("max_bet", 5000, "The largest stake", 1),
    LANGUAGE,
)
WEB = switch("web", False, "Publish this channel's leaderboards")

PLAY_OPTIONS = {
    option.name: option
    for option in (*TABLE_OPTIONS, *(o for game in GAMES.values() for o in game.options))
}
CHANNEL_OPTIONS = PLAY_OPTIONS | {WEB.name: WEB}


class TableSettings(Struct, frozen=True):
    tables_per_channel: int
    join_seconds: int
    next_seconds: int
    chips: bool
    min_bet: int
    max_bet: int

    @classmethod
    def of(cls, values: Values) -> "TableSettings":
        return msgspec.convert(values, cls)

    def check(self) -> None:
        if self.min_bet > self.max_bet:
            raise BadValue(
                _(
                    "min_bet ({least}) must be no more than max_bet ({most}).",
                    least=self.min_bet,
                    most=self.max_bet,
                )
            )
