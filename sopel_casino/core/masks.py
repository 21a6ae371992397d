"""Hostmasks: reading one as it is typed, and making one that fits a single person."""

import re
from collections.abc import Iterable

from sopel_casino.core.people import Person

_NICK = r"[^\s!@,.:#$/]+"
_HOST = r"[\w*?.:/\[\]|`^{}-]+"
_FORMS = (
    (rf"{_NICK}![^!@]+@{_HOST}", "{}"),
    (rf"{_NICK}![^!@]+", "{}@*"),
    (rf"[^!@$:]+@{_HOST}", "*!{}"),
    (rf"(?=.*[.:/])@{_HOST}", "*!*{}"),
    (rf"(?=.*[.:/]){_HOST}", "*!*@{}"),
    (rf"(?=.*[*?]){_NICK}", "{}!*@*"),
)
_GATEWAY = re.compile(
    r"(?:gateway|nat)/.*|.*\b(?:irccloud|kiwiirc|mibbit)\.com|localhost|127\.[0-9.]+|0?::1", re.I
)
"""Hosts that strangers share, even if only one of them is here now."""


def completed(typed: str) -> str | None:
    """`troll*`, `user@host` or a bare host as `nick!user@host`. None if it is no mask."""
    return next((full.format(typed) for form, full in _FORMS if re.fullmatch(form, typed)), None)


def fitting(person: Person, present: Iterable[Person]) -> str:
    """The widest mask on their host that takes in nobody else. Empty if the host is unknown."""
    user, _at, host = person.userhost.partition("@")
    if not host:
        return ""
    others = {
        other.userhost.lower().lstrip("~")
        for other in present
        if other.contact != person.contact
        and not (person.account and other.account == person.account)
    }
    if person.userhost.lower().lstrip("~") in others:
        return exactly(person.nick, person.userhost)
    if _GATEWAY.fullmatch(host) or any(other.endswith(f"@{host.lower()}") for other in others):
        return f"*!{user}@{host}"
    return f"*!*@{host}"


def exactly(nick: str, userhost: str) -> str:
    return f"{nick}!{userhost}"
