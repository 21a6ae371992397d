"""Who is an operator, and who is an admin."""

import re

from sopel.bot import Sopel
from sopel.privileges import AccessLevel
from sopel.tools import get_hostmask_regex
from sopel.trigger import PreTrigger, Trigger

from sopel_casino.core.host import Identity
from sopel_casino.irc.names import Names

_ACCOUNT_ONLY = "$a:"


class Ranks:
    def __init__(self, bot: Sopel, names: Names) -> None:
        self._bot = bot
        self._names = names
        self._admins = tuple(bot.settings.casino.admins)
        self._ops_are_admins = bool(bot.settings.casino.ops_are_admins)

    def is_operator(self, trigger: Trigger) -> bool:
        channel = self._names.find(trigger.sender, self._bot.channels)
        rank = self._names.find(trigger.nick, channel.privileges) if channel else None
        return rank is not None and rank >= AccessLevel.OP

    def is_admin(self, trigger: Trigger, account: str | None) -> bool:
        """`account` is the one that the speaker really has, which Sopel may have wrong."""
        if account != trigger.account:
            line = PreTrigger(self._bot.nick, trigger.raw, None, self._bot.make_identifier)
            line.tags.pop("account", None)
            trigger = Trigger(self._bot.settings, line, trigger.match, account)
        return bool(
            trigger.admin
            or (self._ops_are_admins and self.is_operator(trigger))
            or any(self._matches(entry, trigger) for entry in self._admins)
        )

    def would_be_admin(self, channel: str, who: Identity) -> bool:
        """Sopel judges only lines, so this is what it would make of one from them."""
        text = f":{who.nick}!{who.userhost or '@'} PRIVMSG {channel} :"
        line = PreTrigger(self._bot.nick, text, None, self._bot.make_identifier)
        match = re.match("", "")
        assert match is not None
        return self.is_admin(Trigger(self._bot.settings, line, match, who.account), who.account)

    def _matches(self, entry: str, trigger: Trigger) -> bool:
        if "@" in entry or "*" in entry:
            forms = (trigger.hostmask, f"{trigger.nick}@{trigger.host}", trigger.nick)
            return any(get_hostmask_regex(entry).match(form) for form in forms)
        name = self._bot.make_identifier(entry.removeprefix(_ACCOUNT_ONLY))
        by_nick = not entry.startswith(_ACCOUNT_ONLY) and name == trigger.nick
        return bool(by_nick or (trigger.account and name == trigger.account))
