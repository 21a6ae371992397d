"""Amounts of chips as people type them."""

import re
from collections.abc import Sequence

from sopel_casino.chat.refusal import Refusal
from sopel_casino.options import whole_number
from sopel_casino.phrases import _
from sopel_casino.text import quoted

ALL = "all"


def names_amount(words: Sequence[str]) -> bool:
    """Whether the first word is meant as one. A mistyped amount is refused; chat is ignored."""
    text = " ".join(words).lower()
    return re.match(r"all$|all in\b|[-+$€£.]*\d", text) is not None


def read_amount(word: str) -> int | None:
    """None stands for `all`."""
    if word == ALL:
        return None
    amount = whole_number(word)
    if not amount:
        raise Refusal(
            _(
                "{word} is not an amount. Use a positive whole number (50 or 1,000) or all.",
                word=quoted(word),
            )
        )
    return amount
