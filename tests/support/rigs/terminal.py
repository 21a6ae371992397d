"""A stock IRC client with an empty home, in a tmux server of its own."""

import os
import subprocess

from tests.support.needs import program


class Terminal:
    def __init__(self, home, client, port, nick, size=(160, 40)):
        self._tmux = [program("tmux"), "-u", "-f", os.devnull, "-S", home / "tmux"]
        self._environment = {"HOME": str(home), "LC_ALL": "C.UTF-8", "PATH": os.environ["PATH"]}
        address = {
            "weechat": [f"irc://{nick}@127.0.0.1:{port}"],
            "irssi": ["--connect=127.0.0.1", f"--port={port}", f"--nick={nick}"],
        }
        columns, rows = map(str, size)
        self._run("new-session", "-d", "-x", columns, "-y", rows, program(client), *address[client])

    def type(self, line):
        self._run("send-keys", "-l", line)
        self._run("send-keys", "Enter")

    def screen(self, colours=False):
        return self._run("capture-pane", "-p", *["-e"] * colours)

    def close(self):
        self._run("kill-server")

    def _run(self, *words):
        return subprocess.check_output(
            [*self._tmux, *words], env=self._environment, encoding="utf-8"
        )
