"""What a sheet adds to the ones that a channel already has.

It is compared with those of its own kind and time. The same scores change nothing, a later copy
replaces the earlier one, and anything else adds up, unless the owner says otherwise.
"""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from sopel_casino.cli.importing.sheets import ScoreRow, SheetKind
from sopel_casino.cli.importing.storing import FiledSheet, Imports, Ruling
from sopel_casino.store.scores.calendar import Calendar

Lines = dict[str, ScoreRow]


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


class Admission(NamedTuple):
    finding: Finding
    month: int | None
    earlier: FiledSheet | None = None
    """The sheet that the finding is about."""
    replacing: tuple[FiledSheet, ...] = ()

    @property
    def counts(self) -> bool:
        return self.finding not in (Finding.REPEAT, Finding.OLDER)


class SheetState(NamedTuple):
    live: bool
    month: int | None


class Planner:
    def __init__(self, imports: Imports, calendar: Calendar) -> None:
        self._imports = imports
        self._lines = cache(imports.lines)
        self._calendar = calendar

    def admit(self, entry: FiledSheet) -> Admission:
        """Judge a sheet against the live ones, and mark which of them all count now."""
        plan = self._plan(entry)
        entry.live, entry.month = plan.counts, plan.month
        for replaced in plan.replacing:
            replaced.live = False
        return plan

    def take_out(self, number: int) -> list[FiledSheet]:
        """Remove an import's sheets, and change only those others whose fate it decided.

        Judging them all again would change more: since they came, a forgotten player may have
        made two alike, or a renaming have brought in another channel's.
        """
        actual, with_it = self.standing(), self._judge_again()
        removed = self._imports.remove(number)
        for entry, without_it in self._judge_again().items():
            if without_it == with_it[entry]:
                entry.live, entry.month = actual[entry]
        return removed

    def standing(self) -> dict[FiledSheet, SheetState]:
        return {entry: SheetState(entry.live, entry.month) for entry in self._imports.entries}

    def _judge_again(self) -> dict[FiledSheet, SheetState]:
        """Every sheet, in the order in which they came."""
        for entry in self._imports.entries:
            entry.live = False
        for entry in self._imports.entries:
            self.admit(entry)
        return self.standing()

    def _plan(self, entry: FiledSheet) -> Admission:
        plan = self._against_its_kind(entry)
        if not plan.counts:
            return plan
        if entry.kind is SheetKind.PODIUM:
            for whole in self._of(SheetKind.MARKY):
                if self._same_time(entry, plan.month, whole) or self._is_podium_of(entry, whole):
                    return plan._replace(finding=Finding.REPEAT, earlier=whole)
        if entry.kind is SheetKind.MARKY:
            stand_ins = tuple(
                podium
                for podium in self._of(SheetKind.PODIUM)
                if podium.month == plan.month or self._is_podium_of(podium, entry)
            )
            return plan._replace(replacing=plan.replacing + stand_ins)
        return plan

    def _against_its_kind(self, entry: FiledSheet) -> Admission:
        month = entry.stated_month
        twins = [
            earlier
            for earlier in self._of(entry.kind)
            if earlier.digest == entry.digest
            # In one folder, two months can only have ended alike.
            and (earlier.number != entry.number or earlier.stated_month == month)
        ]
        if entry.mode is Ruling.ADD and entry.month_is_given:
            twins = [earlier for earlier in twins if earlier.month in (None, month)]
        twin = max(twins, key=lambda earlier: earlier.month == month, default=None)
        if twin is None:
            return self._against_same_time(entry, month)

        # A month that was only guessed does not overrule one that is known.
        moves = month not in (None, twin.month) and (entry.month_is_given or twin.month is None)
        plan = self._against_same_time(entry, month if moves else twin.month, ignoring=twin)
        if not moves and not (entry.mode is Ruling.REPLACE and plan.replacing):
            return Admission(Finding.REPEAT, twin.month, twin)
        if plan.finding is Finding.NEW:
            plan = Admission(Finding.MOVED, plan.month, twin)
        return plan._replace(replacing=(twin, *plan.replacing))

    def _against_same_time(
        self, entry: FiledSheet, month: int | None, ignoring: FiledSheet | None = None
    ) -> Admission:
        rivals = [
            earlier
            for earlier in self._of(entry.kind)
            if earlier is not ignoring and self._same_time(entry, month, earlier)
        ]
        plan = Admission(Finding.NEW, month)
        if not rivals or entry.mode is Ruling.ADD:
            return plan
        if entry.mode is Ruling.REPLACE or entry.kind is SheetKind.PODIUM:
            return Admission(Finding.REPLACES, month, rivals[0], tuple(rivals))
        if entry.kind is SheetKind.RECORDS:  # the best of them counts, so none can count twice
            return plan

        ours = self._lines(entry)
        # Where several count side by side, this can only be a copy of one: the most alike.
        rivals.sort(key=lambda rival: abs(_points(ours) - _points(self._lines(rival))))
        for rival in rivals:
            theirs = self._lines(rival)
            if _covers(ours, theirs, entry.kind):
                return Admission(Finding.GROWN, month or rival.month, rival, (rival,))
            if _covers(theirs, ours, entry.kind):
                return Admission(Finding.OLDER, month, rival)
            if not theirs.keys().isdisjoint(ours):
                plan = Admission(Finding.OVERLAPS, month, rival)
        return plan

    def _of(self, kind: SheetKind) -> list[FiledSheet]:
        return [entry for entry in self._imports.entries if entry.live and entry.kind is kind]

    def _same_time(self, entry: FiledSheet, month: int | None, earlier: FiledSheet) -> bool:
        if month == earlier.month:
            return True
        # A file without a month was presumably the running month's when it was imported.
        ours = month or self._calendar.month(entry.imported_at).number
        return ours == (earlier.month or self._calendar.month(earlier.imported_at).number)

    def _is_podium_of(self, podium: FiledSheet, whole: FiledSheet) -> bool:
        return _repeats(self._lines(podium), self._lines(whole))


def _points(lines: Lines) -> int:
    return sum(line.points for line in lines.values())


def _covers(later: Lines, earlier: Lines, kind: SheetKind) -> bool:
    """Whether more games could have turned `earlier` into `later`."""
    # CBot takes points away for quitting.
    growing = ("plays", "wins", "losses") if kind is SheetKind.CBOT else ScoreRow._fields
    return all(
        name in later and all(getattr(later[name], key) >= getattr(line, key) for key in growing)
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
