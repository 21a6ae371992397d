"""Words and layout that the replies, the announcements and the web page share."""

from collections.abc import Sequence
from datetime import date

from sopel_casino.store.scores.boards import Board, Place, Sort, names
from sopel_casino.store.scores.calendar import Calendar, Scale, Span
from sopel_casino.store.scores.feats import MONTHLY, Feat, Mark
from sopel_casino.text import clean, counted, duration, unhighlighted

LINE_BYTES = 400
SEPARATOR = " · "
GAME_TITLES = {"uno": "UNO", "blackjack": "Blackjack", "poker": "Poker"}
# Not strftime's, which follow the locale.
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
FEAT_TITLES = {
    Feat.FASTEST: "fastest game",
    Feat.HIGHEST: "highest score",
    Feat.MOST_CARDS: "most cards played",
    Feat.MONTH_POINTS: "most points in a month",
    Feat.MONTH_WINS: "most wins in a month",
    Feat.BEST_HAND: "best hand",
}
_LONGEST_NICK_BYTES = 32


def title(game: str) -> str:
    return GAME_TITLES.get(game, game.capitalize())


def main_sort(game: str) -> Sort:
    return Sort.POINTS if game == "uno" else Sort.WINS


def nick(name: str) -> str:
    """A name that is safe to list: it alerts nobody, and cannot crowd out the others."""
    whole = clean(name)
    short = whole.encode()[:_LONGEST_NICK_BYTES].decode(errors="ignore")
    return unhighlighted(whole if short == whole else f"{short}…")


def day_name(day: date) -> str:
    return f"{day.day} {MONTH_NAMES[day.month - 1][:3]}"


def month_name(month: Span) -> str:
    year, index = divmod(month.number, 12)
    return f"{MONTH_NAMES[index]} {year}"


def span_name(calendar: Calendar, span: Span) -> str:
    if span.scale is Scale.ALL_TIME:
        return "all time"
    if span.scale is Scale.MONTH:
        return month_name(span)
    first, last = calendar.first_day(span), calendar.last_day(span)
    return day_name(first) if first == last else f"{day_name(first)} to {day_name(last)}"


def feat_value(feat: Feat, mark: Mark) -> str:
    if feat is Feat.FASTEST:
        return duration(mark.value)
    if feat is Feat.BEST_HAND:
        return mark.detail
    noun = {Feat.MOST_CARDS: "card", Feat.MONTH_WINS: "win"}.get(feat, "point")
    return counted(mark.value, noun)


def holder(board: Board, feat: Feat, mark: Mark) -> str:
    """`alice, 41 s`, or `alice, 20 wins in May 2025`."""
    name = names(board.connection, [mark.player_id])[mark.player_id]
    dated = feat in MONTHLY and mark.at
    when = f" in {month_name(board.calendar.month(mark.at))}" if dated else ""
    return f"{nick(name)}, {feat_value(feat, mark)}{when}"


def rows(board: Board, places: Sequence[Place]) -> list[str]:
    known = names(board.connection, (place.player_id for place in places))
    return [f"{place.rank}. {nick(known[place.player_id])} {place.value:,}" for place in places]


def packed(heading: str, items: Sequence[str], separator: str = SEPARATOR) -> list[str]:
    """A list under a heading, on as few lines as hold it."""
    lines = [f"{heading}: {items[0]}"]
    for item in items[1:]:
        lines[-1:] = joined(lines[-1], item, separator)
    return lines


def joined(line: str, more: str, separator: str = " | ") -> list[str]:
    """One line if both fit, otherwise two."""
    both = f"{line}{separator}{more}"
    return [both] if len(both.encode()) <= LINE_BYTES else [line, more]
