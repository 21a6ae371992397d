"""`sopel-casino replay`: play PHH hand histories through the rules of hold'em."""

import argparse
import json
import sys
from pathlib import Path

from ftfy import guess_bytes

from sopel_casino.core.phrases import ENGLISH, sections
from sopel_casino.core.text import clean, plain
from sopel_casino.games.holdem.phh.reading import BadHistory, hands_in, read
from sopel_casino.games.holdem.phh.replaying import replay
from sopel_casino.games.holdem.wording import narrate

_MOST_BYTES = 10_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", type=Path, help="a .phh or .phhs file")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each hand")


def run(arguments: argparse.Namespace) -> int:
    status = 0
    for path in arguments.files:
        try:
            hands = hands_in(_text_of(path))
        except BadHistory as error:
            _complain(str(path), str(error))
            status, hands = 1, []
        for heading, text in hands:
            source = f"{path} [{heading}]" if heading else str(path)
            try:
                print(_tell(source, text, as_json=arguments.json))
            except BadHistory as error:
                _complain(source, str(error))
                status = 1
    return status


def _tell(source: str, text: str, *, as_json: bool) -> str:
    history = read(text)
    steps = replay(history)
    stacks = [seat.stack for seat in steps[-1].state.seats]
    recorded = history.finishing_stacks or stacks
    # Some records halve an odd chip.
    if any(abs(ours - theirs) >= 1 for ours, theirs in zip(stacks, recorded, strict=True)):
        _complain(source, "warning: the file records other finishing stacks")
    if as_json:
        return json.dumps({"file": source, "players": history.names, "finishing_stacks": stacks})
    says = (say for step in steps for say in narrate(step.state, step.events, history.names))
    lines = (sections(say.text, say.prompt) for say in says if say.seat is None)
    return "\n".join([f"{clean(source)}:", *(plain(ENGLISH.say(line)) for line in lines), ""])


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise BadHistory(
                f"larger than {_MOST_BYTES // 1_000_000} MB; split it into several files"
            )
        # Not the score importer's decoder, which takes nearly as long as replaying the hand.
        return guess_bytes(data)[0].removeprefix("\ufeff")
    except OSError as error:
        raise BadHistory(error.strerror or str(error)) from None
    except UnicodeError:
        raise BadHistory("not a text file") from None


def _complain(source: str, message: str) -> None:
    print(f"sopel-casino: {source}: {message}", file=sys.stderr)
