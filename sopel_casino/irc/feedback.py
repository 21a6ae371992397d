"""What the server's lines mean for delivery, and which are old. Runs on Sopel's read loop.

Servers say no in many ways, and this is the one place that reads them: numerics, notices, and the
reasons for a kick or a disconnect. It also reports what may have cleared an obstacle, and the
commands of Sopel's own that count towards the server's flood limit.
"""

import re
from collections.abc import Callable, Sequence

from sopel.bot import Sopel
from sopel.trigger import Trigger

from sopel_casino.core.log import LOGGER
from sopel_casino.core.messages import Obstacle
from sopel_casino.core.people import Contact
from sopel_casino.irc.delivery.flight import Mishap, Rejection
from sopel_casino.irc.network import Network

NUMERICS: dict[str, Obstacle | Mishap] = {
    "401": Mishap.NO_SUCH_NICK,
    "404": Obstacle.UNEXPLAINED,
    "408": Obstacle.UNEXPLAINED,
    "439": Obstacle.TARGET_LIMIT,
    "441": Obstacle.TARGET_LIMIT,
    "477": Obstacle.REGISTERED_ONLY,
    "486": Obstacle.REGISTERED_ONLY,
    "489": Obstacle.TARGET_LIMIT,
    "531": Obstacle.UNEXPLAINED,
    "707": Obstacle.TARGET_LIMIT,
    "716": Obstacle.CALLER_ID,
}
"""Each names the target first; 489 names the channel of a CNOTICE."""
MASK_NUMERICS = {"367": "b", "728": "q"}
"""An entry of a channel's list of bans, or of quiets."""

_ABOUT_WHISPERS = ("441", "489")
_ABOUT_LOGIN = re.compile("regist|identif|log(ged)? ?in", re.I)
_WAIT = re.compile(r"wait (\d{1,4}) sec")
_THROTTLED = re.compile(r"Message to (\S+) throttled due to flooding")
"""Solanum has no numeric for this."""
_FLOODING = re.compile("flood|recvq", re.I)
_JOIN_COST = 4
"""In commands. A JOIN counts double on most servers, and Sopel follows it with MODE and WHO."""
_LEARNING_SECONDS = 120
"""For how long after connecting the server's clock is compared with the bot's."""


def read_numeric(numeric: str, arguments: Sequence[str]) -> Rejection:
    reason, text = NUMERICS[numeric], arguments[-1]
    if reason is Obstacle.UNEXPLAINED and _ABOUT_LOGIN.search(text):
        reason = Obstacle.REGISTERED_ONLY
    wait = _WAIT.search(text)
    seconds = float(wait[1]) if wait else None
    return Rejection(reason, seconds, f"{numeric} {text}", numeric in _ABOUT_WHISPERS)


