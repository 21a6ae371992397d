"""A courier and a small server, on a simulated clock."""

from collections import deque

from sopel_casino.core.messages import Kind, Message
from sopel_casino.irc.delivery.courier import Courier
from sopel_casino.irc.delivery.link import ChannelModes, Dialect
from sopel_casino.irc.delivery.pacing import Pacer
from sopel_casino.irc.feedback import read_numeric

CHANNEL = "#cards"
ALICE, BOB, CAROL = 1, 2, 3
STEP = 0.05
SILENTLY = "silently"


class Wire:
    """Implements `Link`. The server reads `burst` commands at once, then `rate` a second."""

    dialect = Dialect()

    def __init__(self, has_echo=True, rate=1000, burst=10, is_bounced=False, ceiling=0):
        self.has_echo, self.is_bounced = has_echo, is_bounced
        self.nicks = {ALICE: "alice", BOB: "bob", CAROL: "carol"}
        self.channel_modes = ChannelModes()
        self.whispers_through = None
        self.is_present = self.answers_probes = True
        self.is_frozen = self.echoes_first = self.writes_between_answers = False
        self.refusal = lambda verb, target, text: None
        """Gives a numeric, a numeric and its text, or SILENTLY."""
        self.written, self.delivered, self.queue = [], [], deque()
        self.most_bytes = 0
        self.now = 0.0
        self.courier = Courier(self, Pacer(ceiling))
        self._rate, self._burst, self._credit = rate, burst, burst

    fold = staticmethod(str.lower)

    def relays_tag(self, name):
        return False

    def capacity(self, channel):
        return 400

    def nick_of(self, contact):
        return self.nicks.get(contact)

    def is_in(self, channel):
        return self.is_present

    def modes(self, channel):
        return self.channel_modes

    def whisper_channel(self, nick):
        return self.whispers_through

    def announce(self, *messages, channel=CHANNEL):
        messages = [Message(m) if isinstance(m, str) else m for m in messages]
        return self.courier.backlog.announce(channel, messages, True, self.now)

    def hand(self, reader, text="cards"):
        return self.announce(Message(text, reader, Kind.HAND))[0]

    def set_modes(self, **modes):
        self.channel_modes = ChannelModes(**modes)
        self.courier.destinations.channel_changed(CHANNEL, self.now)

    def obstacle(self):
        self.courier.watch.watched(self.now)
        return self.courier.obstacle_in(CHANNEL, self.now)

    def obstacle_to(self, contact):
        return self.courier.destinations.obstacle_to(contact, self.now)

    def texts(self, target=CHANNEL):
        return [text for _, to, text in self.delivered if to == target]

    @property
    def probes(self):
        return sum(command.text is None for command in self.written)

    def run(self, seconds, each_step=bool):
        for _ in range(round(seconds / STEP)):
            each_step()
            self.write_all()
            self.now += STEP
            self._credit = min(self._burst, self._credit + self._rate * STEP)
            while self.queue and self._credit >= 0.999 and not self.is_frozen:
                self._credit -= 1
                self._handle(self.queue.popleft())
                if self.writes_between_answers:
                    self.write_all()

    def write_all(self):
        while attempt := self.courier.next(self.now):
            self.written.append(attempt.packet)
            self.queue.append(attempt.packet)
            self.most_bytes = max(self.most_bytes, sum(command.size for command in self.queue))
            self.courier.written(attempt, True, self.now)

    def _handle(self, command):
        if command.text is None:
            if self.answers_probes:
                self.courier.answered(command.words[-1], self.now)
            return
        verb, target = [word for word in command.words if not word.startswith("@")][:2]
        refusal = self.refusal(verb, target, command.text)
        if self.has_echo and not verb.startswith("C") and (self.echoes_first or not refusal):
            self.courier.echoed(target, command.text, self.now)
        if not refusal:
            self.delivered.append((verb, target, command.text))
        elif refusal != SILENTLY:
            numeric, _, reason = refusal.partition(" ")
            named = command.words[-1] if numeric == "489" else target
            self.courier.refused(named, read_numeric(numeric, [reason]), self.now)
