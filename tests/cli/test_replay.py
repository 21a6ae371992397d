import json

import pytest

from sopel_casino.cli.main import main

DEAL = ["d dh p1 AsKs", "d dh p2 ????", "d dh p3 QdQh"]
ALL_IN = [*DEAL, "p3 cbr 30", "p1 cbr 200 # all of it", "p2 f", "p3 cc", "p1 sm -", "p3 sm QdQh"]
BOARD = ["d db 2c7dKh", "d db 9s", "d db 3h"]
FIELDS = {
    "variant": "NT",
    "antes": [0, 0, 0],
    "blinds_or_straddles": [5, 10, 0],
    "min_bet": 10,
    "starting_stacks": [200, 500, 500],
    "actions": ALL_IN + BOARD,
    "players": ["Zoë", "bob", "carol"],
}


def history(**changes):
    fields = (FIELDS | changes).items()
    return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in fields)


@pytest.fixture
def replay(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*contents, flags=("--json",)):
        names = [f"{number}.phh" for number in range(len(contents))]
        for name, content in zip(names, contents, strict=True):
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return main(["replay", *flags, *names]), *capsys.readouterr()

    return run


def stacks(out):
    return [json.loads(line)["finishing_stacks"] for line in out.splitlines()]


def test_a_hand_is_told_as_the_channel_would_see_it(replay):
    status, out, err = replay(history(hand=7), flags=())
    assert (status, err) == (0, "")
    assert out.splitlines()[:2] == [
        "0.phh:",
        "Hand 7: carol has the button. Blinds: Zoë 5, bob 10. | Pot: 15 | "
        "Turn: carol (500): 10 to call, raise to 20 or more",
    ]
    assert "Zoë wins the pot of 410 with a pair of kings. | Stacks: Zoë 410, bob 490" in out
    assert "Your cards" not in out


def test_a_bad_file_does_not_stop_the_others(replay):
    status, out, err = replay(history(), "nonsense", history(actions=[*DEAL, "p3 f", "p1 f"]))
    assert (status, stacks(out)) == (1, [[410, 490, 300], [195, 505, 500]])
    assert err.startswith("sopel-casino: 1.phh: not a PHH file")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(replay, encoding):
    _, out, _ = replay(history().replace("\n", "\r\n").encode(encoding))
    assert json.loads(out)["players"] == FIELDS["players"]


def test_with_two_players_the_first_is_the_big_blind(replay):
    heads_up = history(
        antes=[0, 0],
        blinds_or_straddles=[5, 10],
        starting_stacks=[100, 100],
        players=["a", "b"],
        actions=[*DEAL[:2], "p2 f"],
    )
    assert stacks(replay(heads_up)[1]) == [[105, 95]]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("p1 sm -", "p1 sm", [0, 490, 710]),
        ("p3 sm QdQh", "p3 sm", [410, 490, 300]),
        ("d dh p3 QdQh", "d dh p3 ????", [410, 490, 300]),
        ("d dh p1 AsKs", "d dh p1 ????", [0, 490, 710]),
    ],
)
def test_only_a_hand_that_is_shown_can_win_a_showdown(replay, old, new, expected):
    assert stacks(replay(history().replace(old, new))[1]) == [expected]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"antes": [1, 1, 1], "actions": [*DEAL, "p3 cbr 30", "p1 f", "p2 f"]}, [194, 489, 517]),
        ({"antes": [0, 10, 0]}, [420, 480, 300]),
        ({"blinds_or_straddles": [5, 10, 20], "actions": [*DEAL, "p1 f", "p2 f"]}, [195, 490, 515]),
        (
            {"blinds_or_straddles": [5, 10, -10], "actions": [*DEAL, "p3 f", "p1 f"]},
            [195, 515, 490],
        ),
    ],
    ids=["antes", "the big blind's ante", "a straddle acts last", "a newcomer's blind does not"],
)
def test_antes_and_straddles(replay, changes, expected):
    assert stacks(replay(history(**changes))[1]) == [expected]


@pytest.mark.parametrize(("trimmed", "won"), [(True, 6), (False, 12)])
def test_all_in_for_part_of_the_ante(replay, trimmed, won):
    text = history(
        antes=[5, 5, 5],
        ante_trimming_status=trimmed,
        starting_stacks=[2, 500, 500],
        actions=[*DEAL, "p3 f", "p1 sm -", "p2 sm 4c4d", *BOARD],
    )
    assert stacks(replay(text)[1]) == [[won, 507 - won, 495]]


