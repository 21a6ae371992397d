"""Who is behind each nick, and who of them is an operator or an admin.

Each connection gets a number, its `Contact`, which follows it through nick changes. The read loop
updates the roster at once, ahead of the worker's queue. So a hand that is waiting to be sent goes
to its player's new nick, never to whoever took the old one.

Sopel can keep a user's account and host after they have gone out of sight, and hands both to
whoever next takes the nick. So the roster is filled from the server's lines instead, and whoever
comes into sight is a new person. Sopel's own records are left as they are, for the other plugins.
"""

import re
import threading
from collections.abc import Callable
from itertools import count

from msgspec.structs import replace
from sopel.bot import Sopel
from sopel.privileges import AccessLevel
from sopel.tools import events, get_hostmask_regex
from sopel.tools.target import User
from sopel.trigger import PreTrigger, Trigger

from sopel_casino.core.people import Contact, Identity, Person
from sopel_casino.irc.channels import RANK_SIGNS, Channels

OBSERVED = (
    events.RPL_ISUPPORT,
    events.RPL_NAMREPLY,
    events.RPL_WHOREPLY,
    events.RPL_WHOSPCRPL,
    "CHGHOST",
    "MODE",
)
"""The events for `People.observe`."""

_ROSTER = "casino_roster"
"""In `bot.memory`, for the next load of the plugin to check Sopel's records against."""
_SOPELS_WHOX = "999"
"""Marks the replies to Sopel's own WHO. Those to another plugin's may have other fields."""
_ACCOUNT_CAPABILITIES = ("account-tag", "account-notify", "extended-join")
_ACCOUNT_ONLY = "$a:"
_MOST_STRANGERS = 500


class Roster:
    """The connections that the casino knows."""

    def __init__(self, fold: Callable[[str], str]) -> None:
        self._fold = fold
        self._numbers = count(1)
        self._contacts: dict[str, Contact] = {}
        self._people: dict[Contact, Person] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._people)

    def everyone(self) -> list[Person]:
        return list(self._people.values())

    def person(self, contact: Contact) -> Person | None:
        return self._people.get(contact)

    def called(self, nick: str) -> Person | None:
        contact = self._contacts.get(self._fold(nick))
        return None if contact is None else self._people.get(contact)

    def new_contact(self) -> Contact:
        """For someone who has no connection of their own."""
        return Contact(next(self._numbers))

    def meet(self, nick: str, account: str | None, userhost: str) -> Person:
        with self._lock:
            key = self._fold(nick)
            if key not in self._contacts:
                self._contacts[key] = self.new_contact()
            person = Person(self._contacts[key], str(nick), account, userhost)
            self._people[person.contact] = person
            return person

    def rename(self, old: str, new: str) -> Contact | None:
        with self._lock:
            contact = self._contacts.pop(self._fold(old), None)
            self._remove(new)
            if contact is not None:
                self._contacts[self._fold(new)] = contact
                self._people[contact] = replace(self._people[contact], nick=str(new))
            return contact

    def remove(self, nick: str) -> Contact | None:
        with self._lock:
            return self._remove(nick)

    def _remove(self, nick: str) -> Contact | None:
        contact = self._contacts.pop(self._fold(nick), None)
        if contact is not None:
            del self._people[contact]
        return contact


