"""Tells delivery what the server's lines mean for it. Runs on Sopel's read loop."""

from collections.abc import Callable

from sopel.bot import Sopel
from sopel.trigger import Trigger

from sopel_casino.core.log import LOGGER
from sopel_casino.core.people import Contact
from sopel_casino.irc.connection import was_reset
from sopel_casino.irc.delivery import refusals
from sopel_casino.irc.delivery.refusals import Cause, Rejection
from sopel_casino.irc.network import Network

_JOIN_COST = 4
"""In commands. A JOIN counts double on most servers, and Sopel follows it with MODE and WHO."""
_BAN_SECONDS = 10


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
        self._outbox = network.outbox
        self._monotonic = monotonic
        self._flooded = flooded
        self._server_banned_at: dict[str, float] = {}
        self._was_told_why = False

    def said(self, trigger: Trigger) -> None:
        """Every PRIVMSG and NOTICE comes here, so the usual one takes no lock."""
        network, now = self._network, self._monotonic()
        if trigger.nick == self._bot.nick:
            with self._outbox.changing() as dispatcher:
                dispatcher.echoed(trigger.args[0], trigger.args[-1], now)
        elif trigger.nick.startswith("*"):  # ZNC's own voice
            if "Error from server" in trigger:
                self._slow_down_for(trigger)
        elif not trigger.user:
            if target := refusals.throttled_target(trigger):
                with self._outbox.changing() as dispatcher:
                    was_ours = dispatcher.refused(target, Rejection(Cause.TOO_FAST), now)
                if was_ours:
                    LOGGER.info("The server refused a line to %s: throttled", target)
        else:
            network.dispatcher.watch.heard_at = now
            known = network.people.roster.called(trigger.nick)
            reader = known and network.dispatcher.reach.readers.get(known.contact)
            if known and (trigger.is_privmsg or (reader and reader.obstacle)):
                self.spoke(known.contact, to_the_bot=bool(trigger.is_privmsg))

    def spoke(self, contact: Contact, *, to_the_bot: bool) -> None:
        with self._outbox.changing() as dispatcher:
            dispatcher.reach.spoke(contact, to_the_bot)

    def answered(self, trigger: Trigger) -> None:
        with self._outbox.changing() as dispatcher:
            for token in trigger.args:
                dispatcher.answered(token.upper(), self._monotonic())

    def refused(self, trigger: Trigger) -> None:
        if len(trigger.args) < 3:
            return
        target, now = trigger.args[1], self._monotonic()
        rejection = refusals.read_numeric(trigger.event, trigger.args)
        with self._outbox.changing() as dispatcher:
            was_ours = dispatcher.refused(target, rejection, now)
            if trigger.event == "477":  # Sopel takes this for a failed JOIN, and sends another
                dispatcher.other_commands(2, now)
        if was_ours:
            LOGGER.info(
                "The server refused a line to %s: %s %s", target, trigger.event, rejection.text
            )
        banned_at = self._server_banned_at.get(self._network.fold(target), float("-inf"))
        if was_ours and (refusals.blames_flooding(trigger) or now - banned_at < _BAN_SECONDS):
            self._flooded(f"muted in {target}")

    def mode_changed(self, target: str, trigger: Trigger) -> None:
        channels, now = self._network.channels, self._monotonic()
        channel = channels.get(target)
        if channel and "f" in channel.modes and not trigger.user and "+b" in trigger.args[1]:
            self._server_banned_at[self._network.fold(target)] = now
        with self._outbox.changing() as dispatcher:
            if trigger.event == "MODE" and self._bot.nick in trigger.args:
                dispatcher.reach.bot_changed(now)
            elif channel:
                dispatcher.reach.channel_changed(channels.spelling(target), now)

    def bot_changed(self) -> None:
        with self._outbox.changing() as dispatcher:
            dispatcher.reach.bot_changed(self._monotonic())

    def bot_joined(self, channel: str) -> None:
        with self._outbox.changing() as dispatcher:
            dispatcher.other_commands(_JOIN_COST, self._monotonic())
            dispatcher.reach.channel_changed(
                self._network.channels.spelling(channel), self._monotonic()
            )

    def who_answered(self, target: str) -> None:
        """Sopel asks about each newcomer, which counts towards the server's flood limit."""
        with self._outbox.changing() as dispatcher:
            now = dispatcher.watch.heard_at = self._monotonic()
            if self._network.channels.get(target):
                dispatcher.reach.channel_changed(self._network.channels.spelling(target), now)
            else:
                dispatcher.other_commands(1, now)

    def kicked(self, trigger: Trigger) -> None:
        LOGGER.warning(
            "The bot was kicked from %s, so games there wait. It needs to join again, "
            "which Sopel does by itself only with hold_ground in [admin].",
            trigger.sender,
        )
        if len(trigger.args) > 2 and refusals.blames_flooding(trigger):
            self._flooded(f"kicked from {trigger.sender}")

    def disconnected(self, reason: str) -> None:
        self._was_told_why = True
        self._slow_down_for(reason)

    def closing(self) -> None:
        """A write to a socket that the server has closed can destroy its unread ERROR."""
        if not was_reset(self._bot.backend) or self._bot.hasquit or self._was_told_why:
            return
        with self._outbox.reading() as dispatcher:
            pacer = dispatcher.pacer
            is_likely = pacer and pacer.may_have_flooded and bool(dispatcher.flight.unread)
        if is_likely:
            self._flooded("probably disconnected")

    def _slow_down_for(self, reason: str) -> None:
        if refusals.blames_flooding(reason):
            self._flooded("disconnected")
