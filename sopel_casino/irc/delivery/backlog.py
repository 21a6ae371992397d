"""The lines that wait, and which of them goes next.

Each table, in a channel or in private, has a lane. The most urgent priority goes first, lanes take
turns within it, and the others get a share, so that nothing waits for ever. A message stays whole
until its turn comes: one that has waited can then be joined to the next, or left out because a
newer one has made it needless. Only then does it become a parcel of pieces, one for each IRC line.
"""

from bisect import insort
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from msgspec.structs import replace

from sopel_casino.core.messages import HANDS, TURN_HANDS, Fate, Kind, Message, Priority, Receipt
from sopel_casino.core.people import Contact

BACKLOG_SECONDS = 1.0
"""Until it has waited this long, a line is not joined, dropped or passed by one of its priority."""
MOST_NEWS = 100
MOST_REPLIES = 30
"""Of each priority."""
MOST_BEFORE_A_DEAL = 8
"""Of a lobby's messages. That many still fit a line or two."""
CONGESTED = 50
"""No game opens behind this many lines. That bounds the results, which are never dropped."""
SHARES = {Priority.PLAYER: 3, Priority.PRIVATE_GAME: 8, Priority.LOBBY: 3, Priority.BYSTANDER: 8}
"""While more urgent lines keep the link busy, each gets about one line in this many."""
LINES_OF_A_MOVE = 2
EXPECTED_SECONDS = 180
"""For how long after a line another of its priority is expected."""

_WORST_FIRST = (Fate.REFUSED, Fate.DROPPED, Fate.SENT, Fate.WAITING, Fate.ACCEPTED)
_NUMBERS = count()

Origin = str | Contact | None
"""Whose a line is: a channel, the player at a private table, or None for other replies."""
_LaneKey = tuple[Origin, int]
"""With the table's number."""


@dataclass(eq=False)
class Parcel:
    """One message, or several that were joined, which share a fate."""

    origin: Origin
    message: Message
    receipts: Sequence[Receipt]
    """A reply has none."""
    pieces: list["Piece"] = field(default_factory=list)

    def cut(self, texts: Iterable[str]) -> list["Piece"]:
        self.pieces = [Piece(self, text) for text in texts]
        self.update_receipts()
        return self.pieces

    def update_receipts(self) -> None:
        fates = (piece.fate for piece in self.pieces)
        fate = min(fates, key=_WORST_FIRST.index, default=Fate.DROPPED)
        for receipt in self.receipts:
            receipt.fate = fate


@dataclass(eq=False)
class Piece:
    """As much of a parcel as fits one IRC line."""

    parcel: Parcel
    text: str
    number: int = field(default_factory=lambda: next(_NUMBERS))
    """Pieces that come back go out again in this order."""
    fate: Fate = Fate.WAITING
    needs_answer: bool = False
    """As a NOTICE it vanished. A server explains why it refuses a PRIVMSG."""
    has_come_back: bool = False

    @property
    def to(self) -> Contact | None:
        return self.parcel.message.to

    @property
    def channel(self) -> str | None:
        return self.parcel.origin if isinstance(self.parcel.origin, str) else None

    @property
    def priority(self) -> Priority:
        return self.parcel.message.priority

    @property
    def is_reply(self) -> bool:
        return not self.parcel.receipts

    def become(self, fate: Fate) -> None:
        self.fate = fate
        self.parcel.update_receipts()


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
        return replace(message, text=_joined(*parts), prompt="")


