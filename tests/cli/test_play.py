import os
import pty
import re
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-c", "from sopel_casino.cli.main import main; exit(main())", "play"]

WALKOVER = b"!uno\n/as bob jo\n!start\nco r\ndr\npa\n/as bob dr\n/as bob !leave\n"


def play(home, typed, *options):
    done = subprocess.run(
        [*COMMAND, *options],
        input=typed,
        capture_output=True,
        env=os.environ | {"XDG_DATA_HOME": str(home)},
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def test_a_seeded_run_repeats_in_plain_text(tmp_path):
    runs = zip("abc", "112", strict=True)  # each a newcomer, as tips are remembered
    first, second, other = (
        play(tmp_path / who, b"!uno\n!start\nca\n", "--seed", n) for who, n in runs
    )
    assert first == second != other
    assert first.count("Your cards: [") == 2
    assert not re.search("[\x00-\x09\x0b-\x1f]", first)


@pytest.mark.parametrize(
    ("typed", "last_lines"),
    [
        (
            "!uno;/as bob jo;!start;/as bob ca",
            ["-Casino to bob- Your cards: [G6] · [B2] [B7] [B8] [BD] · [Y3] [Y4] | Top: [GS]"],
        ),
        (
            "!blackjack 20;/as bob !join 10;!start;!card;!enough",
            ["<Casino> you: [6♦] [6♠] [5♥] 17 | bob: [K♦] [A♥] 21, blackjack! | Dealer: [Q♥] [7♦]"],
        ),
        (
            "!poker;/as bob !deal;!start;!draw 4 5;/as bob !keep",
            [
                "<Casino> you: [4♦] [4♣] [9♠] [5♦] [3♦] a pair of fours (took 2)",
                "<Casino> bob: [2♥] [2♦] [J♦] [10♣] [4♥] a pair of twos",
                "<Casino> you wins with a pair of fours.",
            ],
        ),
    ],
    ids=["uno", "blackjack", "poker"],
)
def test_a_seed_deals_what_it_dealt_in_the_first_release(tmp_path, typed, last_lines):
    options = ("--seed", "1", "--nick", "you")  # the nicks go into the shuffle
    shown = play(tmp_path, typed.replace(";", "\n").encode(), *options).splitlines()
    for line, start in zip(shown[-len(last_lines) :], last_lines, strict=True):
        assert line.startswith(start)


def test_others_can_speak_and_scores_and_games_last_between_runs(tmp_path):
    home = ("--home", str(tmp_path / "home"))
    typed = WALKOVER + b"!poker\n!deal\n/as bob !deal\n!start\n"
    assert "-Casino to bob- Your cards" in play(tmp_path, typed, *home)
    later = play(tmp_path, b"!unowon\n!keep\n/as bob !keep\n!help play\n", *home)
    assert re.search("I am back.*1 win in all.* win.*Play an UNO card", later, re.S)


def test_the_record_and_the_game_of_you_go_to_the_first_nick_that_plays(tmp_path):
    home = ("--home", str(tmp_path / "home"))
    typed = WALKOVER + b"!poker\n!deal\n/as bob !deal\n!start\n"
    play(tmp_path, typed, "--nick", "you", *home)
    shown = play(tmp_path, b"!unowon\n!keep\n/as bob !keep\n", "--nick", "ann", *home)
    assert re.search(r"<ann> !unowon\n.*ann.*1 win in all", shown)
    assert re.search(r"<Casino> ann: \[", shown)
    assert "win in all" not in play(tmp_path, b"!unowon\n", *home)


def test_odd_input_gets_advice_and_breaks_nothing(tmp_path):
    typed = (
        b"\xef\xbb\xbf!chips\r\n\xff\xfe\n\n/as\n/as #x hi\n/as Casino !uno\n!help\n/quit\n!uno\n"
    )
    shown = play(tmp_path, typed)
    assert "player has 1,000" in shown
    assert "<player> !help\n<Casino> Games: !uno" in shown
    assert shown.count("cannot be a player's nick") == 2
    assert "opens" not in shown


def test_on_a_terminal_cards_are_in_colour(tmp_path):
    ours, theirs = pty.openpty()
    environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"}
    command = [*COMMAND, "--home", str(tmp_path)]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    os.close(theirs)
    shown = b""
    for awaited, typed in ((b"#casino", b"!start Casino\r"), (b"Your cards", b"/quit\r")):
        while awaited not in shown:
            shown += os.read(ours, 4096)
        os.write(ours, typed)
    assert process.wait(60) == 0
    os.close(ours)
    assert re.search(rb"48;5;\d+m\[[RGBYW]", shown)
    assert b"player starts UNO" in shown
    assert b"DEBUG" not in shown
