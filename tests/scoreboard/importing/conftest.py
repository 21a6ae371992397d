import pytest


@pytest.fixture
def write(tmp_path):
    def write(text, name="UnoScores"):
        path = tmp_path / name
        path.write_bytes(text.encode())
        return path

    return write