class Lane:
    """The lines of one table. News have receipts; replies have none, and give way to news."""

    def __init__(self, origin: Origin, split: Callable[[Message], list[str]]) -> None:
        self._origin = origin
        self._split = split
        self._news: deque[_Waiting] = deque()
        self._replies: deque[_Waiting] = deque()
        self._pieces: list[Piece] = []
        """The rest of a long message, and pieces that have come back. These go first."""

    def __len__(self) -> int:
        return len(self._news) + len(self._replies) + len(self._pieces)

    @property
    def is_congested(self) -> bool:
        return sum(w.priority is not Priority.BYSTANDER for w in self._news) >= CONGESTED

    @property
    def has_public_news(self) -> bool:
        return any(piece.to is None and not piece.is_reply for piece in self._pieces) or any(
            waiting.message.to is None for waiting in self._news
        )

    def is_late(self, now: float) -> bool:
        return any(w.is_late(now) and w.priority is not Priority.BYSTANDER for w in self._news)

    def priorities(self) -> set[Priority]:
        waiting = {waiting.priority for waiting in (*self._news, *self._replies)}
        return waiting | {piece.priority for piece in self._pieces}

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
        self._pieces = [piece for piece in self._pieces if piece.to or not piece.is_reply]

    def put_back(self, piece: Piece) -> None:
        piece.become(Fate.WAITING)
        piece.has_come_back = True
        insort(self._pieces, piece, key=lambda other: other.number)

    def take(
        self,
        now: float,
        is_open: Callable[[Contact | None], bool],
        priority: Priority = Priority.GAME,
    ) -> Piece | None:
        """`is_open` says whether a line may go to this person now, or with None to the channel."""

        def may_go(message: Message) -> bool:
            return message.priority is priority and is_open(message.to)

        while (piece := self._next_piece(may_go)) is None:
            parcel = self._next_parcel(now, may_go)
            if parcel is None:
                return None
            self._pieces += parcel.cut(self._split(parcel.message))
        self._pieces.remove(piece)
        for passed in self._replies:
            if passed.priority > priority:  # so that an old hand never follows a newer one
                passed.since = min(passed.since, now - 2 * BACKLOG_SECONDS)
        return piece

    def _outdate(self, messages: Sequence[Message], new_turn: bool) -> None:
        kinds = {message.kind for message in messages}
        shown_again = {message.to for message in messages if message.kind in HANDS}
        prompts = any(message.prompt for message in messages) or Kind.RESULT in kinds
        moved_on = new_turn and bool(kinds & {Kind.RESULT, *TURN_HANDS})
        for waiting in (*self._news, *self._replies):
            kind = waiting.message.kind
            waiting.old_prompt |= prompts
            waiting.old_hand |= kind in HANDS and waiting.message.to in shown_again
            waiting.old_hand |= kind in TURN_HANDS and moved_on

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

    def _next_piece(self, may_go: Callable[[Message], bool]) -> Piece | None:
        """A hand that has come back gives way to a turn, and is dropped for a newer hand."""
        for piece in list(self._pieces):
            message = piece.parcel.message
            is_late_hand = piece.has_come_back and message.kind is Kind.HAND
            news = (waiting.message for waiting in self._news)
            if is_late_hand and any(m.kind in HANDS and m.to == message.to for m in news):
                self._pieces.remove(piece)
                piece.become(Fate.DROPPED)
            elif may_go(message) and not (is_late_hand and self._holds_turn(may_go)):
                return piece
        return None

    def _holds_turn(self, may_go: Callable[[Message], bool]) -> bool:
        """Whether a private line waits that is more than a hand to look at."""
        current = [waiting.message for waiting in self._news if not waiting.old_hand]
        current += (piece.parcel.message for piece in self._pieces)
        return any(m.to and m.kind is not Kind.HAND and may_go(m) for m in current)

    def _next_parcel(self, now: float, may_go: Callable[[Message], bool]) -> Parcel | None:
        first = self._next_news(now, may_go)
        reply = next((waiting for waiting in self._replies if may_go(waiting.message)), None)
        if reply and not (first and (reply.is_late(now) or first.since <= reply.since)):
            self._replies.remove(reply)
            return Parcel(self._origin, reply.current(now), ())
        if first is None:
            return None
        self._news.remove(first)
        message, joined = first.current(now), [first]
        if message.to is None and first.is_late(now):
            public = [waiting for waiting in self._news if waiting.message.to is None]
            for waiting in [w for w in public if w.priority is first.priority]:
                waiting.since = first.since
                text = _joined(message.text, waiting.current(now).text)
                longer = replace(message, text=text, tip=waiting.message.tip)
                if len(self._split(longer)) > 1:
                    break
                message = longer
                self._news.remove(waiting)
                joined.append(waiting)
        return Parcel(self._origin, message, [w.receipt for w in joined if w.receipt])

    def _next_news(self, now: float, may_go: Callable[[Message], bool]) -> _Waiting | None:
        """On a slow link a game does not wait for its whole deal: a turn passes the other hands."""
        ready = [waiting for waiting in self._news if may_go(waiting.message)]
        if self._holds_turn(may_go):
            ready.sort(key=lambda w: w.message.kind is Kind.HAND and w.is_late(now))
        return ready[0] if ready else None


