"""A tournament on a real server, played by people who read only the bot's lines."""

import re
import signal
from itertools import product

from tests.support.chat import CHANNEL
from tests.support.rigs.client import BOT
from tests.support.tabs import LINK

NICKS = list(map("".join, product("bdjk", "aeiou", "lmn")))


class CardNight:
    """`op` organises, and does not play. Everyone answers a prompt after `thinking` seconds."""

    def __init__(self, live, players, thinking=0.0, **casino):
        self.live, self.thinking = live, thinking
        self.op, *self.people = live.connect("op", *NICKS[:players])
        self.on_irc = list(self.people)
        self.pages = []
        """Whatever else plays: each has a `play()`, which moves if it is its turn."""
        self._read, self._answers = dict.fromkeys(self.people, 0), {}
        live.configure(**casino)
        live.start_bot_in_turn()

    @property
    def said(self):
        return self.op.public()

    def enter(self, clients):
        for client in clients:
            if client in self.on_irc:
                self.live.ask(client, "!enter", rf"You are in\.|{client.nick} joins")
            else:
                client.say("!enter")  # the answer goes to their page

    def play_until(self, condition, patience=90):
        live = self.live
        deadline = live.now() + patience
        while not condition():
            assert live.now() < deadline, f"{self.op.heard[-3:]}\n{live.log()}"
            list(live.poll(0.02))
            self._think()
            for client, (due, command) in list(self._answers.items()):
                if due <= live.now():
                    client.send(f"PRIVMSG {self._where()} :{command}")
                    del self._answers[client]
            for page in self.pages:
                page.play()

    def play_until_said(self, text, patience=90):
        self.play_until(lambda: text in self.said, patience)

    def play_until_crash(self, moment, patience=90):
        """See `rigs.seeded`. Returns once the bot is back."""
        live, order = self.live, self.live.folder / "crash"
        order.write_text(moment)
        quits = self.op.saw(BOT, "QUIT")
        self.play_until(lambda: self.op.saw(BOT, "QUIT") > quits, patience)
        assert live.process.wait() == -signal.SIGKILL
        order.unlink()
        self._answers.clear()
        live.start_bot_in_turn()

    def move_to_page(self, client, open_page):
        """From now on they play only there. `open_page` takes the bot's answer to `!web`."""
        self.on_irc.remove(client)
        self.pages.append(open_page(self.live.ask(client, "!web", LINK)))

    def _where(self):
        return CHANNEL if "The final:" in self.said else BOT

    def _think(self):
        """A later prompt replaces one that is not answered yet."""
        for client in self.on_irc:
            for line in client.heard[self._read[client] :]:
                if command := _answer(client, line):
                    self._answers[client] = self.live.now() + self.thinking, command
            self._read[client] = len(client.heard)


def _answer(client, line):
    if re.search(r"Playable: \w|Pick a colour: ", line.text):
        return client.player.respond(line.text, private=line.target != CHANNEL)
    if re.search(rf"Turn: {client.nick} \([\d,]+\): ", line.text):
        return "!allin" if len(client.heard) % 3 == 0 else "!check/fold"
    return None
