"""`!casino relay`, which trusts a bridge's bot in a channel, and the hint that leads to it."""

from collections.abc import Sequence

from sopel_casino.commands.context import Context, Served, Services
from sopel_casino.core.bridged import is_bridged
from sopel_casino.core.commands import for_operators
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _, listed, sentences
from sopel_casino.core.text import quoted
from sopel_casino.store import relays as stored
from sopel_casino.store.names import widest_fold
from sopel_casino.store.relays import Relay

MOST_HINTS = 10
"""In one channel, since anyone can earn one under each new nick."""

# TRANSLATORS: A relay is a bot that repeats what people say on Discord, Matrix or Telegram.
# Keep `off`.
_USAGE = _("Type {prefix}casino relay <nick> to trust a bridge's bot here; add off to end that.")
ASK_AGAIN = _("That came right after a long line, and could be part of it. Please type it again.")


def relay(context: Context) -> None:
    request, host = context.request, context.services.host
    known = context.services.relays.of(context.channel)
    if not request.words:
        nicks = [one.nick for one in known if one.is_trusted]
        trusted = _("Trusted here: {names}.", names=listed(nicks)) if nicks else ""
        context.answer(sentences(trusted, _USAGE))
        return
    name, wish = request.words[0].strip("<>@+:,"), request.word(1)
    if wish not in ("", "on", "off"):
        raise Refusal(_USAGE)
    person = host.by_nick(context.channel, name)
    old = _entry_for(known, name, person)
    if wish == "off":
        _distrust(context, old, name)
    elif person is None or is_bridged(person) or not person.userhost:
        raise Refusal(
            _("I do not see {name} here. A relay must be in the channel.", name=quoted(name))
        )
    elif person.contact == request.person.contact:
        raise Refusal(_("That is you. Name the bot that repeats people's lines."))
    else:
        _trust(context, old, person)


def hint(services: Services, channel: str, relay: Person) -> list[Text]:
    """Nothing, if the channel has been told of that nick."""
    known = services.relays.of(channel)
    if len(known) >= MOST_HINTS or any(_is_same(one.nick, relay.nick) for one in known):
        return []
    with services.database.write() as connection:
        stored.keep(connection, channel, Relay(relay.nick))
    services.relays.reload()
    # TRANSLATORS: Keep `casino relay {nick}`.
    how = _(
        "If {nick} is a bridge, its people can play once an operator types "
        "{prefix}casino relay {nick}",
        nick=relay.nick,
    )
    return [how]


def _trust(context: Context, old: Relay | None, person: Person) -> None:
    if old and old.fits(person):
        raise Refusal(_("I trust {nick} as a relay already.", nick=person.nick))
    if old:
        _require_no_game(context)
    if person.account:
        new = Relay(person.nick, account=person.account)
    else:
        members = context.services.host.members(context.channel)
        others = (other for other in members if other.contact != person.contact)
        is_shared = any(other.userhost.lower() == person.userhost.lower() for other in others)
        new = Relay(person.nick, userhost=person.userhost, needs_nick=is_shared)
    _keep(context, new)
    context.confirm(_("The people behind {nick} can now play here.", nick=person.nick))


def _distrust(context: Context, old: Relay | None, name: str) -> None:
    if old is None:
        raise Refusal(
            _(
                "No operator has trusted {name} here. A relay in the bot's config is for its "
                "owner to remove.",
                name=quoted(name),
            )
        )
    _require_no_game(context)
    _keep(context, Relay(old.nick))
    context.confirm(_("I no longer trust {nick} as a relay here.", nick=old.nick))


def _require_no_game(context: Context) -> None:
    """Cutting a rival off must win nothing."""
    for table in context.tables_here():
        if table.is_under_way and any(map(is_bridged, table.people)):
            raise Refusal(
                _("People on a bridge are playing. Try again after their game, or {prefix}stop it.")
            )


def _keep(context: Context, new: Relay) -> None:
    stored.keep(context.work.write(), context.channel, new)
    context.work.after_commit.append(context.services.relays.reload)


def _entry_for(known: Sequence[Relay], name: str, person: Person | None) -> Relay | None:
    """A relay may have another nick by now."""
    trusted = [one for one in known if one.is_trusted]
    fitting = (one for one in trusted if person and one.fits(person))
    return next(fitting, None) or next((one for one in trusted if _is_same(one.nick, name)), None)


def _is_same(one: str, other: str) -> bool:
    return widest_fold(one) == widest_fold(other)


SUBCOMMANDS: Served = {for_operators("relay"): relay}
