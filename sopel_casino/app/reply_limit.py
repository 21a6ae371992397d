"""How many lines one person may draw from the bot without making a move."""

from sopel_casino.core.people import Contact

BURST_LINES = 20
LINES_PER_SECOND = 0.5


class ReplyLimit:
    def __init__(self, burst: float) -> None:
        self._burst = burst
        self._paid_off_at: dict[Contact, float] = {}
        self._warned: set[Contact] = set()

    def is_spent(self, contact: Contact, now: float) -> bool:
        owed = (self._paid_off_at.get(contact, now) - now) * LINES_PER_SECOND
        return owed > self._burst - 1

    def charge(self, contact: Contact, lines: int, now: float) -> None:
        start = max(now, self._paid_off_at.get(contact, now))
        self._paid_off_at[contact] = start + lines / LINES_PER_SECOND

    def first_refusal(self, contact: Contact) -> bool:
        first = contact not in self._warned
        self._warned.add(contact)
        return first

    def restore(self, contact: Contact) -> None:
        self._paid_off_at.pop(contact, None)
        self._warned.discard(contact)

    def prune(self, now: float) -> None:
        for contact in [c for c, at in self._paid_off_at.items() if at <= now]:
            self.restore(contact)
