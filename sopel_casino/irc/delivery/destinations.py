"""What each channel and each person takes from the bot, and when to try again.

Every answer of the server is judged here, twice over: what becomes of that line, and what it
teaches about the next one to the same place. A public line is never given up; it waits until the
channel takes it. A private line is refused once no other way is left, so that its table can say
what is wrong, and nothing more is written to that person until there is reason to hope.
"""

from collections import deque
from dataclasses import dataclass, field

from sopel_casino.core.log import LOGGER
from sopel_casino.core.messages import Fate, Obstacle
from sopel_casino.core.people import Contact
from sopel_casino.irc.delivery.backlog import Piece
from sopel_casino.irc.delivery.flight import Attempt, Mishap, Rejection
from sopel_casino.irc.delivery.link import ChannelModes, Link
from sopel_casino.irc.render import without_colour

FIRST_RETRY_SECONDS = 5.0
LAST_RETRY_SECONDS = 60.0
"""A mute can end with no MODE line, so a channel is tried again at doubling intervals."""
THROTTLE_PAUSE_SECONDS = 13.0
"""Solanum drops everything for a target until its count of twelve has drained."""
THROTTLED_INTERVAL = 1.1
"""Just slower than that count drains."""
THROTTLED_SECONDS = 600.0
NEW_TARGET_SECONDS = 30.0
"""Until the next try, where the server names no time. Solanum frees a slot each minute."""
SHARED_COUNT = 10
"""The lines that a channel's speakers without a rank share. One comes free each second."""
LEFT_TO_OTHERS = 6
"""Of those, before the bot speaks. The server frees them late, so two may be an illusion."""
LONGEST_COURTESY = 10.0
"""A channel that never leaves that many still gets a line this often."""

_MOST_RECIPIENTS = 2000
_SILENT_FOR_A_NOTICE = (Obstacle.CALLER_ID, Obstacle.REGISTERED_ONLY)
_LONG_AGO = float("-inf")


@dataclass
class Destination:
    paused_until: float = _LONG_AGO
    throttled_until: float = _LONG_AGO
    sent_at: deque[float] = field(default_factory=lambda: deque(maxlen=100))

    def opens_at(self) -> float:
        if self.sent_at and self.sent_at[-1] < self.throttled_until:
            return max(self.paused_until, self.sent_at[-1] + THROTTLED_INTERVAL)
        return self.paused_until

    def sent(self, now: float) -> None:
        self.sent_at.append(now)

    def throttle(self, now: float, pause: float = THROTTLE_PAUSE_SECONDS) -> None:
        self.paused_until = max(self.paused_until, now + pause)
        self.throttled_until = now + THROTTLED_SECONDS


