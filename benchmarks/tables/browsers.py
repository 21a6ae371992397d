"""Three players in browsers at UNO, against a real bot on a real server, with others looking on.

A page here is a socket that answers as the real one does. The time to draw it is not counted.
"""

import multiprocessing
import selectors
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.live import Live
from tests.support.servers import free_port
from tests.support.tabs import Tab, use_link

NICKS = ("ann", "bob", "cat")


@dataclass
class Taps:
    latencies: list[float] = field(default_factory=list)
    """From the tap that ends a turn to the update that gives the next player theirs."""
    turns: int = 0
    lines: int = 0
    """All that the bot sent on IRC, public and private, from each deal to its result."""


def measure(
    checkout: Path, kind: str, throttled: bool, onlookers: int, think: float, seconds: float
) -> Taps:
    with closing(Live(kind, throttled)) as live:
        live.checkout, live.is_rigged = checkout, False
        clients = live.connect(*NICKS)
        live.configure(core={"enable": "casino", "log_raw": "no"}, web_listen=free_port())
        live.start_bot(*clients)
        live.ask(clients[0], "!casino set web on", "(?i)leaderboard|page")
        passes = [use_link(live.ask(client, "!web", "Your seat")) for client in clients]
        tabs, taps = [Tab(*one) for one in passes], Taps()
        with _looking_on(tabs[0].url, onlookers):
            _play(live, tabs, taps, think, seconds)
        lines = [line for client in clients for line in client.heard if line.target == client.nick]
        lines += [line for line in clients[0].heard if line.target == clients[0].channel]
        outside = ("Your seat", "opens UNO", " joins (", " is in.", "http", "leaderboard")
        taps.lines = sum(not any(word in line.text for word in outside) for line in lines)
        return taps


def _play(live: Live, tabs: list[Tab], taps: Taps, think: float, seconds: float) -> None:
    def until(condition, patience: float = 30) -> None:
        deadline = time.perf_counter() + patience
        while not condition() and (left := deadline - time.perf_counter()) > 0:
            for key, _events in selector.select(min(left, 0.05)):
                key.data.read()
            list(live.poll(0))

    def pause(length: float) -> None:
        until(lambda: False, length)

    def is_over() -> bool:
        return bool(tabs[0].table["result"])

    selector, end = _selector_of(tabs), time.perf_counter() + seconds
    tabs[0].tap("uno")
    for tab in tabs[1:]:
        until(lambda tab=tab: "join" in tab.commands)
        tab.tap("join")
    tabs[0].tap("start")
    while time.perf_counter() < end:
        pause(think)
        if is_over():
            for tab in tabs:
                tab.tap("again")
            continue
        mover = next(tab for tab in tabs if tab.is_on_turn)
        while True:
            move, tapped_at = _choice(mover), time.perf_counter()
            mover.tap(move)
            if not (mover.is_on_turn and move["command"].startswith(("draw", "colour"))):
                break
        until(lambda: is_over() or any(tab.is_on_turn for tab in tabs))
        taps.latencies.append(time.perf_counter() - tapped_at)
        taps.turns += 1
    pause(5)  # for the lines that are still on their way


def _choice(tab: Tab) -> dict:
    plays = [move for move in tab.game_moves if move["command"] not in ("play w", "play wd")]
    return plays[0]


def _selector_of(tabs: list[Tab]) -> selectors.BaseSelector:
    selector = selectors.DefaultSelector()
    for tab in tabs:
        selector.register(tab.socket.sock, selectors.EVENT_READ, tab)
    return selector


@contextmanager
def _looking_on(url: str, count: int) -> Iterator[None]:
    """In a process of their own, so that reading for them delays no player."""
    is_open = multiprocessing.Event()
    crowd = multiprocessing.Process(target=_watch, args=(url, count, is_open), daemon=True)
    crowd.start()
    try:
        assert is_open.wait(15)
        yield
        assert crowd.is_alive(), "an onlooker was disconnected"
    finally:
        crowd.terminate()


def _watch(url: str, count: int, is_open) -> None:
    tabs = [Tab(url, watch="cards") for _ in range(count)]
    selector = _selector_of(tabs)
    is_open.set()
    while True:
        for key, _events in selector.select():
            key.data.read()
            key.data.received.clear()
