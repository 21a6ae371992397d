import random

import pytest
import sqlalchemy as sa

from sopel_casino.cli.importing.importer import Undo, listing
from sopel_casino.cli.importing.storing import Ruling
from sopel_casino.cli.subcommand import CommandError
from sopel_casino.cli.upkeep.rename_channel import Renaming
from sopel_casino.store.bank import Bank
from sopel_casino.store.database import Database
from sopel_casino.store.forgetting import Traces
from sopel_casino.store.players import Players
from sopel_casino.store.scores import schema
from tests.cli.importing.test_importer import ARCHIVE, CONFIG, SCORES, all_time, count_rows
from tests.scoreboard.club import FIXTURES, UTC, Club
from tests.store.scores.test_upgrade import restore_first_release

QUESTIONS = ("utop alltime", "unotop10", "unotop3last", "unostats", "unorecords")


def boards(club):
    return [club.ask(question) for question in QUESTIONS]


def listed(club):
    return list(listing(club.database, club.channel, UTC))


def test_an_undo_leaves_the_games_and_nothing_of_the_import(database):
    club = Club(database)
    club.beat("wren", "otto", 40)
    before = boards(club)
    club.take_in(CONFIG, "2025-03")
    assert boards(club) != before
    club.undo(1)
    assert boards(club) == before
    assert listed(club) == ["#Games has no imports."]
    for table in (schema.imports, schema.imported_totals, schema.imported_records):
        assert count_rows(club, table) == 0


def test_the_copy_that_was_replaced_comes_back(club, write):
    for points in (90, 150, 400):
        club.take_in(write(f"wren 2 {points}"), "2025-03")
    club.undo(2)
    assert all_time(club) == "1. wren 400"
    assert "From import 1, this now counts: UnoScores: 1 player, 90 points" in club.undo(3)
    assert all_time(club) == "1. wren 90"


@pytest.mark.parametrize("archive_first", [True, False])
def test_last_months_best_stand_in_again_for_their_archive(club, archive_first):
    files = [(CONFIG, "2025-03"), (ARCHIVE, "2025-02")]
    for file in reversed(files) if archive_first else files:
        club.take_in(*file)
    club.undo(1 if archive_first else 2)
    assert all_time(club) == "1. wren 2,040 · 2. mabel 1,655 · 3. otto 610"


def test_numbers_stay_when_an_earlier_import_goes(club):
    other = Club(club.database, channel="#other")
    other.take_in(SCORES)
    club.take_in(SCORES)
    club.take_in(CONFIG, "2025-03")
    club.take_in(ARCHIVE, "2025-02")
    club.undo(1)
    assert listed(club) == [
        "2. 2025-03-12  uno.cfg: 6 records, March 2025",
        "               uno.cfg: the best three, 3 players, 4,305 points, February 2025"
        " (superseded)",
        "3. 2025-03-12  UnoScores.Feb: 4 players, 4,449 points, February 2025",
    ]
    with pytest.raises(CommandError, match="has no import"):
        club.undo(1)
    assert all_time(other).startswith("1. wren 1,260")


def test_an_undo_that_an_import_overtook_changes_nothing(club, write):
    club.take_in(write("wren 2 90"))
    undo = Undo(club.database, club.channel, 1, UTC)
    club.take_in(write("otto 1 40"))
    with pytest.raises(CommandError, match="meanwhile"):
        undo.run(club.now)
    assert all_time(club) == "1. wren 90 · 2. otto 40"


@pytest.mark.parametrize("seed", range(6))
def test_the_boards_are_those_of_a_channel_that_had_only_the_other_imports(club, write, seed):
    rng = random.Random(seed)
    files = [CONFIG, ARCHIVE, SCORES, FIXTURES / "unobot-json/unoscores.txt"]
    files += [write(f"wren 2 {points}", f"copy{points}") for points in (90, 150, 400)]
    made = {}
    for _ in range(8):
        file = rng.choice(files)
        month = None if file.suffix == ".txt" else rng.choice([None, "2025-02", "2025-03"])
        words = file, month, rng.choice([None, None, *Ruling])
        if (importer := club.importer(*words)).changes_anything:
            importer.run()
            made[importer.number] = words
    unwanted = rng.choice(list(made))
    club.undo(unwanted)
    spared = Club(club.database, channel="#spared")
    for number, words in made.items():
        if number != unwanted:
            spared.take_in(*words)
    assert boards(club) == boards(spared)