class People:
    def __init__(self, bot: Sopel, channels: Channels) -> None:
        self._bot = bot
        self._channels = channels
        self._admins = tuple(bot.settings.casino.admins)
        self._ops_are_admins = bool(bot.settings.casino.ops_are_admins)
        self.roster = Roster(channels.fold)
        self._meet_those_present(bot.memory.get(_ROSTER))
        bot.memory[_ROSTER] = self.roster

    # Asked from any thread.

    def locate(self, channel: str, contact: Contact) -> Person | None:
        person = self.roster.person(contact)
        return person if person and self._channels.rank(channel, person.nick) is not None else None

    def by_nick(self, channel: str, nick: str) -> Person | None:
        if self._channels.rank(channel, nick) is None or self._is_the_bot(nick):
            return None
        return self.roster.called(nick)

    def by_account(self, channel: str, account: str) -> Person | None:
        fold = self._channels.fold
        logged_in = (person for person in self.members(channel) if person.account)
        return next((p for p in logged_in if fold(p.account or "") == fold(account)), None)

    def members(self, channel: str) -> list[Person]:
        found = (self.by_nick(channel, nick) for nick in self._channels.members(channel))
        return [person for person in found if person]

    def anywhere(self, nick: str) -> Person | None:
        return self.roster.called(nick) if self._is_in_sight(nick) else None

    def is_operator(self, trigger: Trigger) -> bool:
        return (self._channels.rank(trigger.sender, trigger.nick) or 0) >= AccessLevel.OP

    def is_admin(self, channel: str | None, who: Identity) -> bool:
        """The bot's own admins and the casino's.

        Sopel judges only lines, and may have the account wrong, so it is shown a line from them.
        """
        source, bot = f"{who.nick}!{who.userhost or '@'}", self._bot
        line = PreTrigger(bot.nick, f":{source} PRIVMSG {bot.nick} :", None, bot.make_identifier)
        match = re.match("", "")
        assert match is not None
        trigger = Trigger(bot.settings, line, match, who.account)
        rank = self._channels.rank(channel, who.nick) if channel else None
        return bool(
            trigger.admin
            or (self._ops_are_admins and (rank or 0) >= AccessLevel.OP)
            or any(self.is_meant_by(entry, who) for entry in self._admins)
        )

    def is_meant_by(self, entry: str, who: Identity) -> bool:
        """Anyone can take a nick, so a plain name means an account wherever there are any."""
        if "@" in entry or "*" in entry:
            host = who.userhost.partition("@")[2]
            forms = (f"{who.nick}!{who.userhost or '@'}", f"{who.nick}@{host}", who.nick)
            return any(get_hostmask_regex(entry).match(form) for form in forms)
        fold = self._channels.fold
        if who.account:
            return fold(entry.removeprefix(_ACCOUNT_ONLY)) == fold(who.account)
        return fold(entry) == fold(who.nick) and not self._has_accounts()

    # Told on the read loop.

    def speaker(self, trigger: Trigger) -> Person:
        if len(self.roster) > len(self._bot.users) + _MOST_STRANGERS:
            self.forget_unseen()
        nick, userhost, account = trigger.nick, _userhost(trigger), trigger.tags.get("account")
        if known := self.roster.called(nick):
            if not self._is_in_sight(nick):
                if known.userhost != userhost:
                    self.roster.remove(nick)
            elif not self._bot.capabilities.is_enabled("account-tag"):
                account = known.account
        return self.roster.meet(nick, account, userhost)

    def joined(self, trigger: Trigger) -> None:
        """Someone other than the bot."""
        known = self._arrive(trigger.sender, trigger.nick)
        account = trigger.tags.get("account", known.account)
        self.roster.meet(trigger.nick, None if account == "*" else account, _userhost(trigger))

    def bot_joined(self, channel: str) -> bool:
        """Whether it took itself to be there already: a bouncer has reconnected.

        The server is about to list the members, any of whom may be new to their nick.
        """
        former = self._channels.joined(channel)
        for nick in former:
            self.roster.remove(nick)
        return bool(former)

    def parted(self, channel: str, nick: str) -> Contact | None:
        known = self.roster.called(nick)
        self._channels.remove(channel, nick)
        if not self._is_in_sight(nick):
            self.roster.remove(nick)
        return known.contact if known else None

    def quit(self, nick: str) -> Contact | None:
        for room in self._channels.shared_with(nick):
            self._channels.remove(room.name, nick)
        return self.roster.remove(nick)

    def renamed(self, old: str, new: str) -> Contact | None:
        """The bot too."""
        self._channels.rename(old, new)
        return self.roster.rename(old, new)

    def logged_in(self, nick: str, account: str | None) -> None:
        if known := self.roster.called(nick):
            self.roster.meet(known.nick, account, known.userhost)

    def observe(self, trigger: Trigger) -> None:
        """Learn from one of the `OBSERVED` events, none of which matters to a table by itself."""
        match trigger.event, trigger.args:
            case events.RPL_ISUPPORT, tokens:
                self._channels.learn(tokens)
            case events.RPL_NAMREPLY, [*_, channel, entries]:
                for entry in entries.split():
                    nick, _bang, userhost = (bare := entry.lstrip(RANK_SIGNS)).partition("!")
                    self._listed(channel, nick, entry.removesuffix(bare), userhost)
            case events.RPL_WHOREPLY, [_, channel, user, host, _, nick, status, *_]:
                self._listed(channel, nick, status, f"{user}@{host}")
            case events.RPL_WHOSPCRPL, [_, mark, channel, user, host, nick, status, account, _]:
                if mark == _SOPELS_WHOX and self._listed(channel, nick, status, f"{user}@{host}"):
                    self.logged_in(nick, None if account == "0" else account)
            case "CHGHOST", [user, host]:
                if known := self.roster.called(trigger.nick):
                    self.roster.meet(known.nick, known.account, f"{user}@{host}")
            case "MODE", [target, modes, *parameters]:
                self._channels.change_ranks(target, modes, *parameters)

    def forget_unseen(self) -> None:
        """Those whose next nick change the bot would not see."""
        for person in self.roster.everyone():
            if not self._is_in_sight(person.nick):
                self.roster.remove(person.nick)

    def _meet_those_present(self, earlier: Roster | None) -> None:
        """By Sopel's records, except where the casino knew better before it was reloaded."""
        for nick, user in list(self._bot.users.items()):
            if self._is_in_sight(nick):
                account, userhost = user.account, _userhost(user) if user.host else ""
                if known := earlier and earlier.called(nick):
                    account = account if account == known.account else None
                    userhost = userhost if userhost == known.userhost else ""
                self.roster.meet(nick, account, userhost)

    def _listed(self, channel: str, nick: str, signs: str, userhost: str) -> bool:
        """Whether they are in sight. A WHO reply may name a channel that the bot is not in."""
        if self._channels.rank(channel, self._bot.nick) is not None:
            self._arrive(channel, nick, signs)
        if known := self.anywhere(nick):
            self.roster.meet(known.nick, known.account, known.userhost or userhost)
        return known is not None

    def _arrive(self, channel: str, nick: str, signs: str = "") -> Person:
        if not self._is_in_sight(nick):
            self.roster.remove(nick)
        self._channels.add(channel, nick, signs)
        return self.roster.called(nick) or self.roster.meet(nick, None, "")

    def _has_accounts(self) -> bool:
        """Some servers tell of them only in WHO replies."""
        is_announced = any(map(self._bot.capabilities.is_enabled, _ACCOUNT_CAPABILITIES))
        return is_announced or any(person.account for person in self.roster.everyone())

    def _is_in_sight(self, nick: str) -> bool:
        return bool(self._channels.shared_with(nick))

    def _is_the_bot(self, nick: str) -> bool:
        return self._channels.fold(nick) == self._channels.fold(self._bot.nick)


def _userhost(source: Trigger | User) -> str:
    return f"{source.user}@{source.host}"
