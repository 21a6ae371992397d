import pytest

from sopel_casino.commands.bans import read_term
from sopel_casino.core.phrases import Refusal

HOUR, DAY = 3600, 86400


@pytest.mark.parametrize(
    ("seconds", "spellings"),
    [
        (None, ["", "forever", "for ever", "perm", "Permanently", "for good", "until lifted"]),
        (HOUR, ["1h", "1H", "1 h", "60m", "60 mins", "for an hour", "[1h]", "1h for 3 insults"]),
        (5400, ["1h30m", "1h 30m", "1.5h", "1,5h", "1 hour and 30 minutes", "90min."]),
        (45, ["45s", "45 seconds"]),
        (7 * DAY, ["1w", "a week", "7 days", "7d spam"]),
        (30 * DAY, ["1mo", "1 month"]),
        (3650 * DAY, ["10y"]),
    ],
)
def test_times_as_people_type_them(seconds, spellings):
    assert [read_term(typed.split()) for typed in spellings] == [seconds] * len(spellings)


@pytest.mark.parametrize(
    "typed", ["10", "0m", "-1h", "1h30", "1:30", "tomorrow", "spam 1h", "5 hats", "11y", "1,000h"]
)
def test_what_is_unclear_is_refused(typed):
    with pytest.raises(Refusal):
        read_term(typed.split())
