"""Every size of field, with people who never show, idle, quit and leave, and with restarts."""

import os
import random
from collections import Counter
from itertools import combinations

import pytest

from sopel_casino.games.holdem import wording
from sopel_casino.games.holdem.session import TOURNAMENT_STACK
from sopel_casino.games.outcome import Verdict
from sopel_casino.store.results import PLACE, PRIZE
from sopel_casino.tables.seats import Exit
from sopel_casino.tables.series.tournament import TournamentStage, has_resigned, prizes
from sopel_casino.tables.table import Phase
from sopel_casino.tournaments.rounds import draw
from tests.tournaments.hall import Hall

ENTRY = 70
SEEDS = range(1 + int(os.environ.get("CASINO_FUZZ", "0")) // 100)
MOST_STEPS = 3000


@pytest.fixture(autouse=True)
def _no_chances(monkeypatch):
    """Working out each all-in's chances, for lines that nobody reads, would take a minute."""
    monkeypatch.setattr(wording, "chances", lambda hands, board: [0.5] * len(hands))


class Night:
    """Plays a hall to its end, and checks each commit."""

    def __init__(self, game, size, seed, **settings):
        self.dice = random.Random(f"{game} {size} {seed}")
        self.hall = hall = Hall(game, size, ENTRY, seed, next_seconds=1, **settings)
        self.idlers = {p.contact for p in hall.people[2:] if self.dice.random() < 0.08}
        self.gone_with = 0
        """The tournament chips that leavers took."""
        if hall.own.phase is Phase.LOBBY:
            for person in hall.people[4:]:
                if self.dice.random() < 0.02:
                    hall.quit(person)
            hall.run(hall.own, lambda change: setattr(change.table, "lobby_seconds", 1))
        while hall.own.phase is Phase.LOBBY:
            hall.wait()
        self.field = {seat.player_id for seat in hall.own.seats}
        hall.watchers.append(self.one_seat_each)

    def play(self):
        hall, dice = self.hall, self.dice
        for _ in range(MOST_STEPS):
            if not hall.own.is_under_way:
                return
            turns = [
                (table, seat)
                for table in hall.tables.values()
                for seat in table.awaited
                if not seat.away and seat.contact not in self.idlers
            ]
            seats = (seat for table in hall.tables.values() for seat in table.people)
            here = [hall.network.here[seat.contact] for seat in seats if not seat.away]
            luck = dice.random()
            if luck < 0.01 and here:
                hall.type(dice.choice(here), "leave")
            elif luck < 0.015 and here:
                hall.quit(dice.choice(here))
            elif luck < 0.025:
                hall.restart()
            elif turns and luck < 0.98:
                table, seat = dice.choice(turns)
                hall.type(hall.network.here[seat.contact], self.choose(hall.offers(table, seat)))
            else:
                hall.wait()
        pytest.fail("it does not end")

    def choose(self, offers):
        plain = [offer.command for offer in offers if not offer.amounts]
        cards = [offer.command for offer in offers if offer.cards]
        return self.dice.choice(cards or plain)

    def one_seat_each(self, before, changes):
        hall = self.hall
        if hall.own.is_under_way:
            seated = Counter(s.player_id for t in hall.tables.values() for s in t.people)
            out = {s.player_id for s in hall.own.seats if s.left and s.exit is not Exit.ELSEWHERE}
            assert set(seated.values()) <= {1}
            assert not seated.keys() & out
            assert seated.keys() | out == self.field or self.has_closed_a_heat(changes)

    def has_closed_a_heat(self, changes):
        """An UNO table that everyone has dropped out of leaves them unseated for that round."""
        hall = self.hall
        return hall.own.game_name == "uno" and len(hall.heats) < len(hall.own.series.draws[-1])

    def check_result(self):
        hall, books = self.hall, self.hall.books
        assert not hall.heats
        assert not books.stakes
        results = [result for result in books.results if result.variant == "tournament"]
        if not any(e.placing.verdict is not Verdict.LOSS for r in results for e in r.entries):
            assert max(books.wallets.values()) <= 1000 or hall.own.phase is Phase.RESTING
            return False
        (result,) = results
        places = {entry.player_id: entry.placing.counts[PLACE] for entry in result.entries}
        assert len(places) == len(result.entries)
        assert places.keys() == self.field
        assert all(p == 1 + sum(o < p for o in places.values()) for p in places.values())
        won = {entry.player_id: entry.placing.counts[PRIZE] for entry in result.entries}
        assert sum(won.values()) == ENTRY * len(self.field)
        for player, balance in books.wallets.items():
            assert balance == 1000 + won.get(player, ENTRY) - ENTRY
        for seat in filter(has_resigned, hall.own.seats):
            assert (won[seat.player_id], places[seat.player_id]) == (0, max(places.values()))
        return True


class HoldemNight(Night):
    def __init__(self, size, seed):
        super().__init__("holdem", size, seed, holdem_level_hands=1, holdem_seconds=5)
        self.hall.watchers += [self.chips_add_up, self.tables_are_even]

    def choose(self, offers):
        commands = [offer.command for offer in offers]
        bold = [command for command in commands if command in ("allin", "call")]
        return bold[-1] if bold and self.dice.random() < 0.6 else super().choose(offers)

    def chips_add_up(self, before, changes):
        """A stack goes only with someone who has left, and is then what they last held."""
        hall = self.hall
        if not hall.own.is_under_way:
            return
        now = stacks_at(hall.tables.values())
        for key, chips in stacks_at(before.values()).items():
            if key not in now and has_resigned(hall.own.seat_for(key)):
                hands = [c.table for c in changes.values() if c.ended and c.table.state]
                last = {
                    seat.key: held.stack
                    for table in hands
                    for seat, held in zip(table.dealt_seats, table.state.seats, strict=True)
                    if key in {p.key for p in before[table.id].series.session.players}
                }
                self.gone_with += last.get(key, chips)
        assert sum(now.values()) + self.gone_with == TOURNAMENT_STACK * len(self.field)

    def tables_are_even(self, before, changes):
        """Only a table that is in a hand may be too large, and all deal at the same blinds."""
        heats = self.hall.heats
        assert len({str(heat.series.session.blinds) for heat in heats}) <= 1
        for heat in heats:
            assert len(heat.people) <= 9
            if not (heat.is_dealt or heat.series.is_held):
                assert len(heat.people) <= min(len(other.people) for other in heats) + 1
                assert len(heats) == -(-sum(len(other.people) for other in heats) // 9)


def stacks_at(tables):
    sessions = (t.series.session for t in tables if t.series.saved_session)
    return {player.key: player.chips for session in sessions for player in session.players}


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("sizes", "night"),
    [
        (range(4, 61), lambda n, seed: Night("uno", n, seed, hand_size=1, turn_seconds=3)),
        (range(2, 46), HoldemNight),
    ],
    ids=["uno", "holdem"],
)
def test_it_ends_with_a_place_for_everyone_and_the_entries_paid_out(sizes, night, seed):
    decided = 0
    for size in sizes:
        print(f"{size} people")
        played = night(size, seed)
        played.play()
        decided += played.check_result()
    assert decided > 0.9 * len(sizes)


def test_a_large_field_comes_to_one_table():
    night = HoldemNight(45, 0)
    assert [len(heat.people) for heat in night.hall.heats] == [9] * 5
    night.play()
    assert night.hall.own.series.stage is TournamentStage.FINAL


@pytest.mark.parametrize("size", range(3, 61))
def test_rounds_are_drawn_at_tables_of_three_to_five_where_few_meet_twice(size):
    dice, players, draws = random.Random(size), list(map(str, range(size))), []
    for _ in range(3):
        dice.shuffle(players)
        draws.append(draw(players, draws))
        assert sorted(p for table in draws[-1] for p in table) == sorted(players)
        assert {len(table) for table in draws[-1]} <= {3, 4, 5}
    met = Counter(
        frozenset(pair) for tables in draws for table in tables for pair in combinations(table, 2)
    )
    again = sum(met.values()) - len(met)
    assert again == 0 if size >= 24 else size < 12 or again <= size


@pytest.mark.parametrize("size", range(2, 61))
def test_prizes_add_up_fall_with_the_place_and_cover_the_entry(size):
    won = list(prizes([[str(n)] for n in range(size)], size, 33 * size).values())
    assert sum(won) == 33 * size
    assert won == sorted(won, reverse=True)
    assert min(filter(None, won)) >= 33
    assert len([*filter(None, won)]) == 1 + sum(size >= n for n in (5, 7, 10, 18, 18, 30, 30))
