"""From wording to IRC text: colours, spelled-out cards, and lines that fit."""

import re
from collections.abc import Iterator

from sopel.formatting import CONTROL_BOLD, CONTROL_COLOR, CONTROL_NORMAL, colors

from sopel_casino.core.messages import Style
from sopel_casino.core.text import Ink, Stretch, spans

# Each card brings its own background, so it reads the same on dark and light themes.
_CODES = {Ink.BOLD: CONTROL_BOLD} | {
    ink: f"{CONTROL_COLOR}{text.value},{background.value}"
    for ink, text, background in (
        (Ink.RED, colors.WHITE, colors.RED),
        (Ink.GREEN, colors.WHITE, colors.GREEN),
        (Ink.BLUE, colors.WHITE, colors.BLUE),
        (Ink.YELLOW, colors.BLACK, colors.YELLOW),
        (Ink.WILD, colors.WHITE, colors.PURPLE),
        (Ink.RED_SUIT, colors.RED, colors.WHITE),
        (Ink.BLACK_SUIT, colors.BLACK, colors.WHITE),
    )
}
# The last guard against a second command or a CTCP, whatever a line was made from.
_CONTROLS = re.compile("[\x00-\x1f\ud800-\udfff]")
_FORMATTING = re.compile(r"\x03\d\d,\d\d|[\x02\x0f]")
_LONGEST_CHARACTER = 4


def render(line: str, style: Style, limit: int) -> list[str]:
    """As many IRC lines of at most `limit` bytes as it takes. A card is never cut in two."""
    pieces = list(_pieces(_CONTROLS.sub("", line), style))
    whole = "".join(text for text, _ in pieces)
    if len(whole.encode()) <= limit:
        return [whole] if whole.strip() else []
    lines = [""]
    for text, is_card in pieces:
        for word in [text] if is_card else _words(text, limit):
            if len((lines[-1] + word).encode()) > limit:
                lines[-1:] = _break_before(lines[-1], word, limit)
            lines[-1] += word
    return [text for line in lines if (text := line.strip(" |·"))]


def without_colour(text: str) -> str:
    return _FORMATTING.sub("", text)


def _break_before(line: str, word: str, limit: int) -> tuple[str, str]:
    """A short last section moves to the next line whole, so that `Turn:` keeps its nick."""
    head, bar, section = line.rpartition(" | ")
    return (head, section) if bar and len((section + word).encode()) <= limit // 2 else (line, "")


def _pieces(line: str, style: Style) -> Iterator[tuple[str, bool]]:
    parts = list(spans(line))
    for place, span in enumerate(parts):
        if span.ink is None:
            between_cards = span.shown == " " and 0 < place < len(parts) - 1
            pause = (
                style.words
                and between_cards
                and all(map(_is_card, parts[place - 1 : place + 2 : 2]))
            )
            yield (", " if pause else span.shown), False
        else:
            text = span.spoken if style.words else span.shown
            yield (f"{_CODES[span.ink]}{text}{CONTROL_NORMAL}" if style.colour else text), True


def _is_card(span: Stretch) -> bool:
    return span.shown.startswith("[")


def _words(text: str, limit: int) -> Iterator[str]:
    """A no-break space holds a word together, as in the French for 1,000."""
    for word in re.findall("[^ ]+| +", text):
        size = len(word) if len(word.encode()) <= limit else limit // _LONGEST_CHARACTER
        yield from (word[start : start + size] for start in range(0, len(word), size))
