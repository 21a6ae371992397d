"""What players read, and what they are refused."""

from contextlib import contextmanager

import pytest

from sopel_casino.core.phrases import ENGLISH, sections
from sopel_casino.core.text import plain
from sopel_casino.games.events import Refused


def english(text):
    return plain(ENGLISH.say(text))


def read(say):
    return english(sections(say.text, say.prompt))


def objection_to(action, *arguments):
    with pytest.raises(Refused) as refused:
        action(*arguments)
    return refused.value.objection


@contextmanager
def refused_for(fault):
    with pytest.raises(Refused) as refused:
        yield
    assert refused.value.objection.fault is fault
