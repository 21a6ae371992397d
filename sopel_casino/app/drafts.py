"""How often someone who does not answer may be dealt in by `!start <names>`."""

from collections.abc import Callable

from sopel_casino.core.people import Contact

MOST_UNANSWERED = 2
MEMORY_SECONDS = 600


class Drafts:
    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._unanswered: dict[Contact, list[float]] = {}

    def allows(self, contact: Contact) -> bool:
        return len(self._recent(contact)) < MOST_UNANSWERED

    def note(self, contact: Contact) -> None:
        self._unanswered = {c: times for c in self._unanswered if (times := self._recent(c))}
        self._unanswered.setdefault(contact, []).append(self._monotonic())

    def answered(self, contact: Contact) -> None:
        self._unanswered.pop(contact, None)

    def _recent(self, contact: Contact) -> list[float]:
        now = self._monotonic()
        return [at for at in self._unanswered.get(contact, ()) if now - at < MEMORY_SECONDS]
