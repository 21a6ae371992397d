"""Every board, sort and record against a naive recount, and every wallet against plain sums.

Two bots play, import, undo, void, merge, hide and forget.
"""

import random
from collections import Counter

import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st
from sopel.db import BASE

from sopel_casino.cli.importing.importer import Undo
from sopel_casino.cli.importing.sheets import ScoreRow, Sheet, SheetKind
from sopel_casino.cli.importing.storing import Imports, Ruling
from sopel_casino.games.outcome import Placing, Verdict
from sopel_casino.store import hiding
from sopel_casino.store import voiding as finished
from sopel_casino.store.audit import ledger_faults
from sopel_casino.store.bank import Bank
from sopel_casino.store.database import Database
from sopel_casino.store.forgetting import Traces
from sopel_casino.store.schema import metadata
from sopel_casino.store.scores import history, pacing, records
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import Calendar, Scale, Span
from sopel_casino.store.scores.recount import MOST_SEATS
from sopel_casino.store.scores.summaries import Summary
from sopel_casino.store.voiding import void
from tests.scoreboard.club import COMPUTER, Club, at, shown
from tests.store.scores.naive import Game, Imported, Recount

NICKS = ["ann", "ben", "cy", "dee", "eve", "fay"]
BOTS = [Calendar("Europe/Paris", 14), Calendar("America/Los_Angeles", 3)]
NEVER_USED = Calendar("Asia/Tokyo", 7)
DECEMBER = 2024 * 12 + 11
HOUR = 3600
SORTS = ("points", "plays", "wins", "streak")
UNO_SORTS = ("challenge", "best_game", "twenty_ones", "best_period", "best_period_challenge")
RECORDS = {
    "uno": {"fastest", "highest", "most_cards", "month_points", "month_wins"},
    "poker": {"best_hand", "month_wins"},
}


@pytest.fixture(autouse=True)
def _no_pauses(monkeypatch):
    monkeypatch.setattr(pacing, "_LONGEST_PAUSE", 0)


