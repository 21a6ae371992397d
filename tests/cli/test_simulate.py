import json
from collections import Counter
from dataclasses import replace

import pytest

from sopel_casino.cli import simulate
from sopel_casino.cli.main import main
from sopel_casino.games.blackjack.computer import RoundResult
from sopel_casino.games.uno.computer.simulation import play_games


@pytest.fixture
def report(capsys):
    def run(words):
        assert main(["simulate", *words.split(), "--json"]) == 0
        printed = capsys.readouterr()
        assert printed.err == ""  # no progress bar off a terminal
        return json.loads(printed.out)

    return run


@pytest.mark.parametrize(
    ("game", "players"), [("uno", "simple,random"), ("poker", "expert,simple,fixed")]
)
def test_win_rates_come_in_the_order_of_the_players(report, game, players):
    figures = report(f"{game} --players {players} --games 12 --seed 1")
    assert (figures["games"], figures["seed"], figures["players"]) == (12, 1, players.split(","))
    assert sum(figures["win_rates"]) == pytest.approx(1)
    for rate, (low, high) in zip(figures["win_rates"], figures["intervals"], strict=True):
        assert 0 <= low <= rate <= high <= 1


def test_drawing_beats_never_drawing_from_either_place(report):
    assert report("poker --players simple,fixed --games 50 --seed 1")["win_rates"][0] > 0.5
    assert report("poker --players fixed,simple --games 50 --seed 1")["win_rates"][1] > 0.5


def test_basic_strategy_beats_copying_the_dealer(report):
    figures = report("blackjack --players basic,dealer --games 10,000 --seed 1")
    basic, copycat = figures["house_edges"]
    assert figures["house_edge"] == basic
    assert abs(basic) < 0.03 < copycat


@pytest.mark.parametrize(
    ("game", "players"), [("blackjack", "basic,cautious"), ("poker", "simple,fixed")]
)
def test_a_seed_gives_the_same_figures_on_any_number_of_cores(report, monkeypatch, game, players):
    words = f"{game} --players {players} --games 45 --seed 7"
    in_one_process = report(words)
    monkeypatch.setitem(simulate._SETUPS, game, replace(simulate._SETUPS[game], batch=10))
    monkeypatch.setattr(simulate, "_cores", lambda: 2)
    assert report(words) == in_one_process


def test_a_run_without_a_seed_names_one_that_repeats_it(report):
    first = report("blackjack --games 200")
    assert report(f"blackjack --games 200 --seed {first['seed']}") == first


def test_uno_is_played_under_the_house_rules_named(report):
    words = "uno --players simple,simple,random --games 20 --seed 1"
    usual, figures = report(words), report(f"{words} --rules 7-0,Mixed,draw_to_match,7/0")
    assert "rules" not in usual
    assert figures["rules"] == ["seven_zero", "mixed_stacking", "draw_to_match"]
    wins = play_games(figures["players"], 1, range(20), dict.fromkeys(figures["rules"], True))
    assert figures["win_rates"] == [n / 20 for n in wins] != usual["win_rates"]


def test_the_plain_report(capsys):
    assert main(["simulate", "uno", "--games", "4", "--seed", "3"]) == 0
    heading, expert, simple = capsys.readouterr().out.splitlines()
    assert heading == "4 games of uno, seed 3"
    assert expert.startswith("expert  win rate")
    assert "95% interval" in simple


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("uno --players expert,genius", 'no strategy "genius"'),
        ("uno --players expert", "2 to 10 players, not 1"),
        ("poker --players " + ",".join(["fixed"] * 6), "2 to 5 players, not 6"),
        ("blackjack --players basic,", 'no strategy ""'),
        ("uno --rules stack,7-1", 'no house rule "7-1"; choose stack, mixed, 7-0 or drawtomatch'),
        ("uno --rules ,", 'no house rule ""'),
        ("poker --rules stack", "poker has no house rules"),
        ("blackjack --games 0", "whole number from 1"),
        ("blackjack --games -5", "whole number from 1"),
        ("blackjack --games many", "whole number from 1"),
    ],
)
def test_bad_input_is_one_line(capsys, words, complaint):
    assert main(["simulate", *words.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line


def test_the_interval_of_a_win_rate():
    assert simulate.wilson(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert simulate.wilson(0, 10) == pytest.approx((0, 0, 0.2775), abs=1e-4)


def test_the_interval_of_a_house_edge():
    edge = simulate.edge_of(Counter({RoundResult(-2, False): 60, RoundResult(3, True): 40}))
    assert edge.standard_deviation == pytest.approx(1.5**0.5)
    assert edge.house_edge == pytest.approx((0, -0.24, 0.24), abs=1e-3)
    assert edge.naturals == 0.4


def test_one_round_of_blackjack_proves_little():
    _, low, high = simulate.blackjack_edges(["basic"], 1, 1)[0].house_edge
    assert high - low > 3
