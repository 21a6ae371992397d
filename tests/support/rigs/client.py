"""A player's connection, which keeps what the bot says."""

import socket
from typing import NamedTuple

from sopel.formatting import plain

from tests.support.player import Player
from tests.support.rigs.wire import parse

BOT = "Casino"


class Heard(NamedTuple):
    target: str
    text: str
    raw: str
    """With its colours."""
    tags: dict[str, str]


class Client:
    def __init__(self, write, nick, channel):
        self.nick, self.channel = nick, channel
        self.player = Player(nick)
        self.heard = []
        """What the bot said."""
        self.events = []
        self.send = write
        self.send(f"NICK {nick}")
        self.send(f"USER {nick} 0 * :{nick}")

    def say(self, text):
        self.send(f"PRIVMSG {self.channel} :{text}")

    def text(self, since=0):
        return "\n".join(line.text for line in self.heard[since:])

    def public(self, since=0):
        return "\n".join(line.text for line in self.heard[since:] if line.target == self.channel)

    def saw(self, nick, command):
        return self.events.count((nick, command))

    def hear(self, lines):
        """Returns those that are the bot's."""
        start = len(self.heard)
        for line in lines:
            tags, source, command, params = parse(line)
            if command == "PING":
                self.send(f"PONG :{params[-1]}")
            elif command == "001":
                self.send(f"JOIN {self.channel}")
            elif source == BOT and command in ("PRIVMSG", "NOTICE"):
                target, raw = params
                self.heard.append(Heard(target, plain(raw).replace("\u200b", ""), raw, tags))
            else:
                self.events.append((source, command))
                if (source, command) == (self.nick, "NICK"):
                    self.nick = self.player.nick = params[0]
        return self.heard[start:]


class SocketClient(Client):
    def __init__(self, port, nick, channel):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._buffer = b""
        super().__init__(lambda line: self.socket.sendall(f"{line}\r\n".encode()), nick, channel)

    def read(self):
        """Returns the bot's new lines, or None once the server has hung up."""
        try:
            data = self.socket.recv(1 << 16)
        except ConnectionError:
            data = b""
        if not data:
            return None
        *lines, self._buffer = (self._buffer + data).split(b"\r\n")
        return self.hear(line.decode() for line in lines)
