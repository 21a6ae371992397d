"""Every event enters here, on one thread, and no failure gets past."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sopel_casino.chat.messages import Kind, Message
from sopel_casino.chat.people import Contact, Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.log import LOGGER
from sopel_casino.store.database import Unavailable
from sopel_casino.tables import clock, presence, routing
from sopel_casino.tables.allowance import Allowance
from sopel_casino.tables.change import Change
from sopel_casino.tables.clock import Countdown
from sopel_casino.tables.floor import Floor, Spot
from sopel_casino.tables.herald import Herald
from sopel_casino.tables.house import House
from sopel_casino.tables.logins import Logins
from sopel_casino.tables.model import Table
from sopel_casino.tables.opening import SOLO_MEMORY_SECONDS

RESUME_WITHIN_SECONDS = 24 * 3600
RESAVE_SECONDS = 3600
"""A quiet table is saved again, so that its age tells how long the bot was away."""
FAULTS_TO_CLOSE = 3

_DATABASE_DOWN = "That did not go through: my database is unavailable. Nothing is lost; try soon."
_DATABASE_BACK = "My database is back."
_FAULT = "Something went wrong on my side, and that did not go through. It is in my log."
_BROKEN = "Something went wrong with this game, so I have closed it. Any stakes go back."
_SLOW_DOWN = "That is a lot of commands. I will skip some for a moment; your moves still count."

TableAction = Callable[[Change, Table], None]


class Casino:
    def __init__(self, house: House, *, limit_replies: bool = True) -> None:
        self.house = house
        self.floor = Floor(house)
        self._herald = Herald(house)
        self._logins = Logins(house)
        self._allowance = Allowance()
        self._limit_replies = limit_replies
        self._is_started = False
        self._in_doubt = True
        """A commit that failed may still have landed, so memory is not trusted after one."""
        self._told_of_outage: set[Contact] = set()
        self._outage_is_logged = False

    def start(self) -> None:
        """Raises `NewerDatabase`. One that is merely unavailable is tried again on each tick."""
        try:
            self._load()
        except Unavailable as error:
            self._note_outage(None, error)

    def close(self) -> None:
        with suppress(Unavailable):
            self._herald.forget_sent()
        self.house.pages.close()

    def handle(self, request: Request) -> None:
        channel, contact = request.channel, request.person.contact
        if channel and not (self.floor.spot(channel) or self.house.serves(channel)):
            return
        now = self.house.clock()
        spent = self._limit_replies and self._allowance.is_spent(contact, now)
        if spent and not self._matters(request):
            if not request.bare and self._allowance.first_refusal(contact):
                self._tell(request, _SLOW_DOWN)
            return
        try:
            self._load()
            if not request.bare:
                self._logins.note(request.person)
            self._prepare_table(request)
            change = self.floor.apply(channel, lambda change: routing.route(change, request))
            if change.has_written or not spent:
                self._publish(change)
            lines = len(change.lines)
            if change.is_move:
                self._allowance.restore(contact)
                return
        except Refusal as refusal:
            lines = self._tell(request, self.house.voice.say(refusal.text), unless=spent)
        except Unavailable as error:
            self._note_outage(channel, error)
            lines = self._tell(request, _DATABASE_DOWN, unless=contact in self._told_of_outage)
            self._told_of_outage.add(contact)
        except Exception:
            LOGGER.exception("The %s command failed in %s", request.verb, channel or "private")
            lines = self._tell(request, _FAULT, unless=spent)
        if not spent:
            self._allowance.charge(contact, lines, now)

    def parted(self, channel: str, contact: Contact) -> None:
        if spot := self.floor.spot(channel):
            self._attend(spot, partial(presence.parted, contact=contact))

    def disconnected(self, contact: Contact) -> None:
        for spot in self.floor:
            if spot.table.seat_of(contact):
                self._attend(spot, partial(presence.disconnected, contact=contact))

    def renamed(self, contact: Contact) -> None:
        for spot in self.floor:
            if spot.table.seat_of(contact):
                self._attend(spot, presence.welcome_back)

    def ejected(self, channel: str) -> None:
        """The bot itself has left the channel."""
        if spot := self.floor.spot(channel):
            spot.suspend(self.house.clock())

    def tick(self, now: float) -> None:
        self._allowance.prune(now)
        alone = self.house.played_alone
        for key in [key for key, at in alone.items() if now - at > SOLO_MEMORY_SECONDS]:
            del alone[key]
        try:
            self._load()
            self._herald.announce_owed()
            for spot in self.floor:
                self._tick_table(spot, now)
                if self._in_doubt:
                    return  # each further table would wait for the same lock
            self._herald.forget_sent()
            self.house.pages.refresh_all_if_due(now)
            self._outage_is_logged = False
        except Unavailable as error:
            self._note_outage(None, error)

    def _tick_table(self, spot: Spot, now: float) -> None:
        def check(change: Change, table: Table) -> None:
            if now - table.saved_at > RESAVE_SECONDS:
                table.saved_at = now
            if spot.countdown:
                clock.tick(change, table, spot.countdown, now)

        if self._has_expired(spot):
            return
        if spot.faults >= FAULTS_TO_CLOSE:
            self.floor.discard(spot, "its game keeps failing")
            self.house.host.announce(spot.table.channel, [Message(_BROKEN, kind=Kind.RESULT)], True)
        else:
            self._attend(spot, check)

    def _attend(self, spot: Spot, action: TableAction) -> None:
        """Run something that no player asked for, if the bot is at the table."""
        channel = spot.table.channel
        if self.house.host.obstacle_in(channel):
            spot.suspend(self.house.clock())
            return
        try:
            if self.floor.spot(channel) is spot and not self._has_expired(spot):
                self._resume(spot)
                self._apply(spot, action)
                spot.faults = 0
        except Unavailable as error:
            self._note_outage(channel, error)
        except Exception:
            spot.faults += 1
            LOGGER.exception("The table in %s failed", channel)

    def _prepare_table(self, request: Request) -> None:
        if request.channel is None and routing.is_table_verb(request.verb):
            for other in self.floor:
                if other.table.seat_of(request.person.contact):
                    raise Refusal(f"Type that in {other.table.channel}.")
        spot = self.floor.spot(request.channel)
        if spot and not self._has_expired(spot):
            if self.house.host.obstacle_in(spot.table.channel):
                raise Refusal("I have only just come in. The game goes on in a moment.")
            self._resume(spot)

    def _has_expired(self, spot: Spot) -> bool:
        """Closes a table that has been suspended for too long."""
        if spot.countdown or self.house.clock() - spot.suspended_at <= RESUME_WITHIN_SECONDS:
            return False
        self.floor.discard(spot, "it could not be resumed within a day")
        return True

    def _resume(self, spot: Spot) -> None:
        if spot.countdown is None:
            since, news = spot.suspended_at, spot.resume_news
            self._apply(spot, partial(presence.resume, since=since, news=news))

    def _apply(self, spot: Spot, action: TableAction) -> None:
        def on_table(change: Change) -> None:
            assert change.table is not None
            action(change, change.table)

        self._publish(self.floor.apply(spot.table.channel, on_table), unasked=True)

    def _publish(self, change: Change, unasked: bool = False) -> None:
        host, channel = self.house.host, change.channel
        for follow_up in change.afterwards:
            follow_up()
        if change.has_written:
            self._told_of_outage.clear()
        messages = change.messages()
        if channel is None or not (change.has_written or unasked):
            host.reply(channel, messages)
            return
        spot = self.floor.spot(channel)
        turn = spot.table.waiting().turn if spot else None
        running = spot.countdown.turn if spot and spot.countdown else None
        new_turn = turn != running or change.restarts_clock or change.closed is not None
        if messages or new_turn:
            receipts = host.announce(channel, messages, new_turn)
            if spot and turn is not None and new_turn:
                spot.countdown = Countdown(turn, receipts, change.now)
        if change.closed and change.closed.proof:
            self._herald.posted(change.closed.id, channel)

    def _load(self) -> None:
        if not self._in_doubt:
            return
        if not self._is_started:
            self.house.database.upgrade()
        self.floor.load()
        self._herald.load()
        if not self._is_started:
            self.house.scoreboard.prepare()
        self._is_started, self._in_doubt = True, False

    def _note_outage(self, channel: str | None, error: Unavailable) -> None:
        if not self._outage_is_logged:
            LOGGER.error("The database is unavailable: %s", error)
        self._in_doubt = self._outage_is_logged = True
        if spot := self.floor.spot(channel):
            spot.suspend(self.house.clock(), _DATABASE_BACK)

    def _matters(self, request: Request) -> bool:
        """Whether a command goes through although its sender has asked too much."""
        spot = self.floor.spot(request.channel)
        if spot is None:
            return False
        table = spot.table
        if request.can_moderate and request.verb in ("stop", "remove", "pause"):
            return True
        is_move = table.is_dealt and request.verb in (*table.game.moves, table.game_name)
        is_seated = table.seat_of(request.person.contact) is not None
        return is_seated and (is_move or request.verb == "leave")

    def _tell(self, request: Request, text: str, unless: bool = False) -> int:
        """Returns the number of lines sent."""
        if unless:
            return 0
        person, spot = request.person, self.floor.spot(request.channel)
        settings = spot.table.settings if spot else self.house.preferences.defaults
        style = self.house.preferences.style(person.nick, person.account, bool(settings["color"]))
        self.house.host.reply(request.channel, [Message(text, person.contact, style=style)])
        return 1
