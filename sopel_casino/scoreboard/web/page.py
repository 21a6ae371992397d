"""A report as HTML."""

from functools import cache

import jinja2

from sopel_casino.core.phrases import ENGLISH, Text, TimeOfDay, Voice, _
from sopel_casino.scoreboard import dates
from sopel_casino.scoreboard.report import Record, Report
from sopel_casino.scoreboard.web import chart, grids, words

_ROWS_ON_A_PHONE = 10


def render(report: Report, voice: Voice = ENGLISH) -> str:
    now = report.calendar.local(report.now)
    return _template().render(
        report=report,
        say=voice.say,
        language=voice.language.replace("_", "-"),
        updated=_(
            "Updated {day}, {time} {zone}",
            day=dates.day_with_year(now),
            time=TimeOfDay(now.time()),
            zone=now.strftime("%Z"),
        ),
    )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("sopel_casino.scoreboard", "web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(
        "page.html",
        globals={
            "words": words.WORDS,
            "phrases": words.PHRASES,
            "tabs": words.TABS,
            "span_name": dates.span_name,
            "draw": chart.draw,
            "grids": grids,
            "few": _ROWS_ON_A_PHONE,
            "record_date": _record_date,
        },
    )


def _record_date(report: Report, record: Record) -> Text:
    if not record.mark.at:
        return _("imported")
    if record.feat.month_of:
        return dates.month_name(report.calendar.month(record.mark.at))
    return dates.day_with_year(report.calendar.day(record.mark.at))