class Story:
    """Random events, told both to the store and to a list."""

    def __init__(self, database, rng):
        self.database = database
        self.rng = rng
        self.bots = [Club(database, calendar) for calendar in BOTS]
        self.ids = {nick: self.bots[0].id(nick) for nick in NICKS}
        self.now = at("2024-12-29 20:00")
        self.games = []
        self.imported = []
        self.hidden = set()
        self.forgotten = set()
        self.chips = Counter()
        """By nick, for those who have a wallet."""
        self.pots = {}
        """By round: the nicks of who paid 10 chips, and of who got them."""

    def go_on(self, events):
        often, seldom = [self.void, self.take_in, self.hide], [self.undo, self.merge, self.forget]
        for _ in range(events):
            self.rng.choice([self.play] * 14 + often * 2 + seldom)()

    @property
    def nicks(self):
        return [nick for nick in self.ids if nick not in self.forgotten]

    def play(self):
        rng = self.rng
        # Backwards too: two bots' clocks need not agree.
        self.now += rng.choice([0, 1, 5, 9, 50, 300, -7]) * HOUR
        nicks = rng.sample([*self.nicks, None], rng.randint(1, 3))
        verdicts = [rng.choice([Verdict.WIN] * 4 + list(Verdict))]
        verdicts += [rng.choice([Verdict.LOSS] * 3 + [Verdict.PUSH]) for _ in nicks[1:]]
        strengths = rng.sample(
            [0, *(shown("STRAIGHT", top)["strength"] for top in range(5, 10))], len(nicks)
        )
        seats = [
            (nick, self._placing(verdict, strength))
            for nick, verdict, strength in zip(nicks, verdicts, strengths, strict=True)
        ]
        kind, round_id = rng.choice(["uno", "uno", "poker"]), f"{rng.getrandbits(64):x}"
        game = Game(kind, self.now, rng.randint(1, 5), seats, round_id, rng.random() < 0.85)
        self.games.append(game)
        bot = rng.choice(self.bots)
        bot.now = self.now
        counts = {nick: {} if game.sets_records else {history.NO_RECORD: 1} for nick in nicks}
        bot.play([(n or COMPUTER, p) for n, p in seats], kind, game.seconds, round_id, counts)
        if len(nicks) > 1 and all(nicks):
            self._pay(round_id, nicks[1], nicks[0])

    def _pay(self, round_id, loser, winner):
        self.pots[round_id] = loser, winner
        for nick, gain in ((loser, -10), (winner, 10)):
            self.chips[nick] = self.chips.get(nick, 1000) + gain
        with self.database.write() as connection:
            bank = Bank(connection, self.now)
            for nick in (loser, winner):
                bank.stake(round_id, self.ids[nick], 10)
            gains = bank.settle(round_id, [(self.ids[winner], 20)], "payout")
            finished.add_gains(connection, round_id, gains)

    def void(self):
        if not self.games:
            return
        game = self.games.pop(self.rng.randrange(len(self.games)))
        with self.database.write() as connection:
            found = finished.find(connection, history.id_of(connection, game.round_id))
            void(connection, Bank(connection, self.now), found)
        loser, winner = self.pots.get(game.round_id, (None, None))
        if loser != winner and winner not in self.forgotten:
            self.chips[winner] -= 10
            self.chips[loser] += 10 * (loser not in self.forgotten)

    def hide(self):
        nick = self.rng.choice(self.nicks)
        change = hiding.unhide if nick in self.hidden else hiding.hide
        self.hidden ^= {nick}
        with self.database.write() as connection:
            change(connection, self.ids[nick], hiding.HidingReason.ADMIN)

    def forget(self):
        if len(self.nicks) == 2:
            return
        nick = self.rng.choice(self.nicks)
        self.forgotten.add(nick)
        if nick in self.chips:
            self.chips[nick] = 0
        with self.database.write() as connection:
            Traces(connection, self.ids[nick], []).erase(Bank(connection, self.now))

    def _placing(self, verdict, strength):
        return Placing(
            verdict=verdict,
            points=self.rng.choice([0, 10] if verdict is Verdict.LOSS else [0, 30, 51]),
            counts={
                "card_points": self.rng.choice([0, 21]),
                "caught": self.rng.choice([0, 20, 70]),
                "cards_played": self.rng.randint(0, 3),
            },
            strength=strength,
        )

    def take_in(self):
        month = self.rng.choice([None, DECEMBER - 1, DECEMBER, DECEMBER + 1])
        sheet = Sheet(SheetKind.MARKY, month)
        imports = Imports(self.database, self.bots[0].channel)
        for nick in self.rng.sample(self.nicks, 2):
            wins, points = self.rng.randint(1, 3), self.rng.choice([30, 51, 102])
            plays = wins + self.rng.randrange(10**6)  # no two sheets are alike
            sheet.lines[nick], sheet.spellings[nick] = ScoreRow(plays, wins, 1, points, 1), nick
            self.imported.append(Imported(month, nick, plays, wins, points, 1, imports.next_number))
        imports.add(sheet, "UnoScores", self.now, mode=Ruling.ADD).live = True
        imports.save(self.now)

    def undo(self):
        if self.imported:
            number = self.rng.choice(self.imported).number
            Undo(self.database, self.bots[0].channel, number, BOTS[0]).run(self.now)
            self.imported = [row for row in self.imported if row.number != number]

    def merge(self):
        if len(self.nicks) == 2:
            return
        old, new = self.rng.sample(self.nicks, 2)
        self.bots[0].merge(old, new)
        del self.ids[old]
        self.hidden = {new if nick == old else nick for nick in self.hidden}
        self.pots = {
            key: tuple(new if n == old else n for n in pot) for key, pot in self.pots.items()
        }
        if old in self.chips:
            self.chips[new] += self.chips.pop(old)
        for game in self.games:
            game.seats[:] = [(new if nick == old else nick, p) for nick, p in game.seats]
        self.imported = [
            row._replace(nick=new) if row.nick == old else row for row in self.imported
        ]

    def check(self, calendar, kind):
        channel = Club(self.database, calendar).channel
        games = [game for game in self.games if game.kind == kind]
        imported = self.imported if kind == "uno" else []
        recount = Recount(games, imported, calendar, self.hidden | self.forgotten)
        with self.database.read() as connection:
            board = Board(Summary.find(connection, calendar, channel, kind))
            for span in recount.every_span():
                self._check_span(board, recount, span)
            streak = recount.running_streak()
            expected = streak and (self.ids[streak[0]], streak[1])
            assert board.summary.history.running_streak() == expected

    def check_chips(self):
        with self.database.read() as connection:
            assert list(ledger_faults(connection)) == []
            bank = Bank(connection, self.now)
            assert {n: bank.wallet(self.ids[n]).balance for n in self.chips} == dict(self.chips)

    def _check_span(self, board, recount, naive_span):
        span = Span(Scale(naive_span[0]), naive_span[1])
        everyone = board.everyone(span)
        for sort in SORTS + UNO_SORTS * (board.game == "uno"):
            if sort.startswith("best_period") and span.scale is not Scale.ALL_TIME:
                continue
            values = {self.ids[n]: v for n, v in recount.values(naive_span, sort).items()}
            expected = sorted(
                (1 + sum(other > value for other in values.values()), player_id, value)
                for player_id, value in values.items()
            )
            assert board.ranking(span, sort).top(len(NICKS)) == expected, (span, sort)
            assert {who: everyone[who].of(sort) for who in values} == values

        held = {feat.key: mark for feat, mark in records.standing(board, span).items()}
        best = recount.records(naive_span)
        assert held.keys() == best.keys() & RECORDS[board.game]
        for feat in held:
            value, holders = best[feat]
            assert held[feat].value == value, (span, feat)
            assert held[feat].player_id in {self.ids[nick] for nick in holders}, (span, feat)


@pytest.fixture(scope="module")
def in_memory():
    """One for all examples, because an engine is slow until it has compiled its statements."""
    engine = sa.create_engine("sqlite://")
    BASE.metadata.create_all(engine)
    metadata.create_all(engine)
    return Database(engine)


@given(
    rng=st.randoms(use_true_random=True),
    events=st.integers(1, 30),
    most_seats=st.sampled_from([2, MOST_SEATS]),
    calendar=st.sampled_from([*BOTS, NEVER_USED]),
)
def test_any_history(in_memory, rng, events, most_seats, calendar):
    with in_memory.write() as connection:
        for table in metadata.tables.values():
            connection.execute(table.delete())
    story = Story(in_memory, rng)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("sopel_casino.store.scores.recount.MOST_SEATS", most_seats)
        story.go_on(events)
    story.check(calendar, "uno")
    story.check(calendar, "poker")
    story.check_chips()


def test_a_long_history_on_each_database(database):
    story = Story(database, random.Random(7))
    story.go_on(60)
    assert story.imported
    assert len(story.ids) < len(NICKS)
    assert story.forgotten
    story.check_chips()
    for calendar in [*BOTS, NEVER_USED]:
        story.check(calendar, "uno")
    story.check(NEVER_USED, "poker")
