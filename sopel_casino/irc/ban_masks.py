"""Whom an entry in a channel's list of bans, quiets or exceptions means."""

import re
from collections.abc import Iterable
from functools import lru_cache

from sopel.tools import get_hostmask_regex

_QUIET = re.compile(r"^(?:m|mute|~q|~quiet):")
_ACCOUNT = re.compile(r"^(?:\$a|R|account|~a|~account):")


def matching(masks: Iterable[str], hostmask: str, account: str | None) -> list[str]:
    def matches(is_by_account: bool, pattern: re.Pattern[str]) -> bool:
        name = account if is_by_account else hostmask
        return bool(name and pattern.match(name))

    return [mask for mask in masks if matches(*_read(mask))]


@lru_cache(4096)
def _read(mask: str) -> tuple[bool, re.Pattern[str]]:
    mask = _QUIET.sub("", mask)
    by_account = _ACCOUNT.match(mask)
    return bool(by_account), get_hostmask_regex(mask[by_account.end() :] if by_account else mask)
