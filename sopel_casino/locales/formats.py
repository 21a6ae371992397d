"""Numbers, dates and lists as a language writes them.

Babel and its data take a fifth of the time that the plugin needs to load, which holds up the whole
bot. So it is imported on first use, and English counts and lists, as in the help, do without it.
"""

from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from sopel_casino.core.text import listed
from sopel_casino.locales.languages import SOURCE, locale_of

DateForm = Literal["MMMd", "MMMEd", "yMMMd", "yMMM", "yMMMM"]
"""Unicode's date skeletons: the parts to show, in whatever order a language has them."""

# No English locale has both the day first and three letters for September.
_ENGLISH_DATES = {
    "MMMd": "d MMM",
    "MMMEd": "EEE d MMM",
    "yMMMd": "d MMM y",
    "yMMM": "MMM y",
    "yMMMM": "MMMM y",
}


class Marks(NamedTuple):
    thousands: str
    decimal: str


def marks(language: str) -> Marks:
    from babel import numbers

    locale = locale_of(language)
    return Marks(numbers.get_group_symbol(locale), numbers.get_decimal_symbol(locale))


@lru_cache(maxsize=4096, typed=True)  # Babel parses the pattern and looks up the marks each time
def number(value: float, language: str, places: int = 0, signed: bool = False) -> str:
    if language == SOURCE and isinstance(value, int) and not (places or signed):
        return f"{value:,}"
    from babel import numbers

    pattern = _with_places("#,##0", places)
    exact = value if isinstance(value, int) else Decimal(f"{value:.{places}f}")
    return numbers.format_decimal(
        exact, f"+{pattern};-{pattern}" if signed else pattern, locale_of(language)
    )


def percentage(share: float, language: str, places: int = 0) -> str:
    from babel import numbers

    locale = locale_of(language)
    pattern = _with_places(locale.percent_formats[None].pattern, places)
    return numbers.format_percent(Decimal(f"{share * 100:.{places}f}") / 100, pattern, locale)


def day(when: date, form: DateForm, language: str) -> str:
    from babel import dates

    if language == SOURCE:
        return dates.format_date(when, _ENGLISH_DATES[form], SOURCE)
    return dates.format_skeleton(form, when, locale=locale_of(language))


def time_of_day(when: time, language: str) -> str:
    from babel import dates

    return dates.format_skeleton("Hm", when, locale=locale_of(language))


def listing(items: Sequence[str], joiner: Literal["and", "or"], language: str) -> str:
    if language == SOURCE:
        return listed(items, joiner)
    from babel import lists

    return lists.format_list(items, "or" if joiner == "or" else "standard", locale_of(language))


def _with_places(pattern: str, places: int) -> str:
    return pattern.replace("0", "0." + "0" * places) if places else pattern
