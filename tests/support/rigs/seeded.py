"""`python -m tests.support.rigs.seeded FILE start ...` is Sopel, dealing from the seed in FILE."""

import hashlib
import sys
from pathlib import Path

from sopel.bot import Sopel
from sopel.cli import run

from sopel_casino.app.environment import Environment
from sopel_casino.irc.runtime import ENVIRONMENT


def new_seed():
    return hashlib.sha256(Path(sys.argv[1]).read_bytes()).hexdigest()


class SeededSopel(Sopel):
    def setup(self):
        self.memory[ENVIRONMENT] = Environment(new_seed=new_seed)
        super().setup()


run.bot.Sopel = SeededSopel
sys.exit(run.main(sys.argv[2:]))
