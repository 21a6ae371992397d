"""Reading a file that a person hands in, however it was saved.

ftfy guesses the encoding and mends lines that were saved in another. What it cannot read for
certain is refused, since a misread nick would be another player.
"""

from pathlib import Path

import ftfy

MOST_BYTES = 10_000_000
MOST_LINES = 250_000
"""ftfy takes its time over each line, even an empty one."""

_LETTERS_KEPT = ftfy.TextFixerConfig(
    unescape_html=False,
    remove_terminal_escapes=False,
    remove_control_chars=False,
    fix_latin_ligatures=False,
    fix_character_width=False,
    uncurl_quotes=False,
    explain=False,
)


class UnreadableFile(Exception):
    """Its text follows the file's name."""


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise UnreadableFile(error.strerror or str(error)) from None
    if len(data) > MOST_BYTES:
        raise UnreadableFile(f"larger than the limit of {MOST_BYTES // 1_000_000} MB")
    return data


def decode(data: bytes) -> str:
    """Each line of the text ends in a line feed."""
    refusal = UnreadableFile("not readable as text. If it is text, save it as UTF-8")
    try:
        text, encoding = ftfy.guess_bytes(data)
    except UnicodeError:
        raise refusal from None
    # MacRoman is guessed from the line ends alone, and the file could as well be Latin-1.
    if "\0" in text or "\ufffd" in text or encoding == "macroman":
        raise refusal
    if max(map(text.count, "\r\n")) > MOST_LINES:
        raise UnreadableFile(f"longer than the limit of {MOST_LINES:,} lines")
    return ftfy.fix_text(text, _LETTERS_KEPT).removeprefix("\ufeff")
