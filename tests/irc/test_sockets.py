"""Sopel's own backend on a real socket: `was_reset` reads one of its private attributes."""

import socket
import struct
import threading
from unittest.mock import Mock

import pytest
from sopel.irc.backends import AsyncioBackend

from sopel_casino.irc.connection import was_reset


@pytest.mark.parametrize("resets", [True, False])
def test_a_reset_is_told_from_an_orderly_end(resets):
    connected = threading.Event()

    def hang_up(listener):
        with listener.accept()[0] as peer:
            connected.wait(30)
            peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", resets, 0))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=hang_up, args=[listener], daemon=True).start()
        backend = AsyncioBackend(Mock(on_connect=connected.set), *listener.getsockname(), None)
        backend.run_forever()
    assert connected.is_set()
    assert was_reset(backend) is resets
