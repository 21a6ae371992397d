"""The chat network, as the tables see it."""

from collections.abc import Callable, Sequence

from msgspec.structs import asdict
from sopel.bot import Sopel

from sopel_casino.core.bridged import is_bridged
from sopel_casino.core.host import LinkStatus
from sopel_casino.core.messages import Message, Obstacle, Receipt
from sopel_casino.core.people import Contact, Identity, Person
from sopel_casino.core.ways import Ways
from sopel_casino.irc.bridges import Bridges
from sopel_casino.irc.channels import Channels
from sopel_casino.irc.connection import Connection
from sopel_casino.irc.delivery.courier import Courier
from sopel_casino.irc.delivery.outbox import Outbox
from sopel_casino.irc.delivery.pacing import Pacer
from sopel_casino.store.relays import Relays


class Network:
    """Implements `Host`."""

    def __init__(
        self,
        bot: Sopel,
        pacer: Pacer | None,
        relays: Relays,
        monotonic: Callable[[], float],
        caught_up: Callable[[float], None],
    ) -> None:
        self._bot = bot
        self._pacer = pacer
        self._monotonic = monotonic
        self.channels = Channels(bot, monotonic)
        self.link = Connection(bot, self.channels, has_server=pacer is not None)
        self.people = self.link.people
        self.bridges = Bridges(bot, self.people, self.channels, relays, monotonic)
        self.outbox = Outbox(Courier(self.link, pacer), monotonic, caught_up)
        self.ways = Ways(self.outbox)
        self.at_pages: Callable[[str], Sequence[Person]] = lambda channel: ()
        """Those of a channel whose open page stands in for them while they are out of it."""
        self.account: str | None = None
        self.handled_until = float("-inf")
        """The worker has been through all that the server had for the bot before this time."""

    @property
    def nick(self) -> str:
        return str(self._bot.nick)

    def fold(self, name: str) -> str:
        return self.channels.fold(name)

    def is_channel(self, name: str) -> bool:
        return bool(name) and not self._bot.make_identifier(name).is_nick()

    def filed_as(self, channel: str) -> str:
        return self.channels.filed_as(channel)

    def person(self, contact: Contact) -> Person | None:
        return self.people.roster.person(contact) or self.bridges.person(contact)

    def new_contact(self) -> Contact:
        return self.people.roster.new_contact()

    def locate(self, channel: str, contact: Contact) -> Person | None:
        return self.in_chat(channel, contact) or self._at_page(channel, contact=contact)

    def in_chat(self, channel: str, contact: Contact) -> Person | None:
        return self.people.locate(channel, contact) or self.bridges.locate(channel, contact)

    def by_nick(self, channel: str, nick: str) -> Person | None:
        return self.people.by_nick(channel, nick) or self.bridges.by_nick(channel, nick)

    def recall(self, channel: str, who: Identity) -> Person | None:
        if is_bridged(who):
            person = self.bridges.recall(channel, who)
        else:
            person = self.people.by_nick(channel, who.nick)
        if person and person.userhost == who.userhost:
            return person
        return self._at_page(channel, nick=who.nick, userhost=who.userhost)

    def by_account(self, channel: str, account: str) -> Person | None:
        return self.people.by_account(channel, account) or self._at_page(channel, account=account)

    def members(self, channel: str) -> list[Person]:
        return self.people.members(channel) + self.bridges.members(channel)

    def is_admin(self, channel: str, who: Identity) -> bool:
        return not is_bridged(who) and self.people.is_admin(channel, who)

    def channels_with(self, contact: Contact) -> list[str]:
        person = self.people.roster.person(contact)
        shared = self.channels.shared_with(person.nick) if person else []
        names = [room.name for room in shared] or self.bridges.channels_with(contact)
        return list(map(self.filed_as, names))

    def is_away(self, nick: str) -> bool:
        user = self._bot.users.get(nick)
        return bool(user and user.away)

    def announce(
        self, channel: str | None, messages: Sequence[Message], new_turn: bool
    ) -> list[Receipt]:
        return self.ways.announce(channel and self.channels.spelling(channel), messages, new_turn)

    def reply(self, channel: str | None, messages: Sequence[Message]) -> None:
        self.ways.reply(channel and self.channels.spelling(channel), messages)

    def reaches(self, contact: Contact) -> bool:
        return self.ways.reaches(contact)

    def can_reach(self, contact: Contact) -> bool:
        return self.ways.can_reach(contact)

    def obstacle_to(self, contact: Contact) -> Obstacle | None:
        if self.bridges.person(contact) and not self.reaches(contact):
            return Obstacle.BRIDGED
        return self.ways.obstacle_to(contact)

    def is_behind(self, channel: str | None) -> bool:
        with self.outbox.locked() as courier:
            return courier.is_behind(self.channels.spelling(channel or ""), self._monotonic())

    def is_congested(self, channel: str) -> bool:
        with self.outbox.locked() as courier:
            return courier.backlog.is_congested(self.channels.spelling(channel))

    def obstacle_in(self, channel: str) -> Obstacle | None:
        if obstacle := self._obstacle_to_hearing(channel):
            return obstacle
        now = self._monotonic()
        with self.outbox.locked() as courier:
            courier.watch.watched(now)
            return courier.obstacle_in(self.channels.spelling(channel), now)

    def needs_account_in(self, channel: str) -> bool:
        with self.outbox.locked() as courier:
            audience = courier.destinations.audience(self.channels.spelling(channel))
            return audience.is_muted and audience.wants_account

    def has_caught_up(self, since: float) -> bool:
        if self._pacer is None or since <= self.handled_until:
            return True
        with self.outbox.changing() as courier:
            courier.watch.want_proof(since)
        return False

    def status(self) -> LinkStatus:
        now, pacer, me = self._monotonic(), self._pacer, self._bot.users.get(self._bot.nick)
        joined = [self.channels.spelling(channel.name) for channel in self.channels.all()]
        with self.outbox.locked() as courier:
            destinations = courier.destinations
            owed = filter(courier.backlog.holds_public_news, destinations.audiences)
            obstacles = {
                channel: self._obstacle_to_hearing(channel) or courier.obstacle_in(channel, now)
                for channel in [*joined, *owed]
            } | {
                nick: recipient.obstacle
                for contact, recipient in destinations.recipients.items()
                if (nick := self.link.nick_of(contact))
            }
            return LinkStatus(
                lines_per_second=pacer.lines_per_second(now) if pacer else None,
                slowed_after_flood=bool(pacer and pacer.slowdown),
                backlog=len(courier.backlog) + len(courier.flight.open_lines()),
                obstacles={name: obstacle for name, obstacle in obstacles.items() if obstacle},
                colourless=[
                    channel for channel in joined if destinations.audience(channel).is_plain
                ],
                voiced_in={channel: self.channels.is_voiced(channel) for channel in joined},
                account=self.account or (me.account if me else None),
            )

    def _at_page(self, channel: str, **known: object) -> Person | None:
        alike = (one for one in self.at_pages(channel) if known.items() <= asdict(one).items())
        return next(alike, None)

    def _obstacle_to_hearing(self, channel: str) -> Obstacle | None:
        if self.channels.is_disabled(channel):
            return Obstacle.DISABLED
        return None if self.channels.knows_members(channel) else Obstacle.ABSENT
