"""What a file's name tells: the old bots' own names, and what people make of them."""

import re
from datetime import date
from typing import NamedTuple

from babel.dates import get_month_names

from sopel_casino.cli.importing.sheets import SheetKind
from sopel_casino.store.scores.calendar import month_of

USUAL_STEM = "UnoScores"

_MONTHS = {"sept": 9} | {
    name.lower(): number
    for width in ("abbreviated", "wide")
    for number, name in get_month_names(width, locale="en").items()
}
_YEAR = r"(?:19|20)[0-9]{2}"
_DATED = re.compile(
    rf"(?P<name>{'|'.join(_MONTHS)})(?:[-._ ]?(?P<year>{_YEAR}))?"
    rf"|(?P<iso_year>{_YEAR})[-._](?P<number>0[1-9]|1[0-2])"
)
_ADDED_ENDING = re.compile(r"(\.(txt|csv|tsv|json))+$")


class Archive(NamedTuple):
    """The month in the name of a file that Marky's bot put aside."""

    month: int
    year: int | None

    def number(self, latest: int) -> int:
        """Without a year, it is the last such month up to the month numbered `latest`."""
        if self.year:
            return month_of(date(self.year, self.month, 1)).number
        return latest - (latest - self.month + 1) % 12


def is_config(name: str) -> bool:
    return _bare(name) == "uno.cfg"


def is_running(name: str, stem: str = USUAL_STEM) -> bool:
    """The file that either bot was still writing to."""
    return _bare(name) == _bare(stem)


def archive(name: str, stem: str = USUAL_STEM) -> Archive | None:
    stems = f"{re.escape(stem.lower())}|{re.escape(_bare(stem))}"
    rest = re.fullmatch(rf"(?:{stems})[-._ ](.+)", _bare(name))
    if not (match := rest and _DATED.fullmatch(rest[1])):
        return None
    if match["number"]:
        return Archive(int(match["number"]), int(match["iso_year"]))
    return Archive(_MONTHS[match["name"]], int(match["year"]) if match["year"] else None)


def kind(name: str, stem: str = USUAL_STEM) -> SheetKind | None:
    """Only by the bots' own names: people put dates on copies of either bot's file."""
    if re.fullmatch(rf"{re.escape(stem)}(\.({'|'.join(_MONTHS)})(\.txt)?)?", name, re.I):
        return SheetKind.MARKY
    # By its exact case, since `UnoScores.txt` is as likely to be Marky's file saved on Windows.
    return SheetKind.UNOBOT if name == "unoscores.txt" else None


def _bare(name: str) -> str:
    """Without the endings that editors and spreadsheets add."""
    return _ADDED_ENDING.sub("", name.strip().lower())
