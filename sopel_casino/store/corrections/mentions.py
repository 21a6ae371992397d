"""Finding a person in stored text, where their name may also be a word or part of another's."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

import msgspec

from sopel_casino.store.names import widest_fold

_NICK = re.compile(r"[\w\[\]\\`^{|}~-]+")
_NOT_FIELDS = ("message", "plural", "context", "type", "ink", "joiner", "separator", "form")
_BEFORE_PLAYERS, _AFTER_PLAYERS = 3, -1


class Names:
    def __init__(self, names: Iterable[str]) -> None:
        self.folded = {widest_fold(name) for name in names if name}

    def __contains__(self, name: str) -> bool:
        return widest_fold(name.replace("\u200b", "")) in self.folded

    def in_proof(self, proof: str) -> bool:
        """Among its players and the words that they cut with."""
        stirred = proof.split()[_BEFORE_PLAYERS:_AFTER_PLAYERS]
        return any(unquote(word.removeprefix("+")) in self for word in stirred)

    def in_saved_text(self, saved: str) -> bool:
        """In the fields of a phrase. Release 1.0 saved finished lines, where any word counts."""
        try:
            return self._in_fields(msgspec.json.decode(saved))
        except msgspec.DecodeError:
            return any(word in self for word in _NICK.findall(saved.replace("\u200b", "")))

    def blanked(self, file_name: str) -> str:
        """`scores-alice.txt` becomes `scores-….txt`."""
        folded = widest_fold(file_name)
        for name in sorted(self.folded, key=len, reverse=True):
            folded = re.sub(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", "…", folded)
        return file_name if folded == widest_fold(file_name) else folded

    def _in_fields(self, part: Any) -> bool:
        if isinstance(part, dict):
            part = [value for key, value in part.items() if key not in _NOT_FIELDS]
        if isinstance(part, list):
            return any(map(self._in_fields, part))
        return isinstance(part, str) and part in self