def test_cents_and_unknown_stacks_are_told_as_the_file_has_them(replay):
    text = history(
        hand=12345,
        antes=[0, 0.05, 0],
        blinds_or_straddles=[0.1, 0.25, 0],
        min_bet=0.25,
        starting_stacks=[20, 1500.5, 999],
        actions=[*DEAL, f"p3 cbr {0.7 + 0.1}", "p1 f", "p2 f"],
    ).replace("999]", "inf]")
    status, out, err = replay(text, flags=())
    assert (status, err) == (0, "")
    for told in ("Antes: bob 0.05.", "Hand 12345", "carol (?)", "to 0.80", "bob 1,500.20, carol ?"):
        assert told in out
    result = json.loads(replay(text)[1])
    assert result["finishing_stacks"] == [19.9, 1500.2, None]
    assert result["gains"] == [-0.1, -0.3, 0.4]


def test_a_file_of_many_hands_is_given_up_when_none_can_be_played(replay):
    status, out, err = replay(f"[1] # good\n{history()}" + "[2]\n" * 5000)
    assert (status, stacks(out), err.count("\n")) == (1, [[410, 490, 300]], 1001)


def test_other_recorded_stacks_are_pointed_out(replay):
    status, out, err = replay(history(finishing_stacks=[400, 490, 310]))
    assert (status, stacks(out)) == (0, [[410, 490, 300]])
    assert "records other finishing stacks" in err


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([*DEAL, "p1 cc"], "it is p3's turn"),
        ([*DEAL, "p3 cbr 30", "p1 cbr 45"], "the least is 50"),
        ([*DEAL, "p3 cbr 501"], "only reach to 500"),
        ([*DEAL, "p3 cbr 19.5"], "the least is 20.00"),
        ([*DEAL, "p3 cbr -20"], "no such action"),
        ([*DEAL, "p3 sd"], "no such action"),
        ([*DEAL, "p4 f"], "only 3 players"),
        ([*DEAL, "p3 f", "p1 f", "p2 cc"], "the betting is over"),
        ([*DEAL, "p3 f", "p1 f", BOARD[0]], "the hand is over"),
        ([*DEAL, "p3 cc", BOARD[0]], "it is p1's turn"),
        ([*DEAL, "p3 cc", "p1 cc", "p2 cc", "p1 cbr 10"], "the board is dealt first"),
        ([*DEAL, "p3 sm QdQh"], "it is p3's turn"),
        ([*DEAL[:2], "p3 f"], "before anything else"),
        ([*DEAL[:2], "d dh p3 AsQh"], "dealt twice"),
        ([*DEAL[:2], "d dh p3 1xQh"], "like AsTd"),
        ([*ALL_IN, "d db 2c7dAs"], "dealt twice"),
        ([*ALL_IN, "d db 2c7d"], "three cards"),
        ([*ALL_IN, *BOARD, "d db 4h"], "three cards"),
        ([*ALL_IN[:-1], "p3 sm AdAh"], "not the cards that were dealt"),
    ],
)
def test_an_illegal_action_is_quoted(replay, actions, reason):
    status, out, err = replay(history(actions=actions))
    assert (status, out) == (1, "")
    assert err.startswith(f'sopel-casino: 0.phh: illegal action "{actions[-1]}": ')
    assert reason in err


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (history(variant="PO"), '"PO" (pot-limit Omaha)'),
        (history(antes=[1e-9, 0, 0]), "8 decimal places"),
        (history(antes=[-1, 0, 0]), "antes"),
        (history(blinds_or_straddles=[10, 5, 0]), "a small blind, a big one"),
        (history() + "hand = 0x" + "f" * 9000, "hand"),
        (history() + "hand = " + "9" * 9000, "not a PHH file"),
        (history().replace("[200,", "[0x" + "f" * 9000 + ","), "starting_stacks"),
        (history(min_bet=5), "min_bet"),
        (history(starting_stacks=[200, 500]), "3 entries for 2"),
        (history(starting_stacks=[1] * 24), "2 to 23 seats"),
        (history(starting_stacks=[0, 5, 5]), "more than 0"),
        (history(starting_stacks=[10**400, 5, 5]), "starting_stacks"),
        (history().replace("[200,", "[nan,"), "starting_stacks"),
        (history().replace("[200,", "[1e300,"), "starting_stacks"),
        (history(actions="p1 f"), "actions"),
        (history(actions=[]), "before everyone has cards"),
        (history(actions=DEAL), "before the hand is over"),
        (history(actions=ALL_IN), "before the board is complete"),
        ("", "names no variant"),
        ("a = " + "[" * 50_000, "not a PHH file"),
        ("a" + ".a" * 49_000 + " = 1", "not a PHH file"),
        (bytes(range(256)), "save it as UTF-8"),
        (b"\xff\xfe\x00", "save it as UTF-8"),
        ("#" * 1_000_000, "larger than"),
    ],
    ids=lambda value: value if len(value) < 30 else "file",
)
def test_other_files_are_refused_in_one_line(replay, content, reason):
    status, out, err = replay(content)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert reason in err


def test_a_missing_file_or_a_folder(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "none.phh"), str(tmp_path)]) == 1
    err = capsys.readouterr().err
    assert "none.phh: No such file" in err
    assert "Is a directory" in err
