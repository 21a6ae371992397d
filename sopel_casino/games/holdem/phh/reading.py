"""From the text of a PHH file to its fields and actions. The rules come in with `replaying`.

The engine counts whole chips, so a hand that has cents is counted in cents. A stack that nobody
knows becomes one too large for any bet to reach.
"""

import re
import sys
from collections.abc import Collection
from fractions import Fraction
from math import inf, isclose
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from sopel_casino.core.text import clean, quoted
from sopel_casino.games.cards import Card
from sopel_casino.games.holdem.phh import cards
from sopel_casino.games.holdem.phh.writing import LEAVES
from sopel_casino.games.holdem.rules import FEWEST_SEATS, Blinds

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_OTHER_VARIANTS = {
    "FT": "fixed-limit Texas hold'em",
    "NS": "no-limit short-deck hold'em",
    "PO": "pot-limit Omaha",
    "FO/8": "fixed-limit Omaha high/low",
    "F7S": "seven-card stud",
    "F7S/8": "seven-card stud high/low",
    "FR": "razz",
    "N2L1D": "no-limit deuce-to-seven single draw",
    "F2L3D": "fixed-limit deuce-to-seven triple draw",
    "FB": "badugi",
}
_ACTION = re.compile(
    r"d (?P<deal>dh) p(?P<to>[1-9][0-9]?) (?P<hole>\S{4})"
    r"|d (?P<turn>db) (?P<board>\S{2,6})"
    r"|p(?P<by>[1-9][0-9]?) (?:(?P<plain>f|cc|sm)|(?P<show>sm) (?P<shown>\S{4}|-)"
    r"|(?P<bet>cbr) (?P<amount>[0-9]{1,15}(?:\.[0-9]{1,20})?))"
)
_LEAVER = re.compile(rf"# p([1-9]) {LEAVES}")
_HEADING = re.compile(r"""^[ \t]*\[ *["']?([\w-]{1,40})["']? *\][ \t]*(?:#.*)?$""", re.MULTILINE)
_MOST_CHARACTERS = 100_000
_MOST_DOTS = 2_000
"""A key like `a.a.a...` costs the TOML parser time and memory by the square of its length."""
_MOST_SEATS = 23
"""All that one deck can serve."""
_MOST_CHIPS = 1e15
_UNKNOWN_STACK = 10**30

_Chips = Annotated[float, Meta(ge=0, le=_MOST_CHIPS)]
_Stack = Annotated[float, Meta(ge=0)]


class BadHistory(Exception):
    """Says what is wrong, in plain English."""


class RecordedAction(Struct, frozen=True):
    """One of the `actions`."""

    text: str
    verb: str
    seat: int = 0
    """0 for the board too."""
    cards: tuple[Card | None, ...] = ()
    amount: float = 0
    shows: bool = False

    def error(self, reason: str) -> BadHistory:
        return BadHistory(f"illegal action {quoted(self.text, 60)}: {reason}")


class ChipScale(Struct, frozen=True):
    """Between the file's amounts and the engine's whole chips."""

    places: int

    def chips(self, amount: float) -> int:
        return _UNKNOWN_STACK if amount == inf else round(Fraction(str(amount)) * 10**self.places)

    def amount(self, chips: int) -> float | None:
        """None for what is left of an unknown stack."""
        if chips > _UNKNOWN_STACK // 2:
            return None
        return chips / 10**self.places if self.places else chips

    def spell(self, chips: int) -> str:
        amount = self.amount(chips)
        return "?" if amount is None else f"{amount:,.{self.places}f}"


class RecordedHand(Struct, frozen=True):
    """Amounts are in the engine's chips, apart from the entries' and `recorded`."""

    scale: ChipScale
    blinds: Blinds
    dead_small_blind: bool
    antes: list[int]
    trims_antes: bool
    """Whether one who is all in for part of the ante can win only that part of each other's."""
    straddles: list[int]
    """With the blinds that newcomers post out of turn."""
    stacks: list[int]
    entries: list[RecordedAction]
    names: list[str]
    number: int
    recorded: list[float] | None
    """The file's own finishing stacks."""

    def agrees_with(self, stacks: list[int]) -> bool:
        """To less than a chip, since some records halve an odd one."""
        return all(
            abs(amount - theirs) < 0.9 / 10**self.scale.places
            for ours, theirs in zip(stacks, self.recorded or (), strict=False)
            if (amount := self.scale.amount(ours)) is not None
        )


class _Fields(Struct):
    antes: list[_Chips]
    blinds_or_straddles: list[Annotated[float, Meta(ge=-_MOST_CHIPS, le=_MOST_CHIPS)]]
    min_bet: _Chips
    starting_stacks: list[_Stack]
    actions: list[str]
    ante_trimming_status: bool = False
    players: list[str] | None = None
    hand: Annotated[int, Meta(ge=0, le=10**18)] | str = 1
    finishing_stacks: list[_Stack] | None = None


def hands_in(text: str) -> list[tuple[str, str]]:
    """The heading and text of each hand. A file of several has a heading like `[1]` over each."""
    before, *rest = _HEADING.split(text)
    if not rest or "variant" in before:
        return [("", text)]
    return list(zip(rest[::2], rest[1::2], strict=True))


