import random
from collections import Counter

import pytest

from sopel_casino.games.fairness import numbers
from sopel_casino.games.game import Entrant, Typed
from sopel_casino.games.uno import engine, events
from sopel_casino.games.uno.cards import COLOURS, DECK, Colour
from sopel_casino.games.uno.computer import LEVELS, bags, decide
from sopel_casino.games.uno.computer.bags import RivalOdds, unseen_by
from sopel_casino.games.uno.computer.expert import load_weights
from sopel_casino.games.uno.computer.plans import (
    CROWD_FEATURES,
    DUEL_FEATURES,
    MOST_PLANS,
    plans_for,
)
from sopel_casino.games.uno.computer.simulation import STRATEGIES, play_games
from sopel_casino.games.uno.rules import CLASSIC, Attack, Challenge, Draw, Play, UnoFault
from sopel_casino.games.uno.view import view_from
from tests.games.reading import refused_for
from tests.games.uno.support import ALICE, BOB, UNO, Table, cards, random_settings


def choices(level, table, tries=400):
    view = view_from(table.state, table.turn)
    return Counter(LEVELS[level](view, numbers(b"dice", str(n))) for n in range(tries))


def play(card, colour=None):
    return Play(*cards(card), colour, call=True)


def expert(table):
    return decide(table.state, table.turn, LEVELS["expert"])


def test_random_picks_evenly_among_legal_cards_and_colours():
    moves = choices("random", Table.holding("r1 r1 b9 w g2", "y1"), tries=1600)
    shares = {play("r1"): 1 / 2, play("b9"): 1 / 4} | {play("w", c): 1 / 16 for c in COLOURS}
    assert {move: n / 1600 for move, n in moves.items()} == pytest.approx(shares, abs=0.04)


@pytest.mark.parametrize(
    ("hand", "moves"),
    [
        ("r1 b9 b2 w", {play("b9")}),
        ("r1 g1 g2 g3 w", {play("r1")}),
        ("r1 r2 b9 b2", {play("r1"), play("r2"), play("b9")}),
        ("w g1 g2 b1", {play("w", Colour.GREEN)}),
        ("w g1 b1", {play("w", Colour.GREEN), play("w", Colour.BLUE)}),
        ("g1", {Draw()}),
    ],
)
def test_simple_plays_its_longest_colour_and_wilds_last(hand, moves):
    assert set(choices("simple", Table.holding(hand, "y1"))) == moves


@pytest.mark.parametrize("level", ["random", "simple"])
def test_the_practice_levels_play_a_drawn_card_that_fits(level):
    table = Table.holding("g1", "y1", deck="r5").type(ALICE, "dr")
    assert set(choices(level, table, tries=20)) == {play("r5")}


def test_the_expert_finds_a_chain_that_goes_out():
    table = Table.holding("r1 b1 b2", "r5 rs gs gd bd br rr", computer=BOB)
    table.state.seats[BOB].computer = "expert"
    assert "bob wins" in table.type(ALICE, "pl r1").public


def test_the_expert_plays_a_number_before_its_wild():
    assert expert(Table.holding("w r1", "g1 g2 g3")) == play("r1")


def test_the_expert_names_the_colour_of_its_last_cards():
    table = Table.holding("w b1 b2", "g1 g2 g3").type(ALICE, "pl w")
    assert table.hint(ALICE).startswith("co blue: ")


def test_the_expert_stops_a_next_player_who_has_one_card():
    assert expert(Table.holding("rd r1 r2 b5", "g1", "y1 y2 y3 y4 y5")) == play("rd")


def test_a_draw_tells_what_a_rival_lacks():
    table = Table.holding("b1 b2 b3", "g1 g2", deck="y1").type(ALICE, "dr", "pa")
    view = view_from(table.state, BOB)
    odds = RivalOdds(view.rivals[0], unseen_by(view))
    assert odds.of_holding(bags.COLOUR[Colour.RED]) == 0
    assert odds.of_holding(bags.COLOUR[Colour.RED], extra_cards=1) == pytest.approx(24 / 105)
    assert odds.of_holding(bags.COLOUR[Colour.BLUE]) > 0.5


def test_the_expert_challenges_an_attacker_who_names_the_same_colour():
    table = Table.holding("wd r1 r2 b1 b2", "g1 g2", preset="official").type(ALICE, "pl wd r")
    assert expert(table) == Challenge()


