"""Amounts of chips as people type them.

`plain_numbers` first rewrites a line's numbers from the typist's language, so that `1.000` and
`1 000` are both `1000`. The rest reads one word: `1500`, `1.5k`, or a share such as `half`.
"""

import re
from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from math import inf

from sopel_casino.core.options import whole_number
from sopel_casino.core.phrases import Number, Refusal, _
from sopel_casino.core.spelling import FLOURISH, without_flourish
from sopel_casino.core.text import quoted
from sopel_casino.locales import formats

ALL = "all"

_SHARES = {ALL: Fraction(1), "max": Fraction(1), "half": Fraction(1, 2)}
_THOUSANDS = re.compile(r"([0-9]{1,12}|[0-9]{0,12}\.[0-9]{1,3})k")
_PERCENTAGE = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,3})?)%")
_ALL_IN = re.compile(rf"all in(?:$|,| ?{FLOURISH})")
_NUMBER = re.compile(r"[-+$€£.]*\d")


def names_amount(words: Sequence[str]) -> bool:
    """Whether the first word is meant as one. A mistyped amount is refused; chat is ignored.

    A share of the wallet must end the line, as so many sentences begin like one: `half past`.
    """
    text = " ".join(words).lower()
    first, *chat = without_flourish(text).split() or [""]
    if is_share(first):
        return not chat or _ALL_IN.match(text) is not None
    return _NUMBER.match(first) is not None


def is_share(word: str) -> bool:
    return _tidy(word) in _SHARES or (_tidy(word).endswith("%") and _NUMBER.match(word) is not None)


def is_everything(word: str) -> bool:
    return _share(word) == 1


def read_chips(word: str) -> int | None:
    """Reads `1500`, `1,500` or `1.5k`."""
    if thousands := _THOUSANDS.fullmatch(_tidy(word)):
        return int(Fraction(thousands[1]) * 1000)
    return whole_number(_tidy(word))


def read_amount(word: str, wallet: Callable[[], int]) -> int:
    """Only a share of a wallet that is all but empty comes to 0."""
    if share := _share(word):
        return int(share * wallet())
    if chips := read_chips(word):
        return chips
    raise Refusal(
        # TRANSLATORS: {thousand} is 1,000, {short} 1.5 and {share} 25%. Keep `half` `all`.
        _(
            "{word} is not an amount. Use a positive whole number (50, {thousand} or {short}k), or "
            "a share of your chips: {share}, half or all.",
            word=quoted(word),
            thousand=1000,
            short=Number(1.5, 1),
            share="25%",
        )
    )


def _share(word: str) -> Fraction | None:
    if percentage := _PERCENTAGE.fullmatch(_tidy(word)):
        share = Fraction(percentage[1]) / 100
        return share if share <= 1 else None
    return _SHARES.get(_tidy(word))


def _tidy(word: str) -> str:
    return without_flourish(word.lower()).removesuffix(",")


_BEGINS = r"(?<![^ /=+-])"
_SPACED = re.compile(
    rf"(?P<to>\bto )?{_BEGINS}(?P<first>[1-9][0-9]{{0,2}})"
    r"(?P<groups>(?: 0[0-9]{2}(?![0-9])| [0-9]{3}(?![\w/%]|[.,][0-9]))+)",
    re.I,
)
_GROUPED = re.compile(
    rf"{_BEGINS}[1-9][0-9]{{0,2}}([.,'\u2019])[0-9]{{3}}(?:\1[0-9]{{3}})*(?![\w%]|[.,][0-9])"
)
_FRACTION = re.compile(rf"{_BEGINS}([0-9]+)([.,])([0-9]+)(k\b|%|x\b|bb)", re.I)
_SPACED_PERCENT = re.compile(r"(?<=[0-9]) %")


def plain_numbers(
    words: Sequence[str], languages: Collection[str], most_after_to: float = inf
) -> tuple[str, ...]:
    """`1.000` and `1 000` become `1000`, and `1,5k` `1.5k`. Refuses what has two readings.

    `languages` are those that the typist reads. A number too large to follow `to` is two numbers.
    """
    marks = [formats.marks(language) for language in languages]

    def spaced(match: re.Match[str]) -> str:
        to, first, groups = match["to"] or "", match["first"], match["groups"]
        digits = first + groups.replace(" ", "")
        if not groups.startswith(" 0"):
            if to and int(digits[:16]) > most_after_to:
                return match[0]
            if not any(mark.thousands.isspace() for mark in marks):
                raise _ambiguous(first + groups, first, digits)
        return to + digits

    def fraction(match: re.Match[str]) -> str:
        whole, point, part, unit = match.groups()
        could_be_grouped = len(part) == 3 and len(whole) <= 3 and not whole.startswith("0")
        if (
            unit.lower() == "k"
            and could_be_grouped
            and any(mark.decimal != point for mark in marks)
        ):
            raise _ambiguous(match[0], whole + part, f"{whole}{part}000")
        return f"{whole}.{part}{unit}"

    text = _SPACED_PERCENT.sub("%", " ".join(words))
    text = _SPACED.sub(spaced, text)
    # Chips are whole, so three digits after any mark are thousands.
    text = _GROUPED.sub(lambda match: match[0].replace(match[1], ""), text)
    return tuple(_FRACTION.sub(fraction, text).split())


def _ambiguous(typed: str, one: str, other: str) -> Refusal:
    return Refusal(
        # TRANSLATORS: "1.500k" could mean 1500 or 1500000.
        _(
            "{word} could mean {one} or {other}. Type the number in digits alone.",
            word=quoted(typed),
            one=one,
            other=other[:20],
        )
    )
