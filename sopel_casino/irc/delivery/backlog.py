"""All waiting lines, and whose turn it is."""

from collections.abc import Callable, Sequence
from functools import partial

from sopel_casino.chat.messages import Message, Receipt
from sopel_casino.chat.people import Contact
from sopel_casino.irc.delivery.lane import Lane
from sopel_casino.irc.delivery.lines import Line, Venue

PRIVATE_SHARE = 8
"""While channels' games keep the link busy, private tables get one line in this many."""


class Backlog:
    def __init__(self, split: Callable[[Venue, Message], list[str]]) -> None:
        self._split = split
        self._lanes: dict[Venue, Lane] = {}
        """In the order of their turns."""
        self._since_private = 0
        self._owed_turn: list[Venue] = []

    def __len__(self) -> int:
        return sum(map(len, self._lanes.values()))

    def __bool__(self) -> bool:
        return bool(self._lanes)

    def announce(
        self, channel: str | None, messages: Sequence[Message], new_turn: bool, now: float
    ) -> list[Receipt]:
        venue = channel or next((message.to for message in messages), None)
        return self.lane(venue).add_news(messages, new_turn, now)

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

    def take(self, now: float, is_open: Callable[[Venue, Contact | None], bool]) -> Line | None:
        owed, self._owed_turn = self._owed_turn, []
        for venue in dict.fromkeys([*owed, *self._lanes]):
            lane = self.lane(venue)
            is_private_table = isinstance(venue, int)
            if is_private_table and venue not in owed and self._private_tables_wait(is_open):
                continue
            line = lane.take(now, partial(is_open, venue))
            if line or not lane:
                del self._lanes[venue]
            if line:
                if lane:
                    self._lanes[venue] = lane
                self._since_private = 0 if is_private_table else self._since_private + 1
                return line
        return None

    def _private_tables_wait(self, is_open: Callable[[Venue, Contact | None], bool]) -> bool:
        return self._since_private < PRIVATE_SHARE - 1 and any(
            isinstance(venue, str) and lane.has_news(partial(is_open, venue))
            for venue, lane in self._lanes.items()
        )
