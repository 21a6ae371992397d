"""The words that may follow a score command."""

from collections.abc import Collection
from difflib import get_close_matches
from enum import Enum

from sopel_casino.core.phrases import Text, _, sentences
from sopel_casino.core.refusal import Refusal
from sopel_casino.core.text import quoted
from sopel_casino.scoreboard.dates import span_name
from sopel_casino.scoreboard.question import Question
from sopel_casino.store.scores.calendar import ALL_TIME, Calendar, Span


class When(Enum):
    CURRENT = "current"
    LAST = "last"
    ALL_TIME = "alltime"

    def span(self, calendar: Calendar, now: float) -> Span:
        if self is When.ALL_TIME:
            return ALL_TIME
        period = calendar.period(now)
        return period if self is When.CURRENT else period.previous

    def heading(self, calendar: Calendar, now: float) -> Text:
        name = span_name(calendar, self.span(calendar, now))
        if self is When.CURRENT:
            # TRANSLATORS: {days} is "3 Mar to 16 Mar".
            return _("this period ({days})", days=name)
        return _("last period ({days})", days=name) if self is When.LAST else name


WHENS = {when.value: when for when in When} | {"all": When.ALL_TIME, "all-time": When.ALL_TIME}
NEAR_ME = "nearme"


def leading(question: Question, known: Collection[str], advice: Text) -> list[str]:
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
            unknown = _(
                "{prefix}{command} does not know {word}.",
                command=question.command,
                word=quoted(typed),
            )
            raise Refusal(sentences(unknown, advice))
    return found


def when_among(words: Collection[str], default: When = When.CURRENT) -> When:
    return next((WHENS[word] for word in words if word in WHENS), default)
