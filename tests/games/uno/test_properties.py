"""Random games under random house rules, with wrong moves, leavers, latecomers and timeouts."""

import random
import re
from collections import Counter
from contextlib import suppress
from itertools import cycle, product

import pytest
from msgspec import json
from msgspec.structs import astuple

from sopel_casino.core.messages import Kind
from sopel_casino.games.events import Refused, SeatEvent
from sopel_casino.games.game import Entrant
from sopel_casino.games.outcome import Verdict
from sopel_casino.games.uno import engine
from sopel_casino.games.uno.cards import COLOURS, DECK, FACES, Card
from sopel_casino.games.uno.rules import (
    Call,
    Catch,
    Challenge,
    Draw,
    NameColour,
    Pass,
    Play,
    UnoState,
    allows,
    playable,
)
from tests.games.reading import read
from tests.games.uno.support import HOUSE_RULES, UNO, Table, all_cards, random_settings, reply_to

FULL_DECK = Counter(DECK)
MOST_STEPS = 3000
SWITCHES = (*HOUSE_RULES, "auto_draw", "late_join", "play_on")
COMBINATIONS = [
    dict(zip(SWITCHES, values, strict=True)) for values in product((False, True), repeat=7)
]


def random_table(rng, levels=UNO.lobby.computer_levels, **fixed):
    entrants = [Entrant(drafted=rng.random() < 0.2) for _ in range(rng.choice([2, 2, 3, 4, 6, 10]))]
    if levels and rng.random() < 0.5:
        entrants[rng.randrange(len(entrants))] = Entrant(rng.choice(levels))
    return Table.dealt(entrants, key=rng.randbytes(8), **random_settings(rng) | fixed)


def people(state):
    return [seat for seat, player in enumerate(state.seats) if not player.computer]


def do_something(table, rng, greed):
    state, roll = table.state, rng.random()
    anyone = rng.choice(people(state))
    table.now += rng.random() * 2
    table.autopass = rng.random() < 0.3
    if roll < 0.01:
        table.leave(anyone)
    elif roll < 0.03:
        table.join(rng.choice([anyone, len(state.seats)]))
    elif roll < 0.08 or not table.wait.seats:
        started = table.wait.turn
        assert table.timeout().outcome or table.wait.turn != started
    elif roll < 0.35:
        wrong = [
            "dr",
            "pa",
            "uno",
            "!challenge",
            "co g",
            "pl w",
            "pl wd",
            f"pl {rng.choice(FACES)}",
            f"pl {rng.choice('rgby')}7 {rng.choice(table.scene.names)}",
        ]
        table.type(anyone, rng.choice(wrong))
    else:
        # Whatever the private line offers must be accepted, from every seat that may move.
        seat = rng.choice(state.open_seats)
        if state.seats[seat].computer:
            return
        typed = reply_to(read(table.ask("hand", seat)[0]), rng)
        if rng.random() < greed and allows(state, seat, Draw()):
            typed = "dr"
        elif rng.random() < greed and allows(state, seat, Pass()):
            typed = "pa"
        try:
            table.type(seat, typed)
        except Refused as refusal:
            pytest.fail(f"{typed!r} was offered, then refused: {refusal}")


def check_lines(table, before):
    state = table.state
    public = [read(say) for say in table.says if say.seat is None]
    assert all(line.startswith("UNO! ") for line in public[1:])
    assert all(line.count("UNO!") == line.startswith("UNO!") for line in public)
    assert all(say.seat in (None, *people(state)) for say in table.says)
    assert any(say.kind is Kind.RESULT for say in table.says) == bool(state.ending)
    if "shuffled" not in table.public:
        face_up = {str(card) for card in state.discards[len(before.discards) - 1 :]}
        story, left, _ = table.public.partition(" | Left: ")
        assert set(re.findall(r"\[(\w+)\]", story)) <= face_up
        assert state.ending or not left
    if not state.ending and state.awaited != before.awaited and state.awaited in people(state):
        assert ("Pick a colour" if table.state.owes_colour else "Playable:") in table.heard(
            state.awaited
        )


def check_hands(table, before):
    """Each private line shows its reader's own cards, and nobody's hand moves unseen."""
    state = table.state
    for seat in people(state):
        held = sorted(map(str, state.seats[seat].hand))
        shown = re.findall(r"Your cards: ([^|]*)", table.heard(seat))
        assert [sorted(re.findall(r"\[(\w+)\]", hand)) for hand in shown] in ([], [held])
        old = before.seats[seat].hand if seat < len(before.seats) else ()
        lost = Counter(old) - Counter(state.seats[seat].hand)
        assert lost.total() <= 1 or shown or state.ending


def check_outcome(table):
    verdicts = table.placings("verdict")
    winners = verdicts.count(Verdict.WIN) + verdicts.count(Verdict.WALKOVER)
    assert winners == table.outcome.scored == (" wins" in table.public)
    assert any(table.placings("takes_pot"))
    for seat in UNO.forfeited(table.state):
        placing = table.outcome.placings[seat]
        assert (placing.verdict, placing.points, placing.takes_pot) == (Verdict.LOSS, 0, False)


@pytest.mark.parametrize("seed", range(len(COMBINATIONS)))
def test_invariants(seed):
    rng = random.Random(seed)
    table = random_table(rng, **COMBINATIONS[seed])
    greed = rng.choice([0, 0, 0, 0.2, 0.9])
    for step in range(MOST_STEPS):
        if table.outcome:
            check_outcome(table)
            return
        before, saved = table.state, json.encode(table.state)
        assert json.decode(saved, type=UnoState) == before
        with suppress(Refused):
            do_something(table, rng, greed if step < 300 else 0)
        assert json.encode(before) == saved
        assert all_cards(table.state) == FULL_DECK
        if 0 < table.state.rules.stack_cap <= table.state.penalty:
            assert not playable(table.state, table.state.turn)
        assert [seat.tells.cards for seat in table.state.seats] == table.sizes
        if table.state is not before:
            check_lines(table, before)
            check_hands(table, before)
    pytest.fail("The game did not end.")


def legal_moves(state):
    plain_moves = (Draw(), Pass(), Call(), Catch(), Challenge(), NameColour(COLOURS[0]))
    for seat in state.players:
        yield from ((seat, move) for move in plain_moves if allows(state, seat, move))
        for card in playable(state, seat):
            rivals = state.order_from(seat)[1:]
            for colour, target in zip((None, *COLOURS), cycle(rivals)):
                yield seat, Play(card, colour, target=target)


@pytest.mark.parametrize("seed", range(40))
def test_some_move_is_possible_and_no_public_event_holds_a_hidden_card(seed):
    rng = random.Random(seed)
    state = random_table(rng, levels=()).state
    for _ in range(200):
        if state.ending:
            break
        moves = list(legal_moves(state))
        assert any(seat == state.awaited and move != Call() for seat, move in moves)
        seat, move = rng.choice(moves)
        step = engine.apply(state, seat, move)
        state = step.state
        public = [event for event in step.events if not isinstance(event, SeatEvent)]
        fields = [field for event in public for field in astuple(event)]
        shown = [field for field in fields if isinstance(field, Card | tuple)]
        assert shown == ([move.card] if isinstance(move, Play) else [])


def test_a_game_is_repeatable():
    def transcript():
        rng = random.Random(5)
        table = Table.dealt([Entrant(), Entrant("random"), Entrant()], key=b"again")
        while not table.outcome:
            with suppress(Refused):
                do_something(table, rng, greed=0.2)
            yield table.says

    assert list(transcript()) == list(transcript())
