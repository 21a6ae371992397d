"""A browser's tab without the browser: it speaks to the web server as the page does."""

import json
import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import websocket

LINK = re.compile(r"(http\S+/)#(\S+)")
PATIENCE = 30


def fetch(url, body=None, **headers):
    """A POST if there is a body. The response has its `text`."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc, timeout=PATIENCE)
    headers = {"Origin": f"http://{parts.netloc}"} | {
        name.replace("_", "-"): value for name, value in headers.items()
    }
    connection.request("GET" if body is None else "POST", parts.path, body, headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def cookie_from(response):
    return response.getheader("Set-Cookie", "").partition(";")[0]


def use_link(text):
    """Returns the address and the cookie, which is empty if the link was refused."""
    url, token = LINK.search(text).groups()
    return url, cookie_from(fetch(f"{url}link", token))


def words(line):
    return "".join(span["text"] for span in line)


class Tab:
    def __init__(self, url, cookie="", watch="", **options):
        self.url, self.cookie = url, cookie
        self.is_visible = True
        self.received = []
        """Every byte, update by update."""
        self.scene = self.update = None
        address = f"{url.replace('http', 'ws', 1)}socket?watch={watch}"
        self.socket = websocket.create_connection(
            address, PATIENCE, cookie=cookie, skip_utf8_validation=True, **options
        )
        self.read()

    def read(self):
        """Wait for one update, and answer it."""
        self.received.append(self.socket.recv())
        self.update = json.loads(self.received[-1])
        self.scene = self.update["scene"] or self.scene
        self.send()

    def send(self, **more):
        said = {"shown": self.update["serial"], "isVisible": self.is_visible}
        self.socket.send(json.dumps(said | more))

    def move(self, command):
        return next(move for move in self.scene["moves"] if move["command"] == command)

    def send_tap(self, move, amount=None):
        amount = amount or (move["amounts"] and move["amounts"]["least"])
        self.send(tap={"command": move["command"], "turn": move["turn"], "amount": amount})

    def tap(self, move, amount=None):
        self.send_tap(self.move(move) if isinstance(move, str) else move, amount)
        self.read()
        while not self.update["answersTap"]:
            self.read()

    def close(self):
        self.socket.close()

    @property
    def table(self):
        return self.scene["table"]

    @property
    def commands(self):
        return [move["command"] for move in self.scene["moves"]]

    @property
    def is_on_turn(self):
        own = self.table and self.table["own"]
        return own is not None and self.table["seats"][own]["onTurn"]

    @property
    def game_moves(self):
        return [move for move in self.scene["moves"] if move["place"] == "game"]

    @property
    def cards(self):
        hands = self.table["seats"][self.table["own"]]["hands"]
        return [card["name"] for hand in hands for card in hand["cards"]]

    @property
    def story(self):
        return "\n".join(words(entry["line"]) for entry in self.scene["story"])