class Feedback:
    def __init__(
        self,
        bot: Sopel,
        network: Network,
        monotonic: Callable[[], float],
        flooded: Callable[[str], None],
    ) -> None:
        self._bot = bot
        self._network = network
        self._channels = network.channels
        self._outbox = network.outbox
        self._monotonic = monotonic
        self._flooded = flooded
        self._was_told_why = False

    def said(self, trigger: Trigger) -> None:
        """Every PRIVMSG and NOTICE comes here."""
        if trigger.nick == self._bot.nick:
            with self._outbox.changing() as courier:
                courier.echoed(trigger.args[0], trigger.args[-1], self._monotonic())
        elif trigger.nick.startswith("*"):  # ZNC's own voice
            if "Error from server" in trigger:
                self.disconnected(trigger)
        elif trigger.user:
            self._heard_someone(trigger)
        elif throttled := _THROTTLED.search(trigger):
            self._refuse(throttled[1], Rejection(Mishap.TOO_FAST, text="throttled"))

    def spoke(self, contact: Contact, *, to_the_bot: bool) -> None:
        with self._outbox.changing() as courier:
            courier.destinations.spoke(contact, to_the_bot)

    def answered(self, trigger: Trigger) -> None:
        with self._outbox.changing() as courier:
            for token in trigger.args:
                courier.answered(token.upper(), self._monotonic())

    def refused(self, trigger: Trigger) -> None:
        if len(trigger.args) < 3:
            return
        target = trigger.args[1]
        was_ours = self._refuse(target, read_numeric(trigger.event, trigger.args))
        if trigger.event == "477":  # Sopel takes this for a failed JOIN, and sends another
            self._count_commands(2)
        if was_ours and _FLOODING.search(trigger):
            self._flooded(f"muted in {target}")

    def mode_changed(self, target: str, trigger: Trigger) -> None:
        if trigger.event == "MODE" and self._channels.get(target) and len(trigger.args) > 2:
            change = self._bot.modeparser.parse(trigger.args[1], tuple(trigger.args[2:]))
            for _, mode, is_set, mask in change.modes:
                self._network.link.silencers.note(target, mode, mask or "", is_set=is_set)
        if trigger.event == "MODE" and self._bot.nick in trigger.args:
            self.bot_changed()
        self._channel_changed(target)

    def mask_listed(self, trigger: Trigger) -> None:
        mode = MASK_NUMERICS[trigger.event]
        place = 2 if mode == "b" else 3  # a quiet's line names its mode first
        if len(trigger.args) > place:
            channel = trigger.args[1]
            self._network.link.silencers.note(channel, mode, trigger.args[place], is_set=True)
            self._channel_changed(channel)

    def bot_changed(self) -> None:
        with self._outbox.changing() as courier:
            courier.destinations.bot_changed(self._monotonic())

    def bot_joined(self, channel: str) -> None:
        self._network.link.silencers.forget(channel)
        self._count_commands(_JOIN_COST)
        self._channel_changed(channel)

    def who_answered(self, target: str) -> None:
        with self._outbox.locked() as courier:
            courier.watch.heard_at = self._monotonic()
        if self._channels.get(target):
            self._channel_changed(target)
        else:
            self._count_commands(1)  # Sopel asks about each newcomer

    def kicked(self, trigger: Trigger) -> None:
        LOGGER.warning(
            "The bot was kicked from %s, so games there wait. It needs to join again, "
            "which Sopel does by itself only with hold_ground in [admin].",
            trigger.sender,
        )
        if len(trigger.args) > 2 and _FLOODING.search(trigger):
            self._flooded(f"kicked from {trigger.sender}")

    def is_lost_in_a_rush(self) -> bool:
        """A write to a socket that the server has closed can destroy its unread "Excess Flood"."""
        if self._bot.backend.is_connected() or self._bot.hasquit or self._was_told_why:
            return False
        with self._outbox.locked() as courier:
            return bool(courier.pacer and courier.pacer.was_rushing() and courier.flight.unread)

    def disconnected(self, reason: str) -> None:
        self._was_told_why = True
        if _FLOODING.search(reason):
            self._flooded("disconnected")

    def _heard_someone(self, trigger: Trigger) -> None:
        now, target = self._monotonic(), trigger.args[0]
        with self._outbox.locked() as courier:
            courier.watch.heard_at = now
            if self._channels.rank(target, trigger.nick) == 0:
                courier.destinations.audience(self._channels.spelling(target)).count_line(now)
        if person := self._network.people.roster.called(trigger.nick):
            self.spoke(person.contact, to_the_bot=bool(trigger.is_privmsg))

    def _refuse(self, target: str, rejection: Rejection) -> bool:
        with self._outbox.changing() as courier:
            was_ours = courier.refused(target, rejection, self._monotonic())
        if was_ours:
            LOGGER.info("The server refused a line to %s: %s", target, rejection.text)
        return was_ours

    def _channel_changed(self, name: str) -> None:
        link, channel = self._network.link, self._channels.get(name)
        if channel is None:
            return
        if link.dialect.diverts_muted in channel.modes and link.silencers.ask(name):
            self._count_commands(1)
        with self._outbox.changing() as courier:
            courier.destinations.channel_changed(self._channels.spelling(name), self._monotonic())

    def _count_commands(self, number: int) -> None:
        with self._outbox.changing() as courier:
            courier.other_commands(number, self._monotonic())


class Replays:
    """Tells the lines that a bouncer or a server plays back from those that are typed now.

    An old line comes in a batch, or is dated before this connection by the server's clock.
    """

    def __init__(
        self, bot: Sopel, clock: Callable[[], float], monotonic: Callable[[], float]
    ) -> None:
        self._monotonic = monotonic
        self._started_at = monotonic()
        # After a reload, the times of the bot's own joins are on the server's clock.
        joins = (c.join_time.timestamp() for c in list(bot.channels.values()) if c.join_time)
        self._guessed_start = min([clock(), *joins])
        self._servers_start: float | None = None

    def note_time(self, trigger: Trigger) -> None:
        """Learn the server's clock from a line. One that is late or old cannot set it back."""
        elapsed = self._monotonic() - self._started_at
        if "time" in trigger.tags and elapsed < _LEARNING_SECONDS:
            start = trigger.time.timestamp() - elapsed
            self._servers_start = max(start, self._servers_start or start)

    def is_replayed(self, trigger: Trigger) -> bool:
        start = self._servers_start or self._guessed_start
        is_old = "time" in trigger.tags and trigger.time.timestamp() < start
        return is_old or "batch" in trigger.tags