def forget(club, name):
    player = club.id(name)
    with club.database.write() as connection:
        Traces(connection, player, []).erase(Bank(connection, club.now))


def test_files_that_only_a_forgotten_player_told_apart_both_stay(club, write):
    for text in ("wren 9 900\notto 1 50", "wren 1 10\notto 2 70", "pip 1 5"):
        club.take_in(write(text))
    forget(club, "wren")
    assert "From import" not in club.undo(3)
    assert all_time(club) == "1. otto 120"


def test_a_file_that_forgetting_emptied_is_no_earlier_copy_of_every_other(club, write):
    club.take_in(write("wren 9 900"))
    club.take_in(write("otto 1 50"))
    forget(club, "wren")
    club.take_in(write("otto 2 70"))
    assert all_time(club) == "1. otto 70"


@pytest.mark.parametrize("mode", [None, Ruling.REPLACE])
def test_the_imports_of_two_joined_channels_go_on_counting_side_by_side(club, write, mode):
    club.take_in(write("wren 1 10"))
    old = Club(club.database, channel="#old")
    old.take_in(write("wren 5 500"), mode=mode)
    with club.database.write() as connection:
        Renaming(old.channel, club.channel).move_choices(connection)
    club.take_in(write("pip 1 5"))
    club.undo(3)
    assert all_time(club) == "1. wren 510"
    club.take_in(write("wren 6 600"))
    assert all_time(club) == "1. wren 610"
    club.undo(3)
    assert all_time(club) == "1. wren 510"


def test_a_later_copy_follows_a_nick_that_was_merged_into_an_account(club, write, tmp_path):
    with club.database.write() as connection:
        Players(connection).enrol("jenny", "jennifer", club.now)
    club.take_in(write("wren 1 10"))
    club.merge("wren", "jennifer")
    write("wren 2 90")
    write("RecordHigh=Wren 80", "uno.cfg")
    club.take_in(tmp_path)
    assert all_time(club) == "1. jennifer 90"
    assert "jennifer, 80 points" in club.ask("unorecords")
    club.undo(2)
    assert all_time(club) == "1. jennifer 10"


def test_the_imports_of_the_first_release_are_numbered_and_can_be_undone(database_url, tmp_path):
    database = Database(sa.create_engine(database_url))
    restore_first_release(database.engine, tmp_path)
    february = 2025 * 12 + 1
    rows = [
        ("#games", "marky", None, "UnoScores", False),
        ("#games", "records", february + 1, "uno.cfg", True),
        ("#games", "podium", february, "uno.cfg", True),
        ("#other", "marky", None, "UnoScores", True),
        ("#games", "marky", None, "UnoScores", True),
        ("#games", "marky", None, "added", True),
    ]
    with database.engine.begin() as connection:
        for points, (channel, kind, month, source, live) in enumerate(rows, 1):
            heading = {"channel": channel, "kind": kind, "month": month, "source": source}
            heading |= {"live": live, "digest": str(points), "imported_at": 1741809600}
            table = sa.table("casino_imports", *map(sa.column, heading))
            connection.execute(table.insert(), heading)
            if kind != "records":
                line = {"plays": 1, "wins": 1, "losses": 0, "points": points * 10, "twenty_ones": 0}
                line |= {"import_id": points, "name": "alice", "player_id": 1}
                totals = sa.table("casino_imported_totals", *map(sa.column, line))
                connection.execute(totals.insert(), line)
    database.upgrade()
    club = Club(database)
    assert [line[:2] for line in listed(club)] == ["1.", "  ", "2.", "3."]
    assert all_time(club) == "1. alice 140"
    club.undo(1)
    assert all_time(club) == "1. alice 110"
    database.engine.dispose()
