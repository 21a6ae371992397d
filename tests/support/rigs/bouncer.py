"""ZNC, between the bot and a server."""

from tests.support.needs import program
from tests.support.servers import Daemon, free_port, unprivileged_folder

_CONFIG = """\
Version = 1.8.2
ConnectDelay = 1
ServerThrottle = 1
<Listener bot>
    Host = 127.0.0.1
    Port = {port}
    IPv6 = false
    AllowWeb = false
</Listener>
<User bot>
    Pass = plain#test
    Nick = Casino
    Ident = casino
    AutoClearChanBuffer = {clear}
    AutoClearQueryBuffer = {clear}
    <Network test>
        Server = 127.0.0.1 {server_port}
    </Network>
</User>
"""


class Bouncer(Daemon):
    """With `keeps_buffers` it replays on each attach even what the bot has seen already."""

    LOGIN = (("server_auth_method", "server"), ("server_auth_password", "bot/test:test"))

    def __init__(self, parent, server_port, keeps_buffers=False):
        folder, port = unprivileged_folder(parent), free_port()
        configs = unprivileged_folder(folder).rename(folder / "configs")
        clear = str(not keeps_buffers).lower()
        config = _CONFIG.format(port=port, server_port=server_port, clear=clear)
        (configs / "znc.conf").write_text(config)
        (configs / "znc.conf").chmod(0o666)  # ZNC locks it for writing
        command = [program("znc"), "--foreground", "--no-color", "--datadir", folder]
        super().__init__(command, port, folder / "znc.out")
