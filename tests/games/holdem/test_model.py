"""The trainer's model of the game beside the engine. It runs here uncompiled."""

from random import Random

import pytest

from sopel_casino.games.game import Entrant
from sopel_casino.games.holdem import engine
from sopel_casino.games.holdem.computer.situations import spot_of
from sopel_casino.games.holdem.ranking import strength
from sopel_casino.games.holdem.rules import NotReopened, Verb, choices
from sopel_casino.games.holdem.view import view_of
from tests.games.holdem.stacked import GAME, SETTINGS, random_move

pytest.importorskip("numba", reason="the trainer needs the `train` extra")

import numpy as np

from tools.holdem import model


def test_they_agree_on_every_spot_and_on_the_winnings():
    finished = 0
    for seed in range(150):
        rng = Random(seed)
        stacks = [rng.randint(11, 900) for _ in range(rng.randint(2, 9))]
        state = GAME.deal("cash", SETTINGS, [Entrant(stake=s) for s in stacks], b"%d" % seed).state
        hand = np.zeros(1, model.HAND).view(np.recarray)[0]
        hand.seats, hand.chips[: len(stacks)] = len(stacks), stacks
        hand.strength[: len(stacks)] = [strength(s.cards + state.full_board) for s in state.seats]
        model.post_blinds(hand)
        while not state.over and not isinstance(choices(state, state.turn).no_raise, NotReopened):
            assert model.spot_of(hand) == spot_of(view_of(state, state.turn)), seed
            move = random_move(rng, state)
            plain = {Verb.FOLD: model.FOLDS, Verb.CALL: model.CALLS}
            model.move(hand, plain.get(move.verb, move.to - state.price))
            state = engine.play(state, state.turn, move).state
        if state.over:
            finished += 1
            assert hand.turn == model.OVER
            for index, seat in enumerate(state.seats):
                won = seat.stack - seat.started_with
                assert model.winnings(hand, index) == pytest.approx(won, abs=3), seed
    assert finished > 100
