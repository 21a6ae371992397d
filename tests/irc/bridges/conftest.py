import pytest

from tests.support.bridges import Bridge


@pytest.fixture
def bridge(chat):
    return Bridge(chat).trusted()
