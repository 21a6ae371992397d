import os

import pytest
import sqlalchemy as sa

from sopel_casino.cli.importing import storing
from sopel_casino.cli.importing.storing import Ruling
from sopel_casino.cli.subcommand import CommandError
from sopel_casino.store.scores import schema
from tests.scoreboard.club import FIXTURES, Club, at

SCORES, ARCHIVE, CONFIG = (
    FIXTURES / "marky" / n for n in ("UnoScores", "UnoScores.Feb", "uno.cfg")
)


def all_time(club):
    return club.ask("utop alltime").partition(": ")[2].partition(" | ")[0]


def count_rows(club, table):
    with club.database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(table))


def test_totals_count_for_all_time_and_their_month_but_no_period_or_streak(club):
    club.take_in(SCORES, "2025-03")
    club.take_in(FIXTURES / "unobot-json/unoscores.txt")
    club.beat("Wren", "otto", 40)
    assert club.ask("unowon wren") == (
        "UNO, wren: 1,300 points and 10 wins this month | 3,915 points and 32 wins in all"
    )
    assert "1. wren 40 · 2. Otto 0 |" in club.ask("utop")
    assert "50 games · 32 wins · 18 losses" in club.ask("ustats wren alltime")
    assert "longest streak 1" in club.ask("ustats wren alltime")
    assert "exactly 21: 1. wren 2 · 2. zoë 1" in club.ask("unotop10 21")
    assert "No blackjack" in club.ask("blackjack top alltime")


def test_what_an_import_cannot_tell_is_not_shown_as_nothing(club):
    club.take_in(SCORES)
    assert club.ask("utop alltime streak").startswith(
        "UNO, all time, by longest streak: nobody yet."
    )
    assert "best game unknown" in club.ask("ustats wren alltime")


def test_two_months_with_the_same_scores_both_count_with_add(club, write):
    path = write("wren 1 50")
    club.take_in(path, "2024-10")
    club.take_in(path, "2024-11", Ruling.ADD)
    for month in ("2024-10", "2024-11"):
        for mode in (None, Ruling.ADD):
            assert "Already imported" in club.take_in(path, month, mode)
    assert all_time(club) == "1. wren 100"


def test_a_file_without_a_month_counts_for_none_until_it_is_given_one(club):
    assert "--month" in club.take_in(SCORES)
    assert club.ask("unotop10").startswith("No UNO")
    assert "move to this month" in club.take_in(SCORES, "2025-03")
    assert "1,260 points and 9 wins this month | 1,260 points" in club.ask("unowon wren")


def test_the_same_scores_count_once_however_they_are_saved(club, write):
    club.take_in(write("wren 2 90\notto 1 40\n"))
    assert "Already imported" in club.take_in(write("# copy\r\nOTTO\t1\t40\r\nwren 2 90", "copy"))
    assert all_time(club) == "1. wren 90 · 2. otto 40"


def test_another_channel_may_import_the_same_file(club):
    club.take_in(SCORES)
    other = Club(club.database, channel="#other")
    other.take_in(SCORES)
    assert all_time(other) == all_time(club) != ""


def test_a_grown_copy_replaces_the_earlier_one(database, write):
    club = Club(database)
    club.take_in(write("wren 2 90\nzoë 1 35"), "2025-03")
    assert "A later copy" in club.take_in(write("wren 3 150\notto 1 40\nzoë 1 35"))
    assert "An earlier copy" in club.take_in(write("wren 2 90"), "2025-03")
    assert all_time(club) == "1. wren 150 · 2. otto 40 · 3. zoë 35"
    assert "1. wren 150" in club.ask("unotop10")


def test_a_bigger_month_is_not_a_grown_copy_of_another(club, write):
    club.take_in(write("wren 2 90"))
    club.take_in(write("wren 20 900", "UnoScores.Feb"))
    club.take_in(write("wren 30 1000", "UnoScores.Jan"))
    assert all_time(club) == "1. wren 1,990"


def test_a_running_month_grows_into_its_archive(club, write):
    club.take_in(write("wren 2 90"))
    club.now = at("2025-04-03 12:00")
    club.take_in(write("wren 5 300", "UnoScores.Mar"))
    assert all_time(club) == "1. wren 300"
    assert "March 2025, by points: 1. wren 300" in club.ask("unotop3last")


