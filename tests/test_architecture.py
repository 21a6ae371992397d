"""docs/architecture.md follows `pl b4` through the real functions."""

import re
import sys
from functools import partial
from pathlib import Path

import pytest

import sopel_casino
from tests.support.player import Player

PACKAGE = Path(sopel_casino.__file__).parent
PAGE = (Path(__file__).parents[1] / "docs/architecture.md").read_text("utf-8")


def documented_stacks():
    """Each line of the page's diagram, with the lines that it is indented under."""
    stack = []
    diagram = re.search(r"```text\n(.*?)```", PAGE, re.S)[1]
    for indent, function, path in re.findall(r"^( *)(\S+) +(\S+\.py)", diagram, re.M):
        stack[len(indent) // 2 :] = [(path, function)]
        yield tuple(stack)


def name_of(frame):
    path, code = Path(frame.f_code.co_filename), frame.f_code
    owner = f"{type(frame.f_locals['self']).__name__}." if code.co_varnames[:1] == ("self",) else ""
    return path.relative_to(PACKAGE).as_posix(), owner + code.co_name


def note_call(stacks, frame, event, _):
    if event == "call" and frame.f_code.co_filename.startswith(str(PACKAGE)):
        stack = []
        while frame:
            path = frame.f_code.co_filename
            if path.startswith(str(PACKAGE)) and not path.endswith(("worker.py", "terminal.py")):
                stack.insert(0, name_of(frame))
            frame = frame.f_back
        stacks.append(tuple(stack))


@pytest.fixture
def traced(chat):
    """The stack at each call that playing a card makes: on the read loop, then on the worker."""
    lines = chat.script("alice !uno", "bob jo", "alice !start")
    players = [Player("alice"), Player("bob")]
    while not (move := next(chat.answers(lines, players)))[1].startswith("pl "):
        lines = chat.say(*move)
    reading, working = [], []
    chat.runtime.worker.submit_always(partial(sys.setprofile, partial(note_call, working)))
    sys.setprofile(partial(note_call, reading))
    try:
        said = chat.say(*move)
    finally:
        sys.setprofile(None)
    assert f"{move[0]} plays" in said.public.text
    return [stack for stack in (*reading, *working) if stack]


def test_a_move_makes_the_calls_that_the_page_shows_in_that_order(traced):
    calls, documented = iter(traced), list(documented_stacks())
    assert len(documented) > 10
    for stack in documented:
        assert stack in calls, f"not called there, or not then: {stack}"


def test_a_move_is_resolved_once_and_reaches_its_game_in_seven_calls(traced):
    assert sum(stack[-1] == ("tables/meaning.py", "resolve") for stack in traced) == 1
    ((job, *calls),) = [stack for stack in traced if stack[-1][1] == "Uno.move"]
    assert (job[1], len(calls)) == ("Runtime._serve", 7)


def test_the_files_that_the_page_names_exist():
    named = re.findall(r"`([a-z_/]+(?:\.py|/))`", PAGE)
    assert len(named) > 5
    assert [name for name in named if not (PACKAGE / name).exists()] == []
