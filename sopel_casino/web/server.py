"""The web server: aiohttp, on a thread of its own. It touches no table and no database.

It serves the page's files and the leaderboards from memory, trades a link or a request for a code
for a cookie, and keeps a socket for each page. All else is a job for the worker. Each limit here
bounds what one client can make the bot hold or do; docs/browser.md states them.
"""

import asyncio
import re
import socket
import threading
import time
from base64 import b64encode
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from importlib.resources import files
from ipaddress import ip_address, ip_network
from pathlib import PurePath
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from aiohttp import WSMsgType, web
from msgspec import Struct

from sopel_casino.commands.pairing import digest_of
from sopel_casino.core.log import LOGGER
from sopel_casino.locales import languages
from sopel_casino.store.database import Unavailable
from sopel_casino.web.browsers import Browsers, Tap
from sopel_casino.web.visitors import Page

MOST_BYTES = 1024
"""In a request's body, or a message from a page."""
MOST_CONNECTIONS = 700
MOST_PAGES = 500
MOST_STRANGERS = 300
"""Pages without a pass, so that onlookers cannot keep players out."""
MOST_PAGES_PER_ADDRESS = 40
MOST_UNSENT = 32
"""Updates that wait for a page to read."""
BURST, PER_SECOND = 300, 20
"""Requests from one address, or messages from one page beside its answers to updates."""
PATIENCE_SECONDS = 20
"""For a request to be over, and for a page to say anything."""

_COOKIE_SECONDS = 30 * 86400
_MOST_ADDRESSES = 10_000
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_NOTHING_ELSE = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": (
        f"{_NOTHING_ELSE}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
    ),
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

T = TypeVar("T")
Submit = Callable[[Hashable, Callable[[], None]], bool]
"""Queues a job for the worker, unless its source has too many there."""


class Said(Struct, frozen=True, rename="camel"):
    """A message from a page."""

    shown: int
    is_visible: bool
    tap: Tap | None = None
    look: str | None = None


@dataclass
class _Allowance:
    left: float = BURST
    at: float = field(default_factory=time.monotonic)

    def spend(self) -> bool:
        now = time.monotonic()
        self.left, self.at = min(BURST, self.left + (now - self.at) * PER_SECOND), now
        is_allowed = self.left >= 1
        self.left -= is_allowed
        return is_allowed


@dataclass
class _Client:
    """A page's connection."""

    address: str
    transport: asyncio.Transport
    unsent: asyncio.Queue[bytes] = field(default_factory=lambda: asyncio.Queue(MOST_UNSENT))


