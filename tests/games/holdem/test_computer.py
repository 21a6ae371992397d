import json
from itertools import combinations
from random import Random
from statistics import fmean, pstdev

import pytest

from sopel_casino.cli.main import main
from sopel_casino.games.cards import DECK
from sopel_casino.games.game import Entrant
from sopel_casino.games.holdem import computer, engine, simulation
from sopel_casino.games.holdem.computer import expert, starting_hands
from sopel_casino.games.holdem.computer.draws import outs
from sopel_casino.games.holdem.phh.cards import read, spell
from sopel_casino.games.holdem.rules import CALL, FOLD, Move, Verb
from sopel_casino.games.holdem.view import Reason, view_of
from tests.games.holdem.stacked import AROUND, GAME, SETTINGS, Hand, random_deal, random_move


def decisions(hand, times=1):
    view = view_of(hand.state, hand.state.turn)
    return [expert.decide(view, Random(seed)) for seed in range(times)]


@pytest.mark.parametrize("name", simulation.STRATEGIES)
def test_moves_are_legal_and_owe_nothing_to_hidden_cards(name):
    strategy = simulation.STRATEGIES[name]
    for seed in range(40):
        rng, step = random_deal(seed)
        state = step.state
        while (turn := state.turn) is not None:
            other = state.copy()
            known = state.board + state.seats[turn].cards
            hidden = rng.sample([card for card in DECK if card not in known], 30)
            other.full_board = (*state.board, *hidden[-5:])[:5]
            for index, seat in enumerate(other.seats):
                if index != turn:
                    seat.cards, seat.will_fold = tuple(hidden[2 * index : 2 * index + 2]), True
            decision = computer.decide(strategy, state, turn)
            assert computer.decide(strategy, other, turn) == decision
            step = engine.play(state, turn, decision.move)
            state = rng.choice([step, engine.play(state, turn, random_move(rng, state))]).state


def test_computers_play_a_hand_by_themselves():
    entrants = [Entrant(level, 300) for level in GAME.lobby.computer_levels]
    step = GAME.deal("free", SETTINGS, entrants, b"key")
    while not GAME.outcome(step.state):
        assert GAME.waiting(step.state).computer
        step = GAME.computer_move(step.state, AROUND)
    assert sum(placing.payout for placing in GAME.outcome(step.state).placings) == 900


def test_at_ten_big_blinds_the_expert_pushes_and_calls_as_the_equilibrium_does():
    pushes, calls = [], []
    for cards in combinations(DECK, 2):
        hand = Hand(100, 400, holes=f"{spell(cards)} {spell(cards)}")
        pushes.append(decisions(hand)[0].move)
        calls.append(decisions(hand.play("bob allin"))[0].move)
    assert (set(pushes), set(calls)) == ({FOLD, Move(Verb.RAISE, 400)}, {FOLD, CALL})
    assert 1 - pushes.count(FOLD) / 1326 == pytest.approx(0.58, abs=0.01)
    assert calls.count(CALL) / 1326 == pytest.approx(0.37, abs=0.01)


@pytest.mark.parametrize(("cards", "known"), [("AsAh", 0.852), ("AsKs", 0.670), ("7s2h", 0.346)])
def test_equities_against_any_two_cards_are_the_known_ones(cards, known):
    assert starting_hands.equity(read(cards), 1) == pytest.approx(known, abs=0.006)


@pytest.mark.parametrize(
    ("cards", "board", "count"),
    [("AsKs", "2s7sJd", 9), ("9h8d", "7s6cKd", 8), ("9h8d", "6s5cKd", 4), ("AhKd", "2s7s9sJs", 0)],
)
def test_outs(cards, board, count):
    assert outs(read(cards), tuple(read(board))) == count


def test_the_expert_plays_more_hands_on_the_button():
    hand = Hand(*[1000] * 6, holes="2s2h 3s3h Kd9c 4s4h 5s5h Kh9s")
    assert decisions(hand)[0].move == FOLD
    assert decisions(hand.play("carol f", "dave f", "erin f"))[0].move.verb is Verb.RAISE


@pytest.mark.parametrize(("bet", "usual"), [(25, Verb.CALL), (140, Verb.FOLD)])
def test_the_expert_calls_with_a_draw_only_at_the_right_price(bet, usual):
    hand = Hand(1000, 1000, holes="AsAh 6c5c", board="KcJc9d2h2d")
    hand.play("bob raise to 30", "alice c", "alice bet 40", "bob c", f"alice bet {bet}")
    assert {decision.move.verb for decision in decisions(hand, 8)} - {Verb.RAISE} == {usual}


def test_the_expert_bluffs_some_of_the_time_and_varies_its_sizes():
    hand = Hand(1000, 1000, holes="AsAh 6c3h", board="KcJd9s2h2d")
    made = decisions(hand.play("bob raise to 30", "alice call", "alice check"), 30)
    assert {decision.reason for decision in made} == {Reason.BLUFF, Reason.FREE}
    assert len({decision.move.to for decision in made if decision.move.to}) == 3


def test_luck_cancels_between_equal_players():
    assert simulation.play_games(["simple"] * 3, 1, range(20)) == [{0: 20}] * 3


def test_simulate_gives_big_blinds_per_100_hands(capsys):
    words = [
        "simulate",
        "holdem",
        "--players",
        "simple,always-call",
        "--games",
        "50",
        "--seed",
        "1",
    ]
    assert main([*words, "--json"]) == main(words) == 0
    as_json, _, first, _ = capsys.readouterr().out.splitlines()
    report = json.loads(as_json)
    tally = simulation.play_games(["simple", "always-call"], 1, range(50))[0]
    gains = [chips / 10 / 2 * 100 for chips in tally.elements()]
    mean, margin = fmean(gains), 1.96 * pstdev(gains) / 50**0.5
    assert report["big_blinds_per_100"] == pytest.approx([mean, -mean])
    assert report["intervals"][0] == pytest.approx([mean - margin, mean + margin], abs=0.01)
    assert f"big blinds per 100 hands {mean:+7.1f}" in first
