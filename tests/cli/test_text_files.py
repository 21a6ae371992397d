import pytest

from sopel_casino.cli.text_files import MOST_BYTES, MOST_LINES, UnreadableFile, decode, read_bytes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_usual_ways_to_save_a_file(encoding, end):
    assert decode(f"zoë 1{end}{end}wren 2".encode(encoding)) == "zoë 1\n\nwren 2"


def test_each_line_may_have_its_own_encoding():
    assert decode("zoë 1\n".encode() + "zoë 2\n".encode("latin-1")) == "zoë 1\nzoë 2\n"


def test_a_name_keeps_its_exact_letters():
    names = "čapek Иван 민수 o\u2019neil \ufb01n \uff21b a&amp;b \x0304red"
    assert decode(names.encode()) == names


@pytest.mark.parametrize(
    "data",
    [
        "Иван 1".encode("utf-16-le"),
        "wren 1".encode("utf-32"),
        "wren 1".encode("utf-16")[:-1],
        "zoë 1\rwren 2\r".encode("latin-1"),
        "zo\ufffd 1".encode(),
    ],
)
def test_a_freak_file_is_refused(data):
    with pytest.raises(UnreadableFile, match="save it as UTF-8"):
        decode(data)


@pytest.mark.parametrize("end", [b"\n", b"\r"])
def test_too_many_lines_are_refused(end):
    with pytest.raises(UnreadableFile, match="250,000 lines"):
        decode(end * (MOST_LINES + 1))


def test_a_huge_file_is_refused(tmp_path):
    path = tmp_path / "huge"
    with path.open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(UnreadableFile, match="10 MB"):
        read_bytes(path)
