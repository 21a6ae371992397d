"""How one setting is described, read from text and written back."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from sopel_casino.core.durations import read_duration
from sopel_casino.core.phrases import ENGLISH, Text, _, duration, listed
from sopel_casino.core.text import quoted

Value = bool | int | float | str | None
Values = Mapping[str, Value]

_LARGEST = 999_999_999
_SWITCH = dict.fromkeys(("yes", "on", "true", "y", "1"), True) | dict.fromkeys(
    ("no", "off", "false", "n", "0"), False
)


class BadValue(ValueError):
    def __init__(self, text: Text) -> None:
        super().__init__(ENGLISH.say(text))
        self.text = text


@dataclass(frozen=True)
class Option:
    name: str
    default: Value
    about: str
    accepts: Text
    read: Callable[[str], Value]
    """Returns None for text that it does not accept."""

    def parse(self, text: str) -> Value:
        value = self.read(text.strip())
        if value is None:
            raise BadValue(
                # TRANSLATORS: {values} is "yes or no", or "a whole number from 1 to 10".
                _(
                    "{setting} takes {values}, not {word}.",
                    setting=self.name,
                    values=self.accepts,
                    word=quoted(text),
                )
            )
        return value


def spelled(value: Value) -> str:
    """A value as it is typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def whole_number(text: str) -> int | None:
    """Reads `1000` or `1,000`."""
    if re.fullmatch(r"[0-9]{1,15}|[1-9][0-9]{0,2}(,[0-9]{3}){1,4}", text):
        return int(text.replace(",", ""))
    return None


def switch(name: str, default: bool | None, about: str) -> Option:
    return Option(
        name, default, about, listed(("yes", "no"), "or"), lambda text: _SWITCH.get(text.lower())
    )


def number(name: str, default: int | None, about: str, low: int, high: int = _LARGEST) -> Option:
    def read(text: str) -> int | None:
        value = whole_number(text)
        return value if value is not None and low <= value <= high else None

    accepts = _("a whole number from {low} to {high}", low=low, high=high)
    return Option(name, default, about, accepts, read)


def timer(name: str, default: int, about: str, low: int, high: int = _LARGEST) -> Option:
    """In seconds, unless a unit is typed."""

    def read(text: str) -> int | None:
        value = whole_number(text) if text[-1:].isdigit() else read_duration(text)
        return value if value is not None and low <= value <= high else None

    # TRANSLATORS: Keep `90s` `2 min`.
    accepts = _("a time like 90s or 2 min, from {low}", low=duration(low))
    if high < _LARGEST:
        # TRANSLATORS: Keep `5s`.
        accepts = _("a time like 5s, from {low} to {high}", low=duration(low), high=duration(high))
    return Option(name, default, about, accepts, read)


def choice(name: str, default: str | None, about: str, *choices: str) -> Option:
    def read(text: str) -> str | None:
        return text.lower() if text.lower() in choices else None

    return Option(name, default, about, listed(choices, "or"), read)
