"""The running casino of one bot. Its methods are called on Sopel's threads, and only enqueue."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial

from msgspec.structs import replace
from sopel.bot import Sopel, SopelWrapper
from sopel.trigger import Trigger

from sopel_casino import config
from sopel_casino.app.casino import Casino
from sopel_casino.app.environment import Environment
from sopel_casino.app.interpreting import words_in_english
from sopel_casino.core.log import LOGGER
from sopel_casino.core.people import Contact, Person, Request
from sopel_casino.core.phrases import voices_heard
from sopel_casino.core.spelling import Utterance
from sopel_casino.irc.bridges import Heard
from sopel_casino.irc.delivery.pacing import Pacer
from sopel_casino.irc.feedback import Feedback, Replays
from sopel_casino.irc.network import Network
from sopel_casino.irc.notes import Neighbours, Slowdown, file_channels
from sopel_casino.irc.web_seats import WebSeats, open_web
from sopel_casino.irc.worker import Worker
from sopel_casino.store import stop_mark
from sopel_casino.store.database import Database
from sopel_casino.store.relays import Relays
from sopel_casino.tables.attempts import Intent, interpret
from sopel_casino.tables.meaning import is_chat_anywhere

# Keys in `bot.memory`.
RUNTIME = "casino"
ENVIRONMENT = "casino_environment"

_PATIENCE_SECONDS = 2
"""Loading and unloading hold up the whole bot, so they wait no longer for the database."""
_NAMES_OF_A_RELAY = 2
"""Anyone may quote one person's command."""
_MOST_SUSPECTS = 1000


