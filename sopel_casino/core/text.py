"""Lines of chat before they are rendered.

A `Voice` makes them from phrases. `paint` wraps a card in marks that the renderer turns into colour
or spelled-out words for each reader. The marks are Unicode noncharacters, which `clean` removes
from anything a user typed. `counted` and `listed` are for the command line, which stays English.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

_OPEN, _FIELD, _CLOSE = "\ufdd0", "\ufdd1", "\ufdd2"
_PAINTED = re.compile(f"{_OPEN}(.*?){_FIELD}(.*?){_FIELD}(.*?){_CLOSE}")
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufdd0-\ufdef]")


class Ink(Enum):
    RED = "red"
    GREEN = "green"
    BLUE = "blue"
    YELLOW = "yellow"
    WILD = "wild"
    RED_SUIT = "red suit"
    BLACK_SUIT = "black suit"
    BOLD = "bold"


class Stretch(NamedTuple):
    shown: str
    spoken: str
    ink: Ink | None


def paint(shown: str, ink: Ink, spoken: str | None = None) -> str:
    """Mark `shown` to be coloured, and replaced by `spoken` for screen readers. Never nest it."""
    return f"{_OPEN}{ink.value}{_FIELD}{shown}{_FIELD}{spoken or shown}{_CLOSE}"


def spans(line: str) -> Iterator[Stretch]:
    position = 0
    for match in _PAINTED.finditer(line):
        if bare := line[position : match.start()]:
            yield Stretch(bare, bare, None)
        yield Stretch(match[2], match[3], Ink(match[1]))
        position = match.end()
    if bare := line[position:]:
        yield Stretch(bare, bare, None)


def plain(line: str) -> str:
    """The line as it reads without colour."""
    return _PAINTED.sub(r"\2", line)


def clean(typed: str) -> str:
    """Someone else's text with single spaces, and no control characters or marks."""
    return " ".join(filter(None, (_NOT_TEXT.sub("", word) for word in typed.split())))


def quoted(typed: str, limit: int = 30) -> str:
    """Someone else's text, made safe and short enough to repeat in a reply."""
    text = clean(typed)
    return f'"{text[:limit]}..."' if len(text) > limit else f'"{text}"'


def unhighlighted(nick: str) -> str:
    """The nick with a zero-width space inside, so that listing it does not alert its owner."""
    return f"{nick[:1]}\u200b{nick[1:]}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}"
