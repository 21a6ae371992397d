"""Rounds dealt from a shoe in a chosen order."""

from sopel_casino.games.blackjack import engine
from sopel_casino.games.blackjack.game import Blackjack
from sopel_casino.games.blackjack.rules import BlackjackRules
from sopel_casino.games.game import Circumstances, Typed
from sopel_casino.games.wording import Scene
from tests.games.reading import read

GAME = Blackjack()
NAMES = ("alice", "bob", "carol", "dave", "erin", "frank", "gina")
DEFAULTS = {option.name: option.default for option in GAME.options}


def cards(faces):
    return tuple(f"{face}♠" for face in faces.split())


class Round:
    def __init__(self, *hands, dealer="", then="", stakes=None, wallets=(), **rules):
        """Without a dealer's hand it is a duel. The shoe ends with the cards in `then`."""
        self.scene, self.around = Scene(NAMES[: len(hands)]), Circumstances()
        shoe = cards(" ".join([*hands, dealer, then]))
        stakes = stakes or [0] * len(hands)
        self._take(engine.deal(BlackjackRules(duel=not dealer, **rules), stakes, shoe, wallets))

    def play(self, verbs, seat=None):
        for verb in verbs.split():
            mover = self.state.acting if seat is None else seat
            self._take(GAME.move(self.state, mover, Typed(verb), self.around))
        return self

    def time_out(self):
        return self._take(GAME.timeout(self.state, self.around))

    def leave(self, seat):
        return self._take(GAME.leave(self.state, seat, self.around))

    def ask(self, verb, seat):
        says = self.told(GAME.answer(self.state, seat, Typed(verb)))
        return [(say.seat, read(say)) for say in says]

    def hint(self, seat=0):
        (say,) = self.told([GAME.hint(self.state, seat, self.around)])
        assert say.seat == seat
        return read(say)

    @property
    def line(self):
        (say,) = self.says
        return read(say)

    @property
    def placings(self):
        return GAME.outcome(self.state).placings

    @property
    def verdicts(self):
        return [placing.verdict.value for placing in self.placings]

    @property
    def payouts(self):
        return [placing.payout for placing in self.placings]

    def told(self, happened):
        return GAME.wording.narrate(self.state, happened, self.scene)

    def _take(self, step):
        self.state, self.events = step.state, step.events
        self.says = self.told(step.events)
        return self


def bets(state):
    return [seat.bet for seat in GAME.view(state, None, Circumstances()).seats]
