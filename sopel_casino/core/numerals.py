"""Numbers as other languages write them, rewritten as the commands read them."""

import re
from collections.abc import Collection, Sequence
from math import inf

from sopel_casino.core.phrases import _
from sopel_casino.core.refusal import Refusal
from sopel_casino.core.text import quoted
from sopel_casino.locales import formats

_BEGINS = r"(?<![^ /=+-])"
_SPACED = re.compile(
    rf"(?P<to>\bto )?{_BEGINS}(?P<first>[1-9][0-9]{{0,2}})"
    r"(?P<groups>(?: 0[0-9]{2}(?![0-9])| [0-9]{3}(?![\w/%]|[.,][0-9]))+)",
    re.I,
)
_GROUPED = re.compile(
    rf"{_BEGINS}[1-9][0-9]{{0,2}}([.,'\u2019])[0-9]{{3}}(?:\1[0-9]{{3}})*(?![\w%]|[.,][0-9])"
)
_FRACTION = re.compile(rf"{_BEGINS}([0-9]+)([.,])([0-9]+)(k\b|%)", re.I)
_SPACED_PERCENT = re.compile(r"(?<=[0-9]) %")


def rewritten(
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
        if unit != "%" and could_be_grouped and any(mark.decimal != point for mark in marks):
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
