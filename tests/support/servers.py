"""Real IRC servers on loopback."""

import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.needs import program

NOBODY = 65534
CAP_DAC_READ_SEARCH = 1 << 2

_NGIRCD = """\
[Global]
Name = irc.test
Info = test
Listen = 127.0.0.1
Ports = {port}
MotdPhrase = test
[Limits]
MaxConnectionsIP = 0
MaxJoins = 0
MaxNickLength = 30
PingTimeout = 600
{limits}
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir = {folder}/none
"""

_INSPIRCD = """\
<server name="irc.test" description="test" network="test">
<bind address="127.0.0.1" port="{port}" type="clients">
<path configdir="{folder}" datadir="{folder}" logdir="{folder}" runtimedir="{folder}">
<dns server="127.0.0.1" timeout="1">
<connect allow="*" resolvehostnames="no" useident="no" localmax="5000" globalmax="5000"
         maxchans="500" pingfreq="600" {limits}>
<module name="cap"><module name="ircv3"><module name="ircv3_accounttag">
<module name="services_account"><module name="spanningtree">
<bind address="127.0.0.1" port="{services_port}" type="servers">
<link name="services.test" ipaddr="127.0.0.1" port="{services_port}" allowmask="127.0.0.0/8"
      sendpass="test" recvpass="test">
<uline server="services.test" silent="yes">
"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def unprivileged_folder():
    folder = Path(tempfile.mkdtemp(prefix="casino-"))
    if os.geteuid() == 0:
        os.chown(folder, NOBODY, NOBODY)
    return folder


def unprivileged(command):
    """Sopel and InspIRCd refuse to run as root.

    The process may still read root's files: the checkout and its Python may be in root's home.
    """
    if os.geteuid() != 0:
        return command
    keep = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    if not _may_read_search():
        keep = []
    return ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", *keep, *command]


def _may_read_search():
    """Containers often withhold this capability from root too."""
    bounding_set = Path("/proc/self/status").read_text().partition("CapBnd:")[2].split()[0]
    return bool(int(bounding_set, 16) & CAP_DAC_READ_SEARCH)


class Server:
    """With `throttled`, the server keeps its default flood limits."""

    def __init__(self, folder, kind="ngircd", throttled=False):
        self.port, self.services_port = free_port(), free_port()
        self._log = folder / f"{kind}.log"
        config = folder / f"{kind}.conf"
        if kind == "ngircd":
            template, limits = _NGIRCD, "MaxPenaltyTime = 0"
            self._command = [program(kind), "--nodaemon", "--config", str(config)]
        else:
            template, limits = _INSPIRCD, 'fakelag="no" threshold="100000" commandrate="100000000"'
            self._command = [program(kind), "--nofork", "--nopid", "--config", str(config)]
        config.write_text(
            template.format(
                port=self.port,
                services_port=self.services_port,
                folder=folder,
                limits="" if throttled else limits,
            )
        )
        self.start()

    def start(self):
        with self._log.open("a") as log:
            self._process = subprocess.Popen(
                unprivileged(self._command), stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        for _ in range(400):
            assert self._process.poll() is None, self._log.read_text()
            try:
                socket.create_connection(("127.0.0.1", self.port)).close()
            except OSError:
                time.sleep(0.05)
            else:
                return
        raise TimeoutError(self._log.read_text())

    def stop(self):
        self._process.kill()
        self._process.wait()
