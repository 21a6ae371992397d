"""Rounds dealt from a shoe in a chosen order."""

from sopel_casino.games.base import Command, Scene, Step
from sopel_casino.games.blackjack import engine, wording
from sopel_casino.games.blackjack.game import Blackjack
from sopel_casino.games.blackjack.rules import Rules
from sopel_casino.text import plain

GAME = Blackjack()
NAMES = ("alice", "bob", "carol", "dave", "erin", "frank", "gina")
DEFAULTS = {option.name: option.default for option in GAME.options}


def cards(faces):
    return tuple(f"{face}♠" for face in faces.split())


class Round:
    def __init__(self, *hands, dealer="", then="", stakes=None, **rules):
        """Without a dealer's hand it is a duel. The shoe ends with the cards in `then`."""
        self.scene = Scene(NAMES[: len(hands)])
        shoe = cards(" ".join([*hands, dealer, then]))
        stakes = stakes or [0] * len(hands)
        state, events = engine.deal(Rules(duel=not dealer, **rules), stakes, shoe)
        self._take(Step(state, wording.narrate(state, events, self.scene)))

    def play(self, verbs, seat=None):
        for verb in verbs.split():
            mover = self.state.acting if seat is None else seat
            self._take(GAME.move(self.state, mover, Command(verb), self.scene))
        return self

    def time_out(self):
        return self._take(GAME.timeout(self.state, self.scene))

    def leave(self, seat):
        return self._take(GAME.leave(self.state, seat, self.scene))

    def ask(self, verb, seat):
        says = GAME.answer(self.state, seat, Command(verb), self.scene)
        return [(say.seat, plain(say.line)) for say in says]

    def hint(self, seat=0):
        return GAME.hint(self.state, seat, self.scene)

    @property
    def line(self):
        (say,) = self.says
        return plain(say.line)

    @property
    def placings(self):
        return GAME.outcome(self.state).placings

    @property
    def verdicts(self):
        return [placing.verdict.value for placing in self.placings]

    @property
    def payouts(self):
        return [placing.payout for placing in self.placings]

    def _take(self, step):
        self.state, self.says = step.state, step.says
        return self
