"""Who is behind each nick.

Sopel can keep a user's account and host after they have gone out of sight, and hands both to
whoever next takes the nick. So its record counts only while the person shares a channel with the
bot, and is put right whenever someone comes into sight.
"""

from sopel.bot import Sopel
from sopel.tools.target import User
from sopel.trigger import Trigger

from sopel_casino.core.people import Contact, Person
from sopel_casino.irc.channels import Channels
from sopel_casino.irc.names import Names
from sopel_casino.irc.roster import Roster

_MOST_STRANGERS = 500


class People:
    def __init__(self, bot: Sopel, channels: Channels, names: Names) -> None:
        self._bot = bot
        self._channels = channels
        self._names = names
        self.roster = Roster(names.fold)

    def speaker(self, trigger: Trigger) -> Person:
        if len(self.roster) > len(self._bot.users) + _MOST_STRANGERS:
            self.roster.keep_only(self._is_in_sight)
        nick, address = str(trigger.nick), f"{trigger.user}@{trigger.host}"
        user = self._names.find(nick, self._bot.users) if self._is_in_sight(nick) else None
        account = trigger.tags.get("account")
        if user is None:
            known = self.roster.called(nick)
            if known and known.userhost != address:
                self.roster.remove(nick)
        elif self._bot.capabilities.is_enabled("account-tag"):
            user.account = account
        else:
            account = user.account
        return self.roster.meet(nick, account, (user and _userhost(user)) or address)

    def locate(self, channel: str, contact: Contact) -> Person | None:
        known = self.roster.person(contact)
        user = known and self._member(channel, known.nick)
        if not (known and user):
            return None
        return Person(
            contact, known.nick, user.account or known.account, _userhost(user) or known.userhost
        )

    def by_nick(self, channel: str, nick: str) -> Person | None:
        user = self._member(channel, nick)
        if user is None or user.nick == self._bot.nick:
            return None
        if known := self.roster.called(user.nick):
            return self.locate(channel, known.contact)
        return self.roster.meet(str(user.nick), user.account, _userhost(user))

    def by_account(self, channel: str, account: str) -> Person | None:
        room = self._channels.get(channel)
        for user in list(room.users.values()) if room else ():
            known = self.roster.called(user.nick)
            theirs = user.account or (known and known.account)
            if theirs and self._names.fold(theirs) == self._names.fold(account):
                return self.by_nick(channel, user.nick)
        return None

    def members(self, channel: str) -> list[Person]:
        room = self._channels.get(channel)
        nicks = list(room.users) if room else []
        return [person for nick in nicks if (person := self.by_nick(channel, nick))]

    def anywhere(self, nick: str) -> Person | None:
        shared = self._channels.shared_with(nick)
        return self.by_nick(shared[0].name, nick) if shared else None

    def logged_in(self, nick: str, account: str | None) -> None:
        if known := self.roster.called(nick):
            self.roster.meet(known.nick, account, known.userhost)

    def joined(self, trigger: Trigger) -> None:
        user = self._bot.users.get(trigger.nick)
        if user and len(self._channels.shared_with(trigger.nick)) <= 1:
            self._forget(user)
            account = trigger.tags.get("account")
            user.account = None if account == "*" else account
            user.user, user.host = trigger.user, trigger.host

    def parted(self, nick: str) -> Contact | None:
        known = self.roster.called(nick)
        if not self._is_in_sight(nick):
            self.roster.remove(nick)
        return known.contact if known else None

    def bot_joined(self, channel: str, was_there: bool) -> None:
        """The server is about to list the members, any of whom may be new to their nick."""
        room = self._bot.channels[channel]
        for user in list(room.users.values()):
            if user.nick != self._bot.nick:
                room.clear_user(user.nick)
                if was_there:
                    self._forget(user)
        self.forget_unseen()

    def forget_unseen(self) -> None:
        self.roster.keep_only(self._is_in_sight)
        watched = [
            room for room in self._channels.all() if not self._channels.is_disabled(room.name)
        ]
        in_sight = {nick for room in watched for nick in room.users} | {self._bot.nick}
        for nick, user in list(self._bot.users.items()):
            if nick not in in_sight:
                self._forget(user)

    def _forget(self, user: User) -> None:
        self.roster.remove(user.nick)
        user.account = user.user = user.host = None

    def _is_in_sight(self, nick: str) -> bool:
        return bool(self._channels.shared_with(nick))

    def _member(self, channel: str, nick: str) -> User | None:
        room = self._channels.get(channel)
        return self._names.find(nick, room.users) if room else None


def _userhost(user: User) -> str:
    return f"{user.user}@{user.host}" if user.host else ""
