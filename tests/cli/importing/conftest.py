import pytest

from tests.scoreboard.club import Club


@pytest.fixture
def club(sqlite_database):
    return Club(sqlite_database)


@pytest.fixture
def write(tmp_path):
    def write(text, name="UnoScores"):
        path = tmp_path / name
        path.write_bytes(text.encode())
        return path

    return write
