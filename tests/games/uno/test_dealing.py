from collections import Counter

import pytest

from sopel_casino.core.messages import Kind
from sopel_casino.games.fairness import shuffled
from sopel_casino.games.game import Entrant
from sopel_casino.games.uno.cards import DECK, Colour, value
from sopel_casino.games.uno.rules import PRESETS
from tests.games.uno.support import ALICE, BOB, CAROL, UNO, Table, all_cards, cards, first_card

PEOPLE = [Entrant()] * 3


def test_the_deck():
    names = UNO.decks["uno"]
    assert len(names) == 108
    assert names[:4] == ["R0", "R1", "R1", "R2"]
    assert names[19:26] == ["RS", "RS", "RR", "RR", "RD", "RD", "G0"]
    assert names[99:] == ["YD", *["W"] * 4, *["WD"] * 4]
    assert value(DECK) == 4 * (90 + 6 * 20) + 8 * 50


def test_cards_go_round_the_seats_from_the_top_of_the_published_shuffle():
    order = shuffled(UNO.decks["uno"], b"key")
    state = Table.dealt(PEOPLE).state
    for seat, player in enumerate(state.seats):
        assert [str(card) for card in player.hand[:7]] == order[seat:21:3]
    assert str(state.top) == order[21]


def test_everyone_gets_one_hand_and_the_first_is_a_prompt():
    table = Table.dealt([Entrant(), Entrant(), Entrant("simple")])
    assert [(say.seat, say.kind) for say in table.says] == [
        (None, Kind.NEWS),
        (table.turn, Kind.TURN_HAND),
        (1 - table.turn, Kind.HAND),
    ]


@pytest.mark.parametrize(
    ("card", "players", "turn", "direction", "first_hand"),
    [
        ("r5", 3, ALICE, 1, 1),
        ("rs", 3, BOB, 1, 1),
        ("rd", 3, BOB, 1, 3),
        ("rr", 3, CAROL, -1, 1),
        ("rr", 2, BOB, -1, 1),
    ],
)
def test_the_first_card_acts_on_the_first_player(card, players, turn, direction, first_hand):
    state = first_card(card, players, stacking=True, reverse_skips=True)
    assert (state.turn, state.direction, len(state.seats[0].hand)) == (turn, direction, first_hand)


def test_anything_goes_on_a_first_wild():
    assert Table(first_card("w")).type(ALICE, "pl g1").state.colour is Colour.GREEN


def test_a_first_wild_draw_four_goes_to_the_bottom():
    state = first_card("wd wd b3")
    assert state.discards == cards("b3")
    assert state.deck[-2:] == cards("wd wd")
    assert (state.turn, state.penalty) == (ALICE, 0)


def test_the_largest_deal():
    table = Table.dealt([Entrant()] * 10, hand_size=10)
    assert min(table.sizes) == 10
    assert all_cards(table.state) == Counter(DECK)


@pytest.mark.parametrize(
    ("preset", "values"),
    [
        ("classic", [7, "strict", "auto", "any", False, False, False, False, False]),
        ("official", [7, "challenge", "manual", "drawn", False, False, False, False, False]),
        ("quick", [4, "free", "auto", "drawn", True, True, False, False, False]),
    ],
)
def test_presets(preset, values):
    rules = UNO.rules(preset, {option.name: option.default for option in UNO.options})
    assert list(rules) == [option.name for option in UNO.options]
    assert list(rules.values()) == [preset, *values, *[False] * 4, 90, 30, "expert"]


def test_a_setting_beats_the_preset_even_when_it_is_no_or_zero():
    settings = {"auto_draw": False, "win_bonus": 0, "hand_size": None, "min_bet": 10}
    rules = UNO.rules("quick", settings)
    assert (rules["auto_draw"], rules["win_bonus"], rules["hand_size"]) == (False, 0, 4)


def test_uno_preset_fixes_the_format():
    assert list(UNO.formats) == list(PRESETS)
    assert UNO.lobby.choose_format("classic", {"uno_preset": None}) == "classic"
    assert UNO.lobby.choose_format("classic", {"uno_preset": "quick"}) == "quick"
