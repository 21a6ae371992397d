"""Joining the browser's seats to a running bot, if its owner has asked for them."""

from typing import TYPE_CHECKING, NamedTuple

from sopel_casino.app.casino import Casino
from sopel_casino.core.log import LOGGER
from sopel_casino.irc.network import Network
from sopel_casino.irc.worker import Worker

if TYPE_CHECKING:
    from sopel_casino.web.browsers import Browsers
    from sopel_casino.web.server import Server

_EVERY_ADDRESS = ("0.0.0.0", "::")


class WebSeats(NamedTuple):
    browsers: "Browsers"
    server: "Server"


def open_web(casino: Casino, network: Network, worker: Worker) -> WebSeats | None:
    """What stands in the way is logged in one line, and the casino plays on without them."""
    policy = casino.services.policy
    if policy.web_listen is None:
        return None
    host, port = policy.web_listen
    if host in _EVERY_ADDRESS and not policy.web_url:
        return _stay_off(f"on {host} it needs web_url, the address that players open.")
    try:
        from sopel_casino.web.browsers import Browsers
        from sopel_casino.web.server import Server
    except ModuleNotFoundError as error:
        return _stay_off(f"{error.name} is missing. Install sopel-casino with its extra, [web].")
    browsers = Browsers(casino, network, worker.submit_always)
    try:
        server = Server(policy.web_listen, policy.web_url, browsers, worker.submit)
    except OSError as error:
        return _stay_off(f"it cannot listen on {host}, port {port}: {error.strerror}")
    browsers.start(server.url, server.deliver)
    network.ways.prefer(browsers.visitors)
    network.at_pages = browsers.visitors.at_pages
    server.start()
    return WebSeats(browsers, server)


def _stay_off(why: str) -> WebSeats | None:
    LOGGER.error("web_listen is set, but the browser stays off: %s", why)
    return None
