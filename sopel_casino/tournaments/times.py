"""When a scheduled tournament starts, from words such as `at 20:00` or `every friday 8pm`.

A time of day is that of the casino's time zone, so a weekly one keeps its hour when the clocks
change. Every word must be understood: a guess would start a tournament when nobody is there.
"""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import NamedTuple

import pytz

from sopel_casino.core.durations import DAY, read_duration
from sopel_casino.core.phrases import Dated, Refusal, Text, TimeOfDay, _, duration
from sopel_casino.core.text import quoted
from sopel_casino.store.scores.calendar import Calendar

FURTHEST_SECONDS = 60 * DAY

_MINUTES_A_DAY = 24 * 60
NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
WEEKDAYS = {word: day for day, name in enumerate(NAMES) for word in (name, name[:3], f"{name}s")}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "tomorrow": 1}
_CLOCK = r"(?P<hour>\d{1,2})(?::(?P<minute>\d\d))? ?(?P<half>[ap]m)?"
_DAY = r"(?:on |(?P<every>every) )?(?P<day>[a-z]+)"
_FORMS = [
    re.compile(form, re.ASCII)
    for form in (rf"(?:at )?{_CLOCK}(?: {_DAY})?", rf"{_DAY} (?:at )?{_CLOCK}")
]
_LOOKS_LIKE_A_CLOCK = re.compile(r"\d+(:\d*|[ap]m)")


class Start(NamedTuple):
    at: int
    """Unix time."""
    weekly: int | None = None
    """If it repeats: the minutes from Monday's midnight, by the clock on the wall."""


def begins_a_time(word: str) -> bool:
    is_known = word in ("at", "in", "on", "every", *WEEKDAYS, *_DAYS_AHEAD)
    return is_known or _LOOKS_LIKE_A_CLOCK.match(word) is not None


def read(words: Sequence[str], calendar: Calendar, now: float) -> Start:
    """The words are in lower case. Raises a `Refusal` that says what would work."""
    start = _after(words[1:], now) if words[0] == "in" else _by_the_clock(words, calendar, now)
    if start is None:
        raise Refusal(
            # TRANSLATORS: Keep `at 20:00` `in 2h` `tomorrow 8pm` `every friday 20:00`.
            _(
                "Nothing is scheduled: I cannot read {words} as a time. Try at 20:00, in 2h, "
                "tomorrow 8pm or every friday 20:00. The time zone is {zone}.",
                words=quoted(" ".join(words)),
                zone=calendar.timezone,
            )
        )
    if not now < start.at <= now + FURTHEST_SECONDS:
        raise Refusal(
            _(
                "Nothing is scheduled: pick a time within the next {time}. It is now {now}.",
                time=duration(FURTHEST_SECONDS),
                now=spelled(calendar, now),
            )
        )
    return start


def next_weekly(weekly: int, calendar: Calendar, now: float) -> int:
    weekday, minutes = divmod(weekly, _MINUTES_A_DAY)
    first = (weekday - calendar.day(now).weekday()) % 7
    return _first_after(now, calendar, minutes, (first, first + 7))


def spelled(calendar: Calendar, moment: float) -> Text:
    local = calendar.local(moment)
    # TRANSLATORS: "Fri 13 Mar, 20:00 CET".
    return _(
        "{day}, {time} {zone}",
        day=Dated.of(local, "MMMEd"),
        time=TimeOfDay(local.time()),
        zone=local.strftime("%Z"),
    )


def _after(words: Sequence[str], now: float) -> Start | None:
    seconds = read_duration(" ".join(words))
    if seconds is None or seconds == read_duration(" ".join(words[:-1])):  # a word was left over
        return None
    return Start(int(now) + seconds)


def _by_the_clock(words: Sequence[str], calendar: Calendar, now: float) -> Start | None:
    text = " ".join(word.rstrip(",.") for word in words)
    found = next(filter(None, (form.fullmatch(text) for form in _FORMS)), None)
    if found is None or (minutes := _minutes(found)) is None:
        return None
    day = found["day"]
    if day in WEEKDAYS:
        weekly = WEEKDAYS[day] * _MINUTES_A_DAY + minutes
        repeats = found["every"] or day.endswith("days")
        return Start(next_weekly(weekly, calendar, now), weekly if repeats else None)
    if found["every"] or (day and day not in _DAYS_AHEAD):
        return None
    return Start(_first_after(now, calendar, minutes, [_DAYS_AHEAD[day]] if day else (0, 1)))


def _minutes(clock: re.Match[str]) -> int | None:
    """A bare `8` may be morning or evening."""
    hour, minute, half = int(clock["hour"]), int(clock["minute"] or 0), clock["half"]
    if minute > 59 or not (1 <= hour <= 12 if half else clock["minute"] and hour < 24):
        return None
    return 60 * (hour % 12 + 12 * (half == "pm") if half else hour) + minute


def _first_after(now: float, calendar: Calendar, minutes: int, days_ahead: Sequence[int]) -> int:
    """Or else the last. A time that the clocks skip comes an hour late, and a doubled one once."""
    zone, today = pytz.timezone(calendar.timezone), calendar.day(now)
    on_the_wall = (
        datetime.combine(today + timedelta(days), time(*divmod(minutes, 60))) for days in days_ahead
    )
    moments = [int(zone.localize(moment).timestamp()) for moment in on_the_wall]
    return next((moment for moment in moments if moment > now), moments[-1])
