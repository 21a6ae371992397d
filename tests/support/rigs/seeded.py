"""`python -m tests.support.rigs.seeded SEED start ...` is Sopel, with one seed for every deal."""

import hashlib
import sys

from sopel.bot import Sopel
from sopel.cli import run

from sopel_casino.irc.runtime import SURROUNDINGS, Surroundings


class SeededSopel(Sopel):
    def setup(self):
        seed = hashlib.sha256(sys.argv[1].encode()).hexdigest()
        self.memory[SURROUNDINGS] = Surroundings(new_seed=lambda: seed)
        super().setup()


run.bot.Sopel = SeededSopel
sys.exit(run.main(sys.argv[2:]))