@dataclass
class Audience(Destination):
    """A channel."""

    modes: ChannelModes = field(default_factory=ChannelModes)
    changed_at: float = _LONG_AGO
    is_muted: bool = False
    """It has refused the latest line."""
    wants_account: bool = False
    """That refusal was for not being logged in. Only on some servers would voice do instead."""
    is_exempt: bool = False
    """From +m, by a rank that Sopel does not know."""
    refuses_colour: bool = False
    in_doubt: bool = False
    """Since a refusal, lines go one at a time, which keeps them in order."""
    is_logged: bool = False
    spare_line_at: float = _LONG_AGO
    """When the latest line was sent that had to leave room for a game."""
    _count_empty_at: float = _LONG_AGO
    _vanished: int = 0
    _retry_seconds: float = 0.0

    @property
    def is_plain(self) -> bool:
        return self.refuses_colour or self.modes.blocks_colour

    @property
    def is_moderated(self) -> bool:
        return self.modes.is_moderated and not self.is_exempt

    @property
    def is_deaf(self) -> bool:
        return self.is_muted or self.is_moderated or self.modes.is_diverted

    def opens_at(self) -> float:
        if self.modes.is_diverted:
            return float("inf")
        at = max(super().opens_at(), self.uncrowded_at())
        lines, seconds = self.modes.flood_limit or (0, 0)
        # Some servers punish the line that reaches the limit, others the one after it.
        allowed = max(1, lines - 1)
        if lines and len(self.sent_at) >= allowed:
            return max(at, self.sent_at[-allowed] + seconds + 1)
        return at

    def uncrowded_at(self) -> float:
        """When the shared count has room for a line of the bot's, and for the answers to it."""
        if not (self.modes.shares_flood_count and self.sent_at):
            return _LONG_AGO
        at = self._count_empty_at - (SHARED_COUNT - LEFT_TO_OTHERS)
        return min(at, self.sent_at[-1] + LONGEST_COURTESY)

    def spares_line_at(self) -> float:
        """Bystanders get a quarter of what the channel's +f allows."""
        lines, seconds = self.modes.flood_limit or (0, 0)
        return self.spare_line_at + (seconds + 1) / max(1, lines // 4) if lines else _LONG_AGO

    def sent(self, now: float) -> None:
        super().sent(now)
        self.count_line(now)

    def count_line(self, now: float) -> None:
        """Someone without a rank has spoken."""
        self._count_empty_at = min(max(self._count_empty_at, now) + 1, now + SHARED_COUNT)

    def change(self, modes: ChannelModes, now: float) -> None:
        """Something that the channel judges the bot by is different: try again at once."""
        self.is_logged &= self.is_deaf
        self.modes, self.changed_at = modes, now
        self.paused_until = self.throttled_until = _LONG_AGO
        self.refuses_colour, self._retry_seconds = False, 0.0

    def accepted(self, sent_at: float) -> None:
        self.is_muted = self.in_doubt = False
        self.is_exempt |= self.modes.is_moderated and sent_at > self.changed_at
        self._vanished = 0

    def refused(self, rejection: Rejection, had_colour: bool, now: float) -> None:
        reason, was_in_doubt, self.in_doubt = rejection.reason, self.in_doubt, True
        if reason is Mishap.TOO_FAST:
            self.throttle(now)
        elif reason is Mishap.VANISHED and not self.is_moderated and self._vanished < 2:
            self._vanished += was_in_doubt and now >= self.paused_until
            self.throttle(now, THROTTLED_INTERVAL)
        elif had_colour and reason is Obstacle.UNEXPLAINED and not self.modes.is_moderated:
            self.refuses_colour = True
        elif now >= self.paused_until:
            self.is_muted, self.is_exempt, self.refuses_colour = True, False, False
            self.wants_account = reason is Obstacle.REGISTERED_ONLY
            doubled = max(FIRST_RETRY_SECONDS, 2 * self._retry_seconds)
            self._retry_seconds = min(doubled, LAST_RETRY_SECONDS)
            self.paused_until = now + self._retry_seconds


@dataclass
class Recipient(Destination):
    """One connection that gets private lines."""

    obstacle: Obstacle | None = None
    """Kept until a line is accepted, to explain a NOTICE that vanishes."""
    refuses_until: float = _LONG_AGO
    is_known_target: bool = False
    """The server has let the bot write to them, or they have written to the bot."""

    def obstacle_at(self, now: float) -> Obstacle | None:
        return self.obstacle if now < self.refuses_until else None

    def refuse(self, obstacle: Obstacle, until: float = float("inf")) -> None:
        self.obstacle, self.refuses_until = obstacle, until

    def try_again(self) -> None:
        self.refuses_until = _LONG_AGO


class Destinations:
    def __init__(self, link: Link) -> None:
        self._link = link
        self.audiences: dict[str, Audience] = {}
        self.recipients: dict[Contact, Recipient] = {}
        self._limits_targets = False
        self._no_new_targets_until = _LONG_AGO

    def audience(self, channel: str) -> Audience:
        if channel not in self.audiences:
            self.audiences[channel] = Audience(modes=self._link.modes(channel))
        return self.audiences[channel]

    def recipient(self, contact: Contact) -> Recipient:
        if contact not in self.recipients:
            if len(self.recipients) >= _MOST_RECIPIENTS:
                known = self.recipients.items()
                self.recipients = {c: r for c, r in known if self._link.nick_of(c)}
            self.recipients[contact] = Recipient()
        return self.recipients[contact]

    def of(self, piece: Piece) -> Destination:
        return self.recipient(piece.to) if piece.to else self.audience(piece.channel or "")

    def whisper_channel(self, nick: str) -> str | None:
        """Only once it is needed: these commands carry no tags and bring no echo."""
        return self._link.whisper_channel(nick) if self._limits_targets else None

    def bars_new_targets(self, now: float) -> bool:
        return now < self._no_new_targets_until

    def awaits_ration(self, contact: Contact) -> bool:
        """Whether their lines wait until the server allows the bot one more person."""
        is_rationed = self._limits_targets and self._link.dialect.rations_targets
        return is_rationed and not self.recipient(contact).is_known_target

    def opens_to(self, contact: Contact) -> float:
        at = self.recipient(contact).opens_at()
        return max(at, self._no_new_targets_until) if self.awaits_ration(contact) else at

    def obstacle_to(self, contact: Contact, now: float) -> Obstacle | None:
        if obstacle := self.recipient(contact).obstacle_at(now):
            return obstacle
        is_waiting = self.awaits_ration(contact) and self.bars_new_targets(now)
        return Obstacle.RATIONED if is_waiting else None

    def refuses(self, contact: Contact, nick: str, now: float) -> bool:
        """Whether writing to them is known to be useless."""
        recipient = self.recipient(contact)
        is_new = not recipient.is_known_target and not self.whisper_channel(nick)
        if is_new and self.bars_new_targets(now):
            # Each further try would lengthen the wait, and ircu soon stops reporting them.
            recipient.refuse(Obstacle.TARGET_LIMIT, self._no_new_targets_until)
        return recipient.obstacle_at(now) is not None

    def spoke(self, contact: Contact, to_the_bot: bool) -> None:
        """They may have lifted what blocked the bot. Only a private line frees a target."""
        if not (to_the_bot or contact in self.recipients):
            return
        recipient = self.recipient(contact)
        recipient.is_known_target |= to_the_bot
        if to_the_bot or recipient.obstacle is not Obstacle.TARGET_LIMIT:
            recipient.try_again()

    def channel_changed(self, channel: str, now: float) -> None:
        self.audience(channel).change(self._link.modes(channel), now)

    def bot_changed(self, now: float) -> None:
        """It has a new nick, account or voice."""
        for channel in self.audiences:
            self.channel_changed(channel, now)
        for recipient in self.recipients.values():
            recipient.try_again()
        self._no_new_targets_until = _LONG_AGO

    def judge(
        self, attempt: Attempt, piece: Piece, rejection: Rejection | None, now: float
    ) -> Fate:
        """WAITING means that the piece should go again."""
        if rejection and rejection.reason is Mishap.LINK_LOST:
            return Fate.WAITING
        if piece.to:
            return self._judge_private(attempt, piece, piece.to, rejection, now)
        channel = piece.channel or ""
        audience, text = self.audience(channel), attempt.packet.text or ""
        if rejection is None and not audience.modes.is_diverted:
            audience.accepted(attempt.sent_at)
            return Fate.ACCEPTED
        if rejection and self._link.is_in(channel):
            audience.refused(rejection, text != without_colour(text), now)
            self.log_if_deaf(channel, rejection.text or "no reason given")
        return Fate.REFUSED if piece.is_reply and audience.is_muted else Fate.WAITING

    def _judge_private(
        self,
        attempt: Attempt,
        piece: Piece,
        contact: Contact,
        rejection: Rejection | None,
        now: float,
    ) -> Fate:
        recipient, nick = self.recipient(contact), self._link.nick_of(contact)
        if nick is None:
            return Fate.DROPPED
        if self._link.fold(nick) != attempt.target:
            return Fate.WAITING  # the nick changed before the server came to this line
        if rejection is None:
            recipient.obstacle = None
            recipient.is_known_target |= not attempt.through
            return Fate.ACCEPTED
        reason = rejection.reason
        if reason is Mishap.TOO_FAST:
            recipient.throttle(now)
            piece.needs_answer = False
            return Fate.WAITING
        if reason is Obstacle.TARGET_LIMIT:
            return self._judge_target_limit(attempt, recipient, nick, rejection.wait, now)
        if isinstance(reason, Obstacle):
            recipient.refuse(reason)
        elif reason is Mishap.VANISHED and recipient.obstacle in _SILENT_FOR_A_NOTICE:
            recipient.refuse(recipient.obstacle)
        elif reason is Mishap.VANISHED and attempt.verb == "NOTICE":
            piece.needs_answer = True
            return Fate.WAITING
        elif not self.refuses(contact, nick, now):
            recipient.refuse(Obstacle.UNEXPLAINED)
        return Fate.REFUSED

    def _judge_target_limit(
        self, attempt: Attempt, recipient: Recipient, nick: str, wait: float | None, now: float
    ) -> Fate:
        is_rationed = self._link.dialect.rations_targets
        if is_rationed and not self._limits_targets:
            LOGGER.warning(
                "The server lets the bot write to only a few people at a time, so cards wait. "
                "With an account it may write to more."
            )
        self._limits_targets, recipient.is_known_target = True, False
        if not attempt.through and self.whisper_channel(nick):
            return Fate.WAITING
        until = now + (NEW_TARGET_SECONDS if wait is None else wait + 1)
        if wait is not None or is_rationed:
            self._no_new_targets_until = max(self._no_new_targets_until, until)
        if is_rationed:
            recipient.obstacle = Obstacle.RATIONED
            return Fate.WAITING
        recipient.refuse(Obstacle.TARGET_LIMIT, until)
        return Fate.REFUSED

    def log_if_deaf(self, channel: str, why: str) -> None:
        audience = self.audience(channel)
        if audience.is_deaf and not audience.is_logged:
            audience.is_logged = True
            LOGGER.warning(
                "The bot cannot speak in %s (%s), so games there wait. "
                "It needs voice, an account, or the ban or quiet on it lifted.",
                channel,
                why,
            )
