"""Words and layout that the replies, the announcements and the page share.

Dates come first, then names and records, then the packing of a list into as few lines as hold it.
A name in a list is always written so that it alerts nobody.
"""

from collections.abc import Sequence
from datetime import date

from sopel_casino.core.phrases import Dated, Text, Voice, _, joined
from sopel_casino.core.text import clean, unhighlighted
from sopel_casino.games.scores import Column, Feat
from sopel_casino.store.scores.boards import Board, Place, names
from sopel_casino.store.scores.calendar import Calendar, Scale, Span
from sopel_casino.store.scores.totals import Mark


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


LINE_BYTES = 400
SEPARATOR = " · "
_LONGEST_NICK_BYTES = 32


def nick(name: str) -> str:
    """A name that is safe to list: it alerts nobody, and cannot crowd out the others."""
    whole = clean(name)
    short = whole.encode()[:_LONGEST_NICK_BYTES].decode(errors="ignore")
    return unhighlighted(whole if short == whole else f"{short}…")


def nick_of(board: Board, player_id: int) -> str:
    return nick(names(board.connection, [player_id])[player_id])


def holder(board: Board, feat: Feat, mark: Mark) -> Text:
    """`alice, 41 s`, or `alice, 20 wins in May 2025`."""
    name, amount = nick_of(board, mark.player_id), feat.amount(mark.value)
    if feat.month_of and mark.at:
        month = month_name(board.calendar.month(mark.at))
        # TRANSLATORS: "alice, 20 wins in May 2025".
        return _("{name}, {amount} in {month}", name=name, amount=amount, month=month)
    return _("{name}, {amount}", name=name, amount=amount)


def record(board: Board, feat: Feat, mark: Mark) -> Text:
    return labelled(feat.heading, holder(board, feat, mark))


def labelled(label: Text, content: Text) -> Text:
    return _("{label}: {content}", label=label, content=content)


def board_heading(board: Board, time: Text, column: Column) -> Text:
    # TRANSLATORS: "UNO, all time, by games played". A column's name in lower case is always used
    # after "by".
    return _(
        "{game}, {time}, by {column}", game=board.scores.heading, time=time, column=column.title
    )


def rows(board: Board, column: Column, places: Sequence[Place]) -> list[Text]:
    known = names(board.connection, (place.player_id for place in places))
    return [
        # TRANSLATORS: A place on a leaderboard: "1. alice 250".
        _(
            "{rank}. {name} {score}",
            rank=str(rank),
            name=nick(known[player_id]),
            score=column.number(value),
        )
        for rank, player_id, value in places
    ]


def packed(voice: Voice, heading: Text, items: Sequence[Text]) -> list[Text]:
    """A list under a heading, on as few lines as hold it."""
    return extended(voice, [labelled(heading, items[0])], items[1:], SEPARATOR)


def extended(
    voice: Voice, lines: Sequence[Text], items: Sequence[Text], separator: str = " | "
) -> list[Text]:
    """Each item goes on the last line if it fits there, and otherwise starts another."""
    groups = [[line] for line in lines]
    used = len(voice.say(lines[-1]).encode())
    for item in items:
        size = len(voice.say(item).encode())
        used += len(separator.encode()) + size
        if used > LINE_BYTES:
            groups.append([])
            used = size
        groups[-1].append(item)
    return [joined(separator, group) for group in groups]