def test_an_old_archive_is_dated_by_its_file(club, write):
    path = write("wren 5 300", "UnoScores.Feb")
    os.utime(path, (at("2012-03-01 00:01"),) * 2)
    assert "February 2012" in club.take_in(path)
    assert "wren, 300 points in February 2012" in club.ask("unorecords")


def test_a_year_later_the_same_archive_stays_where_it_is(club, write):
    path = write("wren 5 300", "UnoScores.Feb")
    club.take_in(path, "2023-02")
    assert "Already imported" in club.take_in(path)
    assert "February 2023" in club.ask("unorecords")


def test_the_owner_has_the_last_word_on_similar_files(club, write):
    club.take_in(write("wren 2 90\ncheat 9 999"))
    corrected = write("wren 3 100")
    assert "--replace" in club.take_in(corrected)
    assert all_time(club) == "1. cheat 999 · 2. wren 190"
    club.take_in(corrected, mode=Ruling.REPLACE)
    assert all_time(club) == "1. wren 100"
    club.take_in(write("wren 4 200"), mode=Ruling.ADD)
    assert all_time(club) == "1. wren 300"


@pytest.mark.parametrize("archive_month", ["2025-02", "2019-02"])
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_last_months_best_are_not_counted_beside_their_archive(club, order, archive_month):
    files = [(CONFIG, "2025-03"), (ARCHIVE, archive_month)]
    for index in order:
        club.take_in(*files[index])
    assert all_time(club) == "1. wren 2,040 · 2. mabel 1,655 · 3. otto 610 · 4. [pip] 144"


def test_a_config_gives_records_and_last_months_best(club):
    club.take_in(CONFIG, "2025-03")
    assert club.ask("unostats") == (
        "UNO, March 2025 | Fastest game: otto, 52 s | Highest score: wren, 238 points"
    )
    assert club.ask("unorecords") == (
        "UNO, all time | Fastest game: [pip], 33 s | Highest score: wren, 238 points"
        " | Most cards played: mabel, 164 cards | Most points in a month: mabel, 3,120 points"
        " | Most wins in a month: mabel, 19 wins in February 2025"
    )
    assert "by wins: 1. mabel 19 · 2. wren 17" in club.ask("unotop3last")


def test_a_config_without_a_month_gives_only_all_time_records(club):
    assert "left out" in club.take_in(CONFIG)
    assert "wren, 238 points" in club.ask("unorecords")
    assert club.ask("unostats").startswith("No UNO")
    assert all_time(club) == ""


def test_a_merge_takes_imported_records_along(club):
    club.take_in(CONFIG)
    club.merge("wren", "alice")
    assert "Highest score: alice, 238 points" in club.ask("unorecords")


def test_the_bot_plays_on_during_an_import_and_sees_all_of_it_or_none(database, monkeypatch):
    monkeypatch.setattr(storing, "ROWS_PER_STEP", 2)
    club = Club(database)
    seen = []

    def between_steps(players):
        club.beat("wren", "alice", 40)
        club.merge("otto", "alice")
        seen.append(all_time(club))

    club.importer(SCORES).run(between_steps)
    assert seen == ["1. wren 40 · 2. alice 0", "1. wren 80 · 2. alice 0"]
    assert all_time(club) == "1. wren 1,340 · 2. [pip] 731 · 3. alice 600 · 4. zoë 340"


def test_an_interrupted_import_counts_for_nothing_and_is_swept_up(club):
    def interrupt(players):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        club.importer(SCORES).run(interrupt)
    assert all_time(club) == ""

    club.now += 2 * 86400
    club.take_in(SCORES)
    assert all_time(club).startswith("1. wren 1,260")
    assert count_rows(club, schema.imported_totals) == 4


def test_of_two_imports_at_once_only_one_counts(club):
    first, second = club.importer(SCORES), club.importer(SCORES)
    first.run()
    with pytest.raises(CommandError, match="meanwhile"):
        second.run()
    assert all_time(club).startswith("1. wren 1,260")


def test_the_old_bots_words_for_its_boards_still_work(club):
    club.take_in(SCORES, "2025-03")
    assert "by points: 1. wren 1,260" in club.ask("unotop10 won")
    assert "exactly 21: 1. wren 2" in club.ask("unotop10 blackjack")
