"""The leaders' trails as lines in a box of 100 by 100."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from sopel_casino.core.phrases import Text, TimeOfDay, sentences
from sopel_casino.scoreboard.dates import day_name, short_month_name
from sopel_casino.scoreboard.report import Report, Trail

_SAMPLES = 120
_HOUR, _DAY = 3600, 86400


class Line(NamedTuple):
    name: str
    total: int
    points: str
    """For an SVG polyline."""


class Chart(NamedTuple):
    lines: list[Line]
    levels: list[int]
    """Evenly spaced, from the top down to zero, or below it if a trail goes there."""
    dates: list[Text]
    """Evenly spaced, from left to right."""


def draw(report: Report, trails: Sequence[Trail]) -> Chart | None:
    """None if there is no game to plot, as when all the scores are imported."""
    firsts = [trail.steps[0][0] for trail in trails if trail.steps]
    if not firsts:
        return None
    end = max(report.now, *(trail.steps[-1][0] for trail in trails if trail.steps))
    cut_short = [trail.steps[0][0] for trail in trails if not trail.is_whole]
    start = min(max(cut_short) if cut_short else min(firsts) - 1, end - _HOUR)

    def moment(share: float) -> float:
        return start + (end - start) * share

    shares = [sample / _SAMPLES for sample in range(_SAMPLES + 1)]
    sampled = [[_total_at(trail, moment(share)) for share in shares] for trail in trails]
    levels = _levels(min(0, *map(min, sampled)), max(map(max, sampled)))
    bottom, height = levels[-1], levels[0] - levels[-1]
    lines = []
    for trail, totals in zip(trails, sampled, strict=True):
        points = " ".join(
            f"{100 * share:.1f},{100 - 100 * (total - bottom) / height:.1f}"
            for share, total in zip(shares, totals, strict=True)
        )
        lines.append(Line(trail.name, _total_at(trail, end), points))
    return Chart(lines, levels, [_date(report, moment(n / 3), end - start) for n in range(4)])


def _total_at(trail: Trail, moment: float) -> int:
    taken = bisect_right(trail.steps, moment, key=lambda step: step[0])
    return trail.steps[taken - 1][1] if taken else trail.start


def _levels(lowest: int, highest: int) -> list[int]:
    """A few round numbers, zero among them, that cover both."""
    height = highest - lowest
    magnitude = 10 ** max(0, len(str(height)) - 2)
    step = next(n * magnitude for n in (1, 2, 5, 10, 20) if 5 * n * magnitude >= height)
    top = max(1, math.ceil(highest / step))
    return [step * level for level in range(top, lowest // step - 1, -1)]


def _date(report: Report, moment: float, width: float) -> Text:
    local = report.calendar.local(moment)
    if width < _DAY:
        return TimeOfDay(local.time())
    if width < 4 * _DAY:
        return sentences(day_name(local), TimeOfDay(local.time()))
    return day_name(local) if width < 300 * _DAY else short_month_name(local)
