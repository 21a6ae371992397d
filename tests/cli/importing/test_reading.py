import codecs
import json
import os
from datetime import date
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sopel_casino.cli import text_files
from sopel_casino.cli.importing import reading
from sopel_casino.cli.importing.batch import Batch, Terms
from sopel_casino.cli.importing.sheets import BadFile, ScoreRow, SheetKind
from sopel_casino.store.scores.calendar import month_of
from tests.scoreboard.club import FIXTURES, UTC, at

FILES = sorted(path for path in FIXTURES.rglob("*") if path.is_file())
SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "decomposed accents": lambda text: text.replace("ë", "e\u0308").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "padded": lambda text: text.replace(" ", " \t\t ").encode(),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
    "comments": lambda text: f"# kept by wren\n{text}// the end\n".encode(),
}


def read(data, name, kind=None):
    with patch.object(text_files, "read_bytes", return_value=data):
        return reading.read_file(Path(name), kind)


def sheet(text, name="scores", kind=None):
    return read(text.encode(), name, kind).sheets[0]


def test_markys_scores():
    marky = read((FIXTURES / "marky/UnoScores").read_bytes(), "UnoScores").sheets[0]
    assert {marky.spellings[name]: line for name, line in marky.lines.items()} == {
        "wren": ScoreRow(plays=9, wins=9, points=1260, twenty_ones=2),
        "Otto": ScoreRow(plays=5, wins=5, points=600),
        "zoë": ScoreRow(plays=3, wins=3, points=340, twenty_ones=1),
        "[pip]": ScoreRow(plays=6, wins=6, points=731),
    }


@pytest.mark.parametrize("folder", ["unobot-json", "unobot-lines"])
def test_unobots_scores(folder):
    unobot = read((FIXTURES / folder / "unoscores.txt").read_bytes(), "unoscores.txt").sheets[0]
    assert list(unobot.lines.values()) == [
        ScoreRow(40, 22, 18, 2615),
        ScoreRow(12, 3, 9, 287),
        ScoreRow(4, 0, 4),
    ]


def test_markys_records_without_their_placeholders():
    records, podium = read((FIXTURES / "marky/uno.cfg").read_bytes(), "uno.cfg").sheets
    assert [(claim.feat.key, *claim[1:]) for claim in records.claims] == [
        ("fastest", True, "otto", 52),
        ("highest", True, "wren", 238),
        ("fastest", False, "[pip]", 33),
        ("most_cards", False, "mabel", 164),
        ("month_points", False, "mabel", 3120),
        ("month_wins", False, "mabel", 19),
    ]
    assert {name: (line.points, line.wins) for name, line in podium.lines.items()} == {
        "wren": (2040, 17),
        "mabel": (1655, 19),
        "otto": (610, 0),
    }


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(way):
    for path in FILES:
        saved = SAVED_AS[way](path.read_text(encoding="utf-8"))
        assert read(saved, path.name) == read(path.read_bytes(), path.name), path


@pytest.mark.parametrize(
    "text",
    [
        "nick wins points\nwren 9 1260 2",
        "Nick\tGames won\tPoints\tWins of 21\nwren\t9\t1 260\t2",
        "Our scores\n\nplayer games points blackjacks\n---- ----\nwren 9 1,260 2  # champion",
        "points,name,21s,wins\n1260,wren,2,9",
        'sep=;\nrank;nick;wins;points;21\n1;"wren";9.0;1260;2;;\n;;;;',
        "wren, 9, 1260, 2",
        "nick wins total points\nwren 9 1260 2",
        "nick wins points [wins of exactly 21]\nwren 9 1260 2",
        "wren 4 1000 1\nWREN 5 260 1\nTotal 9 1260 2",
    ],
)
def test_headers_and_spreadsheets(text):
    assert sheet(text).lines == {"wren": ScoreRow(9, 9, 0, 1260, 2)}


