"""`python -m tests.support.rigs.seeded FILE start ...` is Sopel, dealing from the seed in FILE.

Without that file the cards are random. It takes no pauses, which a test would have to sit through.
A file `crash` beside it makes the bot `kill -9` itself as it next closes a tournament's early
table: with `unsaved` in the middle of that transaction, and with `untold` just after it.
"""

import hashlib
import os
import secrets
import signal
import sys
from pathlib import Path

from sopel.bot import Sopel
from sopel.cli import run

from sopel_casino.app.commit import Committer
from sopel_casino.app.environment import Environment
from sopel_casino.irc.runtime import ENVIRONMENT
from sopel_casino.tables.table import Phase


def new_seed():
    seed = Path(sys.argv[1])
    return hashlib.sha256(seed.read_bytes()).hexdigest() if seed.exists() else secrets.token_hex()


def crashing(method, moment):
    def step(*arguments, **options):
        method(*arguments, **options)
        table, order = arguments[-1].change.table, Path(sys.argv[1]).with_name("crash")
        is_closing = table.part_of and table.phase is Phase.CLOSED
        if is_closing and order.exists() and order.read_text() == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    return step


class SeededSopel(Sopel):
    def setup(self):
        self.memory[ENVIRONMENT] = Environment(new_seed=new_seed, pauses=False)
        super().setup()


Committer._save = crashing(Committer._save, "unsaved")
Committer._adopt = crashing(Committer._adopt, "untold")
run.bot.Sopel = SeededSopel
sys.exit(run.main(sys.argv[2:]))
