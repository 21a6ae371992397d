"""A channel's imports by number, and taking one out again."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from sopel_casino.scoreboard.importing.planning import Planner
from sopel_casino.scoreboard.importing.reporting import summary
from sopel_casino.store.database import Database
from sopel_casino.store.scores.calendar import Calendar
from sopel_casino.store.scores.imports import Imports


class NoSuchImport(Exception):
    pass


def listing(database: Database, channel: str, calendar: Calendar) -> Iterator[str]:
    imports = Imports(database, channel)
    if not imports.entries:
        yield f"{channel} has no imports."
    for number, (first, *others) in groupby(imports.entries, attrgetter("number")):
        heading = f"{number}. {calendar.day(first.imported_at)}"
        for entry in (first, *others):
            state = "" if entry.live else " (superseded)"
            yield f"{heading}  {summary(entry, imports.size(entry))}{state}"
            heading = " " * len(heading)


class Undo:
    """What the channel would have without one import. Nothing is written until `run`."""

    def __init__(self, database: Database, channel: str, number: int, calendar: Calendar) -> None:
        self._imports = imports = Imports(database, channel)
        planner = Planner(imports, calendar)
        before = planner.standing()
        removed = planner.take_out(number)
        if not removed:
            raise NoSuchImport(f"{channel} has no import {number}; --list shows those it has")

        self._account = [f"Import {number}:"]
        self._account += [f"  {summary(entry, imports.size(entry))}" for entry in removed]
        for entry in imports.entries:
            was_live, month = before[entry]
            if entry.live != was_live or (entry.live and entry.month != month):
                change = "now counts" if entry.live else "no longer counts"
                sheet = summary(entry, imports.size(entry))
                self._account.append(f"From import {entry.number}, this {change}: {sheet}")

    def account(self) -> list[str]:
        return self._account

    def run(self, now: float) -> None:
        self._imports.save(now)
