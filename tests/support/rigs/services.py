"""A stand-in for services: it links to InspIRCd as a server, and logs people in."""

import socket

from tests.support.rigs.wire import parse


class Services:
    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=90)
        self._lines = self._socket.makefile()
        self._nicks = {}
        self._send("CAPAB START 1205", "CAPAB END", "SERVER services.test test 0 00A :services")
        self._send(":00A BURST", ":00A ENDBURST")
        self._read_until("ENDBURST")

    def log_in(self, nick, account):
        """Returns once the server has done it. An empty account logs out."""
        self._catch_up()
        (uid,) = (uid for uid, known in self._nicks.items() if known == nick)
        self._send(f":00A METADATA {uid} accountname :{account}")
        self._catch_up()

    def close(self):
        self._lines.close()
        self._socket.close()

    def _send(self, *lines):
        self._socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def _catch_up(self):
        self._send(f":00A PING {self._server_id}")
        self._read_until("PONG")

    def _read_until(self, wanted):
        for line in self._lines:
            _, source, command, params = parse(line.rstrip("\r\n"))
            if command == "SERVER":
                self._server_id = params[3]
            elif command == "UID":
                self._nicks[params[0]] = params[2]
            elif command == "NICK":
                self._nicks[source] = params[0]
            elif command == "QUIT":
                del self._nicks[source]
            elif command == "PING":
                self._send(f":00A PONG {source}")
            elif command == wanted:
                return
        raise ConnectionError("InspIRCd dropped the services link")
