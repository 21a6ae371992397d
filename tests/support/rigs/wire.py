"""IRC's line format."""

from typing import NamedTuple


class Parsed(NamedTuple):
    tags: dict[str, str]
    nick: str
    command: str
    params: list[str]


def parse(line):
    tags, source = {}, ""
    if line.startswith("@"):
        head, _, line = line[1:].partition(" ")
        tags = dict(tag.partition("=")[::2] for tag in head.split(";"))
    if line.startswith(":"):
        source, _, line = line[1:].partition(" ")
    middle, colon, trailing = line.partition(" :")
    command, *params = middle.split() or [""]
    return Parsed(
        tags, source.partition("!")[0], command.upper(), params + [trailing] * bool(colon)
    )
