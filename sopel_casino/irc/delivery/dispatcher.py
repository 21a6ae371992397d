"""Decides what to write next, and settles each line by what comes back."""

import secrets
from collections.abc import Collection, Sequence
from functools import partial
from itertools import count

from sopel_casino.core.messages import Fate, Message, Obstacle, Priority
from sopel_casino.core.people import Contact
from sopel_casino.irc.delivery import addressing
from sopel_casino.irc.delivery.backlog import Backlog
from sopel_casino.irc.delivery.flight import Attempt, Flight, Verdict, refuse
from sopel_casino.irc.delivery.lines import Line, Venue
from sopel_casino.irc.delivery.link import Link
from sopel_casino.irc.delivery.pacing import Pacer
from sopel_casino.irc.delivery.reach import Reach
from sopel_casino.irc.delivery.refusals import Cause, Rejection
from sopel_casino.irc.delivery.watch import Watch

_NEVER = float("inf")


class Dispatcher:
    def __init__(self, link: Link, pacer: Pacer | None) -> None:
        """Without a pacer there is no server: a line goes at once, and counts as accepted."""
        self.link = link
        self.pacer = pacer
        self.backlog = Backlog(partial(addressing.split, link), is_paced=pacer is not None)
        self.flight = Flight()
        self.reach = Reach(link)
        self.watch = Watch()
        self.wake_at = _NEVER
        """When `next` may have something again, if nothing is heard meanwhile."""
        self._tokens = map(f"CASINO{secrets.token_hex(2).upper()}{{}}".format, count())
        self._unwritable_until = -_NEVER

    def reply(self, channel: str | None, messages: Sequence[Message], now: float) -> None:
        self.backlog.reply(channel, messages, now)
        if channel and self.reach.room(channel).is_muted and not self._is_open(now, channel, None):
            self.backlog.lane(channel).drop_public_replies()

    def next(self, now: float) -> Attempt | None:
        """The command to write now, which is then in flight. Report it to `written`."""
        self._settle(self.flight.expire(now), now)
        if self.watch.is_blind(now):
            self._settle(self.flight.presume_read(now), now)
        self.wake_at = self.flight.next_expiry or _NEVER
        if not self._is_due(self._unwritable_until, now):
            return None
        attempt = self._next_paced(self.pacer, now) if self.pacer else self._next_line(now)
        if attempt:
            self.flight.unread.append(attempt)
            if attempt.line:
                attempt.line.become(Fate.SENT)
                self.reach.destination(attempt.line).sent_at.append(now)
        return attempt

    def written(self, attempt: Attempt, succeeded: bool, now: float) -> None:
        if not succeeded:
            self._unwritable_until = now + 1
            self.flight.unread = [other for other in self.flight.unread if other is not attempt]
            self._settle(refuse([attempt], Rejection(Cause.LINK_LOST)), now)
        elif self.pacer is None:
            self._settle(self.flight.presume_read(now), now)

    def echoed(self, target: str, text: str, now: float) -> None:
        """The bot has seen a line of its own, perhaps another plugin's."""
        if not self.link.has_echo:
            if not any(attempt.command.text == text for attempt in self.flight.unread):
                self.other_commands(1, now)
        elif verdicts := self.flight.echoed(self.link.fold(target), text, now):
            self.watch.answered(now)
            self._settle(verdicts, now)
        else:
            self.watch.heard_at = now
            self.other_commands(1, now)

    def other_commands(self, number: int, now: float) -> None:
        """Sopel and other plugins share the server's limit, and the bouncer's queue."""
        if self.pacer:
            self.pacer.charge(now, number)
            self.watch.queued_elsewhere(number, now)

    def answered(self, token: str, now: float) -> None:
        if (verdicts := self.flight.answered(token, now)) is not None:
            self.watch.answered(now, probe=True)
            self._settle(verdicts, now)

    def refused(self, target: str, rejection: Rejection, now: float) -> bool:
        """Whether it was about one of the casino's lines."""
        verdicts = self.flight.refused(self.link.fold(target), rejection, now)
        self.watch.heard_at = now
        if verdicts and rejection.wait is not None:
            # ircu drops the next lines to new targets too, and reports only the first few.
            later = self.flight.written_after(verdicts[0][0])
            verdicts += refuse(list(filter(self._is_to_new_target, later)), rejection)
        self._settle(verdicts, now)
        return bool(verdicts)

    def obstacle_in(self, channel: str, now: float) -> Obstacle | None:
        if self.watch.is_silent(self.flight.unread, now):
            return Obstacle.SILENT
        room = self.reach.room(channel)
        if room.is_muted and now >= room.paused_until and not self._owes(channel):
            room.is_muted = False  # with nothing to try, only the next line can tell
        self.reach.log_if_muted(channel, "the channel is +m")
        return Obstacle.MUTED if room.is_muted or room.is_moderated else None

    def proved_at(self, now: float) -> float:
        """All that the server had for the bot before this time has been read."""
        return now if self.watch.is_blind(now) else self.flight.proved_at

    def _next_paced(self, pacer: Pacer, now: float) -> Attempt | None:
        unread, is_blind = self.flight.unread, self.watch.is_blind(now)
        window = pacer.window(self.link, now)
        is_full = window.is_full(unread)
        if self.backlog and not is_full and self._is_due(pacer.ready_at(is_blind), now):
            yielding = self.backlog.precedence.yielding(now)
            held = self._held_back(yielding)
            attempt = self._next_line(now, held, is_sparing=Priority.BYSTANDER in yielding)
            # Behind a throttle an early probe would be one more command ahead of a move.
            is_full = not pacer.is_throttled and self.backlog.holds_any(held)
            if attempt and attempt.line:
                if not unread or window.fits(unread, attempt.size):
                    pacer.sent(now)
                    return attempt
                self.backlog.put_back(attempt.line, keeps_turn=True)
                is_full = True
        if not self._is_due(self.watch.probe_at(unread, is_full, pacer.is_slow(now), now), now):
            return None
        self.watch.probed(now)
        pacer.charge(now)
        return addressing.probe(self.link, next(self._tokens), now)

    def _held_back(self, yielding: set[Priority]) -> set[Priority]:
        """A written line cannot be passed, so a game finds only one of the others in flight."""
        in_flight = {attempt.line.priority for attempt in self.flight.unread if attempt.line}
        return yielding if yielding & in_flight else set()

    def _next_line(
        self, now: float, held: Collection[Priority] = (), *, is_sparing: bool = False
    ) -> Attempt | None:
        def may_go(venue: Venue, priority: Priority, reader: Contact | None) -> bool:
            if priority in held or not self._is_open(now, venue, reader):
                return False
            if is_sparing and priority is Priority.BYSTANDER and isinstance(venue, str):
                return bool(reader) or self._is_due(self.reach.room(venue).spares_line_at(), now)
            return True

        while line := self.backlog.take(now, may_go):
            if line.reader is None:
                if line.priority is Priority.BYSTANDER:
                    self.reach.room(line.channel or "").spare_line_at = now
                return addressing.public(self.link, self.reach, line, line.channel or "", now)
            nick = self.link.nick_of(line.reader)
            if nick and not self.reach.refuses(line.reader, nick, now):
                return addressing.private(self.link, self.reach, line, nick, now)
            line.become(Fate.REFUSED if nick else Fate.DROPPED)
        return None

    def _is_open(self, now: float, venue: Venue, reader: Contact | None) -> bool:
        if reader:
            if self.reach.bars_new_targets(now) and self.flight.has_open_line_to(reader):
                return False  # its receipt will tell whether they still count as new
            return self._is_due(self.reach.reader(reader).opens_at(), now)
        if not isinstance(venue, str):
            return True
        room = self.reach.room(venue)
        if not self.link.is_in(venue) or (room.in_doubt and self._in_flight_to(venue)):
            return False
        return self._is_due(room.opens_at(), now)

    def _is_due(self, at: float, now: float) -> bool:
        if at > now:
            self.wake_at = min(self.wake_at, at)
        return at <= now

    def _in_flight_to(self, channel: str) -> bool:
        target = self.link.fold(channel)
        return any(attempt.target == target for attempt in self.flight.unread)

    def _owes(self, channel: str) -> bool:
        return self.backlog.holds_public_news(channel) or self._in_flight_to(channel)

    def _is_to_new_target(self, attempt: Attempt) -> bool:
        reader = attempt.line and attempt.line.reader
        if not reader or attempt.expects_echo or attempt.through:
            return False
        return not self.reach.reader(reader).is_known_target

    def _settle(self, verdicts: list[Verdict], now: float) -> None:
        for attempt, rejection in verdicts:
            if attempt.line:
                fate = self.reach.judge(attempt, attempt.line, rejection, now)
                attempt.has_failed = fate is not Fate.ACCEPTED
                self._decide(attempt.line, fate)
            if self.pacer and rejection is None:
                # Waiting for its probe to be written is not the server's doing.
                asked_at = max(attempt.sent_at, self.flight.proved_at)
                self.pacer.accepted(attempt.sent_at, asked_at, now)

    def _decide(self, line: Line, fate: Fate) -> None:
        venue = line.parcel.venue
        if fate is Fate.WAITING:
            self.backlog.put_back(line)
        else:
            line.become(fate)
        if isinstance(venue, str) and self.reach.room(venue).is_muted:
            self.backlog.lane(venue).drop_public_replies()
