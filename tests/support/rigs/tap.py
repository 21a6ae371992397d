"""A relay in front of a loopback port, which can keep traffic on the wire or cut it."""

import select
import socket
import threading
from contextlib import suppress


class Tap:
    def __init__(self, server_port):
        self.sent = b""
        """By the clients, whether or not it has reached the server."""
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = []
        self._outward, self._inward = threading.Event(), threading.Event()
        self.release()
        threading.Thread(target=self._accept, daemon=True).start()

    def hold(self, inward=False):
        """Keep back what the clients send, or with `inward` what the server sends."""
        (self._inward if inward else self._outward).clear()

    def release(self):
        self._outward.set()
        self._inward.set()

    def cut(self):
        """Drop the open connections. New ones are still taken."""
        while self._sockets:
            _hang_up(self._sockets.pop())

    def stop(self):
        _hang_up(self._listener)
        self.cut()
        self.release()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._sockets += client, server
                for way in ((client, server, self._outward), (server, client, self._inward)):
                    threading.Thread(target=self._relay, args=way, daemon=True).start()

    def _relay(self, source, sink, gate):
        with suppress(OSError, ValueError):  # select's word for a closed socket
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            held = b""
            while True:
                if select.select([source], [], [], 0.05)[0]:
                    if not (data := source.recv(1 << 16)):
                        break
                    held += data
                    if gate is self._outward:
                        self.sent += data
                if held and gate.is_set():
                    sink.sendall(held)
                    held = b""
        _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
