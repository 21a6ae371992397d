"""Decides what to write next, and settles each line by what comes back.

`next` gives the next piece of the backlog whose destination is open, if the pacer has room for it,
or else a probe if the watch wants one. `echoed`, `answered` and `refused` take the server's
answers, have the flight say which pieces they are about, and either close those receipts or put
the pieces back. Time is always an argument, so the tests run hours of it in a moment.
"""

import secrets
from collections.abc import Collection, Sequence
from itertools import count

from sopel_casino.core.messages import Fate, Message, Obstacle, Priority
from sopel_casino.core.people import Contact
from sopel_casino.irc.delivery.backlog import Backlog, Origin, Piece
from sopel_casino.irc.delivery.destinations import Destinations
from sopel_casino.irc.delivery.flight import Attempt, Flight, Mishap, Rejection, Verdict, refuse
from sopel_casino.irc.delivery.link import LONGEST_NICK, Link, Packet
from sopel_casino.irc.delivery.pacing import Pacer
from sopel_casino.irc.delivery.watch import Watch
from sopel_casino.irc.render import render, without_colour

CONTEXT_TAGS = ("channel-context", "draft/channel-context")
"""The tag that files a private line under a channel. Servers and clients know either name."""

_SOPEL_CUTS_AT = 512
"""Tags included."""
_NEVER = float("inf")


