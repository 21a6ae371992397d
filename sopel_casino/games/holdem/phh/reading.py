"""From the text of a PHH file to its fields and actions. The rules come in with `replaying`."""

import re
import sys
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from sopel_casino.core.text import clean, quoted
from sopel_casino.games.cards import Card
from sopel_casino.games.holdem.phh import cards
from sopel_casino.games.holdem.phh.writing import LEAVES
from sopel_casino.games.holdem.rules import FEWEST_SEATS, MOST_SEATS, Blinds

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
    r"d (?P<deal>dh) p(?P<to>[1-9]) (?P<hole>\S{4})"
    r"|d (?P<turn>db) (?P<board>\S{2,6})"
    r"|p(?P<by>[1-9]) (?:(?P<plain>f|cc|sm)|(?P<show>sm) (?P<shown>\S{4}|-)"
    r"|(?P<bet>cbr) (?P<amount>[0-9]{1,15}(?:\.[0-9]{1,9})?))"
)
_LEAVER = re.compile(rf"# p([1-9]) {LEAVES}")
_HEADING = re.compile(r"^\[([\w-]{1,40})\][ \t\r]*$", re.MULTILINE)
_MOST_CHARACTERS = 100_000
_MOST_DOTS = 2_000
"""A key like `a.a.a...` costs the TOML parser time and memory by the square of its length."""

_Chips = Annotated[float, Meta(ge=0, le=1e15)]


class BadHistory(Exception):
    """Says what is wrong, in plain English."""


class Entry(Struct, frozen=True):
    """One of the `actions`."""

    text: str
    verb: str
    seat: int = 0
    """0 for the board too."""
    cards: tuple[Card | None, ...] = ()
    amount: int = 0
    shows: bool = False

    def error(self, reason: str) -> BadHistory:
        return BadHistory(f"illegal action {quoted(self.text, 60)}: {reason}")


class History(Struct, frozen=True):
    blinds: Blinds
    stacks: list[int]
    entries: list[Entry]
    names: list[str]
    number: int
    finishing_stacks: list[float] | None
    """As recorded."""


class _Fields(Struct):
    antes: list[_Chips]
    blinds_or_straddles: list[Annotated[float, Meta(ge=-1e15, le=1e15)]]
    min_bet: _Chips
    starting_stacks: list[_Chips]
    actions: list[str]
    players: list[str] | None = None
    hand: int | str = 1
    finishing_stacks: list[_Chips] | None = None


def hands_in(text: str) -> list[tuple[str, str]]:
    """The heading and text of each hand. A file of several has a heading like `[1]` over each."""
    before, *rest = _HEADING.split(text)
    if not rest or "variant" in before:
        return [("", text)]
    return list(zip(rest[::2], rest[1::2], strict=True))


def read(text: str) -> History:
    fields = _fields(text)
    seats = len(fields.starting_stacks)
    if not FEWEST_SEATS <= seats <= MOST_SEATS:
        raise BadHistory(f"a table has {FEWEST_SEATS} to {MOST_SEATS} seats, not {seats}")
    for name in ("antes", "blinds_or_straddles", "players", "finishing_stacks"):
        if (values := getattr(fields, name)) is not None and len(values) != seats:
            raise BadHistory(f"{name} has {len(values)} entries for {seats} starting stacks")
    if any(fields.antes):
        raise BadHistory("antes are not supported")
    small, big, *straddles = map(_whole, fields.blinds_or_straddles)
    if fields.starting_stacks[1] < big and -big in straddles:
        straddles.remove(-big)  # our own mark for a short big blind: see `writing`
    if any(straddles) or not 0 <= small <= big:
        raise BadHistory("straddles and extra blinds are not supported")
    if not big or fields.min_bet != big:
        raise BadHistory("min_bet must equal the big blind, and be more than 0")
    if not all(fields.starting_stacks):
        raise BadHistory("every starting stack must be more than 0")
    names = [clean(name)[:40] for name in fields.players or [""] * seats]
    return History(
        Blinds(small, big),
        list(map(_whole, fields.starting_stacks)),
        [entry for action in fields.actions if (entry := _entry(action, seats))],
        [name or f"p{number}" for number, name in enumerate(names, 1)],
        fields.hand if isinstance(fields.hand, int) else 1,
        fields.finishing_stacks,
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


def _whole(chips: float) -> int:
    if chips % 1:
        raise BadHistory(f"fractions of a chip, such as {chips}, are not supported")
    return int(chips)


def _entry(text: str, seats: int) -> Entry | None:
    """None for a mere comment."""
    if (leaver := _LEAVER.fullmatch(text)) and int(leaver[1]) <= seats:
        return Entry(text, LEAVES, int(leaver[1]) - 1)
    words = " ".join(text.partition("#")[0].split())
    if not words:
        return None
    unread = Entry(text, "")
    if not (match := _ACTION.fullmatch(words)):
        raise unread.error("no-limit hold'em has no such action")
    seat = int(match["to"] or match["by"] or 1) - 1
    if seat >= seats:
        raise unread.error(f"there are only {seats} players")
    verb = match["deal"] or match["turn"] or match["plain"] or match["show"] or match["bet"]
    spelled = match["hole"] or match["board"] or match["shown"] or "-"
    try:
        named = () if spelled == "-" else tuple(cards.read(spelled))
        amount = _whole(float(match["amount"] or 0))
    except (ValueError, BadHistory) as error:
        raise unread.error(str(error)) from None
    return Entry(text, verb, seat, named, amount, shows=bool(match["show"]))
