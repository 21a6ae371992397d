"""What a table's rules may ask about its channel and its people.

The answers come from the stored choices, and from what this has heard of recent commits: who has
moved, who was drafted by `!start <names>` and did not answer, who has just played alone, and
who has just stood up. None of that is saved.
"""

import uuid
from collections.abc import Callable

from sopel_casino.app.publish import Committed
from sopel_casino.commands.context import Services
from sopel_casino.core.options import Values
from sopel_casino.core.people import Contact, Identity, Person
from sopel_casino.tables.seats import Member
from sopel_casino.tables.table import REST_SECONDS, Round, Table

MOST_UNANSWERED_DRAFTS = 2
DRAFT_MEMORY_SECONDS = 600
SOLO_MEMORY_SECONDS = 60
_MOST_MOVERS = 10_000


class StoredSurroundings:
    def __init__(self, services: Services, new_seed: Callable[[], str]) -> None:
        self._services = services
        self._preferences = services.preferences
        self._new_seed = new_seed
        self._movers: set[Contact] = set()
        self._drafted_at: dict[Contact, list[float]] = {}
        self._last_alone: dict[str, tuple[Contact, str, float]] = {}
        """By channel: who last finished a hand there alone, of which game, and when."""
        self._stood_up: dict[Contact, tuple[str, float]] = {}
        """From which table, and when."""

    def hear(self, committed: Committed) -> None:
        table, now = committed.table, self._services.monotonic()
        if committed.is_move and committed.asker is not None:
            self._note_move(committed.asker)
        if committed.before is None:
            self._drafted_at = {c: at for c in self._drafted_at if (at := self._recent_drafts(c))}
            for seat in table.seats:
                if seat.drafted and seat.contact:
                    self._drafted_at.setdefault(seat.contact, []).append(now)
        seated = {seat.contact for seat in table.people if table.is_open}
        for seat in committed.before.people if committed.before else ():
            if seat.contact and seat.contact not in seated:
                self._stood_up = {c: was for c, was in self._stood_up.items() if self.just_left(c)}
                self._stood_up[seat.contact] = table.id, now
        if committed.lone_player and not table.guest:
            channel = self._services.host.fold(table.channel)
            self._last_alone[channel] = committed.lone_player, table.game_name, now

    def settings(self, table: Table) -> Values:
        return self._preferences.settings(table.channel)

    def is_on(self, table: Table) -> bool:
        if table.part_of:
            return True  # its tournament closes it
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
        unanswered = len(self._recent_drafts(person.contact))
        return chosen.get("drafts") != "off" and unanswered < MOST_UNANSWERED_DRAFTS

    def has_just_played_alone(self, channel: str, contact: Contact, game: str) -> bool:
        last = self._last_alone.get(self._services.host.fold(channel))
        if last is None or last[:2] != (contact, game):
            return False
        return self._services.monotonic() - last[2] <= SOLO_MEMORY_SECONDS

    def just_left(self, contact: Contact) -> str:
        """The id of the table that they sat at until a moment ago, if any."""
        table_id, at = self._stood_up.get(contact, ("", 0.0))
        return table_id if self._services.monotonic() - at < REST_SECONDS else ""

    def has_moved(self, member: Member) -> bool:
        return member.contact in self._movers

    def new_id(self) -> str:
        return uuid.uuid4().hex

    def new_round(self) -> Round:
        return Round(id=self.new_id(), seed=self._new_seed())

    def _note_move(self, contact: Contact) -> None:
        self._drafted_at.pop(contact, None)
        if len(self._movers) >= _MOST_MOVERS:
            self._movers.clear()  # at worst, each of them gets one warning early
        self._movers.add(contact)

    def _recent_drafts(self, contact: Contact) -> list[float]:
        now = self._services.monotonic()
        return [at for at in self._drafted_at.get(contact, ()) if now - at < DRAFT_MEMORY_SECONDS]
