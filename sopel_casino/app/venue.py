"""The tables' `Venue`, on the stored preferences."""

import uuid
from collections.abc import Callable

from sopel_casino.app.drafts import Drafts
from sopel_casino.commands.context import Services
from sopel_casino.core.host import Identity
from sopel_casino.core.options import Values
from sopel_casino.core.people import Contact, Person
from sopel_casino.tables.seats import Member
from sopel_casino.tables.table import Round, Table

_MOST_MOVERS = 10_000


class StoredVenue:
    def __init__(self, services: Services, new_seed: Callable[[], str]) -> None:
        self._services = services
        self._preferences = services.preferences
        self._new_seed = new_seed
        self.drafts = Drafts(services.monotonic)
        self._movers: set[Contact] = set()

    def settings(self, table: Table) -> Values:
        return self._preferences.settings(table.channel)

    def is_on(self, table: Table) -> bool:
        if table.guest and not self._services.policy.private_tables:
            return False
        return self.offers(table.channel, table.game_name)

    def offers(self, channel: str, game: str) -> bool:
        return self._services.serves(channel) and self._preferences.is_on(channel, game)

    def bans(self, channel: str, who: Identity) -> bool:
        return bool(self._services.bans.on(channel, who))

    def wants_autopass(self, member: Member) -> bool:
        return self._preferences.chosen_by(member.nick, member.account).get("autopass") == "on"

    def accepts_draft(self, person: Person) -> bool:
        chosen = self._preferences.chosen_by(person.nick, person.account)
        return chosen.get("drafts") != "off" and self.drafts.allows(person.contact)

    def note_move(self, contact: Contact) -> None:
        self.drafts.answered(contact)
        if len(self._movers) >= _MOST_MOVERS:
            self._movers.clear()  # at worst, each of them gets one warning early
        self._movers.add(contact)

    def has_moved(self, member: Member) -> bool:
        return member.contact in self._movers

    def new_id(self) -> str:
        return uuid.uuid4().hex

    def new_round(self) -> Round:
        return Round(id=self.new_id(), seed=self._new_seed())
