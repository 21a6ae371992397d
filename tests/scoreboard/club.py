"""A channel whose games are told rather than played."""

import uuid
from datetime import date, datetime
from pathlib import Path

from msgspec.structs import replace

from sopel_casino.cli.importing.batch import Batch, Terms
from sopel_casino.cli.importing.importer import Importer, Undo
from sopel_casino.core.phrases import ENGLISH
from sopel_casino.games.outcome import Placing, Verdict
from sopel_casino.games.poker_hands import Category, Value, hand_name
from sopel_casino.scoreboard.replies import Question
from sopel_casino.scoreboard.scoreboard import COMMANDS, Scoreboard
from sopel_casino.store.players import Players, merge
from sopel_casino.store.results import Entry, Result
from sopel_casino.store.scores.calendar import Calendar, month_of
from sopel_casino.store.scores.recount import Recount

UTC = Calendar("UTC", 14)
COMPUTER = "computer"
FIXTURES = Path(__file__).parents[1] / "fixtures" / "scores"


def at(moment):
    """Unix time for `2025-03-12 20:00`, which is UTC unless it ends in an offset."""
    has_offset = len(moment) > len("2025-03-12 20:00:00")
    return datetime.fromisoformat(moment if has_offset else f"{moment}+00:00").timestamp()


def placing(verdict, points=0, showing="", strength=0, **counts):
    return Placing(
        verdict=verdict, points=points, showing=showing, strength=strength, counts=counts
    )


def win(points=0, **more):
    return placing(Verdict.WIN, points, **more)


def loss(caught=0, **more):
    return placing(Verdict.LOSS, caught=caught, **more)


def shown(category, *ranks):
    """A poker hand's part of a placing."""
    value = Value(Category[category], ranks)
    return {"strength": value.strength, "showing": ENGLISH.say(hand_name(value))}


def readable(lines):
    return [ENGLISH.say(line).replace("\u200b", "") for line in lines]


class Club:
    def __init__(self, database, calendar=UTC, channel="#Games", now="2025-03-12 20:00"):
        self.database = database
        self.calendar = calendar
        self.channel = channel
        self.now = at(now)
        self.scoreboard = Scoreboard(database, calendar)
        Recount(database, calendar).run()

    def id(self, name):
        with self.database.write() as connection:
            return Players(connection).enrol_named(name).id

    def play(self, seats, game="uno", seconds=120, table_id=None, counts=None):
        """Record a game, given as nicks and their placings. Returns what is announced."""
        with self.database.write() as connection:
            players = Players(connection)
            result = Result(
                table_id=table_id or uuid.uuid4().hex,
                channel=self.channel,
                game=game,
                variant="classic",
                ended_at=self.now,
                seconds=seconds,
                entries=tuple(
                    Entry(
                        None if name == COMPUTER else players.enrol_named(name).id,
                        replace(placing, counts=placing.counts | (counts or {}).get(name, {})),
                    )
                    for name, placing in (seats.items() if isinstance(seats, dict) else seats)
                ),
            )
            return readable(self.scoreboard.record(connection, result))

    def beat(self, winner, loser, points=50, cards=20, seconds=120):
        seats = {winner: win(points, cards_played=cards), loser: loss(max(0, points - 30))}
        return self.play(seats, seconds=seconds)

    def merge(self, old, new):
        old_id, new_id = self.id(old), self.id(new)
        with self.database.write() as connection:
            merge(connection, old_id, new_id, self.now)

    def importer(self, path, month=None, mode=None):
        number = month and month_of(date.fromisoformat(f"{month}-01")).number
        batch = Batch(path, Terms(self.calendar, self.now, month=number))
        return Importer(self.database, self.channel, batch, mode)

    def take_in(self, path, month=None, mode=None):
        """Import a file. Returns the importer's account."""
        importer = self.importer(path, month, mode)
        importer.run()
        return "\n".join(importer.account())

    def undo(self, number):
        """Take an import out again. Returns the account of that."""
        undo = Undo(self.database, self.channel, number, self.calendar)
        undo.run(self.now)
        return "\n".join(undo.account)

    def deal(self, game="uno"):
        with self.database.write() as connection:
            return readable(self.scoreboard.opening_news(connection, self.channel, game, self.now))

    def raw(self, line, asker="alice", web_link=None, voice=ENGLISH):
        command = next(name for name in COMMANDS if f"{line} ".startswith(f"{name} "))
        lines = self.scoreboard.answer(
            Question(
                command,
                tuple(line.removeprefix(command).split()),
                self.channel,
                asker,
                lambda connection, nick: Players(connection).named(nick),
                self.now,
                web_link=web_link,
                voice=voice,
            )
        )
        said = [voice.say(text) for text in lines]
        assert said, f"no answer to {line}"
        assert all(said), f"an empty line in the answer to {line}"
        return said

    def ask(self, line, **more):
        return "\n".join(readable(self.raw(line, **more)))
