"""Nicks and channel names under the server's case rules.

Sopel works those rules out afresh for each name that it looks up, and a move looks up dozens.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

from sopel.bot import Sopel

T = TypeVar("T")


class Names:
    def __init__(self, bot: Sopel) -> None:
        self._bot = bot
        self._rules = bot.isupport
        self._fold = lru_cache(4096)(lambda name: bot.make_identifier(name).lower())

    def fold(self, name: str) -> str:
        if self._rules is not self._bot.isupport:
            self._fold.cache_clear()
            self._rules = self._bot.isupport
        return self._fold(str(name))

    def find(self, name: str, among: Mapping[Any, T]) -> T | None:
        """In one of Sopel's dicts of users or channels, whose keys equal their folded names."""
        return dict.get(cast(dict[str, T], among), self.fold(name))
