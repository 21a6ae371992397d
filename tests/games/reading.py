"""What players read, and what they are refused."""

from contextlib import contextmanager

import pytest

from sopel_casino.games.events import Refused
from sopel_casino.phrases import ENGLISH, sections
from sopel_casino.text import plain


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
