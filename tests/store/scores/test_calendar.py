from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sopel_casino.store.scores.calendar import Calendar, Scale, Span
from tests.scoreboard.club import at


def test_periods_are_counted_from_the_first_monday_of_2024():
    calendar = Calendar("UTC", 14)
    moments = ["2023-12-31 23:59:59", "2024-01-01 00:00", "2024-01-14 23:59:59", "2024-01-15 00:00"]
    assert [calendar.period(at(moment)).number for moment in moments] == [-1, 0, 0, 1]


def test_the_month_before_january_is_in_the_year_before():
    calendar = Calendar("UTC", 14)
    december = calendar.month(at("2025-01-05 12:00")).previous
    assert (calendar.first_day(december), calendar.last_day(december)) == (
        date(2024, 12, 1),
        date(2024, 12, 31),
    )


@pytest.mark.parametrize(
    ("zone", "noon", "end"),
    [
        ("Europe/Paris", "2025-03-30 12:00", "2025-03-31 00:00:00+02:00"),
        ("Europe/Paris", "2025-10-26 12:00", "2025-10-27 00:00:00+01:00"),
        pytest.param(
            "America/Havana", "2025-03-08 17:00", "2025-03-09 01:00:00-04:00", id="no midnight"
        ),
        pytest.param(
            "America/Havana", "2025-11-01 17:00", "2025-11-02 00:00:00-04:00", id="two midnights"
        ),
    ],
)
def test_a_day_ends_at_local_midnight_when_the_clocks_change(zone, noon, end):
    calendar = Calendar(zone, 1)
    assert calendar.end(calendar.period(at(noon))) == at(end)


@given(
    zone=st.sampled_from(["UTC", "America/Santiago", "Asia/Kathmandu", "Australia/Lord_Howe"]),
    days=st.integers(1, 400),
    moment=st.integers(1_600_000_000, 2_100_000_000),
)
def test_a_span_ends_where_the_next_begins(zone, days, moment):
    calendar = Calendar(zone, days)
    for span_at in (calendar.month, calendar.period):
        span = span_at(moment)
        end = calendar.end(span)
        assert moment < end
        assert span_at(end - 1) == span == span_at(end).previous


def test_spans_of_different_scales_have_different_keys():
    assert len({Span(scale, 0).key for scale in Scale}) == len(Scale)


@pytest.mark.parametrize(
    ("zone", "days", "cause"), [("Mars/Base", 14, "time zone"), ("UTC", 0, "day")]
)
def test_an_impossible_calendar_is_refused(zone, days, cause):
    with pytest.raises(ValueError, match=cause):
        Calendar(zone, days)
