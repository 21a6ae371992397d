import re

import msgspec
import pytest

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import sections
from sopel_casino.games.cards import DECK
from sopel_casino.games.events import Refused
from sopel_casino.games.fairness import shuffled
from sopel_casino.games.game import Entrant, Typed
from sopel_casino.games.holdem import engine, scores
from sopel_casino.games.holdem.ranking import strength
from sopel_casino.games.holdem.rules import BLINDS
from sopel_casino.games.wording import Scene
from tests.games.holdem.stacked import (
    AROUND,
    GAME,
    NAMES,
    SETTINGS,
    Hand,
    random_deal,
    random_move,
    said,
)


def test_a_hand_as_the_players_read_it():
    hand = Hand(500, 500, 500, holes="Kd3s Th8h KcAs", board="Ks9c4h2d2c")
    assert hand.private["carol"] == "Your cards: [A♠] [K♣]"
    assert hand.public == [
        "Hand 1: carol has the button. Blinds: alice 5, bob 10. | Pot: 15 | "
        "Turn: carol (500): 10 to call, raise to 20 or more"
    ]
    assert hand.play("carol r 30").public == [
        "carol raises to 30. | Pot: 45 | Turn: alice (495): 25 to call, raise to 50 or more"
    ]
    assert hand.play("alice f").private == {}
    assert hand.play("bob c").public == [
        "bob calls 20. | Board: [K♠] [9♣] [4♥] (the flop) | Still in: bob, carol | Pot: 65 | "
        "Turn: bob (470): check, or bet 10 or more"
    ]
    assert hand.play("bob c").private == {
        "carol": "Your cards: [A♠] [K♣] | Board: [K♠] [9♣] [4♥] | You have a pair of kings."
    }
    assert hand.says[0].kind is Kind.REMINDER
    assert hand.play("carol b 40").private == {}
    assert hand.ask(None, "status").public == [
        "Blinds: 5/10 | Button: carol | Stacks: alice 495 (folded), bob 470, carol 430 (bet 40) | "
        "Board: [K♠] [9♣] [4♥] | Pot: 105 | Turn: bob (470): 40 to call, raise to 80 or more"
    ]
    assert hand.play("bob fold").public == [
        "bob folds, and carol wins the pot of 65. | Stacks: alice 495, bob 470, carol 535"
    ]
    assert hand.says[0].kind is Kind.RESULT
    assert (
        hand.refusal("bob show")
        == "You can show a hand just after it has won unseen or been mucked."
    )
    assert hand.play("carol show").public == ["carol shows [A♠] [K♣]: a pair of kings"]


def test_a_pair_on_the_board_is_not_passed_off_as_the_players_own():
    hand = Hand(500, 500, holes="As3h KsKh", board="9c9d4h2d2c").play("bob c", "alice c")
    assert hand.private["alice"].endswith("You have a pair of nines, on the board.")


def test_only_its_holder_is_told_a_hand():
    hand = Hand(500, 500)
    assert hand.ask("bob", "hand").private == {"bob": "Your cards: [K♠] [K♥]"}
    assert hand.public == []
    assert hand.ask(None, "hand").private == {}
    assert hand.public[0].startswith("Blinds: 5/10")


def test_a_recap_has_the_live_hands_and_the_prompt():
    hand = Hand(500, 500, 500).play("carol fold")
    hand.tell(GAME.recap(hand.state))
    assert list(hand.private) == ["alice", "bob"]
    assert hand.public == ["Pot: 15 | Turn: alice (495): 5 to call, raise to 20 or more"]


def test_cards_come_from_the_top_of_the_published_shuffle():
    state = GAME.deal("cash", SETTINGS, [Entrant(stake=100)] * 3, b"key").state
    dealt = [card for seat in state.seats for card in seat.cards] + list(state.full_board)
    assert dealt == shuffled(DECK, b"key")[:11]


@pytest.mark.parametrize("text", ["10", "10/5", "0/10", "5/10/20", "a/b"])
def test_bad_blinds_are_refused(text):
    with pytest.raises(ValueError, match="like 5/10"):
        BLINDS.parse(text)


