"""Whose page each is. A visitor is a browser with a pass, and has a page for each open tab.

A visitor follows their person as a seat does: through nick changes, and to the same account or the
same nick and address. While that person is out of the chat, an open page stands in for them.

As a `Way`, a page that answers takes its person's private lines, and its answer is their receipt.
One in the background counts only for someone whom the chat cannot reach.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from msgspec.structs import replace

from sopel_casino.commands.context import Services
from sopel_casino.core.messages import HANDS, Fate, Message, Obstacle, Receipt
from sopel_casino.core.people import Contact, Person
from sopel_casino.core.ways import Way
from sopel_casino.store import passes
from sopel_casino.store.passes import BrowserPass
from sopel_casino.store.work import unit_of_work
from sopel_casino.web.stages import STORY_LINES, StoryLine

QUIET_SECONDS = 3
"""A page that leaves the server unanswered for so long reaches nobody."""
ABSENT_SECONDS = 10
"""So long a page still holds its seat: time enough to reload."""

_USE_SECONDS = 60
"""How exactly a pass's last use is stored."""


class ChatNetwork(Protocol):
    """The network, leaving aside those who are there only by their page."""

    @property
    def outbox(self) -> Way: ...

    def in_chat(self, channel: str, contact: Contact) -> Person | None: ...

    def new_contact(self) -> Contact: ...


@dataclass(eq=False)
class Page:
    """One socket. The server's thread writes the first group of fields, the worker the second."""

    digest: str
    watched: str = ""
    """For an onlooker, the channel's name in the address."""
    language: str | None = None
    """The first of the browser's that the casino speaks."""
    chosen: str = ""
    """The id of the table whose tab was picked."""
    is_visible: bool = True
    shown: int = 0
    """The serial of the last update that it has answered."""
    is_closed: bool = False

    visitor: "Visitor | None" = None
    asked: tuple[int, float] = (0, 0.0)
    """The serial and the time of the update that it owes an answer to."""
    drawn_from: object = None
    scene: bytes = b""
    has_tapped: bool = False

    def is_answering(self, now: float) -> bool:
        serial, at = self.asked
        return not self.is_closed and (self.shown >= serial or now - at < QUIET_SECONDS)


@dataclass(eq=False)
class Visitor:
    stored: BrowserPass
    person: Person
    channel: str
    used_at: float
    seen_at: float
    is_present: bool = True
    seated_in: Sequence[str] = ()
    """The channels where they have a seat, whichever of them the page shows."""
    pages: list[Page] = field(default_factory=list)
    notes: deque[StoryLine] = field(default_factory=lambda: deque(maxlen=STORY_LINES))
    """Their private lines."""

    @property
    def channels(self) -> set[str]:
        return {self.channel, *self.seated_in}

    @property
    def version(self) -> object:
        return self.person, self.notes[-1].serial if self.notes else 0