class Runtime:
    def __init__(self, bot: Sopel) -> None:
        policy = config.policy(bot.settings)
        environment: Environment = bot.memory.get(ENVIRONMENT) or Environment()
        pacer = Pacer(bot.settings.casino.max_lines_per_second) if environment.paced else None
        self._bot = bot
        self._clock = environment.clock
        self._monotonic = environment.monotonic
        self._database = database = Database(bot.db.engine)
        relays = Relays(database, environment.clock)
        self.network = Network(bot, pacer, relays, environment.monotonic, self._caught_up)
        self.feedback = Feedback(bot, self.network, environment.monotonic, self._flooded)
        self.replays = Replays(bot, environment.clock, environment.monotonic)
        self._heard: Heard | None = None
        self._relayed_names: dict[tuple[str, Contact], set[str]] = {}
        """Those whose commands an untrusted nick has repeated, by channel."""
        self._unserved: dict[Contact, Request | None] = {}
        """Each person's command in the queue, or None once they know why it is waiting."""
        server = f"{bot.settings.core.host}:{bot.settings.core.port}"
        self._slowdown = Slowdown(database, server, pacer, environment.clock) if pacer else None
        self._neighbours = Neighbours(bot, database, environment.clock)
        self.worker = Worker(database.kept_open, self._players, environment.monotonic)
        enqueue = self.worker.submit_always
        self.casino = Casino(policy, database, self.network, relays, environment, enqueue)
        self.web: WebSeats | None = None

    def start(self) -> None:
        """Raises `NewerDatabase`. If the database is slow, only the worker goes on waiting."""
        stop_mark.remove(self._bot.settings)
        started = _in_background(self.casino.start)

        def finish_starting() -> None:
            wait([started])
            self._keep_notes()

        if wait([started], _PATIENCE_SECONDS).done:
            started.result()
        self.worker.submit_always(finish_starting)
        self.web = open_web(self.casino, self.network, self.worker)
        self.worker.start()
        self.network.outbox.start()

    def close(self) -> None:
        """Every move is saved already, and so is any result that has not been sent."""
        if self.feedback.is_lost_in_a_rush():
            self._flooded("probably disconnected", is_guess=True)
        if self.web:
            self.web.server.close()
        has_stopped = self.worker.close(_PATIENCE_SECONDS)
        self.network.outbox.close()
        if has_stopped:
            stop_mark.leave(self._bot.settings)
            closed = _in_background(self.casino.close)
            if wait([closed], _PATIENCE_SECONDS).done:
                closed.result()

    def drain(self) -> None:
        """Wait until all that was asked so far has been done and said. Never on the read loop."""
        self.worker.drain()
        self.network.outbox.drain()

    def unwrap(self, trigger: Trigger) -> Trigger | None:
        """The line that a relay repeats, as if its speaker were on IRC."""
        if trigger.is_privmsg or trigger.status_prefix or self.replays.is_replayed(trigger):
            return None
        self._heard = self.network.bridges.hear(trigger)
        return self._heard.line if self._heard and not trigger.ctcp else None

    def command(self, trigger: Trigger, verb: str, words: tuple[str, ...], bare_word: str) -> None:
        if self.replays.is_replayed(trigger) or self.network.bridges.has_taken(trigger):
            return
        heard, person = self._relayed(trigger), self._speaker(trigger)
        if person is None:
            if heard and not bare_word:
                self._note_untrusted(heard)
            return
        if trigger.is_privmsg:
            self.feedback.spoke(person.contact, to_the_bot=True)
        request = Request(
            channel=None if trigger.is_privmsg else str(trigger.sender),
            in_private=trigger.is_privmsg,
            person=person,
            verb=verb,
            words=words,
            bare_word=bare_word,
            at=self._monotonic(),
            is_operator=self.network.people.is_operator(trigger),
            is_admin=self.network.is_admin(trigger.sender, person),
        )
        if is_chat_anywhere(words_in_english(request, voices_heard())):
            return
        if heard and heard.may_be_a_tail:
            self.worker.submit(person.contact, partial(self.casino.ask_again, request))
        else:
            self._unserved.setdefault(person.contact, request)
            if not self.worker.submit(person.contact, partial(self._serve, request)):
                self._unserved.pop(person.contact, None)

    def attempt_in(self, trigger: Trigger, said: Utterance, game: str) -> Intent | None:
        """At the sender's tables, or those of `game`, in any language that has been spoken."""
        tables = self.casino.tables
        there = tables if trigger.is_privmsg else tables.at(str(trigger.sender))
        dealt = [table for live in there if (table := live.table).is_dealt]
        if not dealt or self.replays.is_replayed(trigger):
            return None
        person = self._speaker(trigger)
        theirs = [table for table in dealt if person and table.seat_of(person.contact)]
        named = [table for table in theirs if game in ("", table.game_name)]
        return interpret(named, said, voices_heard())

    def tick(self) -> None:
        self.worker.submit_once("tick", self._tick_job())
        self._database.tick()
        for contact, request in list(self._unserved.items()) if self._database.is_silent else ():
            if request:
                self._unserved[contact] = None
                self.casino.explain_wait(request)

    def renamed(self, old: str, new: str) -> None:
        contact = self.network.people.renamed(old, new)
        if self._bot.nick == new:
            self.feedback.bot_changed()
            return
        if contact:
            self.feedback.spoke(contact, to_the_bot=False)
            self.worker.submit_always(partial(self.casino.renamed, contact), contact)
        if person := self.network.people.anywhere(new):
            self.worker.submit_always(partial(self.casino.follow, old, person), person.contact)

    def logged_in(self, nick: str, account: str | None) -> None:
        if self._bot.nick == nick:
            self.network.account = account
            self.feedback.bot_changed()
            return
        self.network.people.logged_in(nick, account)
        if account and (person := self.network.people.anywhere(nick)):
            self.worker.submit_always(partial(self.casino.follow, nick, person), person.contact)

    def disconnected(self, nick: str) -> None:
        for contact in self._with_guests(self.network.people.quit(nick)):
            self.worker.submit_always(partial(self.casino.disconnected, contact), contact)

    def kicked(self, trigger: Trigger) -> None:
        channel, nick = str(trigger.sender), trigger.args[1]
        kicker = self.network.people.speaker(trigger)
        if self._bot.nick == nick:  # it will not see what else is done there
            self.worker.submit_always(partial(self.casino.restricted, channel, kicker))
            self.feedback.kicked(trigger)
        elif victim := self.network.people.roster.called(nick):
            for contact in self._with_guests(victim.contact, channel):
                if self.web and (person := self.network.person(contact)):
                    self.worker.submit_always(partial(self.web.browsers.kicked, person))
                self.worker.submit_always(partial(self.casino.kicked, channel, contact, kicker))
        self.parted(channel, nick)

    def parted(self, channel: str, nick: str) -> None:
        if self._bot.nick == nick:
            self.network.channels.left(channel)
            self.worker.submit_always(partial(self.casino.ejected, channel))
            self.network.people.forget_unseen()
            return
        for contact in self._with_guests(self.network.people.parted(channel, nick), channel):
            self.worker.submit_always(partial(self.casino.parted, channel, contact), contact)

    def joined(self, trigger: Trigger) -> None:
        channel = str(trigger.sender)
        if trigger.nick != self._bot.nick:
            self.network.people.joined(trigger)
            return
        if self.network.people.bot_joined(channel):
            self.worker.submit_always(partial(self.casino.ejected, channel))
        self.feedback.bot_joined(channel)
        self.worker.submit_always(self._keep_notes)

    def who_answered(self, target: str) -> None:
        self.network.channels.members_listed(target)
        self.feedback.who_answered(target)

    def mode_changed(self, trigger: Trigger) -> None:
        channel, *change = trigger.args
        if not (change and self.network.channels.get(channel)):
            return
        parsed = self._bot.modeparser.parse(change[0], tuple(change[1:]))
        is_closing = any(is_added and mode in "bik" for _, mode, is_added, _ in parsed.modes)
        # A relay that is silenced, by whichever mode, has no private line to fall back on.
        may_mute = parsed.modes or not all(is_added for _, is_added, _ in parsed.privileges)
        if is_closing or (may_mute and self.network.bridges.members(channel)):
            setter = self.network.people.speaker(trigger)
            job = partial(self.casino.restricted, channel, setter, only_bridged=not is_closing)
            self.worker.submit_always(job)

    def _relayed(self, trigger: Trigger) -> Heard | None:
        """If this is the line that `unwrap` has just made."""
        return self._heard if self._heard and self._heard.line is trigger else None

    def _speaker(self, trigger: Trigger) -> Person | None:
        """None behind a relay that is not trusted."""
        heard = self._relayed(trigger)
        return heard.person if heard else self.network.people.speaker(trigger)

    def _with_guests(self, contact: Contact | None, channel: str | None = None) -> list[Contact]:
        """What happens to a relay happens to the people behind it."""
        return [contact, *self.network.bridges.carried_by(contact, channel)] if contact else []

    def _note_untrusted(self, heard: Heard) -> None:
        channel, relay = str(heard.line.sender), heard.relay
        if len(self._relayed_names) >= _MOST_SUSPECTS:
            self._relayed_names.clear()
        names = self._relayed_names.setdefault((channel, relay.contact), set())
        if len(names) < _NAMES_OF_A_RELAY:
            names.add(heard.line.nick.lower())
            if len(names) == _NAMES_OF_A_RELAY:
                self.worker.submit(relay.contact, partial(self.casino.hint_at, channel, relay))

    def _serve(self, request: Request) -> None:
        try:
            channel = request.channel and self.network.filed_as(request.channel)
            self.casino.handle(replace(request, channel=channel))
        finally:
            self._unserved.pop(request.person.contact, None)

    def _players(self) -> set[Contact]:
        return self.casino.players()

    def _tick_job(self) -> Callable[[], None]:
        now = self._monotonic()

        def tick() -> None:
            if self.web:
                self.web.browsers.tick()
            self.casino.tick(now)
            self._keep_notes()

        return tick

    def _caught_up(self, until: float) -> None:
        """Goes through the queue, behind every move that was read before the server's answer."""
        tick = self._tick_job()

        def catch_up() -> None:
            self.network.handled_until = until
            tick()

        self.worker.submit_always(catch_up)

    def _flooded(self, punishment: str, *, is_guess: bool = False) -> None:
        with self.network.outbox.changing() as courier:
            has_slowed = courier.pacer and courier.pacer.slow_down(self._monotonic())
        if has_slowed and self._slowdown:
            LOGGER.warning("The bot was %s for flooding, so the casino slows down.", punishment)
            self._slowdown.note(is_guess=is_guess)
            self.worker.submit_always(self._slowdown.sync)

    def _keep_notes(self) -> None:
        file_channels(self._database, self.network.channels)
        self._neighbours.look()
        if self._slowdown:
            self._slowdown.sync()


def _in_background(job: Callable[[], None]) -> "Future[None]":
    """Not in an executor, whose threads would keep the process from exiting."""
    outcome: Future[None] = Future()

    def run() -> None:
        try:
            job()
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(None)

    threading.Thread(target=run, name="casino-database", daemon=True).start()
    return outcome


def running(bot: Sopel | SopelWrapper) -> Runtime | None:
    """None for a moment during a reload."""
    runtime: Runtime | None = bot.memory.get(RUNTIME)
    return runtime
