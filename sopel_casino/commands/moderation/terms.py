"""How long a ban lasts, as people type it."""

import re
from collections.abc import Sequence

from sopel_casino.commands.moderation import wording
from sopel_casino.core.phrases import Refusal

_DAY = 24 * 3600
_UNITS = {
    word: seconds
    for words, seconds in (
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", _DAY),
        ("w wk wks week weeks", 7 * _DAY),
        ("mo month months", 30 * _DAY),
        ("y yr yrs year years", 365 * _DAY),
    )
    for word in words.split()
}
LONGEST_YEARS = 10
_PART = re.compile(
    r"(?:,? (?:and )?)?(\d{1,9}(?:\.\d{1,9}|,\d\b|,\d(?=[a-z]))?|an?(?= )) ?([a-z]+)"
)
_FOR_GOOD = re.compile(r"(?:for ?)?(?:ever|good)\b|perm(?:a|anent|anently)?\b|until lifted\b")


def read(words: Sequence[str]) -> int | None:
    """Seconds, or None for a ban that lasts until it is lifted. A reason may follow a time."""
    typed = " ".join(words)
    rest, seconds = typed.lower(), 0.0
    if not rest or _FOR_GOOD.match(rest):
        return None
    rest = rest.removeprefix("for ").lstrip("[(+")
    while (part := _PART.match(rest)) and part[2] in _UNITS:
        number = 1.0 if part[1] in ("a", "an") else float(part[1].replace(",", "."))
        seconds, rest = seconds + number * _UNITS[part[2]], rest[part.end() :]
    if seconds < 1 or re.match(r" ?\d", rest):  # `1h30` may mean minutes or seconds
        raise Refusal(wording.not_a_time(typed))
    if seconds > LONGEST_YEARS * _UNITS["y"]:
        raise Refusal(wording.too_long(LONGEST_YEARS))
    return round(seconds)