def test_a_hint_is_private_and_can_be_typed_as_it_stands():
    verbs = set()
    for seed in range(25):
        _, step = random_deal(seed, shortest=25)
        while (seat := step.state.turn) is not None:
            hint = GAME.hint(step.state, seat, AROUND)
            (say,) = GAME.wording.narrate(step.state, [hint], Scene(NAMES))
            assert say.seat == seat
            verb, words = re.match(r"Hint: !(\w+) ?(.*?)\. \w", said(say.text)).groups()
            expected = engine.play(step.state, seat, hint.move)
            step = GAME.move(step.state, seat, Typed(verb, words), AROUND)
            assert step == expected
            verbs.add(verb)
    assert verbs >= {"fold", "call", "raise", "allin"}


def anything(rng, state):
    roll, seat = rng.random(), rng.randrange(len(state.seats))
    if roll < 0.06:
        return GAME.leave(state, seat, AROUND)
    if roll < 0.16:
        return GAME.timeout(state, AROUND)
    if roll < 0.3:
        words = rng.choice(["", "10", "to 25", "pot", "min", "99999"])
        return GAME.move(state, seat, Typed(rng.choice(GAME.commands.moves).verb, words), AROUND)
    return engine.play(state, state.turn, random_move(rng, state))


def test_whatever_happens_chips_add_up_and_unshown_cards_stay_secret(monkeypatch):
    monkeypatch.setattr("sopel_casino.games.holdem.ranking._SHUFFLES", 1)
    replies, mucks = set(), 0
    for seed in range(400):
        rng, step = random_deal(seed, deep=seed % 3 == 0)
        scene = Scene(NAMES[: len(step.state.seats)])
        chips = sum(seat.started_with for seat in step.state.seats)
        while True:
            state, saved = step.state, msgspec.json.encode(step.state)
            assert msgspec.json.decode(saved, type=GAME.state_type) == state
            asked = GAME.answer(state, None, Typed(rng.choice(GAME.commands.questions).verb))
            says = GAME.wording.narrate(state, step.events, scene)
            for say in says + GAME.wording.narrate(state, asked, scene):
                known = [s.cards for i, s in enumerate(state.seats) if s.shown or i == say.seat]
                line = said(sections(say.text, say.prompt))
                assert set(re.findall(r"\[(.*?)\]", line)) <= set(state.board).union(*known)
            if state.over:
                break
            assert state.pot + sum(seat.stack for seat in state.seats) == chips
            assert state.turn in state.contenders
            try:
                step = anything(rng, state)
            except Refused as refused:
                replies.add(said(GAME.wording.explain(state, 0, refused.objection, scene))[:12])
            assert msgspec.json.encode(state) == saved
        assert says[-1].kind is Kind.RESULT
        retold = said(GAME.wording.retell(state, scene))
        shown = set(state.board).union(*(seat.cards for seat in state.seats if seat.shown))
        assert set(re.findall(r"\[(.*?)\]", retold)) == shown
        assert sum(placing.payout for placing in GAME.outcome(state).placings) == chips
        for seat in state.seats:
            assert 0 <= seat.won <= sum(min(s.paid, seat.started_with) for s in state.seats)
            assert not (seat.folded and (seat.won or seat.shown))
        live = [state.seats[index] for index in state.contenders]
        if mucked := [seat for seat in live if len(live) > 1 and not seat.shown]:
            best = max(strength(seat.cards + state.board) for seat in live if seat.shown)
            assert all(strength(seat.cards + state.board) < best for seat in mucked)
            assert all(seat.stack for seat in live), "somebody was all in"
            mucks += 1
    assert mucks > 10
    assert len(replies) > 12


def test_what_a_hand_adds_to_the_scores():
    hand = Hand(125, 500).play("bob allin", "alice call").state
    winner = {"net_big_blinds": 1250, "biggest_pot": 250}
    assert scores.counts(hand, 0) == winner
    assert list(scores.counts(hand, 1).values()) == [-1250, 0]
    assert [column.key for column in GAME.scores.own_columns] == [*winner, *GAME.title_counts]
    assert said(scores.NET.amount(-1250)) == "-12.50 big blinds"
