"""The `sopel-casino` command, run against a bot's folder."""

from sopel_casino.cli.main import main

CONFIG = """\
[core]
nick = Casino
host = 127.0.0.1
owner = owner
enable = casino
db_filename = {folder}/casino.db

[casino]
timezone = {timezone}
"""


class Terminal:
    def __init__(self, folder, capsys, timezone="Europe/Paris"):
        (folder / "default.cfg").write_text(CONFIG.format(folder=folder, timezone=timezone))
        self.folder = folder
        self._capsys = capsys

    def run(self, *words):
        """The exit status, standard output and standard error."""
        try:
            status = main([*map(str, words), "--config-dir", str(self.folder)])
        except SystemExit as stop:
            status = stop.code
        return status, *self._capsys.readouterr()
