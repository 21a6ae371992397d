"""Hands with chosen cards, played by typing, and hands played at random."""

import random

from sopel_casino.core.phrases import ENGLISH, sections
from sopel_casino.core.text import plain
from sopel_casino.games.events import Refused
from sopel_casino.games.game import Circumstances, Entrant, Typed
from sopel_casino.games.holdem import engine
from sopel_casino.games.holdem.game import Holdem
from sopel_casino.games.holdem.phh import cards
from sopel_casino.games.holdem.rules import (
    CALL,
    DEAD_SMALL_BLIND,
    FOLD,
    Blinds,
    HoldemSeat,
    Move,
    State,
    Verb,
    choices,
)
from sopel_casino.games.wording import Scene

GAME = Holdem()
AROUND = Circumstances()
SETTINGS = {option.name: option.default for option in GAME.options}
NAMES = ["alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi", "ivan"]
BEST_FIRST = "AsAh KsKh QsQh JsJh TsTh 8s8h 6s6h 5s5h 3s3h"
_SHORT = {"c": "call", "b": "bet", "r": "raise", "f": "fold"}
DRY_BOARD = "2c4d7c9d2d"


def said(text):
    return plain(ENGLISH.say(text))


class Hand:
    """alice has the small blind, except heads-up, where she has the big one."""

    def __init__(self, *stacks, holes=BEST_FIRST, board=DRY_BOARD, timeouts=()):
        seats = [
            HoldemSeat(cards=tuple(cards.read(hole)), stack=stack, started_with=stack)
            for stack, hole in zip(stacks, holes.split(), strict=False)
        ]
        for seat, missed in zip(seats, timeouts, strict=False):
            seat.timeouts = missed
        self.scene = Scene(NAMES[: len(seats)])
        dealt = State(blinds=Blinds(5, 10), seats=seats, full_board=tuple(cards.read(board)))
        self.take(engine.start(dealt))

    def take(self, step):
        self.state = step.state
        return self.tell(step.events)

    def tell(self, events):
        self.says = GAME.wording.narrate(self.state, events, self.scene)
        return self

    def play(self, *lines):
        for line in lines:
            name, verb, *words = line.split()
            self.take(
                GAME.move(
                    self.state,
                    NAMES.index(name),
                    Typed(_SHORT.get(verb, verb), " ".join(words)),
                    AROUND,
                )
            )
        return self

    def check_down(self):
        while self.turn:
            self.play(f"{self.turn} c")
        return self

    def ask(self, name, verb):
        return self.tell(GAME.answer(self.state, name and NAMES.index(name), Typed(verb)))

    def leave(self, name):
        return self.take(GAME.leave(self.state, NAMES.index(name), AROUND))

    def time_out(self):
        return self.take(GAME.timeout(self.state, AROUND))

    def refusal(self, line):
        try:
            self.play(line)
        except Refused as refused:
            seat = NAMES.index(line.split()[0])
            return said(GAME.wording.explain(self.state, seat, refused.objection, self.scene))
        raise AssertionError(f"{line} was allowed")

    @property
    def turn(self):
        return None if self.state.over else NAMES[self.state.turn]

    @property
    def stacks(self):
        return [placing.payout for placing in GAME.outcome(self.state).placings]

    @property
    def public(self):
        return [said(sections(say.text, say.prompt)) for say in self.says if say.seat is None]

    @property
    def private(self):
        return {NAMES[say.seat]: said(say.text) for say in self.says if say.seat is not None}


def random_deal(seed, shortest=1, deep=False):
    """2 to 9 uneven stacks, many of them short unless `deep`. Some have no small blind."""
    rng = random.Random(seed)
    stacks = [rng.randint(shortest, rng.choice((30, 100, 600))) for _ in range(rng.randint(2, 9))]
    entrants = [Entrant(stake=stack + 5000 * deep) for stack in stacks]
    settings = SETTINGS | {DEAD_SMALL_BLIND: len(stacks) > 2 and seed % 5 == 0}
    return rng, GAME.deal("cash", settings, entrants, b"%d" % seed)


def random_move(rng, state):
    open_ = choices(state, state.turn)
    roll = rng.random()
    if roll < 0.3 and open_.no_raise is None:
        sizes = (open_.least, open_.least, open_.most, rng.randint(open_.least, open_.most))
        return Move(Verb.RAISE, rng.choice(sizes[: 2 if open_.most > 2000 else 4]))
    return FOLD if roll > 0.75 and open_.to_call else CALL
