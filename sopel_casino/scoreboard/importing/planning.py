"""What a sheet adds to the ones that a channel already has."""

from dataclasses import replace
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from sopel_casino.store.scores.calendar import Calendar
from sopel_casino.store.scores.imports import Import, Imports
from sopel_casino.store.scores.sheets import Kind, Line, Sheet

Lines = dict[str, Line]


class Finding(Enum):
    NEW = auto()
    OVERLAPS = auto()
    """New, but an earlier import has some of the same players for the same time."""
    REPEAT = auto()
    MOVED = auto()
    """The same scores, for another month."""
    GROWN = auto()
    OLDER = auto()
    REPLACES = auto()


class Mode(Enum):
    """The owner's word on a file that resembles an earlier one."""

    ADD = auto()
    REPLACE = auto()


class Plan(NamedTuple):
    sheet: Sheet
    finding: Finding
    earlier: Import | None = None
    """The import that the finding is about."""
    replacing: tuple[int, ...] = ()

    @property
    def stores(self) -> bool:
        return self.finding not in (Finding.REPEAT, Finding.OLDER)


class Planner:
    def __init__(self, imports: Imports, calendar: Calendar, now: float) -> None:
        self.live = imports.live()
        self._lines = cache(imports.lines)
        self._calendar = calendar
        self._now = now

    def plan(self, sheet: Sheet, *, month_is_given: bool, mode: Mode | None = None) -> Plan:
        plan = self._against_its_kind(sheet, month_is_given, mode)
        if not plan.stores:
            return plan
        if sheet.kind is Kind.PODIUM:
            for whole in self._of(Kind.MARKY):
                if self._same_time(sheet, whole) or _repeats(sheet.lines, self._lines(whole.id)):
                    return Plan(sheet, Finding.REPEAT, whole, plan.replacing)
        if sheet.kind is Kind.MARKY:
            stand_ins = tuple(
                podium.id
                for podium in self._of(Kind.PODIUM)
                if podium.month == plan.sheet.month or _repeats(self._lines(podium.id), sheet.lines)
            )
            return plan._replace(replacing=plan.replacing + stand_ins)
        return plan

    def _against_its_kind(self, sheet: Sheet, month_is_given: bool, mode: Mode | None) -> Plan:
        digest = sheet.digest()
        twins = [earlier for earlier in self._of(sheet.kind) if earlier.digest == digest]
        if mode is Mode.ADD and month_is_given:
            twins = [earlier for earlier in twins if earlier.month in (None, sheet.month)]
        twin = max(twins, key=lambda earlier: earlier.month == sheet.month, default=None)
        if twin is None:
            return self._against_same_time(sheet, mode)

        # A month that was only guessed does not overrule one that is known.
        moves = sheet.month not in (None, twin.month) and (month_is_given or twin.month is None)
        if not moves:
            sheet = replace(sheet, month=twin.month)
        plan = self._against_same_time(sheet, mode, ignoring=twin)
        if not moves and not (mode is Mode.REPLACE and plan.replacing):
            return Plan(sheet, Finding.REPEAT, twin)
        if plan.finding is Finding.NEW:
            plan = Plan(sheet, Finding.MOVED, twin)
        return plan._replace(replacing=(twin.id, *plan.replacing))

    def _against_same_time(
        self, sheet: Sheet, mode: Mode | None, ignoring: Import | None = None
    ) -> Plan:
        rivals = [
            earlier
            for earlier in self._of(sheet.kind)
            if earlier != ignoring and self._same_time(sheet, earlier)
        ]
        if not rivals or mode is Mode.ADD:
            return Plan(sheet, Finding.NEW)
        if mode is Mode.REPLACE or sheet.kind is Kind.PODIUM:
            return Plan(sheet, Finding.REPLACES, rivals[0], tuple(rival.id for rival in rivals))
        if sheet.kind is Kind.RECORDS:  # the best of them counts, so none can count twice
            return Plan(sheet, Finding.NEW)

        plan = Plan(sheet, Finding.NEW)
        for rival in rivals:
            theirs = self._lines(rival.id)
            if _covers(sheet.lines, theirs):
                dated = replace(sheet, month=rival.month) if sheet.month is None else sheet
                return Plan(dated, Finding.GROWN, rival, (rival.id,))
            if _covers(theirs, sheet.lines):
                return Plan(sheet, Finding.OLDER, rival)
            if not theirs.keys().isdisjoint(sheet.lines):
                plan = Plan(sheet, Finding.OVERLAPS, rival)
        return plan

    def _of(self, kind: Kind) -> list[Import]:
        return [earlier for earlier in self.live if earlier.kind is kind]

    def _same_time(self, sheet: Sheet, earlier: Import) -> bool:
        if sheet.month == earlier.month:
            return True
        # A file without a month was presumably the running month's when it was imported.
        ours = sheet.month or self._calendar.month(self._now).number
        return ours == (earlier.month or self._calendar.month(earlier.imported_at).number)


def _covers(later: Lines, earlier: Lines) -> bool:
    """Whether more games could have turned `earlier` into `later`."""
    return all(
        name in later and all(new >= old for new, old in zip(later[name], line, strict=True))
        for name, line in earlier.items()
    )


def _repeats(podium: Lines, whole: Lines) -> bool:
    """A podium has a player's points, their wins, or both."""
    return all(
        name in whole
        and line.points in (0, whole[name].points)
        and line.wins in (0, whole[name].wins)
        for name, line in podium.items()
    )
