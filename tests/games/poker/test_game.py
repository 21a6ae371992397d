"""Seeded hands of random moves, with what must hold after every one."""

import random
import re
from collections import Counter

import msgspec
import pytest

from sopel_casino.core.messages import Kind
from sopel_casino.games.events import Refused
from sopel_casino.games.fairness import shuffled
from sopel_casino.games.game import Circumstances, Entrant, Typed
from sopel_casino.games.wording import Scene
from tests.games.poker.stacked import DEFAULTS, GAME, NAMES
from tests.games.reading import read


def random_hand(seed):
    """Yields the whole deck and each step."""
    chance = random.Random(seed)
    people = chance.randint(1, 5)
    entrants = [Entrant()] * people + [Entrant(computer="fixed")] * (people == 1)
    settings = DEFAULTS | {"poker_jokers": chance.randint(0, 2)}
    deck = GAME.decks[GAME.deck_name(settings)]
    step = GAME.deal("draw", settings, entrants, b"%d" % seed)
    yield deck, step
    while not GAME.outcome(state := step.state):
        saved, seat, roll = msgspec.json.encode(state), chance.randrange(people), chance.random()
        verb = "fold" if roll < 0.12 else chance.choice(["draw", "keep"])
        words = "".join(chance.sample("123456", chance.randint(0, 5)))
        try:
            if roll < 0.03:
                step = GAME.leave(state, seat, Circumstances())
            elif roll < 0.06:
                step = GAME.timeout(state, Circumstances())
                assert GAME.outcome(step.state)
            else:
                step = GAME.move(state, seat, Typed(verb, words), Circumstances())
        except Refused:
            continue
        finally:
            assert msgspec.json.encode(state) == saved
        yield deck, step


@pytest.fixture(scope="module")
def steps():
    return [step for seed in range(400) for step in random_hand(seed)]


def told(step):
    return GAME.wording.narrate(step.state, step.events, Scene(NAMES))


def held(state):
    return [card for seat in state.seats for card in seat.cards]


def test_no_card_appears_twice_or_vanishes(steps):
    for deck, step in steps:
        state = step.state
        assert Counter([*state.deck, *state.discarded, *held(state)]) == Counter(deck)
        assert all(len(seat.cards) == 5 for seat in state.seats)


def test_the_state_survives_being_saved(steps):
    for _, step in steps:
        saved = msgspec.json.encode(step.state)
        assert msgspec.json.decode(saved, type=GAME.state_type) == step.state


def test_a_deal_or_showdown_costs_a_line_a_player_and_one_more(steps):
    for _, step in steps:
        shows_cards = "[" in read(told(step)[0])
        assert len(told(step)) == 1 + shows_cards * len(step.state.contenders)
        assert all(say.seat is None for say in told(step))


def test_only_the_last_line_speaks_of_winning(steps):
    for _, step in steps:
        winning = [say for say in told(step) if re.search(r"\bwins?\b", read(say))]
        assert winning == (told(step)[-1:] if step.state.over else [])
        assert all((say.kind is Kind.RESULT) == step.state.over for say in told(step))


def test_no_event_or_line_shows_a_card_of_the_deck(steps):
    for _, step in steps:
        for text in (repr(step.events), *map(read, told(step))):
            assert set(re.findall(r"\w+[♠♥♦♣]", text)) <= set(held(step.state))
    assert any("♠" in repr(step.events) for _, step in steps)


def test_a_hand_always_waits_for_someone_or_has_a_winner(steps):
    for _, step in steps:
        if outcome := GAME.outcome(step.state):
            winners = {seat for seat, placing in enumerate(outcome.placings) if placing.takes_pot}
            assert winners
            assert not winners & GAME.forfeited(step.state)
        else:
            assert GAME.waiting(step.state).seats


@pytest.mark.parametrize("jokers", [0, 1, 2])
def test_cards_come_from_the_top_of_the_published_shuffle(jokers):
    settings = {"poker_jokers": jokers, "poker_seconds": 9}
    state = GAME.deal("draw", settings, [Entrant()] * 2, b"key").state
    deck = shuffled(GAME.decks[f"poker{jokers}"], b"key")
    assert (len(deck), deck.count("WILD")) == (52 + jokers, jokers)
    assert [sorted(seat.cards) for seat in state.seats] == [sorted(deck[:5]), sorted(deck[5:10])]
    assert list(state.deck) == deck[10:]
    assert GAME.waiting(state).seconds == 9
    assert GAME.rules("draw", settings) == settings
