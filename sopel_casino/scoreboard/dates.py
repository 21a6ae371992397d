"""Days, months and periods in words."""

from datetime import date

from sopel_casino.phrases import Text, _
from sopel_casino.store.scores.calendar import Calendar, Scale, Span

_MONTHS = (
    *(_("January"), _("February"), _("March"), _("April"), _("May"), _("June")),
    *(_("July"), _("August"), _("September"), _("October"), _("November"), _("December")),
)
SHORT_MONTHS = (
    *(_("Jan"), _("Feb"), _("Mar"), _("Apr"), _("May"), _("Jun")),
    *(_("Jul"), _("Aug"), _("Sep"), _("Oct"), _("Nov"), _("Dec")),
)


def day_name(day: date) -> Text:
    return _("{day} {month}", day=day.day, month=SHORT_MONTHS[day.month - 1])


def day_with_year(day: date) -> Text:
    month = SHORT_MONTHS[day.month - 1]
    return _("{day} {month} {year}", day=day.day, month=month, year=str(day.year))


def short_month_name(day: date) -> Text:
    return _("{month} {year}", month=SHORT_MONTHS[day.month - 1], year=str(day.year))


def month_name(month: Span) -> Text:
    year, index = divmod(month.number, 12)
    return _("{month} {year}", month=_MONTHS[index], year=str(year))


def span_name(calendar: Calendar, span: Span) -> Text:
    if span.scale is Scale.ALL_TIME:
        return _("all time")
    if span.scale is Scale.MONTH:
        return month_name(span)
    first, last = calendar.first_day(span), calendar.last_day(span)
    if first == last:
        return day_name(first)
    return _("{first} to {last}", first=day_name(first), last=day_name(last))