class Precedence:
    """Which priority's line goes next: the most urgent, but so that none waits for ever."""

    def __init__(self) -> None:
        self._passed_over: dict[Priority, int] = {}
        self._latest: deque[Priority] = deque(maxlen=LINES_OF_A_MOVE)
        self._taken_at: dict[Priority, float] = {}

    def order(self, waiting: Collection[Priority]) -> list[Priority]:
        """One that is overdue comes first, though never ahead of the two lines of a move."""
        ranked = sorted(waiting)
        if len(ranked) < 2 or any(priority > ranked[0] for priority in self._latest):
            return ranked
        overdue = [priority for priority in ranked[1:] if self._overdue(priority) >= 0]
        return list(dict.fromkeys([*sorted(overdue, key=self._overdue, reverse=True), *ranked]))

    def taken(self, priority: Priority, waiting: Collection[Priority], now: float) -> None:
        counts = self._passed_over
        self._passed_over = {
            other: counts.get(other, 0) + (other > priority) for other in {*waiting} - {priority}
        }
        self._latest.append(priority)
        self._taken_at[priority] = now

    def yielding(self, now: float) -> set[Priority]:
        """The priorities that must leave room for a more urgent line, which may come any moment."""
        expected = [known for known, at in self._taken_at.items() if now - at < EXPECTED_SECONDS]
        most_urgent = min(expected, default=Priority.BYSTANDER)
        return {priority for priority in Priority if priority > most_urgent}

    def _overdue(self, priority: Priority) -> int:
        return self._passed_over.get(priority, 0) + 1 - SHARES[priority]


class Backlog:
    def __init__(self, split: Callable[[Origin, Message], list[str]], *, is_paced: bool) -> None:
        """Where no line ever has to wait, they keep the order in which they came."""
        self._split = split
        self._is_paced = is_paced
        self.precedence = Precedence()
        self._lanes: dict[_LaneKey, Lane] = {}
        """In the order of their turns."""
        self._owed_turn: list[_LaneKey] = []

    def __len__(self) -> int:
        return sum(map(len, self._lanes.values()))

    def __bool__(self) -> bool:
        return bool(self._lanes)

    def announce(
        self, channel: str | None, messages: Sequence[Message], new_turn: bool, now: float
    ) -> list[Receipt]:
        origin = channel or next((message.to for message in messages), None)
        messages = self._ranked(origin, messages)
        return self._lane(origin, messages).add_news(messages, new_turn, now)

    def reply(self, channel: str | None, messages: Sequence[Message], now: float) -> None:
        messages = self._ranked(channel, messages)
        self._lane(channel, messages).add_replies(messages, now)

    def drop_public_replies(self, channel: str) -> None:
        for lane in self._lanes_of(channel):
            lane.drop_public_replies()

    def put_back(self, piece: Piece, *, keeps_turn: bool = False) -> None:
        """A long line that waits for room keeps its turn, or short ones would pass it for ever."""
        origin, message = piece.parcel.origin, piece.parcel.message
        self._lane(origin, [message]).put_back(piece)
        if keeps_turn:
            self._owed_turn = [(origin, message.table)]

    def is_congested(self, channel: str) -> bool:
        return any(lane.is_congested for lane in self._lanes_of(channel))

    def is_late(self, channel: str, now: float) -> bool:
        return any(lane.is_late(now) for lane in self._lanes_of(channel))

    def holds_public_news(self, channel: str) -> bool:
        return any(lane.has_public_news for lane in self._lanes_of(channel))

    def holds_any(self, priorities: set[Priority]) -> bool:
        return any(lane.priorities() & priorities for lane in self._lanes.values())

    def take(
        self, now: float, is_open: Callable[[Origin, Priority, Contact | None], bool]
    ) -> Piece | None:
        owed, self._owed_turn = self._owed_turn, []
        self._lanes = {key: lane for key, lane in self._lanes.items() if lane}
        waiting = {key: lane.priorities() for key, lane in self._lanes.items()}
        priorities = set[Priority]().union(*waiting.values())
        for priority in self.precedence.order(priorities):
            for key in dict.fromkeys([*owed, *waiting]):
                if priority not in waiting.get(key, ()):
                    continue
                lane = self._lanes[key]
                if piece := lane.take(now, partial(is_open, key[0], priority), priority):
                    del self._lanes[key]
                    if lane:
                        self._lanes[key] = lane
                    self.precedence.taken(priority, priorities, now)
                    return piece
        return None

    def _lane(self, origin: Origin, messages: Sequence[Message]) -> Lane:
        """Messages that come together are about one table."""
        key = origin, next((message.table for message in messages), 1)
        if key not in self._lanes:
            self._lanes[key] = Lane(origin, partial(self._split, origin))
        return self._lanes[key]

    def _lanes_of(self, channel: str) -> list[Lane]:
        return [lane for (origin, _table), lane in self._lanes.items() if origin == channel]

    def _ranked(self, origin: Origin, messages: Sequence[Message]) -> Sequence[Message]:
        if not self._is_paced:
            return [replace(message, priority=Priority.GAME, table=1) for message in messages]
        if isinstance(origin, int):
            return [replace(message, priority=Priority.PRIVATE_GAME) for message in messages]
        return messages


def _joined(*sections: str) -> str:
    return " | ".join(filter(None, sections))
