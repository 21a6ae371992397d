"""The engine beside pokerkit, move by move.

pokerkit departs from the TDA on odd chips, on when a short all-in reopens the betting, and on the
price of a short big blind. The tests of betting and pots pin our side of those three.
"""

import os
import sys
from collections import Counter
from fractions import Fraction
from itertools import compress

import pytest

from sopel_casino.games.holdem import engine
from sopel_casino.games.holdem.engine import pots
from sopel_casino.games.holdem.phh.cards import spell
from sopel_casino.games.holdem.phh.writing import write
from sopel_casino.games.holdem.rules import NotReopened, Verb, choices
from tests.games.holdem.stacked import NAMES, Hand, random_deal, random_move

if sys.version_info < (3, 11):
    pytest.skip("pokerkit needs Python 3.11", allow_module_level=True)

from pokerkit import Automation, HandHistory, Mode, NoLimitTexasHoldem

HANDS = int(os.environ.get("CASINO_FUZZ", "0")) or 300
BY_HAND = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}

pytestmark = pytest.mark.fuzz


def twin_of(state):
    twin = NoLimitTexasHoldem.create_state(
        tuple(set(Automation) - BY_HAND),
        True,
        0,
        (10,) if state.dead_small_blind else (5, 10),
        10,
        [seat.started_with for seat in state.seats],
        len(state.seats),
        mode=Mode.CASH_GAME,
        divmod=lambda chips, ways: (Fraction(chips, ways), 0),
    )
    for index, seat in enumerate(state.seats):
        twin.deal_hole(spell(seat.cards), index)
    return twin


def deal_board(twin, state):
    while twin.can_burn_card("??"):
        twin.burn_card("??")
        dealt = len(twin.board_cards)
        twin.deal_board(spell(state.full_board[dealt : max(3, dealt + 1)]))


def test_random_hands_agree():
    seen = Counter()
    for seed in range(HANDS):
        rng, step = random_deal(seed)
        state = step.state
        if state.seats[state.blind_seats[1]].started_with < 10:
            continue
        twin = twin_of(state)
        while not state.over:
            deal_board(twin, state)
            open_ = choices(state, state.turn)
            assert (twin.actor_index, twin.checking_or_calling_amount) == (
                state.turn,
                open_.to_call,
            )
            if not isinstance(open_.no_raise, NotReopened):
                assert twin.can_complete_bet_or_raise_to() == (open_.no_raise is None), seed
            if open_.no_raise is None:
                assert twin.min_completion_betting_or_raising_to_amount == open_.least, seed
            move = random_move(rng, state)
            if move.verb is Verb.RAISE:
                twin.complete_bet_or_raise_to(move.to)
            elif move.verb is Verb.FOLD:
                twin.fold()
            else:
                twin.check_or_call()
            state = engine.play(state, state.turn, move).state
        if (
            twin.actor_index is not None
            and sum(map(bool, compress(twin.stacks, twin.statuses))) == 1
        ):
            assert twin.check_or_call().amount == 0  # we do not ask for a check against nobody
        deal_board(twin, state)
        assert not twin.status, seed
        for seat, exact in zip(state.seats, twin.stacks, strict=True):
            shares_a_pot = seat.won and sum(bool(each.won) for each in state.seats) > 1
            odd_chips = len(pots(state.seats)) if shares_a_pot else 0
            assert seat.stack == exact or abs(seat.stack - exact) < odd_chips, seed
        seen.update(hands=1, side_pots=len(pots(state.seats)) > 1)
    assert seen["hands"] > HANDS * 0.8
    assert seen["side_pots"] > HANDS * 0.4


@pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")
@pytest.mark.filterwarnings("ignore:Due to non-standard folds")
@pytest.mark.parametrize("leaving", [0, 0.1])
def test_pokerkit_reads_what_is_written(leaving):
    for seed in range(HANDS // 3):
        rng, step = random_deal(seed, deep=seed % 3 == 0)
        state = step.state
        if min(seat.started_with for seat in state.seats[:2]) < 10:
            continue
        while not state.over:
            if rng.random() < leaving:
                state = engine.leave(state, rng.randrange(len(state.seats))).state
            else:
                state = engine.play(state, state.turn, random_move(rng, state)).state
        text = write(state, NAMES[: len(state.seats)])
        *_, last = HandHistory.loads(text)
        # PHH cannot say that a hand was mucked and still took a side pot.
        if not ("leaves" in text or any(state.seats[i].won for i in state.mucked)):
            assert not last.status, text
            assert last.stacks == pytest.approx([seat.stack for seat in state.seats], abs=8), text


def test_pokerkit_reads_a_side_pot_that_only_a_leaver_could_win():
    hand = Hand(50, 60, 500, 500).play("carol raise to 100", "dave c", "alice c", "bob c")
    hand.play("carol bet 50").leave("carol").play("dave fold")
    *_, last = HandHistory.loads(write(hand.state, NAMES[:4]))
    assert last.stacks == hand.stacks == [200, 30, 480, 400]
