"""Amounts of chips as people type them."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from sopel_casino.core.options import whole_number
from sopel_casino.core.phrases import Number, _
from sopel_casino.core.refusal import Refusal
from sopel_casino.core.spelling import FLOURISH, without_flourish
from sopel_casino.core.text import quoted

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
