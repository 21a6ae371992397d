"""Values in an INI file as people type them, and the lines that they stand on.

configparser hands over a value with its quotes, brackets and trailing comment still on.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

_SINGLE, _DOUBLE = "'\u2018\u2019", '"\u201c\u201d\u201e'
_QUOTES = _SINGLE + _DOUBLE
_QUOTED = re.compile(rf"\[?\s*[{_QUOTES}](.*?)[{_QUOTES}][\s,\]]*(?:(?:[#;]|//).*)?")
_BRACKETS = {"[": "]", "(": ")", "{": "}"}
_SECTION = re.compile(r"\[(.+)\]")


class IniOption(NamedTuple):
    line: int
    comments: dict[int, str]
    """The comment lines between it and the next option, by number and as they are indented."""


def single(text: str, comment: re.Pattern[str]) -> str:
    """One value. Between quotes, nothing starts a comment."""
    text = text.strip(", \t\n")
    if quoted := _QUOTED.fullmatch(text):
        return quoted[1].strip()
    return uncommented(text, comment).strip(",; \t\n")


def unquoted(text: str) -> str:
    return text.strip(f"{_QUOTES} ")


def uncommented(text: str, comment: re.Pattern[str]) -> str:
    return "\n".join(comment.split(line, maxsplit=1)[0].strip() for line in text.splitlines())


def rows(text: str) -> Iterator[list[str]]:
    """The words on each line of a list that has no comments or brackets."""
    is_open = False
    for line in text.splitlines():
        words = []
        for word in line.removeprefix("- ").replace(",", " ").split():
            name = word.strip(_DOUBLE)
            # An apostrophe at the end is part of the name, unless it closes a quotation.
            if name.startswith(tuple(_SINGLE)):
                name, is_open = name[1:], True
            if is_open and name.endswith(tuple(_SINGLE)):
                name, is_open = name[:-1], False
            words.append(name)
        yield [word for word in words if word]


def unbracketed(text: str) -> str:
    """Nicks have brackets too: `[ann]` is one, and `[ann], [bob]` are two."""
    text = text.strip(", \t\n")
    opener = text[:1]
    if opener not in _BRACKETS or re.fullmatch(rf"[\[{{][^\s,#&@$*{_QUOTES}]{{2,}}", text):
        return text
    depths = list(accumulate((c == opener) - (c == _BRACKETS[opener]) for c in text))
    return text[1:-1] if depths[-1] == 0 and 0 not in depths[:-1] else text


def is_section(heading: str, name: str) -> bool:
    return heading.strip().lower() == name


def options(path: str, section: str) -> dict[str, IniOption]:
    """Where a section's options are, which configparser does not remember."""
    try:
        lines = Path(path).read_text(errors="replace").split("\n")
    except OSError:
        return {}
    found: dict[str, IniOption] = {}
    inside, last = False, IniOption(0, {})
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if text.startswith(("#", ";")):
            last.comments[number] = line
        elif heading := _SECTION.match(line):
            inside, last = is_section(heading[1], section), IniOption(0, {})
        elif inside and text and ("=" in text or not line[0].isspace()):
            last = IniOption(number, {})
            found.setdefault(re.split("[=:]", text)[0].strip().lower(), last)
    return found
