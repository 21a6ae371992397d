"""All waiting lines, and whose turn it is."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from sopel_casino.core.messages import Message, Priority, Receipt
from sopel_casino.core.people import Contact
from sopel_casino.irc.delivery.lane import Lane
from sopel_casino.irc.delivery.lines import Line, Venue
from sopel_casino.irc.delivery.precedence import Precedence

IsOpen = Callable[[Venue, Priority, Contact | None], bool]


class Backlog:
    def __init__(self, split: Callable[[Venue, Message], list[str]], *, is_paced: bool) -> None:
        """Where no line ever has to wait, they keep the order in which they came."""
        self._split = split
        self._is_paced = is_paced
        self.precedence = Precedence()
        self._lanes: dict[Venue, Lane] = {}
        """In the order of their turns."""
        self._owed_turn: list[Venue] = []

    def __len__(self) -> int:
        return sum(map(len, self._lanes.values()))

    def __bool__(self) -> bool:
        return bool(self._lanes)

    def announce(
        self, channel: str | None, messages: Sequence[Message], new_turn: bool, now: float
    ) -> list[Receipt]:
        venue = channel or next((message.to for message in messages), None)
        return self.lane(venue).add_news(self._ranked(venue, messages), new_turn, now)

    def reply(self, channel: str | None, messages: Sequence[Message], now: float) -> None:
        self.lane(channel).add_replies(self._ranked(channel, messages), now)

    def lane(self, venue: Venue) -> Lane:
        if venue not in self._lanes:
            self._lanes[venue] = Lane(venue, partial(self._split, venue))
        return self._lanes[venue]

    def put_back(self, line: Line, *, keeps_turn: bool = False) -> None:
        """A long line that waits for room keeps its turn, or short ones would pass it for ever."""
        self.lane(line.parcel.venue).put_back(line)
        if keeps_turn:
            self._owed_turn = [line.parcel.venue]

    def is_congested(self, channel: str) -> bool:
        return channel in self._lanes and self._lanes[channel].is_congested

    def holds_public_news(self, channel: str) -> bool:
        return channel in self._lanes and self._lanes[channel].has_news(lambda to: to is None)

    def holds_any(self, priorities: set[Priority]) -> bool:
        return bool(priorities) and any(
            lane.priorities() & priorities for lane in self._lanes.values()
        )

    def take(self, now: float, is_open: IsOpen) -> Line | None:
        owed, self._owed_turn = self._owed_turn, []
        self._lanes = {venue: lane for venue, lane in self._lanes.items() if lane}
        waiting = {venue: lane.priorities() for venue, lane in self._lanes.items()}
        priorities = set[Priority]().union(*waiting.values())
        for priority in self.precedence.order(priorities):
            for venue in dict.fromkeys([*owed, *waiting]):
                if priority not in waiting.get(venue, ()):
                    continue
                lane = self._lanes[venue]
                if line := lane.take(now, partial(is_open, venue, priority), priority):
                    del self._lanes[venue]
                    if lane:
                        self._lanes[venue] = lane
                    self.precedence.taken(priority, priorities, now)
                    return line
        return None

    def _ranked(self, venue: Venue, messages: Sequence[Message]) -> Sequence[Message]:
        if not self._is_paced:
            return [replace(message, priority=Priority.GAME) for message in messages]
        if isinstance(venue, int):
            return [replace(message, priority=Priority.PRIVATE_GAME) for message in messages]
        return messages
