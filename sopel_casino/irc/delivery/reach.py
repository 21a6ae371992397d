"""Who can be reached, and what a refusal means for a line and for its destination."""

from sopel_casino.core.log import LOGGER
from sopel_casino.core.messages import Fate, Obstacle
from sopel_casino.core.people import Contact
from sopel_casino.irc.delivery.destinations import Destination, Reader, Room
from sopel_casino.irc.delivery.flight import Attempt
from sopel_casino.irc.delivery.lines import Line, without_colour
from sopel_casino.irc.delivery.link import Link
from sopel_casino.irc.delivery.refusals import Cause, Rejection

NEW_TARGET_SECONDS = 30.0
"""Until the next try, where the server names no time. Solanum frees a slot each minute."""

_MOST_READERS = 2000
_SILENT_FOR_A_NOTICE = (Obstacle.CALLER_ID, Obstacle.REGISTERED_ONLY)


class Reach:
    def __init__(self, link: Link) -> None:
        self._link = link
        self.rooms: dict[str, Room] = {}
        self.readers: dict[Contact, Reader] = {}
        self._limits_targets = False
        self._no_new_targets_until = float("-inf")

    def room(self, channel: str) -> Room:
        if channel not in self.rooms:
            self.rooms[channel] = Room(modes=self._link.modes(channel))
        return self.rooms[channel]

    def reader(self, contact: Contact) -> Reader:
        if contact not in self.readers:
            if len(self.readers) >= _MOST_READERS:
                self.readers = {c: r for c, r in self.readers.items() if self._link.nick_of(c)}
            self.readers[contact] = Reader()
        return self.readers[contact]

    def destination(self, line: Line) -> Destination:
        return self.reader(line.reader) if line.reader else self.room(line.channel or "")

    def whisper_channel(self, nick: str) -> str | None:
        """Only once it is needed: these commands carry no tags and bring no echo."""
        return self._link.whisper_channel(nick) if self._limits_targets else None

    def bars_new_targets(self, now: float) -> bool:
        return now < self._no_new_targets_until

    def refuses(self, contact: Contact, nick: str, now: float) -> bool:
        """Whether writing to them is known to be useless."""
        reader = self.reader(contact)
        is_new = not reader.is_known_target and not self.whisper_channel(nick)
        if is_new and self.bars_new_targets(now):
            # Each further try would lengthen the wait, and ircu soon stops reporting them.
            reader.refuse(Obstacle.TARGET_LIMIT, self._no_new_targets_until)
        return reader.obstacle_at(now) is not None

    def spoke(self, contact: Contact, to_the_bot: bool) -> None:
        reader = self.reader(contact)
        reader.is_known_target |= to_the_bot
        if to_the_bot or reader.obstacle is not Obstacle.TARGET_LIMIT:
            reader.try_again()

    def channel_changed(self, channel: str, now: float) -> None:
        self.room(channel).change(self._link.modes(channel), now)

    def bot_changed(self, now: float) -> None:
        """It has a new nick, account or voice."""
        for channel in self.rooms:
            self.channel_changed(channel, now)
        for reader in self.readers.values():
            reader.try_again()
        self._no_new_targets_until = float("-inf")

    def judge(self, attempt: Attempt, line: Line, rejection: Rejection | None, now: float) -> Fate:
        """WAITING means that the line should go again."""
        if rejection and rejection.reason is Cause.LINK_LOST:
            return Fate.WAITING
        if line.reader:
            return self._judge_private(attempt, line, line.reader, rejection, now)
        channel = line.channel or ""
        room, text = self.room(channel), attempt.command.text or ""
        if rejection is None:
            room.accepted(attempt.sent_at)
            return Fate.ACCEPTED
        if self._link.is_in(channel):
            room.refused(rejection, text != without_colour(text), now)
            self.log_if_muted(channel, rejection.text or "no reason given")
        return Fate.REFUSED if line.is_reply and room.is_muted else Fate.WAITING

    def _judge_private(
        self,
        attempt: Attempt,
        line: Line,
        contact: Contact,
        rejection: Rejection | None,
        now: float,
    ) -> Fate:
        reader, nick = self.reader(contact), self._link.nick_of(contact)
        if nick is None:
            return Fate.DROPPED
        if self._link.fold(nick) != attempt.target:
            return Fate.WAITING  # the nick changed before the server came to this line
        if rejection is None:
            reader.obstacle = None
            reader.is_known_target |= not attempt.through
            return Fate.ACCEPTED
        reason = rejection.reason
        if reason is Cause.TOO_FAST:
            reader.throttle(now)
            line.needs_answer = False
            return Fate.WAITING
        if reason is Obstacle.TARGET_LIMIT:
            self._limits_targets, reader.is_known_target = True, False
            if not attempt.through and self.whisper_channel(nick):
                return Fate.WAITING
            until = now + (NEW_TARGET_SECONDS if rejection.wait is None else rejection.wait + 1)
            if rejection.wait is not None:
                self._no_new_targets_until = max(self._no_new_targets_until, until)
            reader.refuse(reason, until)
        elif isinstance(reason, Obstacle):
            reader.refuse(reason)
        elif reason is Cause.VANISHED and reader.obstacle in _SILENT_FOR_A_NOTICE:
            reader.refuse(reader.obstacle)
        elif reason is Cause.VANISHED and attempt.verb == "NOTICE":
            line.needs_answer = True
            return Fate.WAITING
        else:
            reader.refuse(Obstacle.UNEXPLAINED)
        return Fate.REFUSED

    def log_if_muted(self, channel: str, why: str) -> None:
        room = self.room(channel)
        if (room.is_muted or room.is_moderated) and not room.is_logged:
            room.is_logged = True
            LOGGER.warning(
                "The bot cannot speak in %s (%s), so games there wait. "
                "It needs voice, an account, or the ban or quiet on it lifted.",
                channel,
                why,
            )
