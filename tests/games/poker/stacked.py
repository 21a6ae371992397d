"""Hands dealt from a deck in a chosen order."""

from collections import Counter

from sopel_casino.games.game import Circumstances, Typed
from sopel_casino.games.poker import engine
from sopel_casino.games.poker.game import Poker
from sopel_casino.games.poker.rules import PokerRules, deck
from sopel_casino.games.wording import Scene
from tests.games.reading import read

GAME = Poker()
NAMES = ("alice", "bob", "carol", "dave", "erin")
DEFAULTS = {option.name: option.default for option in GAME.options}


def cards(text):
    """Reads `As 10d WILD`."""
    return tuple(text.translate(str.maketrans("shdc", "♠♥♦♣")).split())


class Table:
    def __init__(self, *hands, then="", computer=None):
        self.scene, self.around = Scene(NAMES[: len(hands)]), Circumstances()
        top = cards(" ".join([*hands, then]))
        assert Counter(top) <= Counter(deck(2))
        rest = (Counter(deck(2)) - Counter(top)).elements()
        fixed = [seat == computer for seat in range(len(hands))]
        self._take(engine.deal(PokerRules(), fixed, (*top, *rest)))

    def play(self, seat, typed):
        verb, _, words = typed.partition(" ")
        return self._take(GAME.move(self.state, seat, Typed(verb, words), self.around))

    def time_out(self):
        return self._take(GAME.timeout(self.state, self.around))

    def leave(self, seat):
        return self._take(GAME.leave(self.state, seat, self.around))

    def ask(self, verb, seat):
        return [read(say) for say in self.told(GAME.answer(self.state, seat, Typed(verb)))]

    def hint(self, seat=0):
        (say,) = self.told([GAME.hint(self.state, seat, self.around)])
        assert say.seat == seat
        return read(say)

    @property
    def lines(self):
        return [read(say) for say in self.says]

    @property
    def placings(self):
        return GAME.outcome(self.state).placings

    @property
    def verdicts(self):
        return [placing.verdict.value for placing in self.placings]

    def told(self, happened):
        return GAME.wording.narrate(self.state, happened, self.scene)

    def _take(self, step):
        self.state, self.events = step.state, step.events
        self.says = self.told(step.events)
        return self