class Server:
    def __init__(
        self, listen: tuple[str, int], url: str | None, browsers: Browsers, submit: Submit
    ) -> None:
        """Raises `OSError` if it cannot listen there."""
        host, port = listen
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self._listener = socket.create_server(listen, family=family, backlog=512)
        self._listener.setblocking(False)
        self.port = port = self._listener.getsockname()[1]
        own = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        self.url = f"{(url or own).rstrip('/')}/"
        self._origins = {_origin(name) for name in (self.url, own, f"http://localhost:{port}")}
        self._cookie = f"casino-{digest_of(f'{url} {listen}')[:8]}"  # a host may have several bots
        self._browsers = browsers
        self._submit = submit
        static = files(__package__).joinpath("static").iterdir()
        self._files = {file.name: file.read_bytes() for file in static if file.is_file()}
        self._clients: dict[Page, _Client] = {}
        self._allowances: dict[str, _Allowance] = {}
        self._loop = asyncio.new_event_loop()
        self._serving = self._loop.create_task(self._serve())
        self._thread = threading.Thread(target=self._run, name="casino-browser", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._serving.cancel)
        self._thread.join(2)
        self._listener.close()

    def deliver(self, updates: list[tuple[Page, bytes]]) -> None:
        """For the worker. It never waits."""
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._queue, updates)

    # Connections

    def _run(self) -> None:
        with suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._serving)
        self._loop.close()

    async def _serve(self) -> None:
        # aiohttp's own log would have a traceback for every malformed request.
        quiet = LOGGER.getChild("http")
        quiet.disabled = True
        runner = web.AppRunner(self._app(), access_log=None, logger=quiet, shutdown_timeout=0.5)
        await runner.setup()
        assert runner.server is not None
        try:
            while True:
                try:
                    await self._accept(runner.server)
                except OSError:  # the client has gone, or the process is out of descriptors
                    await asyncio.sleep(0.05)
        finally:
            self._listener.close()
            for handler in runner.server.connections:
                if handler.transport:
                    handler.transport.abort()
            await runner.cleanup()

    async def _accept(self, server: web.Server) -> None:
        """aiohttp's sites limit neither how many connections there are nor how long one idles."""
        accepted, _peer = await self._loop.sock_accept(self._listener)
        if len(server.connections) >= MOST_CONNECTIONS:
            accepted.close()
            await asyncio.sleep(0)
            return
        transport, _handler = await self._loop.connect_accepted_socket(server, accepted)
        self._loop.call_later(PATIENCE_SECONDS, self._end_request, transport)

    def _end_request(self, transport: asyncio.Transport) -> None:
        is_page = (client.transport is transport for client in self._clients.values())
        if transport.get_protocol() and not any(is_page):
            transport.abort()

    def _app(self) -> web.Application:
        @web.middleware
        async def guard(
            request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
        ) -> web.StreamResponse:
            try:
                self._check(request)
                return await handler(request)
            except (web.HTTPException, ConnectionError):
                raise
            except Unavailable:
                raise web.HTTPServiceUnavailable from None
            except Exception:
                LOGGER.exception("The web server failed")
                raise web.HTTPInternalServerError from None

        async def finish(_request: web.Request, response: web.StreamResponse) -> None:
            response.headers["Server"] = "sopel-casino"
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)

        app = web.Application(middlewares=[guard], client_max_size=MOST_BYTES)
        app.on_response_prepare.append(finish)
        # A proxy may pass the public path on, or take it off.
        for path in {"/", urlsplit(self.url).path}:
            app.router.add_get(path, self._file)
            app.router.add_get(f"{path}static/{{name}}", self._file)
            app.router.add_get(f"{path}{{name}}.html", self._leaderboards)
            app.router.add_get(f"{path}socket", self._socket)
            app.router.add_post(f"{path}link", self._link)
            app.router.add_post(f"{path}code", self._code)
        return app

    def _check(self, request: web.Request) -> None:
        if len(self._allowances) > _MOST_ADDRESSES:
            self._allowances.clear()
        if not self._allowances.setdefault(_address(request), _Allowance()).spend():
            raise web.HTTPTooManyRequests
        if (request.content_length or 0) > MOST_BYTES:
            raise web.HTTPRequestEntityTooLarge(MOST_BYTES, request.content_length or 0)
        acts = request.method == "POST" or request.path.endswith("/socket")
        if acts and request.headers.get("Origin") not in self._origins:
            raise web.HTTPForbidden(text=f"The casino is at {self.url}")

    # Requests

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        if name not in self._files:
            raise web.HTTPNotFound
        kind = _TYPES.get(PurePath(name).suffix)
        return web.Response(body=self._files[name], content_type=kind, charset="utf-8")

    async def _leaderboards(self, request: web.Request) -> web.Response:
        html = self._browsers.services.pages.drawn(f"{request.match_info['name']}.html")
        if html is None:
            raise web.HTTPNotFound
        scripts = re.findall("<script>(.*?)</script>", html, re.S)
        hashes = (b64encode(sha256(script.encode()).digest()).decode() for script in scripts)
        allowed = " ".join(f"'sha256-{one}'" for one in hashes)
        policy = f"{_NOTHING_ELSE}; script-src {allowed}; style-src 'unsafe-inline'; img-src data:"
        headers = {"Content-Security-Policy": policy}
        return web.Response(text=html, content_type="text/html", headers=headers)

    async def _link(self, request: web.Request) -> web.Response:
        link = (await request.read()).decode(errors="replace")
        if token := await self._ask(request, partial(self._browsers.use_link, link)):
            return self._with_cookie(request, token)
        raise web.HTTPGone

    async def _code(self, request: web.Request) -> web.Response:
        ask = partial(self._browsers.ask_for_code, self._digest(request))
        token = await self._ask(request, ask)
        return self._with_cookie(request, token) if token else web.Response(status=204)

    def _with_cookie(self, request: web.Request, token: str) -> web.Response:
        response = web.Response(status=204)
        response.set_cookie(
            self._cookie,
            token,
            path="",  # the folder of this request, as the browser knows it
            max_age=_COOKIE_SECONDS,
            secure=request.headers["Origin"].startswith("https:"),
            httponly=True,
            samesite="Strict",
        )
        return response

    def _digest(self, request: web.Request) -> str:
        token = request.cookies.get(self._cookie)
        return digest_of(token) if token else ""

    async def _ask(self, request: web.Request, job: Callable[[], T]) -> T:
        answer: Future[T] = Future()

        def run() -> None:
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(job())
                except Exception as error:
                    answer.set_exception(error)

        if not self._submit(_address(request), run):
            raise web.HTTPServiceUnavailable
        return await asyncio.wrap_future(answer)

    # Pages

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        websocket = web.WebSocketResponse(
            max_msg_size=MOST_BYTES,
            receive_timeout=PATIENCE_SECONDS,
            compress=False,
            autoping=False,
        )
        if not (websocket.can_prepare(request) and request.transport):
            raise web.HTTPBadRequest
        page = Page(self._digest(request), request.query.get("watch", ""), _language(request))
        self._clients[page] = client = _Client(_address(request), request.transport)
        try:
            await self._ask(request, partial(self._browsers.open, page))
            self._require_room(page, client)
            await websocket.prepare(request)
            writing = asyncio.create_task(_write(websocket, client))
            with suppress(asyncio.TimeoutError, msgspec.MsgspecError):
                await self._read(websocket, page)
            writing.cancel()
            client.transport.abort()
        finally:
            page.is_closed = True
            del self._clients[page]
        return websocket

    def _require_room(self, page: Page, client: _Client) -> None:
        addresses = Counter(other.address for other in self._clients.values() if other.address)
        strangers = sum(other.visitor is None for other in self._clients)
        if addresses[client.address] > MOST_PAGES_PER_ADDRESS:
            raise web.HTTPTooManyRequests
        if len(self._clients) > MOST_PAGES or (strangers > MOST_STRANGERS and not page.visitor):
            raise web.HTTPServiceUnavailable

    async def _read(self, websocket: web.WebSocketResponse, page: Page) -> None:
        """Until the page goes, or does what no page of ours would."""
        allowance = _Allowance()
        async for message in websocket:
            if message.type is not WSMsgType.TEXT:
                return
            said = msgspec.json.decode(message.data, type=Said)
            is_owed = page.shown < said.shown <= self._browsers.visitors.serial
            if (said.tap or said.look is not None or not is_owed) and not allowance.spend():
                return
            page.is_visible = said.is_visible
            page.shown = said.shown if is_owed else page.shown
            if said.look is not None:
                self._submit(page, partial(self._browsers.look, page, said.look))
            if said.tap and (visitor := page.visitor):
                tap = partial(self._browsers.tap, page, said.tap)
                if not self._submit(visitor.person.contact, tap):
                    return

    def _queue(self, updates: list[tuple[Page, bytes]]) -> None:
        for page, update in updates:
            client = self._clients.get(page)
            if client and client.unsent.full():
                client.transport.abort()
            elif client:
                client.unsent.put_nowait(update)


async def _write(websocket: web.WebSocketResponse, client: _Client) -> None:
    with suppress(ConnectionError):
        while True:
            await websocket.send_str((await client.unsent.get()).decode())


def _origin(url: str) -> str:
    """As a browser writes it."""
    parts = urlsplit(url.lower())
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"


def _address(request: web.Request) -> str:
    """The client's, which a proxy nearby is trusted to tell. Empty if that keeps it to itself."""
    with suppress(ValueError):
        address = ip_address(request.remote or "")
        if address.is_private:
            told = request.headers.getall("X-Forwarded-For", [""])[-1]
            address = ip_address(told.rpartition(",")[2].strip())
        return str(ip_network((address, 64), strict=False) if address.version == 6 else address)
    return ""


def _language(request: web.Request) -> str | None:
    wanted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    return next((code for code in wanted if code in languages.available()), None)