def read(text: str) -> RecordedHand:
    fields = _fields(text)
    seats = len(fields.starting_stacks)
    if not FEWEST_SEATS <= seats <= _MOST_SEATS:
        raise BadHistory(f"a table has {FEWEST_SEATS} to {_MOST_SEATS} seats, not {seats}")
    for name in ("antes", "blinds_or_straddles", "players", "finishing_stacks"):
        if (values := getattr(fields, name)) is not None and len(values) != seats:
            raise BadHistory(f"{name} has {len(values)} entries for {seats} starting stacks")
    if not all(0 < stack <= _MOST_CHIPS or stack == inf for stack in fields.starting_stacks):
        raise BadHistory(f"starting_stacks must be more than 0 and at most {_MOST_CHIPS:,.0f}")
    entries = [entry for action in fields.actions if (entry := _entry(action, seats))]
    amounts = [*fields.antes, *fields.blinds_or_straddles, *fields.starting_stacks]
    scale = _scale({*amounts, *(entry.amount for entry in entries)})
    small, big, *straddles = map(scale.chips, fields.blinds_or_straddles)
    if dead_small_blind := seats > 2 and not big:  # the first seat has the big one
        small, big = 0, small
    # A newcomer's blind is negative in pokerkit's files.
    if not 0 <= small <= big or not big or min(straddles, default=0) < -big:
        raise BadHistory("blinds_or_straddles must be a small blind, a big one, then any straddles")
    if not fields.min_bet or scale.chips(fields.min_bet) not in (big, *straddles):
        raise BadHistory("min_bet must equal the big blind or a straddle")
    names = [clean(name)[:40] for name in fields.players or [""] * seats]
    number = str(fields.hand)
    return RecordedHand(
        scale=scale,
        blinds=Blinds(small, big),
        dead_small_blind=dead_small_blind,
        # Like the blinds, two players' antes are listed from the button.
        antes=list(map(scale.chips, fields.antes[::-1] if seats == 2 else fields.antes)),
        trims_antes=fields.ante_trimming_status,
        straddles=[0, 0, *map(abs, straddles)],
        stacks=list(map(scale.chips, fields.starting_stacks)),
        entries=entries,
        names=[name or f"p{seat}" for seat, name in enumerate(names, 1)],
        number=int(number) if number.isdecimal() and len(number) < 20 else 1,
        recorded=fields.finishing_stacks,
    )


def _fields(text: str) -> _Fields:
    if len(text) > _MOST_CHARACTERS:
        raise BadHistory(f"larger than {_MOST_CHARACTERS // 1000} kB, which no single hand is")
    if text.count(".") > _MOST_DOTS:
        raise BadHistory("not a PHH file of one hand: it has too many dots")
    try:
        document = tomllib.loads(text)
    except ValueError as error:
        raise BadHistory(f"not a PHH file, as it is not TOML: {clean(str(error))[:200]}") from None
    except RecursionError:
        raise BadHistory("not a PHH file: it is nested too deeply") from None
    variant = document.get("variant")
    if not isinstance(variant, str):
        raise BadHistory("not a PHH file of one hand: it names no variant")
    if variant != "NT":
        name = _OTHER_VARIANTS.get(variant, "unknown")
        raise BadHistory(
            f"the variant {quoted(variant)} ({name}) is not supported, only no-limit Texas hold'em"
        )
    try:
        return msgspec.convert(document, _Fields)
    except msgspec.ValidationError as error:
        raise BadHistory(f"not a valid hand: {error}") from None


def _scale(amounts: Collection[float]) -> ChipScale:
    """Programs that reckon in floats write 0.30000000000000004 for 0.3."""
    for places in (0, 2, 4, 6, 8):
        if all(isclose(amount, round(amount, places), rel_tol=1e-14) for amount in amounts):
            return ChipScale(places)
    raise BadHistory("an amount has more than 8 decimal places")


def _entry(text: str, seats: int) -> RecordedAction | None:
    """None for a mere comment."""
    if (leaver := _LEAVER.fullmatch(text)) and int(leaver[1]) <= seats:
        return RecordedAction(text, LEAVES, int(leaver[1]) - 1)
    words = " ".join(text.partition("#")[0].split())
    if not words:
        return None
    unread = RecordedAction(text, "")
    if not (match := _ACTION.fullmatch(words)):
        raise unread.error("no-limit hold'em has no such action")
    seat = int(match["to"] or match["by"] or 1) - 1
    if seat >= seats:
        raise unread.error(f"there are only {seats} players")
    verb = match["deal"] or match["turn"] or match["plain"] or match["show"] or match["bet"]
    spelled = match["hole"] or match["board"] or match["shown"] or "-"
    try:
        named = () if spelled == "-" else tuple(cards.read(spelled))
    except ValueError as error:
        raise unread.error(str(error)) from None
    return RecordedAction(
        text, verb, seat, named, float(match["amount"] or 0), shows=bool(match["show"])
    )