class Courier:
    def __init__(self, link: Link, pacer: Pacer | None) -> None:
        """Without a pacer there is no server: a line goes at once, and counts as accepted."""
        self.link = link
        self.pacer = pacer
        self.backlog = Backlog(self._split, is_paced=pacer is not None)
        self.flight = Flight()
        self.destinations = Destinations(link)
        self.watch = Watch()
        self.wake_at = _NEVER
        """When `next` may have something again, if nothing is heard meanwhile."""
        self._tokens = map(f"CASINO{secrets.token_hex(2).upper()}{{}}".format, count())
        self._unwritable_until = -_NEVER

    # What the casino asks

    def reply(self, channel: str | None, messages: Sequence[Message], now: float) -> None:
        self.backlog.reply(channel, messages, now)
        if channel and self._shuts_out_replies(channel) and not self._is_open(now, channel, None):
            self.backlog.drop_public_replies(channel)

    def obstacle_in(self, channel: str, now: float) -> Obstacle | None:
        if self.watch.is_silent(self.flight.unread, now):
            return Obstacle.SILENT
        audience = self.destinations.audience(channel)
        if audience.is_muted and now >= audience.paused_until and not self._owes(channel):
            audience.is_muted = False  # with nothing to try, only the next line can tell
        why = "only its operators would hear" if audience.modes.is_diverted else "the channel is +m"
        self.destinations.log_if_deaf(channel, why)
        return Obstacle.MUTED if audience.is_deaf else None

    def is_behind(self, channel: str, now: float) -> bool:
        return self.pacer is not None and (
            self.pacer.is_behind(now) or self.backlog.is_late(channel, now)
        )

    def proved_at(self, now: float) -> float:
        """All that the server had for the bot before this time has been read."""
        return now if self.watch.is_blind(now) else self.flight.proved_at

    # Writing

    def next(self, now: float) -> Attempt | None:
        """The packet to write now, which is then in flight. Report it to `written`."""
        self._settle(self.flight.expire(now), now)
        if self.watch.is_blind(now):
            self._settle(self.flight.presume_read(now), now)
        self.wake_at = self.flight.next_expiry or _NEVER
        if not self._is_due(self._unwritable_until, now):
            return None
        attempt = self._next_paced(self.pacer, now) if self.pacer else self._next_piece(now)
        if attempt:
            self.flight.unread.append(attempt)
            if attempt.piece:
                attempt.piece.become(Fate.SENT)
                self.destinations.of(attempt.piece).sent(now)
        return attempt

    def written(self, attempt: Attempt, succeeded: bool, now: float) -> None:
        if not succeeded:
            self._unwritable_until = now + 1
            self.flight.unread = [other for other in self.flight.unread if other is not attempt]
            self._settle(refuse([attempt], Rejection(Mishap.LINK_LOST)), now)
        elif self.pacer is None:
            self._settle(self.flight.presume_read(now), now)

    def _next_paced(self, pacer: Pacer, now: float) -> Attempt | None:
        unread, is_blind = self.flight.unread, self.watch.is_blind(now)
        window = pacer.window(self.link, now)
        is_full = window.is_full(unread)
        if self.backlog and not is_full and self._is_due(pacer.ready_at(is_blind), now):
            yielding = self.backlog.precedence.yielding(now)
            held = self._held_back(yielding)
            attempt = self._next_piece(now, held, is_sparing=Priority.BYSTANDER in yielding)
            # Behind a throttle an early probe would be one more command ahead of a move.
            is_full = not pacer.is_throttled and self.backlog.holds_any(held)
            if attempt and attempt.piece:
                if not unread or window.fits(unread, attempt.size):
                    pacer.sent(now)
                    return attempt
                self.backlog.put_back(attempt.piece, keeps_turn=True)
                is_full = True
        if not self._is_due(self.watch.probe_at(unread, is_full, pacer.is_slow(now), now), now):
            return None
        self.watch.probed(now)
        pacer.charge(now)
        return self._probe(now)

    def _held_back(self, yielding: set[Priority]) -> set[Priority]:
        """A written line cannot be passed, so a game finds only one of the others in flight."""
        in_flight = {attempt.piece.priority for attempt in self.flight.unread if attempt.piece}
        return yielding if yielding & in_flight else set()

    def _next_piece(
        self, now: float, held: Collection[Priority] = (), *, is_sparing: bool = False
    ) -> Attempt | None:
        def may_go(origin: Origin, priority: Priority, to: Contact | None) -> bool:
            if priority in held or not self._is_open(now, origin, to):
                return False
            if not isinstance(origin, str):
                return True
            audience = self.destinations.audience(origin)
            if to and priority is Priority.GAME and self.backlog.holds_public_news(origin):
                # A prompt that went ahead would bring a move for which the channel has no room.
                return audience.is_deaf or self._is_due(audience.uncrowded_at(), now)
            if not to and priority is Priority.BYSTANDER and is_sparing:
                return self._is_due(audience.spares_line_at(), now)
            return True

        while piece := self.backlog.take(now, may_go):
            if piece.to is None:
                return self._public(piece, piece.channel or "", now)
            nick = self.link.nick_of(piece.to)
            if nick and not self.destinations.refuses(piece.to, nick, now):
                return self._private(piece, piece.to, nick, now)
            piece.become(Fate.REFUSED if nick else Fate.DROPPED)
        return None

    def _is_open(self, now: float, origin: Origin, to: Contact | None) -> bool:
        destinations = self.destinations
        if to:
            in_flight = self.flight.open_recipients()
            if destinations.bars_new_targets(now) and to in in_flight:
                return False  # its receipt will tell whether they still count as new
            if destinations.awaits_ration(to) and in_flight:
                return False  # each refusal lengthens the wait, so only one is risked
            return self._is_due(destinations.opens_to(to), now)
        if not isinstance(origin, str):
            return True
        audience = destinations.audience(origin)
        if not self.link.is_in(origin) or (audience.in_doubt and self._in_flight_to(origin)):
            return False
        return self._is_due(audience.opens_at(), now)

    def _is_due(self, at: float, now: float) -> bool:
        if at > now:
            self.wake_at = min(self.wake_at, at)
        return at <= now

    def _in_flight_to(self, channel: str) -> bool:
        target = self.link.fold(channel)
        return any(attempt.target == target for attempt in self.flight.unread)

    def _owes(self, channel: str) -> bool:
        return self.backlog.holds_public_news(channel) or self._in_flight_to(channel)

    def _shuts_out_replies(self, channel: str) -> bool:
        audience = self.destinations.audience(channel)
        return audience.is_muted or audience.modes.is_diverted

    # From a message to its packets

    def _split(self, origin: Origin, message: Message) -> list[str]:
        channel = origin if isinstance(origin, str) else None
        prefix = f"[{message.mark}] " if message.mark else ""
        if message.to is not None:
            prefix = (f"[{channel}] " if channel and message.style.tag else "") + prefix
            longest = Packet((*self._tags(channel), "PRIVMSG", LONGEST_NICK))
            limit = min(self.link.capacity(None), _SOPEL_CUTS_AT - longest.size)
        elif channel:
            limit = self.link.capacity(channel)
        else:
            return []
        return [prefix + text for text in _rendered(message, limit - len(prefix.encode()))]

    def _tags(self, channel: str | None) -> tuple[str, ...]:
        value = (channel or "").replace("\\", "\\\\").replace(";", "\\:")
        tags = [f"+{name}={value}" for name in CONTEXT_TAGS if value and self.link.relays_tag(name)]
        return (f"@{';'.join(tags)}",) if tags else ()

    def _public(self, piece: Piece, channel: str, now: float) -> Attempt:
        audience, link = self.destinations.audience(channel), self.link
        if piece.priority is Priority.BYSTANDER:
            audience.spare_line_at = now
        text = without_colour(piece.text) if audience.is_plain else piece.text
        packet = Packet(("PRIVMSG", channel), text)
        return Attempt(packet, now, piece, link.fold(channel), "PRIVMSG", "", link.has_echo)

    def _private(self, piece: Piece, to: Contact, nick: str, now: float) -> Attempt:
        link, target = self.link, self.link.fold(nick)
        wants_notice = piece.channel and piece.parcel.message.style.notice
        verb = "NOTICE" if wants_notice and not piece.needs_answer else "PRIVMSG"
        if through := self.destinations.whisper_channel(nick):
            packet = Packet((f"C{verb}", nick, through), piece.text)
            return Attempt(packet, now, piece, target, verb, link.fold(through))
        packet = Packet((*self._tags(piece.channel), verb, nick), piece.text)
        return Attempt(packet, now, piece, target, verb, "", link.has_echo)

    def _probe(self, now: float) -> Attempt:
        """A bouncer answers PING itself, but passes on a command that nobody knows.

        The server's complaint about that names the command, so it serves as the token.
        """
        token = next(self._tokens)
        packet = Packet((token,) if self.link.is_bounced else ("PING", token))
        return Attempt(packet, now, target=token)

    # What comes back

    def echoed(self, target: str, text: str, now: float) -> None:
        """The bot has seen a line of its own, perhaps another plugin's."""
        if not self.link.has_echo:
            if not any(attempt.packet.text == text for attempt in self.flight.unread):
                self.other_commands(1, now)
        elif verdicts := self.flight.echoed(self.link.fold(target), text, now):
            self.watch.answered(verdicts[-1][0], now)
            self._settle(verdicts, now)
        else:
            self.watch.heard_at = now
            self.other_commands(1, now)

    def answered(self, token: str, now: float) -> None:
        if probe := self.flight.probe(token):
            self.watch.answered(probe, now)
            self._settle(self.flight.answered(probe, now), now)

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

    def other_commands(self, number: int, now: float) -> None:
        """Sopel and other plugins share the server's limit, and the bouncer's queue."""
        if self.pacer:
            self.pacer.charge(now, number)
            self.watch.queued_elsewhere(number, now)

    def _is_to_new_target(self, attempt: Attempt) -> bool:
        to = attempt.piece and attempt.piece.to
        if not to or attempt.expects_echo or attempt.through:
            return False
        return not self.destinations.recipient(to).is_known_target

    def _settle(self, verdicts: list[Verdict], now: float) -> None:
        for attempt, rejection in verdicts:
            if piece := attempt.piece:
                fate = self.destinations.judge(attempt, piece, rejection, now)
                attempt.has_failed = fate is not Fate.ACCEPTED
                if fate is Fate.WAITING:
                    self.backlog.put_back(piece)
                else:
                    piece.become(fate)
                if piece.channel and self._shuts_out_replies(piece.channel):
                    self.backlog.drop_public_replies(piece.channel)
            if self.pacer and rejection is None:
                # Waiting for its probe to be written is not the server's doing.
                asked_at = max(attempt.sent_at, self.flight.proved_at)
                self.pacer.accepted(attempt.sent_at, asked_at, now)


def _rendered(message: Message, limit: int) -> list[str]:
    """With its tip, unless that would take another line."""
    lines = render(message.text, message.style, limit)
    if not message.tip:
        return lines
    with_tip = render(f"{message.text} | {message.tip}", message.style, limit)
    return with_tip if len(with_tip) == len(lines) else lines
