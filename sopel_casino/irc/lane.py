"""One channel's waiting lines: what goes next, and what can be joined or dropped under backlog."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from sopel_casino.chat.messages import Fate, Kind, Message, Receipt
from sopel_casino.text import sections

BACKLOG_SECONDS = 1.0
"""Nothing is joined, dropped as out of date, or overtaken until it has waited this long."""
MOST_NEWS = 100
MOST_REPLIES = 30
CONGESTED = 50
"""No game opens behind this many lines. That bounds the results, which are never dropped."""

_HANDS = (Kind.HAND, Kind.TURN_HAND)


@dataclass(eq=False)
class _Waiting:
    message: Message
    since: float
    receipt: Receipt = field(default_factory=Receipt)
    old_hand: bool = False
    old_prompt: bool = False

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
    def __init__(self) -> None:
        self._news: deque[_Waiting] = deque()
        self._replies: deque[_Waiting] = deque()

    def __len__(self) -> int:
        return len(self._news) + len(self._replies)

    @property
    def is_congested(self) -> bool:
        return len(self._news) >= CONGESTED

    @property
    def holds_result(self) -> bool:
        return any(waiting.message.kind is Kind.RESULT for waiting in self._news)

    def add_news(self, messages: Sequence[Message], new_turn: bool, now: float) -> list[Receipt]:
        self._outdate(messages, new_turn)
        receipts = [Receipt() for _ in messages]
        self._news += (_Waiting(m, now, r) for m, r in zip(messages, receipts, strict=True))
        while len(self._news) > MOST_NEWS:
            spare = (w for w in self._news if w.message.kind is not Kind.RESULT)
            oldest = next(spare, None)
            if oldest is None:
                break
            self._news.remove(oldest)
            oldest.receipt.fate = Fate.DROPPED
        return receipts

    def add_replies(self, messages: Sequence[Message], now: float) -> None:
        if len(self._replies) + len(messages) <= MOST_REPLIES:
            self._replies += (_Waiting(message, now) for message in messages)

    def take(self, now: float, fits: Callable[[Message], bool]) -> Message:
        """The next message, which is empty if it was dropped."""
        reply = self._replies[0] if self._replies else None
        if reply and not (
            self._news and (reply.is_late(now) or self._news[0].since <= reply.since)
        ):
            return self._replies.popleft().current(now)
        first = self._news.popleft()
        message = first.current(now)
        first.receipt.fate = Fate.ACCEPTED
        if message.to is None and first.is_late(now):
            for waiting in [w for w in self._news if w.message.to is None]:
                waiting.since = first.since
                text = sections(message.text, waiting.current(now).text)
                kind = Kind.RESULT if waiting.message.kind is Kind.RESULT else message.kind
                if not fits(joined := replace(message, text=text, kind=kind)):
                    break
                message = joined
                self._news.remove(waiting)
                waiting.receipt.fate = Fate.ACCEPTED
        return message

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
