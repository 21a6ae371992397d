"""`python -m tests.support.rigs.seeded FILE start ...` is Sopel, dealing from the seed in FILE.

Without that file the cards are random. It takes no pauses, which a test would have to sit through.
"""

import hashlib
import secrets
import sys
from pathlib import Path

from sopel.bot import Sopel
from sopel.cli import run

from sopel_casino.app.environment import Environment
from sopel_casino.irc.runtime import ENVIRONMENT


def new_seed():
    seed = Path(sys.argv[1])
    return hashlib.sha256(seed.read_bytes()).hexdigest() if seed.exists() else secrets.token_hex()


class SeededSopel(Sopel):
    def setup(self):
        self.memory[ENVIRONMENT] = Environment(new_seed=new_seed, pauses=False)
        super().setup()


run.bot.Sopel = SeededSopel
sys.exit(run.main(sys.argv[2:]))
