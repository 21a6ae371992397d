"""The people at a table."""

from msgspec import Struct

from sopel_casino.chat.people import Contact, Person


class Member(Struct, kw_only=True, omit_defaults=True):
    """Someone whom the table would know again."""

    nick: str
    account: str | None = None
    userhost: str = ""
    contact: Contact | None = None
    away: bool = False

    def follow(self, person: Person) -> None:
        self.contact, self.nick, self.userhost = person.contact, person.nick, person.userhost
        self.account = self.account or person.account
        self.away = False


class Seat(Member, kw_only=True, omit_defaults=True):
    player_id: int = 0
    """The record that the person had on sitting down."""
    computer: str | None = None
    stake: int = 0
    drafted: bool = False
    """Seated by someone else."""
    moved: bool = False
    left: bool = False
    wants_stop: bool = False
