"""Seeded rounds of random moves, with what must hold after every one."""

import random
import re
from collections import Counter

import msgspec
import pytest

from sopel_casino.core.messages import Kind
from sopel_casino.games.blackjack import engine
from sopel_casino.games.blackjack.computer import basic_move, play_round
from sopel_casino.games.blackjack.rules import SHOE, BlackjackRules
from sopel_casino.games.events import Refused, SeatEvent
from sopel_casino.games.fairness import shuffled
from sopel_casino.games.game import Circumstances, Entrant, Typed
from sopel_casino.games.wording import Scene
from tests.games.blackjack.stacked import DEFAULTS, GAME, NAMES
from tests.games.reading import english, read

VERBS = [*sorted(move.verb for move in GAME.commands.moves), "split", "split"]
AROUND = Circumstances()


def told(step, scene):
    return GAME.wording.narrate(step.state, step.events, scene)


def random_round(variant, seed):
    """Yields the scene and each step."""
    chance = random.Random(seed)
    seats = chance.randint(GAME.formats[variant].fewest, 7)
    scene = Scene(NAMES[:seats])
    stakes = [0, 10, 25] if variant == "dealer" else [0]
    entrants = [Entrant(stake=chance.choice(stakes)) for _ in range(seats)]
    settings = DEFAULTS | {"dealer_hits_soft_17": chance.random() < 0.5, "insurance": seed % 2}
    step = GAME.deal(variant, settings, entrants, b"%d" % seed)
    yield scene, step
    while not GAME.outcome(state := step.state):
        saved, wait, roll = msgspec.json.encode(state), GAME.waiting(state), chance.random()
        seat = chance.randrange(seats) if roll < 0.2 else wait.seats[0]
        try:
            if roll < 0.03:
                step = GAME.leave(state, seat, AROUND)
            elif roll < 0.06:
                step = GAME.timeout(state, AROUND)
                assert GAME.outcome(step.state) or GAME.waiting(step.state).turn != wait.turn
            else:
                step = GAME.move(state, seat, Typed(chance.choice(VERBS)), AROUND)
        except Refused as refused:
            english(GAME.wording.explain(state, seat, refused.objection, scene))  # must not raise
            continue
        finally:
            assert msgspec.json.encode(state) == saved
        yield scene, step


@pytest.fixture(scope="module", params=GAME.formats)
def rounds(request):
    return [list(random_round(request.param, seed)) for seed in range(150)]


@pytest.fixture(scope="module")
def steps(rounds):
    return [step for one_round in rounds for step in one_round]


def face_up(state):
    return [card for seat in state.seats for hand in seat.hands for card in hand.cards]


def test_no_card_appears_twice_or_vanishes(steps):
    whole_shoe = Counter(SHOE)
    for _, step in steps:
        state = step.state
        assert Counter([*state.shoe, *state.dealer.cards, *face_up(state)]) == whole_shoe


def test_the_state_survives_being_saved(steps):
    for _, step in steps:
        saved = msgspec.json.encode(step.state)
        assert msgspec.json.decode(saved, type=GAME.state_type) == step.state


def test_a_move_costs_one_line_and_an_early_answer_on_insurance_none(rounds):
    for (scene, deal), *moves in rounds:
        assert len(told(deal, scene)) <= 1 + deal.state.rules.duel * len(scene.names)
        for _, step in moves:
            is_early_answer = step.state.offered and not step.events
            assert len(told(step, scene)) == (0 if is_early_answer else 1)


def test_only_the_last_line_is_a_result_or_names_winners_and_losers(steps):
    for scene, step in steps:
        outcome = GAME.outcome(step.state)
        conceded = GAME.forfeited(step.state)
        stayed = [p for n, p in enumerate(outcome.placings if outcome else ()) if n not in conceded]
        decided = any(p.verdict.value != "push" for p in stayed)
        for say in told(step, scene):
            assert (say.kind is Kind.RESULT) == bool(outcome)
            assert bool(re.search(r"\b(wins?|loses)\b", read(say))) == bool(decided)


def test_hidden_cards_never_reach_the_channel_early(steps):
    for scene, step in steps:
        state = step.state
        if GAME.outcome(state):
            continue
        happened = [*step.events, *GAME.recap(state)]
        for verb in (question.verb for question in GAME.commands.questions):
            happened += GAME.answer(state, None, Typed(verb)) + GAME.answer(state, 0, Typed(verb))
        says = GAME.wording.narrate(state, happened, scene)
        visible = Counter([] if state.rules.duel else [*face_up(state), state.dealer.cards[0]])
        for say in says:
            shown = Counter(re.findall(r"\[(\w+[♠♥♦♣])\]", read(say)))
            if say.seat is None:
                assert shown <= visible
                assert not (state.rules.duel and "bust" in read(say))
            elif not state.rules.duel:
                assert not shown  # an answer to the offer of insurance
            else:
                assert set(shown) == set(state.seats[say.seat].hands[0].cards)


def test_public_events_carry_no_hidden_card(steps):
    for _, step in steps:
        if not (state := step.state).is_over:
            public = [event for event in step.events if not isinstance(event, SeatEvent)]
            carried = Counter(re.findall(r"\w+[♠♥♦♣]", repr(public)))
            assert carried <= Counter([] if state.rules.duel else face_up(state))


def test_a_hint_is_always_a_legal_move(steps):
    for scene, step in steps:
        for seat in () if step.state.is_over else GAME.waiting(step.state).seats:
            hint = GAME.hint(step.state, seat, AROUND)
            (say,) = GAME.wording.narrate(step.state, [hint], scene)
            verb = read(say).split()[0][1:].replace("enough", "stand")
            assert GAME.move(step.state, seat, Typed(verb), AROUND).state != step.state


def test_cards_come_from_the_top_of_the_published_shuffle():
    state = GAME.deal("dealer", DEFAULTS, [Entrant()] * 2, b"key").state
    shoe = shuffled(GAME.decks[GAME.deck_name(DEFAULTS)], b"key")
    assert [*face_up(state), *state.dealer.cards, *state.shoe] == shoe
    assert len(shoe) == 312


def test_settings_reach_the_round():
    settings = {"blackjack_seconds": 5, "dealer_hits_soft_17": True, "insurance": True}
    state = GAME.deal("dealer", settings, [Entrant()], b"key").state
    assert state.rules == BlackjackRules(seconds=5, dealer_hits_soft_17=True, insurance=True)
    assert GAME.rules("dealer", settings) == settings
    assert GAME.rules("duel", settings) == {"blackjack_seconds": 5}


def test_a_simulated_round_is_the_one_a_whole_shoe_would_give():
    for seed in range(200):
        key = b"%d" % seed
        state = engine.deal(BlackjackRules(), [0], tuple(shuffled(SHOE, key))).state
        while state.acting is not None:
            state = engine.play(state, state.acting, basic_move(state)).state
        simulated = play_round(BlackjackRules(), [basic_move], key)
        assert (simulated.seats, simulated.dealer) == (state.seats, state.dealer)
