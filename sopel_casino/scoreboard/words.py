"""The words that may follow a score command."""

from collections.abc import Collection
from difflib import get_close_matches
from enum import Enum

from sopel_casino.chat.refusal import Refusal
from sopel_casino.scoreboard.question import Question
from sopel_casino.store.scores.boards import Sort
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar, Span
from sopel_casino.text import quoted


class When(Enum):
    CURRENT = "current"
    LAST = "last"
    ALL_TIME = "alltime"

    def span(self, calendar: Calendar, now: float) -> Span:
        if self is When.ALL_TIME:
            return ALL_TIME
        period = calendar.period(now)
        return period if self is When.CURRENT else period.previous


WHENS = {when.value: when for when in When} | {"all": When.ALL_TIME, "all-time": When.ALL_TIME}
SORTS = {
    "points": Sort.POINTS,
    "plays": Sort.PLAYS,
    "wins": Sort.WINS,
    "challenge": Sort.CHALLENGE,
    "record": Sort.BEST_GAME,
    "streak": Sort.STREAK,
    "periodscore": Sort.BEST_PERIOD,
    "periodchallenge": Sort.BEST_PERIOD_CHALLENGE,
}
NEAR_ME = "nearme"


def leading(question: Question, known: Collection[str], choices: str) -> list[str]:
    """The known words at the start, in lower case. What follows them is chat.

    An unknown first word is refused, and so is one that looks like a slip of the finger.
    """
    found: list[str] = []
    for typed in question.words:
        word = typed.lower()
        if word in known:
            found.append(word)
        elif found and not get_close_matches(word, list(known), cutoff=0.75):
            break
        else:
            command = f"{question.prefix}{question.command}"
            raise Refusal(f"{command} does not know {quoted(typed)}. It takes {choices}.")
    return found


def when_among(words: Collection[str], default: When = When.CURRENT) -> When:
    return next((WHENS[word] for word in words if word in WHENS), default)
