"""Which month and period a moment belongs to."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import Enum
from typing import NamedTuple

import pytz

FIRST_MONDAY = date(2024, 1, 1)


class Scale(Enum):
    ALL_TIME = "a"
    MONTH = "m"
    PERIOD = "p"


class Span(NamedTuple):
    """The stretch of time that a board covers."""

    scale: Scale
    number: int = 0
    """Months since the year 0, or periods since `FIRST_MONDAY`."""

    @property
    def key(self) -> str:
        return f"{self.scale.value}{self.number}"

    @property
    def previous(self) -> "Span":
        return Span(self.scale, self.number - 1)


ALL_TIME = Span(Scale.ALL_TIME)


def month_of(day: date) -> Span:
    return Span(Scale.MONTH, day.year * 12 + day.month - 1)


@dataclass(frozen=True)
class Calendar:
    timezone: str
    period_days: int

    def __post_init__(self) -> None:
        try:
            pytz.timezone(self.timezone)
        except pytz.UnknownTimeZoneError:
            raise ValueError(f"{self.timezone!r} is not a time zone like Europe/Paris") from None
        if self.period_days < 1:
            raise ValueError("a period lasts at least one day")

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, pytz.timezone(self.timezone))

    def day(self, moment: float) -> date:
        return self.local(moment).date()

    def month(self, moment: float) -> Span:
        return month_of(self.day(moment))

    def period(self, moment: float) -> Span:
        return self._period_of(self.day(moment))

    def spans(self, moment: float) -> tuple[Span, Span, Span]:
        """All time, and the moment's month and period."""
        day = self.day(moment)
        return ALL_TIME, month_of(day), self._period_of(day)

    def first_day(self, span: Span) -> date:
        if span.scale is Scale.MONTH:
            year, month = divmod(span.number, 12)
            return date(year, month + 1, 1)
        return FIRST_MONDAY + timedelta(days=span.number * self.period_days)

    def last_day(self, span: Span) -> date:
        return self.first_day(Span(span.scale, span.number + 1)) - timedelta(days=1)

    def end(self, span: Span) -> float:
        """The first moment after a month or a period."""
        day = self.last_day(span) + timedelta(days=1)
        midnight = datetime.combine(day, time())
        # Where the clocks change at midnight, it comes twice or not at all.
        zone = pytz.timezone(self.timezone)
        readings = (zone.localize(midnight, is_dst).timestamp() for is_dst in (True, False))
        return min(moment for moment in readings if self.day(moment) >= day)

    def _period_of(self, day: date) -> Span:
        return Span(Scale.PERIOD, (day - FIRST_MONDAY).days // self.period_days)
