"""What the ban commands say."""

from collections.abc import Sequence

from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Text, _, duration, joined, listed, ngettext
from sopel_casino.core.text import quoted
from sopel_casino.store.bans import Ban

_MOST_NAMED = 8

# TRANSLATORS: Keep `1h`.
HOW_TO_BAN = _("Type {prefix}casino ban <nick or mask>, and if it should end, a time like 1h.")
HOW_TO_UNBAN = _("Type {prefix}casino unban <nick or mask>. {prefix}casino bans lists them.")
NOT_THE_BOT = _("I cannot ban myself. {prefix}casino off closes the tables here.")
MATCHES_EVERYONE = _("That mask matches everyone. {prefix}casino off closes the tables here.")
WOULD_COVER_YOU = _("Nobody was banned, because that ban would fall on you too.")
OWN_BAN = _("That ban falls on you, so it takes another operator or an admin to change it.")
FINISH_YOUR_GAME = _("You can finish what you are playing.")
NO_BANS = _("Nobody is banned from the tables here.")


def not_a_target(typed: str) -> Text:
    return _("{word} is neither a nick nor a mask like *!*@example.org.", word=quoted(typed))


def not_a_time(typed: str) -> Text:
    # TRANSLATORS: Keep `30m` `1h30m` `2d` `1w`.
    return _(
        "Nobody was banned: {word} is not a time like 30m, 1h30m, 2d or 1w. With no time, a ban "
        "lasts until it is lifted.",
        word=quoted(typed),
    )


def too_long(years: int) -> Text:
    # TRANSLATORS: The length of a ban.
    return ngettext(
        "A time is at most {n} year. With no time, a ban lasts until it is lifted.",
        "A time is at most {n} years. With no time, a ban lasts until it is lifted.",
        years,
    )


def is_an_admin(name: str) -> Text:
    return _("{name} is an admin, and no ban holds against an admin.", name=name)


def list_full(most: int) -> Text:
    return ngettext(
        "A channel can have {n} ban at most. Lift one first.",
        "A channel can have {n} bans at most. Lift one first.",
        most,
    )


def is_banned(ban: Ban, seconds: int | None) -> Text:
    if seconds is None:
        return _("{name} is banned from the tables here until that is lifted.", name=_name(ban))
    return _(
        "{name} is banned from the tables here for {time}.", name=_name(ban), time=duration(seconds)
    )


def you_are_banned(channel: str, seconds: int | None) -> Text:
    if seconds is None:
        return _(
            "You are banned from the tables in {channel} until an operator lifts that.",
            channel=channel,
        )
    return _(
        "You are banned from the tables in {channel} for {time}.",
        channel=channel,
        time=duration(seconds),
    )


def matches(nicks: Sequence[str]) -> Text:
    if not nicks:
        # TRANSLATORS: "It" is the ban.
        return _("It matches nobody who is here now.")
    if len(nicks) <= _MOST_NAMED:
        return _("Here it matches {names}.", names=listed(nicks))
    return ngettext("Here it matches {n} person.", "Here it matches {n} people.", len(nicks))


def by_name_only(nick: str) -> Text:
    return _("I do not see {name} here, so the ban gets their host when they show up.", name=nick)


def shared_host(mask: str) -> Text:
    return _("Others use that host too, so the ban follows only {mask}.", mask=mask)


def play_on(people: Sequence[Person]) -> Text:
    if not people:
        return ""
    return _(
        "A ban takes nobody out of play, so it waits for the end of the hand, match or "
        "tournament for {names}.",
        names=listed(person.nick for person in people),
    )


def is_lifted(ban: Ban) -> Text:
    return _("The ban on {name} is lifted.", name=_name(ban))


def still_under(ban: Ban) -> Text:
    # TRANSLATORS: One person, who was to be unbanned.
    return _(
        "They fall under the ban on {name}. {prefix}casino unban {name} lifts that.",
        name=_name(ban),
    )


def no_such_ban(typed: str) -> Text:
    return _("There is no ban on {word} here. {prefix}casino bans lists them.", word=quoted(typed))


def listing(bans: Sequence[Ban], total: int, now: float) -> Text:
    entries = joined(" · ", (_entry(ban, now) for ban in bans))
    return ngettext("{n} ban: {bans}.", "{n} bans: {bans}.", total, bans=entries)


def page(number: int, pages: int) -> Text:
    if pages == 1:
        return ""
    return _(
        "This is page {number} of {pages}; {prefix}casino bans takes a page or a nick.",
        number=number,
        pages=pages,
    )


def _entry(ban: Ban, now: float) -> Text:
    name, *also = _handles(ban)
    who = f"{name} ({', '.join(also)})" if also else name
    if ban.ends_at is None:
        return _("{name} until lifted", name=who)
    # TRANSLATORS: In a list of bans. {time} is "2 d 4 h".
    return _("{name} for another {time}", name=who, time=duration(ban.ends_at - now))


def _name(ban: Ban) -> str:
    return _handles(ban)[0]


def _handles(ban: Ban) -> list[str]:
    """`unban` takes any of them."""
    return list(filter(None, (ban.nick, ban.account and f"$a:{ban.account}", ban.mask)))
