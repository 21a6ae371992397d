"""Replay every .phh file under a folder, and compare the stacks with those it records."""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from sopel_casino.games.holdem.phh.reading import read

_FILES_AT_ONCE = 5_000  # a command line has a limit


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    files = sorted(parser.parse_args().folder.rglob("*.phh"))
    command = [str(Path(sys.executable).with_name("sopel-casino")), "replay", "--json"]

    started = time.perf_counter()
    runs = [
        subprocess.run([*command, *files[at : at + _FILES_AT_ONCE]], capture_output=True, text=True)
        for at in range(0, len(files), _FILES_AT_ONCE)
    ]
    print(f"{len(files):,} files in {time.perf_counter() - started:.1f} s")

    verdicts: Counter[str] = Counter()
    for run in runs:
        verdicts.update(line.partition(".phh: ")[2] or line for line in run.stderr.splitlines())
        for hand in map(json.loads, run.stdout.splitlines()):
            recorded = read(Path(hand["file"]).read_text("utf-8")).recorded
            if recorded is None:
                verdicts["played, with no stacks recorded"] += 1
            else:
                pairs = zip(hand["finishing_stacks"], recorded, strict=True)
                off = max((abs(a - b) for a, b in pairs if a is not None), default=0)
                verdicts["agree to half a chip" if off <= 0.5 else "DIFFER"] += 1
    for verdict, count in verdicts.most_common():
        print(f"{count:7,}  {verdict}")
    faults = [
        v for v in verdicts if not ("not supported" in v or v.startswith(("agree", "played")))
    ]
    return 1 if faults or not files else 0


if __name__ == "__main__":
    sys.exit(main())
