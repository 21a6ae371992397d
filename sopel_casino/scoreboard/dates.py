"""Days, months and periods in words."""

from datetime import date

from sopel_casino.core.phrases import Dated, Text, _
from sopel_casino.store.scores.calendar import Calendar, Scale, Span


def day_name(day: date) -> Text:
    return Dated.of(day, "MMMd")


def day_with_year(day: date) -> Text:
    return Dated.of(day, "yMMMd")


def short_month_name(day: date) -> Text:
    return Dated.of(day, "yMMM")


def month_name(month: Span) -> Text:
    year, index = divmod(month.number, 12)
    return Dated(date(year, index + 1, 1), "yMMMM")


def span_name(calendar: Calendar, span: Span) -> Text:
    if span.scale is Scale.ALL_TIME:
        return _("all time")
    if span.scale is Scale.MONTH:
        return month_name(span)
    first, last = calendar.first_day(span), calendar.last_day(span)
    if first == last:
        return day_name(first)
    # TRANSLATORS: Two days: "3 Mar to 16 Mar".
    return _("{first} to {last}", first=day_name(first), last=day_name(last))