@pytest.mark.parametrize(
    "line",
    [
        "HIGH = '[pip] 1238' ; not otto 9",
        'high="[pip]" "1238" # 2019',
        "High=[pip] 1238;was otto",
        "High=[pip] 1238 ; 2019",
        "High=[pip] 1238#2",
        "High: [pip] 1,238,",
        "High=['[pip]', 1238]",
        "High=[[pip], 1238] // ok",
        "High=[pip];1238;",
        "High=\u201c[pip] 1238\u201d",
    ],
)
def test_a_record_as_people_type_it(line):
    claims = sheet(f"{line}\nFast= ; none yet\nPlayed=[me] 9\nBotName='[ME]',", "uno.cfg").claims
    assert [(claim.name, claim.value) for claim in claims] == [("[pip]", 1238)]


def test_one_nick_in_two_encodings_is_one_player():
    marky = read("zoë 1 40\n".encode() + "zoë 2 60\n".encode("latin-1"), "UnoScores").sheets[0]
    assert marky.lines == {"zoë": ScoreRow(3, 3, 0, 100)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_nick_keeps_its_exact_letters(encoding):
    nicks = ["wren", "čapek", "Иван", "민수", "o\u2019neil", "\ufb01n", "\uff21b"]
    saved = "".join(f"{nick} 1 40\n" for nick in nicks).encode(encoding)
    assert list(read(saved, "UnoScores").sheets[0].spellings.values()) == nicks


def test_a_nick_twice_in_json_is_added_up():
    entry = '"wren": {"games": 2, "wins": 1, "points": 40}'
    assert sheet(f"{{{entry}, {entry}}}").lines == {"wren": ScoreRow(4, 2, 2, 80)}


@pytest.mark.parametrize(
    ("text", "name", "given_kind", "kind"),
    [
        ("wren 9 5 3", "UnoScores", SheetKind.UNOBOT, SheetKind.UNOBOT),
        ("wren 9 5 3", "unoscores.txt", SheetKind.MARKY, SheetKind.MARKY),
        ("wren 9 5 3", "UnoScores.Nov", None, SheetKind.MARKY),
        ("wren 9 5 3", "unoscores.txt", None, SheetKind.UNOBOT),
        ("nick games wins points\nwren 9 5 3", "old", None, SheetKind.UNOBOT),
        ("wren 9 5 3\notto 9 500 3", "old", None, SheetKind.MARKY),
        ("wren 9 5 300", "old", None, SheetKind.UNOBOT),
        ("{wren} 9 500", "old", None, SheetKind.MARKY),
    ],
)
def test_the_format_goes_by_option_then_name_then_numbers(text, name, given_kind, kind):
    assert sheet(text, name, given_kind).kind is kind


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("wren 9 5 3", "old", "old: the lines could be Marky's"),
        (
            "# x\n\nwren 9 lots",
            "UnoScores",
            'line 3: points must be a whole number like 1480, not "lots"',
        ),
        ("wren nine lots\notto 1 40", "UnoScores", "line 1: wins must be"),
        ("wren 9 -5", "UnoScores", "line 1: points must be"),
        ("wren 9 1.260", "UnoScores", "line 1: points must be"),
        ("wren 9 12345678901", "UnoScores", "line 1: points is too large"),
        ("otto 1 40\nwren 9", "UnoScores", "line 2: expected columns nick wins points"),
        ("otto 1 40\n9 1260 2", "UnoScores", "line 2: the nick is missing"),
        ("w\x02ren 9 40", "UnoScores", "is not a nick"),
        ("old wren,9,40", "UnoScores", '"old wren" is not a nick'),
        ("nick\twins\tpoints\t21s\nwren\t\t1260\t2", "old", "line 2: an empty cell"),
        ("wren 2 3 40", "unoscores.txt", "line 1: more wins (3) than games (2)"),
        ("wren 9 500\notto 4 x", "old", "line 2: points must be"),
        ('{\n"wren": {"games":\n}}', "old", "line 3: not valid JSON"),
        ('{\n\n"wren": {"games": 1, "wins": 0}}', "old", 'line 3: "wren": points is missing'),
        ('{"wren": {"games": true, "wins": 0, "points": 0}}', "old", "games must be"),
        ('{"a":' + "[" * 100_000, "old", "nested too deeply"),
        ("BotName=x\nFast=wren", "uno.cfg", "line 2: expected a nick and a number"),
        ("[core]\nnick = Casino", "default.cfg", "none of the records"),
        ("\n# nothing\n", "UnoScores", "no scores"),
        ("wren 9\0 40", "UnoScores", "save it as UTF-8"),
        ("otto 1 40\r\n\r\nwren 9", "UnoScores", "line 3: expected columns"),
        ("otto 1 40\r\rwren 9", "UnoScores", "line 3: expected columns"),
        ("otto 1 40\n" + "x" * 1001, "UnoScores", "line 2: longer than the limit of 1,000 char"),
        ("\n" * 250_001, "UnoScores", "longer than the limit of 250,000 lines"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_with_its_place(text, name, message):
    with pytest.raises(BadFile) as fault:
        sheet(text, name)
    assert message in fault.value.located(name)


def test_a_huge_file_is_refused(tmp_path):
    path = tmp_path / "UnoScores"
    with path.open("wb") as file:
        file.truncate(45_000_000)
    with pytest.raises(BadFile, match="10 MB"):
        Batch(path, Terms(UTC, 0))


@pytest.mark.parametrize(
    ("name", "saved", "month"),
    [
        ("UnoScores.Feb", date(2025, 3, 1), date(2025, 2, 1)),
        ("UnoScores.Nov", date(2025, 3, 12), date(2024, 11, 1)),
        ("UnoScores.Mar", date(2025, 3, 12), date(2024, 3, 1)),
        ("unoscores.nov", date(2011, 11, 30), date(2011, 11, 1)),
        ("UnoScores November.csv", date(2025, 3, 12), date(2024, 11, 1)),
        ("UnoScores.Nov.2019", date(2025, 3, 12), date(2019, 11, 1)),
        ("unoscores_2019-11.txt", date(2025, 3, 12), date(2019, 11, 1)),
    ],
)
def test_an_archives_year_comes_from_its_name_or_when_it_was_saved(write, name, saved, month):
    path = write("wren 1 40", name)
    os.utime(path, (at(f"{saved} 12:00"),) * 2)
    (file,) = Batch(path, Terms(UTC, at("2025-03-12 20:00"))).files
    assert file.sheets[0].month == month_of(month).number


WORDS = st.sampled_from(
    [
        *("wren", "Nobody", "nick", "wins", "games", "points", "total", "Fast=", "BotName="),
        *("LastMonthCard1=", "0", "7", "1,480", "-1", "1e9", "9" * 5000, "²", "\ufeff", "\x03"),
        *' \t\n\r,;"#={}[]:',
        *[" ", "\n"] * 5,
    ]
)
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["wren", "games", "wins", "points", "\ud800"]), inner)
    ),
)


@st.composite
def damaged_files(draw):
    data = draw(st.sampled_from(FILES)).read_bytes()
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=3)) + data[start + draw(st.integers(0, 5)) :]


@given(
    data=st.one_of(
        st.binary(),
        st.lists(WORDS).map(lambda words: "".join(words).encode()),
        JSON.map(lambda value: json.dumps(value).encode()),
        damaged_files(),
    ),
    name=st.sampled_from(["UnoScores", "unoscores.txt", "uno.cfg", "old"]),
    kind=st.sampled_from([None, SheetKind.MARKY, SheetKind.UNOBOT]),
)
def test_fuzz_any_bytes_are_read_or_refused(data, name, kind):
    try:
        sheets, fault = read(data, name, kind).sheets, None
    except BadFile as error:
        sheets, fault = [], error.located(name)
    assert sheets or len(fault.splitlines()) == 1
    for found in sheets:
        assert len(found.digest()) == 64
        assert all(min(line) >= 0 and line.wins <= line.plays for line in found.lines.values())
