"""`sopel-casino replay`: play PHH hand histories through the rules of hold'em."""

import argparse
import json
import sys
from dataclasses import dataclass, field
from pathlib import Path

from sopel_casino.cli import text_files
from sopel_casino.core.phrases import Text, Voice, sections
from sopel_casino.core.text import clean, plain
from sopel_casino.games.game import Step
from sopel_casino.games.holdem.phh.reading import (
    BadHistory,
    ChipScale,
    RecordedHand,
    hands_in,
    read,
)
from sopel_casino.games.holdem.phh.replaying import replay
from sopel_casino.games.holdem.rules import State
from sopel_casino.games.holdem.wording import narrate

_MOST_REFUSALS = 1_000
"""In one file, which by then is plainly something else."""


@dataclass(frozen=True)
class _Teller(Voice):
    """Says amounts as the file has them. Every plain number in the story of a hand is chips."""

    scale: ChipScale = field(kw_only=True)

    def say(self, text: Text | int) -> str:
        return self.scale.spell(text) if isinstance(text, int) else super().say(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", type=Path, help="a .phh or .phhs file")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each hand")


def run(arguments: argparse.Namespace) -> int:
    played = [_play_file(path, as_json=arguments.json) for path in arguments.files]
    return 0 if all(played) else 1


def _play_file(path: Path, *, as_json: bool) -> bool:
    try:
        hands = hands_in(text_files.decode(text_files.read_bytes(path)))
    except text_files.UnreadableFile as error:
        _complain(str(path), str(error))
        return False
    refusals = 0
    for heading, text in hands:
        source = f"{path} [{heading}]" if heading else str(path)
        try:
            history = read(text)
            steps = replay(history)
        except BadHistory as error:
            _complain(source, str(error))
            refusals += 1
            if refusals == _MOST_REFUSALS:
                _complain(str(path), f"given up after {refusals:,} hands that cannot be played")
                break
            continue
        stacks = [seat.stack for seat in steps[-1].state.seats]
        if not history.agrees_with(stacks):
            _complain(source, "warning: the file records other finishing stacks")
        print(_result(source, history, stacks) if as_json else _story(source, history, steps))
    return not refusals


def _result(source: str, history: RecordedHand, stacks: list[int]) -> str:
    amounts = list(map(history.scale.amount, stacks))
    result = {"file": source, "players": history.names, "finishing_stacks": amounts}
    if None in amounts:
        gains = (end - start for start, end in zip(history.stacks, stacks, strict=True))
        result["gains"] = list(map(history.scale.amount, gains))
    return json.dumps(result)


def _story(source: str, history: RecordedHand, steps: list[Step[State]]) -> str:
    lines = [f"{clean(source)}:"]
    for title, amounts in (("Antes", history.antes), ("Further blinds", history.straddles)):
        posts = zip(history.names, map(min, amounts, history.stacks), strict=True)
        if told := [f"{name} {history.scale.spell(chips)}" for name, chips in posts if chips]:
            lines.append(f"{title}: {', '.join(told)}.")
    teller = _Teller(scale=history.scale)
    for step in steps:
        for say in narrate(step.state, step.events, history.names):
            if say.seat is None:
                lines.append(plain(teller.say(sections(say.text, say.prompt))))
    return "\n".join([*lines, ""])


def _complain(source: str, message: str) -> None:
    print(f"sopel-casino: {source}: {message}", file=sys.stderr)
