"""Practice games on the real engine, and what the learner saw and did in them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from msgspec.structs import replace

from sopel_casino.games.game import Entrant
from sopel_casino.games.uno import engine, scores
from sopel_casino.games.uno.computer import Strategy, bags, decide
from sopel_casino.games.uno.computer.baselines import play_random, play_simple
from sopel_casino.games.uno.computer.expert import play_expert
from sopel_casino.games.uno.computer.plans import HandShape, Plan, hand_shape
from sopel_casino.games.uno.computer.simulation import DEFAULT_RULES
from sopel_casino.games.uno.rules import PRESETS, Challenge, UnoMove, UnoRules, UnoState
from sopel_casino.games.uno.view import Dice, UnoView
from tools.tune_uno.model import Array, Model

OPPONENTS = {"random": 0.25, "simple": 0.55, "itself": 0.2}
CROWDS = {3: 0.4, 4: 0.35, 5: 0.12, 6: 0.07, 8: 0.04, 10: 0.02}
SHARE_OF_DEFAULT_RULES = 0.6
CHALLENGE_RATE = 0.35
"""The practice levels never challenge, which would teach the learner that bluffs are free."""

_HANDS_SEEN = 4
CRITIC_INPUTS = _HANDS_SEEN * (len(HandShape._fields) + 2) + 3


@dataclass
class Decision:
    plans: Array
    chosen: int
    position: list[float]
    """For the critic, which sees every hand. It only steadies the learning, and is thrown away."""


@dataclass
class Episode:
    """One seat's decisions in one game."""

    decisions: list[Decision] = field(default_factory=list)
    won: bool = False


class Practice:
    def __init__(self, policy: Model, seed: str, crowd: bool) -> None:
        self._policy = policy
        self._rng = random.Random(seed)
        self._noise = np.random.default_rng(self._rng.getrandbits(64))
        self._crowd = crowd
        self._state: UnoState

    def play(self) -> tuple[str, list[Episode]]:
        """One game: the kind of opponent, and an episode for each seat that the learner played."""
        rng = self._rng
        size = rng.choices(list(CROWDS), list(CROWDS.values()))[0] if self._crowd else 2
        opponent = rng.choices(list(OPPONENTS), list(OPPONENTS.values()))[0]
        learners = range(size) if opponent == "itself" else [rng.randrange(size)]
        episodes = {seat: Episode() for seat in learners}
        sparring = partial(self._spar, play_random if opponent == "random" else play_simple)
        strategies: list[Strategy] = [sparring] * size
        for seat, episode in episodes.items():
            strategies[seat] = partial(play_expert, judge=partial(self._explore, episode))

        state = engine.deal(self._rules(), [Entrant()] * size, rng.randbytes(32)).state
        while not state.ending:
            self._state = state
            move = decide(state, state.turn, strategies[state.turn])
            state = engine.apply(state, state.turn, move).state
        for seat, episode in episodes.items():
            episode.won = seat == scores.winner(state)
        return opponent, list(episodes.values())

    def _rules(self) -> UnoRules:
        if self._rng.random() < SHARE_OF_DEFAULT_RULES:
            return DEFAULT_RULES
        preset = self._rng.choice(list(PRESETS.values()))
        return replace(preset, stacking=self._rng.random() < 0.4)

    def _spar(self, strategy: Strategy, view: UnoView, dice: Dice) -> UnoMove:
        if view.suspect and self._rng.random() < CHALLENGE_RATE:
            return Challenge()
        return strategy(view, dice)

    def _explore(
        self,
        episode: Episode,
        view: UnoView,
        offered: Sequence[Plan],
        described: Sequence[Sequence[float]],
    ) -> int:
        plans = np.array(described, np.float32)
        # The best score after adding Gumbel noise is a draw from the softmax of the scores.
        chosen = int((self._policy.score(plans) + self._noise.gumbel(size=len(plans))).argmax())
        episode.decisions.append(Decision(plans, chosen, _position(self._state)))
        return chosen


def _position(state: UnoState) -> list[float]:
    """The mover's hand, then the next, the previous and the shortest of the others."""
    own, *rivals = (state.seats[seat].hand for seat in state.order_from(state.turn))
    hands = (own, rivals[0], rivals[-1], min(rivals, key=len)) if rivals[1:] else (own, rivals[0])
    fitting = bags.matching(state.top, state.colour) & ~bags.WILDS
    position: list[float] = [1 / len(rivals), state.drawn is not None, state.penalty / 4]
    for hand in map(bags.pack, hands):
        position += hand_shape(hand, bags.DECK)
        position += (bool(hand & fitting), (hand & fitting).bit_count() / 3)
    return position + [0] * (CRITIC_INPUTS - len(position))
