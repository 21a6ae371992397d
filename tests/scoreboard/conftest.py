import pytest

from tests.scoreboard.club import Club


@pytest.fixture
def club(sqlite_database):
    """Wednesday 12 March 2025, in the period from 10 to 23 March."""
    return Club(sqlite_database)
