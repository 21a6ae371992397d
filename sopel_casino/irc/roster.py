"""Gives each connection a number that follows it through nick changes.

The read loop updates the roster at once, ahead of the worker's queue. So a hand that is waiting
to be sent goes to its player's new nick, never to whoever took the old one.
"""

import threading
from collections.abc import Callable
from itertools import count

from msgspec.structs import replace

from sopel_casino.core.people import Contact, Person


class Roster:
    def __init__(self, fold: Callable[[str], str]) -> None:
        self._fold = fold
        self._numbers = count(1)
        self._contacts: dict[str, Contact] = {}
        self._people: dict[Contact, Person] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._people)

    def meet(self, nick: str, account: str | None, userhost: str) -> Person:
        with self._lock:
            key = self._fold(nick)
            if key not in self._contacts:
                self._contacts[key] = Contact(next(self._numbers))
            person = Person(self._contacts[key], nick, account, userhost)
            self._people[person.contact] = person
            return person

    def person(self, contact: Contact) -> Person | None:
        return self._people.get(contact)

    def called(self, nick: str) -> Person | None:
        contact = self._contacts.get(self._fold(nick))
        return None if contact is None else self._people.get(contact)

    def rename(self, old: str, new: str) -> Contact | None:
        with self._lock:
            contact = self._contacts.pop(self._fold(old), None)
            self._remove(new)
            if contact is not None:
                self._contacts[self._fold(new)] = contact
                self._people[contact] = replace(self._people[contact], nick=new)
            return contact

    def remove(self, nick: str) -> Contact | None:
        with self._lock:
            return self._remove(nick)

    def keep_only(self, is_in_sight: Callable[[str], bool]) -> None:
        """Forget those whose next nick change the bot would not see."""
        with self._lock:
            for person in list(self._people.values()):
                if not is_in_sight(person.nick):
                    self._remove(person.nick)

    def _remove(self, nick: str) -> Contact | None:
        contact = self._contacts.pop(self._fold(nick), None)
        if contact is not None:
            del self._people[contact]
        return contact
