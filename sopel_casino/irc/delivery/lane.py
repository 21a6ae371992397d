"""One venue's waiting lines: what goes next, and what can be joined or dropped under backlog."""

from bisect import insort
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from sopel_casino.core.messages import Fate, Kind, Message, Priority, Receipt
from sopel_casino.core.people import Contact
from sopel_casino.core.text import sections
from sopel_casino.irc.delivery.lines import Line, Parcel, Venue

BACKLOG_SECONDS = 1.0
"""Until it has waited this long, a line is not joined, dropped or passed by one of its priority."""
MOST_NEWS = 100
MOST_REPLIES = 30
"""Of each priority."""
MOST_BEFORE_A_DEAL = 8
"""Of a lobby's messages. That many still fit a line or two."""
CONGESTED = 50
"""No game opens behind this many lines. That bounds the results, which are never dropped."""

_HANDS = (Kind.HAND, Kind.TURN_HAND)

IsOpen = Callable[[Contact | None], bool]
"""Whether a line may go to this reader now. None is the channel."""


@dataclass(eq=False)
class _Waiting:
    message: Message
    since: float
    receipt: Receipt | None = None
    old_hand: bool = False
    old_prompt: bool = False

    @property
    def priority(self) -> Priority:
        return self.message.priority

    def is_late(self, now: float) -> bool:
        return now - self.since >= BACKLOG_SECONDS

    def current(self, now: float) -> Message:
        """With its prompt folded in, and without what is out of date."""
        message, late = self.message, self.is_late(now)
        parts = (
            "" if late and self.old_hand else message.text,
            "" if late and self.old_prompt else message.prompt,
        )
        return replace(message, text=sections(*parts), prompt="")


class Lane:
    def __init__(self, venue: Venue, split: Callable[[Message], list[str]]) -> None:
        self._venue = venue
        self._split = split
        self._news: deque[_Waiting] = deque()
        self._replies: deque[_Waiting] = deque()
        self._lines: list[Line] = []
        """The rest of a long message, and lines that have come back. These go first."""

    def __len__(self) -> int:
        return len(self._news) + len(self._replies) + len(self._lines)

    @property
    def is_congested(self) -> bool:
        return sum(w.priority is not Priority.BYSTANDER for w in self._news) >= CONGESTED

    def priorities(self) -> set[Priority]:
        waiting = {waiting.priority for waiting in (*self._news, *self._replies)}
        return waiting | {line.priority for line in self._lines}

    def has_news(self, is_open: IsOpen) -> bool:
        return any(is_open(line.reader) for line in self._lines if not line.is_reply) or any(
            is_open(waiting.message.to) for waiting in self._news
        )

    def add_news(self, messages: Sequence[Message], new_turn: bool, now: float) -> list[Receipt]:
        self._outdate(messages, new_turn)
        if any(message.priority is Priority.GAME for message in messages):
            self._hurry_lobby()
        receipts = [Receipt() for _ in messages]
        self._news += (_Waiting(m, now, r) for m, r in zip(messages, receipts, strict=True))
        spare = [w for w in self._news if w.message.kind is not Kind.RESULT]
        spare.sort(key=lambda waiting: -waiting.priority)
        self._drop(spare[: max(0, len(self._news) - MOST_NEWS)])
        return receipts

    def add_replies(self, messages: Sequence[Message], now: float) -> None:
        priorities = {message.priority for message in messages}
        if sum(w.priority in priorities for w in self._replies) + len(messages) <= MOST_REPLIES:
            self._replies += (_Waiting(message, now) for message in messages)

    def drop_public_replies(self) -> None:
        self._replies = deque(waiting for waiting in self._replies if waiting.message.to)
        self._lines = [line for line in self._lines if line.reader or not line.is_reply]

    def put_back(self, line: Line) -> None:
        line.become(Fate.WAITING)
        insort(self._lines, line, key=lambda other: other.number)

    def take(self, now: float, is_open: IsOpen, priority: Priority = Priority.GAME) -> Line | None:
        def may_go(message: Message) -> bool:
            return message.priority is priority and is_open(message.to)

        while (line := next((x for x in self._lines if may_go(x.parcel.message)), None)) is None:
            parcel = self._next_parcel(now, may_go)
            if parcel is None:
                return None
            self._lines += parcel.split(self._split(parcel.message))
        self._lines.remove(line)
        for passed in self._replies:
            if passed.priority > priority:  # so that an old hand never follows a newer one
                passed.since = min(passed.since, now - 2 * BACKLOG_SECONDS)
        return line

    def _hurry_lobby(self) -> None:
        """What is still to be said about a lobby stays ahead of its deal."""
        lobby = [waiting for waiting in self._news if waiting.priority is Priority.LOBBY]
        self._drop([w for w in lobby[:-MOST_BEFORE_A_DEAL] if w.message.kind is not Kind.RESULT])
        for waiting in lobby:
            waiting.message = replace(waiting.message, priority=Priority.GAME)

    def _drop(self, news: Sequence[_Waiting]) -> None:
        for waiting in news:
            self._news.remove(waiting)
            if waiting.receipt:
                waiting.receipt.fate = Fate.DROPPED

    def _next_parcel(self, now: float, may_go: Callable[[Message], bool]) -> Parcel | None:
        first, reply = (
            next((waiting for waiting in queue if may_go(waiting.message)), None)
            for queue in (self._news, self._replies)
        )
        if reply and not (first and (reply.is_late(now) or first.since <= reply.since)):
            self._replies.remove(reply)
            return Parcel(self._venue, reply.current(now), ())
        if first is None:
            return None
        self._news.remove(first)
        message, joined = first.current(now), [first]
        if message.to is None and first.is_late(now):
            public = [waiting for waiting in self._news if waiting.message.to is None]
            for waiting in [w for w in public if w.priority is first.priority]:
                waiting.since = first.since
                longer = replace(message, text=sections(message.text, waiting.current(now).text))
                if len(self._split(longer)) > 1:
                    break
                message = longer
                self._news.remove(waiting)
                joined.append(waiting)
        return Parcel(self._venue, message, [w.receipt for w in joined if w.receipt])

    def _outdate(self, messages: Sequence[Message], new_turn: bool) -> None:
        kinds = {message.kind for message in messages}
        shown_again = {message.to for message in messages if message.kind in _HANDS}
        prompts = any(message.prompt for message in messages) or Kind.RESULT in kinds
        moved_on = new_turn and bool(kinds & {Kind.TURN_HAND, Kind.RESULT})
        for waiting in (*self._news, *self._replies):
            kind = waiting.message.kind
            waiting.old_prompt |= prompts
            waiting.old_hand |= kind in _HANDS and waiting.message.to in shown_again
            waiting.old_hand |= kind is Kind.TURN_HAND and moved_on