class Visitors:
    """Implements `Way`."""

    def __init__(self, services: Services, chat: ChatNetwork, changed: Callable[[], None]) -> None:
        self.serial = 0
        """Of the latest update to the pages."""
        self.tapping: Contact | None = None
        """Whose tap is being served."""
        self._services = services
        self._chat = chat
        self._changed = changed
        self._by_digest: dict[str, Visitor] = {}
        self._receipts: list[tuple[Contact, int, Receipt]] = []
        """Each with the serial of the first update that has its line."""

    # Passes

    def admit(self, page: Page) -> None:
        """Find the page's visitor, if it has a pass."""
        services, bot = self._services, self._services.policy.bot_name
        with services.database.read() as connection:
            stored = passes.find(connection, bot, page.digest, services.clock())
        if stored is None:
            return
        now = services.monotonic()
        if page.digest not in self._by_digest:
            person = Person(self._chat.new_contact(), stored.nick, stored.account, stored.userhost)
            self._by_digest[page.digest] = Visitor(stored, person, stored.channel, 0, now)
        page.visitor = visitor = self._by_digest[page.digest]
        visitor.pages.append(page)
        self._follow(visitor)
        visitor.used_at, visitor.seen_at, visitor.is_present = services.clock(), now, True

    def review(self) -> list[Contact]:
        """Follow everyone, and end what is over. Returns those whose pages have just gone."""
        now, present = self._services.monotonic(), self._present()
        for visitor in self._by_digest.values():
            visitor.pages = [page for page in visitor.pages if not page.is_closed]
            if any(page.is_answering(now) for page in visitor.pages):
                visitor.seen_at = now
            visitor.is_present = now - visitor.seen_at < ABSENT_SECONDS
            self._follow(visitor)
        self._settle_receipts()
        if self._by_digest:
            self._store()
        still = {visitor.person.contact for visitor in self._present()}
        gone = (visitor for visitor in present if visitor.person.contact not in still)
        return list({visitor.person.contact for visitor in gone if not self.is_in_chat(visitor)})

    def turn_out(self, contact: Contact) -> None:
        """At once, whatever the database makes of it."""
        for visitor in list(self._by_digest.values()):
            if visitor.person.contact == contact:
                self._drop(visitor)

    def is_in_chat(self, visitor: Visitor) -> bool:
        return self._chat.in_chat(visitor.channel, visitor.person.contact) is not None

    def at_pages(self, channel: str) -> list[Person]:
        """Any thread may ask."""
        fold = self._services.host.fold
        return [one.person for one in self._present() if fold(channel) in map(fold, one.channels)]

    def _present(self) -> list[Visitor]:
        return [visitor for visitor in list(self._by_digest.values()) if visitor.is_present]

    def _follow(self, visitor: Visitor) -> None:
        host, channel, known = self._services.host, visitor.channel, visitor.person
        if person := self._chat.in_chat(channel, known.contact):
            visitor.person = person
        elif visitor.pages:
            account = known.account
            person = host.by_account(channel, account) if account else host.recall(channel, known)
            if person and bool(person.account) == bool(account):
                visitor.person = person

    def _store(self) -> None:
        services = self._services
        with unit_of_work(services.database) as work:
            with work.read() as connection:
                valid = passes.digests(connection, services.policy.bot_name, services.clock())
            for digest, visitor in list(self._by_digest.items()):
                if digest not in valid:
                    self._drop(visitor)
                elif any(services.bans.on(channel, visitor.person) for channel in visitor.channels):
                    self._drop(visitor)
                    passes.revoke(work.write(), [digest])
                elif (current := _as_it_stands(visitor)) != visitor.stored:
                    who, players = visitor.person, services.players(work.write())
                    player = players.enrol(who.nick, who.account, services.clock(), who.userhost)
                    visitor.stored = replace(current, player_id=player.id)
                    passes.update(work.write(), visitor.stored)

    def _drop(self, visitor: Visitor) -> None:
        del self._by_digest[visitor.stored.digest]
        for page in visitor.pages:
            page.visitor = None

    # The way

    def reaches(self, contact: Contact) -> bool:
        return bool(self._pages_of(contact))

    def announce(
        self, channel: str | None, messages: Sequence[Message], new_turn: bool
    ) -> list[Receipt]:
        receipts = [Receipt(Fate.SENT) for _ in messages]
        for message, receipt in zip(messages, receipts, strict=True):
            assert message.to is not None
            self._receipts.append((message.to, self.serial + 1, receipt))
            if message.gist and message.kind not in HANDS:  # which the page draws
                self._note(message.to, StoryLine.of(message.gist))
        self._changed()
        return receipts

    def reply(self, channel: str | None, messages: Sequence[Message]) -> None:
        """An answer goes where the question came from."""
        for message in messages:
            assert message.to is not None
            if message.to != self.tapping and self._chat.outbox.reaches(message.to):
                self._chat.outbox.reply(channel, [message])
            else:
                self._note(message.to, StoryLine.of(message.text, is_answer=True))
        self._changed()

    def obstacle_to(self, contact: Contact) -> Obstacle | None:
        return None

    def _pages_of(self, contact: Contact) -> list[Page]:
        now, theirs = self._services.monotonic(), self._of(contact)
        pages = [page for visitor in theirs for page in visitor.pages if page.is_answering(now)]
        if pages and self._chat.outbox.reaches(contact):
            return [page for page in pages if page.is_visible]
        return pages

    def _of(self, contact: Contact) -> list[Visitor]:
        return [visitor for visitor in self._present() if visitor.person.contact == contact]

    def _note(self, contact: Contact, line: StoryLine) -> None:
        for visitor in self._of(contact):
            visitor.notes.append(line)

    def _settle_receipts(self) -> None:
        for contact, serial, receipt in self._receipts:
            pages = self._pages_of(contact)
            if not pages:
                receipt.fate = Fate.DROPPED
            elif any(page.shown >= serial for page in pages):
                receipt.fate = Fate.ACCEPTED
        self._receipts = [waiting for waiting in self._receipts if waiting[2].fate is Fate.SENT]


def _as_it_stands(visitor: Visitor) -> BrowserPass:
    stored, person = visitor.stored, visitor.person
    is_due = visitor.used_at - stored.used_at >= _USE_SECONDS
    return replace(
        stored,
        channel=visitor.channel,
        nick=person.nick,
        account=person.account,
        userhost=person.userhost,
        used_at=int(visitor.used_at) if is_due else stored.used_at,
    )