def test_the_expert_believes_an_attacker_who_just_drew_on_that_colour():
    table = Table.holding("b1 b2 b3 b4 b5 b6 b7 b8", "g1 g2", deck="wd", preset="official")
    assert expert(table.type(ALICE, "dr", "pl wd b")) == Draw()


def test_the_search_is_bounded_and_still_covers_every_first_card():
    actions = [card for card in DECK if card.rank.value in ("S", "R", "D", "W", "WD")]
    table = Table.holding(" ".join(map(str, actions)), "g1", wild_draw_four="free")
    view = view_from(table.state, ALICE)
    plans = plans_for(view)
    assert MOST_PLANS <= len(plans) < MOST_PLANS + 20
    assert {plan.chain[0] for plan in plans if plan.chain} == set(view.playable)


@pytest.mark.parametrize(("name", "features"), [("duel", DUEL_FEATURES), ("crowd", CROWD_FEATURES)])
def test_the_weights_were_tuned_for_these_features(name, features):
    weights = load_weights(name)
    assert weights.features == features
    assert {len(unit.weights) for unit in weights.units} == {len(features)}


def rearranged(state, seat, rng):
    """The same game as far as `seat` can tell."""
    other = state.copy()
    rivals = [player for number, player in enumerate(other.seats) if number != seat]
    hidden = [*other.deck, *(card for player in rivals for card in player.hand)]
    rng.shuffle(hidden)
    for player in rivals:
        player.hand = tuple(hidden.pop() for _ in player.hand)
    other.deck = tuple(hidden)
    if attack := other.attack:
        other.attack = Attack(attack.seat, other.seats[attack.seat].hand, attack.on, attack.stacked)
    return other


@pytest.mark.parametrize("seed", range(18))
def test_experts_play_legally_and_blind_to_the_hidden_cards(seed):
    rng = random.Random(seed)
    rules = CLASSIC.overridden(random_settings(rng))
    state = engine.deal(
        rules, [Entrant()] * (2 if seed % 2 else 2 + seed // 2), bytes([seed])
    ).state
    while not state.ending:
        seat = state.turn
        move = decide(state, seat, LEVELS["expert"])
        assert decide(rearranged(state, seat, rng), seat, LEVELS["expert"]) == move
        state = engine.apply(state, seat, move).state


@pytest.mark.parametrize("seed", range(12))
def test_a_hint_can_be_typed_as_it_stands(seed):
    rng = random.Random(seed)
    table = Table.dealt([Entrant()] * (2 + seed % 2), key=bytes([seed]), **random_settings(rng))
    while not table.outcome:
        typed, _, reason = table.hint(table.turn).partition(": ")
        assert reason.endswith(".")
        table.type(table.turn, typed)


def test_hints_about_a_missed_call():
    table = Table.holding("r1 b1", "g1 g2", preset="official").type(ALICE, "pl r1")
    assert table.hint(ALICE).startswith("UNO: ")
    assert table.hint(BOB).startswith("!challenge: ")


def test_no_hint_out_of_turn():
    with refused_for(UnoFault.NOT_YOUR_TURN):
        Table.holding("r1 b1", "g1 g2").hint(BOB)


def test_a_simulation_can_be_split_anywhere():
    parts = [play_games(STRATEGIES, 7, games) for games in (range(11), range(11, 30))]
    whole = play_games(STRATEGIES, 7, range(30))
    assert [sum(wins) for wins in zip(*parts, strict=True)] == whole
    assert sum(whole) == 30


def test_seats_rotate():
    # With one card each, the first to move wins far more often.
    wins = play_games(["simple", "simple"], 1, range(0, 1200, 2), {"hand_size": 1})
    rotated = play_games(["simple", "simple"], 1, range(1, 1200, 2), {"hand_size": 1})
    assert wins[0] > wins[1]
    assert rotated[1] > rotated[0]


def test_the_expert_beats_the_simple_level():
    assert play_games(["expert", "simple"], 1, range(300))[0] > 165


def test_each_of_the_computers_decisions_is_a_step_of_its_own():
    table = Table.holding("r1 b1 b2", "g2 g3", deck="y5", computer=BOB)
    step = UNO.move(table.state, ALICE, Typed("play", "r1"), table.around)
    for expected in (events.Drew(BOB, cards("y5")), events.Passed(BOB, drew=True)):
        assert expected not in step.events
        wait = UNO.waiting(step.state)
        assert (wait.computer, wait.seats) == (True, ())
        step = UNO.computer_move(step.state, table.around)
        assert expected in step.events
    assert not UNO.waiting(step.state).computer
