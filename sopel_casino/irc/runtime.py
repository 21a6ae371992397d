"""The running casino of one bot. Its methods are called on Sopel's threads, and only enqueue."""

from functools import partial

from sopel.bot import Sopel, SopelWrapper
from sopel.trigger import Trigger

from sopel_casino import config
from sopel_casino.app.casino import Casino
from sopel_casino.app.surroundings import Surroundings
from sopel_casino.chat.people import Request
from sopel_casino.irc.network import Network
from sopel_casino.irc.pacing import Pacer
from sopel_casino.irc.ranks import Ranks
from sopel_casino.irc.worker import Worker
from sopel_casino.store.database import Database

# Keys in `bot.memory`.
RUNTIME = "casino"
SURROUNDINGS = "casino_surroundings"

_CLOSE_SECONDS = 3


class Runtime:
    def __init__(self, bot: Sopel) -> None:
        policy = config.policy(bot.settings)
        around: Surroundings = bot.memory.get(SURROUNDINGS) or Surroundings()
        pacer = Pacer(bot.settings.casino.max_lines_per_second) if around.paced else None
        self._bot = bot
        self._clock = around.monotonic
        self._ranks = Ranks(bot)
        self.network = Network(bot, pacer, around.clock)
        database = Database(bot.db.engine)
        self.worker = Worker(database.kept_open)
        self.casino = Casino(policy, database, self.network, around, self.worker.submit_always)

    def start(self) -> None:
        self.casino.start()
        self.network.outbox.start()
        self.worker.start()

    def close(self) -> None:
        """Every move is saved already, and so is any result that has not been sent."""
        self.worker.close(_CLOSE_SECONDS)
        self.network.outbox.close()
        self.casino.close()

    def drain(self) -> None:
        """Wait until all that was asked so far has been done and said. Never on the read loop."""
        self.worker.drain()
        self.network.outbox.drain()

    def command(self, trigger: Trigger, verb: str, words: tuple[str, ...], bare: bool) -> None:
        person = self.network.people.speaker(trigger)
        request = Request(
            channel=None if trigger.is_privmsg else str(trigger.sender),
            person=person,
            verb=verb,
            words=words,
            bare=bare,
            is_operator=self._ranks.is_operator(trigger),
            is_admin=self._ranks.is_admin(trigger, person.account),
        )
        self.worker.submit(request.person.contact, partial(self.casino.handle, request))

    def tick(self) -> None:
        self.worker.submit_once("tick", partial(self.casino.tick, self._clock()))

    def renamed(self, old: str, new: str) -> None:
        if contact := self.network.people.roster.rename(old, new):
            self.worker.submit_always(partial(self.casino.renamed, contact))

    def disconnected(self, nick: str) -> None:
        if contact := self.network.people.roster.remove(nick):
            self.worker.submit_always(partial(self.casino.disconnected, contact))

    def parted(self, channel: str, nick: str) -> None:
        if self._bot.nick == nick:
            self.network.channels.left(channel)
            self.worker.submit_always(partial(self.casino.ejected, channel))
            self.network.people.forget_unseen()
        elif contact := self.network.people.parted(nick):
            self.worker.submit_always(partial(self.casino.parted, channel, contact))

    def joined(self, trigger: Trigger) -> None:
        channel = str(trigger.sender)
        if trigger.nick != self._bot.nick:
            self.network.people.joined(trigger)
            return
        was_there = self.network.channels.joined(channel)
        if was_there:
            self.worker.submit_always(partial(self.casino.ejected, channel))
        self.network.people.bot_joined(channel, was_there)


def running(bot: Sopel | SopelWrapper) -> Runtime | None:
    """None for a moment during a reload."""
    runtime: Runtime | None = bot.memory.get(RUNTIME)
    return runtime
