"""The web server's answers, its limits, and what happens when it cannot start."""

import socket
import subprocess
import sys
from importlib.resources import files

import pytest
import websocket
from sopel.config import Config

from sopel_casino import config
from sopel_casino.web import server
from tests.support.chat import write_config
from tests.support.tabs import LINK, PATIENCE, Tab, cookie_from, fetch
from tests.web.conftest import until


@pytest.fixture(autouse=True)
def patient_server(monkeypatch):
    """Or it would hang up on any silent client, before the client gives up."""
    monkeypatch.setattr(server, "PATIENCE_SECONDS", 10 * PATIENCE)


def dial(club):
    return socket.create_connection(("127.0.0.1", club.chat.runtime.web.server.port), PATIENCE)


def is_hung_up(tab):
    try:
        while tab.socket.recv():
            pass
    except (websocket.WebSocketConnectionClosedException, ConnectionError):
        pass
    return True


def refusal(club, **options):
    with pytest.raises(websocket.WebSocketBadStatusException) as refused:
        club.open(**options)
    return refused.value.status_code


def test_the_page_is_small_and_may_load_nothing_from_elsewhere(club):
    names = [file.name for file in files("sopel_casino.web").joinpath("static").iterdir()]
    responses = [fetch(club.url), *(fetch(f"{club.url}static/{name}") for name in names)]
    assert {response.status for response in responses} == {200}
    assert sum(len(response.text.encode()) for response in responses) < 150_000
    policy = responses[0].getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["static/..%2Fserver.py", "static/", "cards.html", "%00.html"])
def test_nothing_else_is_found(club, path):
    assert fetch(club.url + path).status == 404


def test_the_leaderboards_need_no_folder(open_club):
    club = open_club(web_url="https://example.org/casino")
    assert "https://example.org/casino/cards.html" in club.script("op !casino set web on").text
    until(lambda: fetch(f"{club.url}cards.html").status == 200)
    assert "#cards leaderboards" in fetch(f"{club.url}casino/cards.html").text
    club.script("op !casino set web off")
    until(lambda: fetch(f"{club.url}cards.html").status == 404)


@pytest.mark.parametrize("origin", ["https://evil.test", "null", "", "http://127.0.0.1:1"])
def test_another_origin_is_refused_and_uses_up_nothing(club, origin):
    cookie = club.pair("ann").cookie
    link = LINK.search(club.chat.say("bob", "!web").text)[2]
    assert fetch(f"{club.url}link", link, Origin=origin).status == 403
    assert refusal(club, cookie=cookie, origin=origin or "x") == 403
    assert fetch(f"{club.url}link", link).status == 204


def test_behind_tls_the_cookie_is_secure(open_club):
    club = open_club(web_url="HTTPS://Example.org:443/casino/")
    response = fetch(f"{club.url}code", "", Origin="https://example.org")
    assert "Secure" in response.getheader("Set-Cookie").split("; ")


def test_a_large_body_is_refused_before_it_is_sent(club):
    with dial(club) as client:
        client.sendall(b"POST /link HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\n")
        assert client.recv(100).startswith(b"HTTP/1.1 413")
    assert fetch(f"{club.url}link", iter([b"x" * 600] * 2)).status == 413


@pytest.mark.parametrize("said", ["x" * 2000, "{}", "[", '{"shown": 1e999, "isVisible": true}'])
def test_a_page_that_talks_nonsense_is_hung_up_on(club, said):
    tab = Tab(club.url)
    tab.socket.send(said)
    assert is_hung_up(tab)


def test_a_flood_is_refused_and_spares_other_addresses(club, monkeypatch):
    monkeypatch.setattr(server, "PER_SECOND", 0)
    monkeypatch.setattr(server, "BURST", 20)
    statuses = [fetch(club.url, X_Forwarded_For="1.1.1.1, 192.0.2.7").status for _ in range(22)]
    assert statuses == [200] * 20 + [429] * 2
    assert fetch(club.url, X_Forwarded_For="1.1.1.1, 192.0.2.8").status == 200
    tab = Tab(club.url)
    for _ in range(21):
        tab.send()
    assert is_hung_up(tab)


def test_onlookers_cannot_keep_a_player_out(club, monkeypatch):
    monkeypatch.setattr(server, "MOST_STRANGERS", 3)
    monkeypatch.setattr(server, "MOST_PAGES_PER_ADDRESS", 2)
    one_address = {"header": ["X-Forwarded-For: 192.0.2.7"]}
    club.open(**one_address), club.open(**one_address)
    assert refusal(club, **one_address) == 429
    club.open()
    assert refusal(club) == 503
    assert club.pair("ann").scene["nick"] == "ann"


def test_idle_connections_are_few_and_short(open_club, monkeypatch):
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 2)
    club = open_club()
    with dial(club), dial(club), dial(club) as third:
        assert third.recv(1) == b""
    monkeypatch.setattr(server, "MOST_CONNECTIONS", 10)
    monkeypatch.setattr(server, "PATIENCE_SECONDS", 0.1)
    with dial(club) as slow:
        slow.sendall(b"GET / HTTP/1.1\r\n")
        assert slow.recv(1) == b""
    assert is_hung_up(Tab(club.url))


def test_a_page_that_never_reads_is_dropped_and_delays_nothing(club):
    club.chat.say("op", "!casino set web on")
    Tab(club.url, watch="cards", sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)])
    web = club.chat.runtime.web
    (page,) = web.server._clients
    for _ in range(200):
        web.server.deliver([(page, b'"' + b"x" * 100_000 + b'"')])
        club.chat.say("ann", "hello")
    until(lambda: page.is_closed)
    assert "ann opens" in club.script("ann !uno").text


def test_codes_that_nobody_types_are_few(club):
    pairing = club.chat.runtime.casino.services.pairing
    for number in range(1100):
        pairing.new_code(str(number))
    assert len(pairing.codes()) == 1000
    assert club.open(cookie_from(fetch(f"{club.url}code", ""))).scene["code"]


def plays_on_with_one_line(chat, caplog):
    assert "ann opens" in chat.say("ann", "!uno").text
    assert "has not turned the browser on" in chat.say("ann", "!web").text
    (line,) = [record.getMessage() for record in caplog.records if "web" in record.getMessage()]
    return line


def test_a_taken_port(open_chat, caplog):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        line = plays_on_with_one_line(open_chat(web_listen=port), caplog)
    assert f"cannot listen on 127.0.0.1, port {port}: Address already in use" in line


def test_a_missing_extra(open_chat, caplog, monkeypatch):
    monkeypatch.delitem(sys.modules, server.__name__)
    monkeypatch.setitem(sys.modules, "aiohttp", None)
    assert "aiohttp is missing" in plays_on_with_one_line(open_chat(web_listen=0), caplog)


def test_every_address_needs_a_public_one(open_chat, caplog):
    assert "needs web_url" in plays_on_with_one_line(open_chat(web_listen="0.0.0.0:0"), caplog)


@pytest.mark.parametrize("typed", ["http://127.0.0.1:80", "99999", "localhost", "on"])
def test_a_bad_address_names_its_line(tmp_path, typed):
    path = write_config(tmp_path / "bot.cfg", {}, {"web_listen": typed})
    with pytest.raises(ValueError, match=r"line 7: web_listen .*a port such as 8080"):
        config.policy(Config(str(path)))


def test_the_plugin_alone_loads_nothing_of_it():
    script = "import sys, sopel_casino.plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "sopel_casino.plugin" in loaded
    assert not {"aiohttp", "sopel_casino.web"} & set(loaded)
