"""The ways by which a person can be reached.

A person is not an IRC connection. A private message takes the first way that reaches its reader
just now, and that way keeps its receipt. The chat network comes last, and carries all that is
public. A way that loses sight of someone drops their open receipts, so that the table sends those
lines again and they take the next way. For someone whom no way reaches, they are dropped at once.
"""

from collections.abc import Sequence
from typing import Protocol

from sopel_casino.core.messages import Fate, Message, Obstacle, Receipt
from sopel_casino.core.people import Contact


class Way(Protocol):
    def reaches(self, contact: Contact) -> bool: ...

    def announce(
        self, channel: str | None, messages: Sequence[Message], new_turn: bool
    ) -> list[Receipt]:
        """Send what has changed at a table. Each message gets a receipt.

        A private table has no channel, and all its messages are to its player.
        """

    def reply(self, channel: str | None, messages: Sequence[Message]) -> None:
        """Send lines that may be dropped under load."""

    def obstacle_to(self, contact: Contact) -> Obstacle | None:
        """What keeps private lines from them. None again once another is worth trying."""


class Ways:
    """Implements `Way`, by choosing among several."""

    def __init__(self, chat: Way) -> None:
        self._chat = chat
        self._ways = [chat]

    def prefer(self, way: Way) -> None:
        """Whoever it does not reach yet can take it up."""
        self._ways.insert(0, way)

    def can_reach(self, contact: Contact) -> bool:
        """Whether they have a private way, or can get one."""
        return len(self._ways) > 1 or self.reaches(contact)

    def reaches(self, contact: Contact) -> bool:
        return self._way_to(contact) is not None

    def announce(
        self, channel: str | None, messages: Sequence[Message], new_turn: bool
    ) -> list[Receipt]:
        receipts = [Receipt(Fate.DROPPED) for _ in messages]
        for way, share in self._shares(messages).items():
            sent = way.announce(channel, list(share.values()), new_turn)
            for place, receipt in zip(share, sent, strict=True):
                receipts[place] = receipt
        return receipts

    def reply(self, channel: str | None, messages: Sequence[Message]) -> None:
        for way, share in self._shares(messages).items():
            way.reply(channel, list(share.values()))

    def obstacle_to(self, contact: Contact) -> Obstacle | None:
        way = self._way_to(contact)
        return way.obstacle_to(contact) if way else None

    def _way_to(self, contact: Contact) -> Way | None:
        return next((way for way in self._ways if way.reaches(contact)), None)

    def _shares(self, messages: Sequence[Message]) -> dict[Way, dict[int, Message]]:
        """Each way's messages, by their place."""
        shares: dict[Way, dict[int, Message]] = {}
        for place, message in enumerate(messages):
            if way := self._chat if message.to is None else self._way_to(message.to):
                shares.setdefault(way, {})[place] = message
        return shares
