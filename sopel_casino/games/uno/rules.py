"""House rules, the three presets, and the settings that change them."""

from typing import Literal

from msgspec import Struct, convert
from msgspec.structs import asdict

from sopel_casino.core.options import Values, choice, number, switch

FEWEST_PLAYERS = 2
MOST_PLAYERS = 10


class Rules(Struct, frozen=True, kw_only=True):
    """The defaults are the classic preset. Each field is also a setting of the same name."""

    hand_size: int = 7
    wild_draw_four: Literal["strict", "challenge", "free"] = "strict"
    uno_call: Literal["auto", "manual"] = "auto"
    after_draw: Literal["drawn", "any"] = "any"
    reverse_skips: bool = False
    auto_draw: bool = False
    stacking: bool = False
    mixed_stacking: bool = False
    seven_zero: bool = False
    draw_to_match: bool = False
    late_join: bool = False
    play_on: bool = False
    turn_seconds: int = 90
    win_bonus: int = 30

    def overridden(self, settings: Values) -> "Rules":
        """These rules, except where `settings` has a value for one."""
        chosen = {name: value for name, value in settings.items() if value is not None}
        return convert(asdict(self) | chosen, Rules)

    @property
    def stacks(self) -> bool:
        return self.stacking or self.mixed_stacking


CLASSIC = Rules()
PRESETS = {
    "classic": CLASSIC,
    "official": Rules(wild_draw_four="challenge", uno_call="manual", after_draw="drawn"),
    "quick": Rules(
        hand_size=4, wild_draw_four="free", after_draw="drawn", reverse_skips=True, auto_draw=True
    ),
}

HOUSE_RULES = {
    **dict.fromkeys(("stack", "stacking"), "stacking"),
    "mixed": "mixed_stacking",
    **dict.fromkeys(("7-0", "7/0", "seven-o", "sevenzero"), "seven_zero"),
    **dict.fromkeys(("drawtomatch", "draw-to-match"), "draw_to_match"),
}
"""The switch that each word turns on for one game. A switch's usual word comes first."""

OPTIONS = (
    choice("uno_preset", None, "The UNO preset, however the game is opened.", *PRESETS),
    number("hand_size", None, "The cards dealt to each UNO player.", 1, 10),
    choice(
        "wild_draw_four",
        None,
        "A Wild Draw Four from a hand with the current colour: refused, challenged or allowed.",
        "strict",
        "challenge",
        "free",
    ),
    choice("uno_call", None, "Whether UNO is called for you or by you.", "auto", "manual"),
    choice("after_draw", None, "Which card may be played after drawing.", "drawn", "any"),
    switch("reverse_skips", None, "A Reverse also skips the player who came before."),
    switch("auto_draw", None, "A player with nothing to play draws without being asked."),
    switch("stacking", None, "A draw card may be answered with another of its kind."),
    switch("mixed_stacking", None, "Draw Twos and Wild Draw Fours also stack on each other."),
    switch("seven_zero", None, "A 7 swaps two hands, and a 0 passes every hand on."),
    switch("draw_to_match", None, "A draw goes on until a card fits."),
    switch("late_join", None, "Players may join a running UNO game."),
    switch("play_on", None, "UNO goes on for second and third place."),
    number("turn_seconds", CLASSIC.turn_seconds, "Seconds for an UNO turn; 0 for no limit.", 0),
    number("win_bonus", CLASSIC.win_bonus, "Points added to an UNO win.", 0, 1_000_000),
)
