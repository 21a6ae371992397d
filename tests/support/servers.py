"""Real IRC servers on loopback."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.needs import program
from tests.support.rigs.services import Services

ROOT = Path(__file__).parents[2]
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
{modules}
<options exemptchanops="flood:v">
<bind address="127.0.0.1" port="{services_port}" type="servers">
<link name="services.test" ipaddr="127.0.0.1" port="{services_port}" allowmask="127.0.0.0/8"
      sendpass="test" recvpass="test">
<uline server="services.test" silent="yes">
"""
_MODULES = (
    *("cap", "ircv3", "ircv3_accounttag", "ircv3_ctctags", "ircv3_echomessage", "ircv3_servertime"),
    *("blockcolor", "callerid", "messageflood", "muteban", "services_account", "spanningtree"),
)
_INSPIRCD_LIMITS = {
    False: 'fakelag="no" threshold="100000" commandrate="100000000"',
    True: "",
    "disconnect": 'fakelag="no" threshold="10" commandrate="1000"',
    "unread": 'threshold="3" recvq="1024"',
}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def unprivileged_folder(parent=None):
    folder = Path(tempfile.mkdtemp(prefix="casino-", dir=parent))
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


class Daemon:
    """A program that listens on `port`."""

    def __init__(self, command, port, log):
        self.port, self._command, self._log = port, command, log
        self.start()

    def start(self):
        with self._log.open("a") as log:
            self._process = subprocess.Popen(
                unprivileged(self._command),
                cwd=ROOT,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        for _ in range(1200):
            assert self._process.poll() is None, self._log.read_text()
            try:
                socket.create_connection(("127.0.0.1", self.port)).close()
            except OSError:
                time.sleep(0.05)
            else:
                return
        self.stop()
        raise TimeoutError(self._log.read_text())

    def freeze(self):
        """Its connections stay open, and nothing is answered."""
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def stop(self):
        self._process.kill()
        self._process.wait()


class Ngircd(Daemon):
    def __init__(self, folder, throttled):
        port, config = free_port(), folder / "ngircd.conf"
        limits = "" if throttled else "MaxPenaltyTime = 0"
        config.write_text(_NGIRCD.format(port=port, folder=folder, limits=limits))
        command = [program("ngircd"), "--nodaemon", "--config", config]
        super().__init__(command, port, folder / "server.out")


class Inspircd(Daemon):
    """`throttled` may also be "disconnect" or "unread". `without` names modules to leave out."""

    def __init__(self, folder, throttled, without=()):
        port, config = free_port(), folder / "inspircd.conf"
        self.services_port, self._services = free_port(), None
        config.write_text(
            _INSPIRCD.format(
                port=port,
                services_port=self.services_port,
                folder=folder,
                limits=_INSPIRCD_LIMITS[throttled],
                modules="".join(f'<module name="{m}">' for m in _MODULES if m not in without),
            )
        )
        command = [program("inspircd"), "--nofork", "--nopid", "--config", config]
        super().__init__(command, port, folder / "server.out")

    def log_in(self, nick, account):
        self._services = self._services or Services(self.services_port)
        self._services.log_in(nick, account)

    def stop(self):
        super().stop()
        if self._services:
            self._services.close()
            self._services = None


def start_server(folder, kind, throttled=False, **options):
    """With `throttled`, the server keeps its default flood limits."""
    return {"ngircd": Ngircd, "inspircd": Inspircd}[kind](folder, throttled, **options)
