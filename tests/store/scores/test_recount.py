"""Every board, sort and record against a naive recount, with two bots, merges and imports."""

import random

import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st
from sopel.db import BASE

from sopel_casino.games.outcome import Placing, Verdict
from sopel_casino.store.database import Database
from sopel_casino.store.schema import metadata
from sopel_casino.store.scores import pacing, records
from sopel_casino.store.scores.boards import Board
from sopel_casino.store.scores.calendar import Calendar, Scale, Span
from sopel_casino.store.scores.imports import Imports
from sopel_casino.store.scores.sheets import Kind, Line, Sheet
from sopel_casino.store.scores.summaries import Summary
from tests.scoreboard.club import COMPUTER, Club, at, shown
from tests.store.scores.naive import Game, Imported, Recount

NICKS = ["ann", "ben", "cy", "dee", "eve"]
BOTS = [Calendar("Europe/Paris", 14), Calendar("America/Los_Angeles", 3)]
NEVER_USED = Calendar("Asia/Tokyo", 7)
DECEMBER = 2024 * 12 + 11
HOUR = 3600
SORTS = [
    *("points", "plays", "wins", "challenge", "best_game", "streak", "twenty_ones"),
    *("best_period", "best_period_challenge"),
]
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

    def go_on(self, events):
        for _ in range(events):
            self.rng.choice([self.play] * 12 + [self.take_in, self.merge])()

    def play(self):
        rng = self.rng
        # Backwards too: two bots' clocks need not agree.
        self.now += rng.choice([0, 1, 5, 9, 50, 300, -7]) * HOUR
        nicks = rng.sample([*self.ids, None], rng.randint(1, 3))
        verdicts = [rng.choice([Verdict.WIN] * 4 + list(Verdict))]
        verdicts += [rng.choice([Verdict.LOSS] * 3 + [Verdict.PUSH]) for _ in nicks[1:]]
        strengths = rng.sample(
            [0, *(shown("STRAIGHT", top)["strength"] for top in range(5, 10))], len(nicks)
        )
        seats = [
            (nick, self._placing(verdict, strength))
            for nick, verdict, strength in zip(nicks, verdicts, strengths, strict=True)
        ]
        game = Game(rng.choice(["uno", "uno", "poker"]), self.now, rng.randint(1, 5), seats)
        self.games.append(game)
        bot = rng.choice(self.bots)
        bot.now = self.now
        bot.play([(nick or COMPUTER, p) for nick, p in seats], game.kind, game.seconds)

    def _placing(self, verdict, strength):
        return Placing(
            verdict=verdict,
            points=self.rng.choice([0, 10] if verdict is Verdict.LOSS else [0, 30, 51]),
            card_points=self.rng.choice([0, 21]),
            caught=self.rng.choice([0, 20, 70]),
            cards_played=self.rng.randint(0, 3),
            strength=strength,
        )

    def take_in(self):
        month = self.rng.choice([None, DECEMBER - 1, DECEMBER, DECEMBER + 1])
        sheet = Sheet(Kind.MARKY, month)
        for nick in self.rng.sample(list(self.ids), 2):
            wins, points = self.rng.randint(1, 3), self.rng.choice([30, 51, 102])
            sheet.lines[nick], sheet.spellings[nick] = Line(wins + 1, wins, 1, points, 1), nick
            self.imported.append(Imported(month, nick, wins + 1, wins, points, 1))
        imports = Imports(self.database, self.bots[0].channel)
        imports.add(sheet, "UnoScores", self.now).live = True
        imports.save(self.now)

    def merge(self):
        if len(self.ids) == 2:
            return
        old, new = self.rng.sample(list(self.ids), 2)
        self.bots[0].merge(old, new)
        del self.ids[old]
        for game in self.games:
            game.seats[:] = [(new if nick == old else nick, p) for nick, p in game.seats]
        self.imported = [
            row._replace(nick=new) if row.nick == old else row for row in self.imported
        ]

    def check(self, calendar, kind):
        channel = Club(self.database, calendar).channel
        games = [game for game in self.games if game.kind == kind]
        recount = Recount(games, self.imported if kind == "uno" else [], calendar)
        with self.database.read() as connection:
            board = Board(Summary.find(connection, calendar, channel, kind))
            for span in recount.every_span():
                self._check_span(board, recount, span)
            streak = recount.running_streak()
            expected = streak and (self.ids[streak[0]], streak[1])
            assert board.summary.history.running_streak() == expected

    def _check_span(self, board, recount, naive_span):
        span = Span(Scale(naive_span[0]), naive_span[1])
        everyone = board.everyone(span)
        for sort in SORTS:
            if sort.startswith("best_period") and span.scale is not Scale.ALL_TIME:
                continue
            values = {self.ids[n]: v for n, v in recount.values(naive_span, sort).items()}
            expected = sorted(
                (1 + sum(other > value for other in values.values()), player_id, value)
                for player_id, value in values.items()
            )
            assert board.ranking(span, sort).top(len(NICKS)) == expected, (span, sort)
            assert {who: getattr(everyone[who], sort) for who in values} == values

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
    events=st.integers(1, 25),
    calendar=st.sampled_from([*BOTS, NEVER_USED]),
)
def test_any_history(in_memory, rng, events, calendar):
    with in_memory.write() as connection:
        for table in metadata.tables.values():
            connection.execute(table.delete())
    story = Story(in_memory, rng)
    story.go_on(events)
    story.check(calendar, "uno")
    story.check(calendar, "poker")


def test_a_long_history_on_each_database(database):
    story = Story(database, random.Random(7))
    story.go_on(60)
    assert story.imported
    assert len(story.ids) < len(NICKS)
    for calendar in [*BOTS, NEVER_USED]:
        story.check(calendar, "uno")
    story.check(NEVER_USED, "poker")
