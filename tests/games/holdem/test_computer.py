import json
from itertools import combinations, product
from pathlib import Path
from random import Random
from statistics import fmean, pstdev

import pytest

from benchmarks.holdem_players import CHARTS, chart_player
from sopel_casino.cli.main import main
from sopel_casino.games.cards import DECK
from sopel_casino.games.game import Entrant
from sopel_casino.games.holdem import computer, engine, simulation
from sopel_casino.games.holdem.computer import expert
from sopel_casino.games.holdem.computer.holdings import COLUMNS, bits, outs
from sopel_casino.games.holdem.computer.situations import PLAYS, POT_ODDS, situation, spot_of
from sopel_casino.games.holdem.phh.cards import read, spell
from sopel_casino.games.holdem.rules import BLINDS, CALL, DEAD_SMALL_BLIND, FOLD, Move, Verb
from sopel_casino.games.holdem.view import view_of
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
            move = computer.decide(strategy, state, turn)
            assert computer.decide(strategy, other, turn) == move
            step = engine.play(state, turn, move)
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
        pushes.append(decisions(hand)[0])
        calls.append(decisions(hand.play("bob allin"))[0])
    assert (set(pushes), set(calls)) == ({FOLD, Move(Verb.RAISE, 400)}, {FOLD, CALL})
    assert 1 - pushes.count(FOLD) / 1326 == pytest.approx(0.58, abs=0.01)
    assert calls.count(CALL) / 1326 == pytest.approx(0.37, abs=0.01)


def test_the_table_is_small_and_has_a_move_for_anything():
    assert Path(expert.__file__).with_name(expert.FILE_NAME).stat().st_size < 1_000_000
    shortest = product(range(1, 5), range(len(POT_ODDS) + 1), range(8), range(5))
    assert {int("".join(map(str, digits))) for digits in shortest} <= expert.table().keys()
    cells = range(0, COLUMNS * len(PLAYS), len(PLAYS))
    for row in expert.table().values():
        assert len(row) == COLUMNS * len(PLAYS)
        assert bytes(len(PLAYS)) not in (row[at : at + len(PLAYS)] for at in cells)


@pytest.mark.parametrize(
    ("cards", "board", "count"),
    [("AsKs", "2s7sJd", 9), ("9h8d", "7s6cKd", 8), ("9h8d", "6s5cKd", 4), ("AhKd", "2s7s9sJs", 0)],
)
def test_outs(cards, board, count):
    assert outs(bits(read(cards)), bits(read(board))) == count


def test_the_expert_plays_more_hands_on_the_button():
    hand = Hand(*[1000] * 6, holes="2s2h 3s3h Kd9c 4s4h 5s5h Kh9s")
    assert decisions(hand)[0] == FOLD
    assert decisions(hand.play("carol f", "dave f", "erin f"))[0].verb is Verb.RAISE


def test_odd_blinds_do_not_lead_to_another_row():
    def first_row(seats, **settings):
        state = GAME.deal("free", SETTINGS | settings, [Entrant(stake=1000)] * seats, b"key").state
        return situation(spot_of(view_of(state, state.turn)))

    usual = first_row(5)
    assert usual in expert.table()
    assert first_row(5, **{BLINDS.name: "3/10"}) == usual
    assert first_row(4, **{DEAD_SMALL_BLIND: True}) == usual


@pytest.mark.parametrize(("bet", "folds"), [(25, False), (280, True)])
def test_the_expert_goes_on_with_a_draw_only_at_the_right_price(bet, folds):
    hand = Hand(1000, 1000, holes="AsAh 6c5c", board="KcJc9d2h2d")
    hand.play("bob raise to 30", "alice c", "alice bet 40", "bob c", f"alice bet {bet}")
    assert (expert.usual_move(view_of(hand.state, 1)) == FOLD) == folds


def test_the_expert_does_not_fold_a_hand_that_cannot_lose():
    hand = Hand(1000, 1000, holes="4s4h 3c2h", board="AcKdQhJsTd")
    hand.play("bob c", *["alice c", "bob c"] * 2, "alice c", "alice allin")
    assert set(decisions(hand, 20)) == {CALL}


def test_the_expert_bluffs_some_of_the_time():
    made = []
    for cards in ("6c3h", "8c4h", "7c6h", "Tc3h", "4d3d"):
        hand = Hand(1000, 1000, holes=f"AsAh {cards}", board="KcJd9d2h2d")
        made += decisions(hand.play("bob raise to 25", "alice call", "alice check"), 10)
    assert {move.verb for move in made} == {Verb.RAISE, Verb.CHECK}


def test_attacking_blindly_on_every_street_loses():
    players = [chart_player(CHARTS["the bully"]), expert.decide]
    assert sum(simulation.play_deal(players, f"bully:{deal}")[0] for deal in range(1000)) < 0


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
