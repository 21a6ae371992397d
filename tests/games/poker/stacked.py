"""Hands dealt from a deck in a chosen order."""

from collections import Counter

from sopel_casino.games.base import Command, Scene, Step
from sopel_casino.games.poker import engine, wording
from sopel_casino.games.poker.game import Poker
from sopel_casino.games.poker.rules import Rules, deck
from sopel_casino.text import plain

GAME = Poker()
NAMES = ("alice", "bob", "carol", "dave", "erin")
DEFAULTS = {option.name: option.default for option in GAME.options}


def cards(text):
    """Reads `As 10d WILD`."""
    return tuple(text.translate(str.maketrans("shdc", "♠♥♦♣")).split())


class Table:
    def __init__(self, *hands, then="", computer=None):
        self.scene = Scene(NAMES[: len(hands)])
        top = cards(" ".join([*hands, then]))
        assert Counter(top) <= Counter(deck(2))
        rest = (Counter(deck(2)) - Counter(top)).elements()
        fixed = [seat == computer for seat in range(len(hands))]
        state, events = engine.deal(Rules(), fixed, (*top, *rest))
        self._take(Step(state, wording.narrate(state, events, self.scene)))

    def play(self, seat, typed):
        verb, _, words = typed.partition(" ")
        return self._take(GAME.move(self.state, seat, Command(verb, words), self.scene))

    def time_out(self):
        return self._take(GAME.timeout(self.state, self.scene))

    def leave(self, seat):
        return self._take(GAME.leave(self.state, seat, self.scene))

    def ask(self, verb, seat):
        return [plain(say.line) for say in GAME.answer(self.state, seat, Command(verb), self.scene)]

    def hint(self, seat=0):
        return plain(GAME.hint(self.state, seat, self.scene))

    @property
    def lines(self):
        return [plain(say.line) for say in self.says]

    @property
    def placings(self):
        return GAME.outcome(self.state).placings

    @property
    def verdicts(self):
        return [placing.verdict.value for placing in self.placings]

    def _take(self, step):
        self.state, self.says = step.state, step.says
        return self
