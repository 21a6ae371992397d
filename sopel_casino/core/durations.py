"""Lengths of time as people type them: `90s`, `2 min`, `1h30m`, `an hour`.

`phrases.duration` writes them, in a form that is read back here.
"""

import re

DAY = 24 * 3600
YEAR = 365 * DAY

_UNITS = {
    word: seconds
    for words, seconds in (
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", DAY),
        ("w wk wks week weeks", 7 * DAY),
        ("mo month months", 30 * DAY),
        ("y yr yrs year years", YEAR),
    )
    for word in words.split()
}
_PART = re.compile(
    r"(?:,? (?:and )?)?(\d{1,9}(?:\.\d{1,9}|,\d\b|,\d(?=[a-z]))?|an?(?= )) ?([a-z]+)"
)


def read_duration(text: str) -> int | None:
    """The seconds that the text begins with, if it does. Other words may follow them."""
    rest, parts = text.lower(), []
    while (part := _PART.match(rest)) and part[2] in _UNITS:
        number = 1.0 if part[1] in ("a", "an") else float(part[1].replace(",", "."))
        parts.append(number * _UNITS[part[2]])
        rest = rest[part.end() :]
    is_unclear = re.match(r" ?\d", rest) or 0 < sum(parts) < 1  # `1h30` may mean minutes or seconds
    return round(sum(parts)) if parts and not is_unclear else None
