"""The dump's format, which docs/backup.md describes. Later releases must read every version."""

import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from io import BufferedIOBase
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from sopel_casino.cli.subcommand import Progress
from sopel_casino.store.database import revisions
from sopel_casino.store.stop_mark import StopMark

FORMAT = "sopel-casino dump"
VERSION = 1
ROWS_PER_BATCH = 2000

LONGEST_LINE = 50_000_000
_LONGEST_HEADER = 8192
_MOST_HEADINGS = 1000
_ENCODER = msgspec.json.Encoder()


class BadDump(Exception):
    """Its text follows the file's name."""


class _Signature(msgspec.Struct):
    """What every version begins with."""

    format: str
    version: int


class DumpHeader(_Signature):
    schema: str
    release: str
    written_at: str
    bot: str
    rows: int
    stop_mark: StopMark | None = None
    """None unless the bot was known to be stopped."""


class _Heading(msgspec.Struct):
    table: str
    columns: list[str]


class TableRows(NamedTuple):
    table: sa.Table
    rows: Sequence[tuple[Any, ...]]
    """In the order of the table's columns."""


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def write(file: BufferedIOBase, header: DumpHeader, batches: Iterable[TableRows]) -> None:
    digest = hashlib.sha256()
    for lines in _encoded(header, batches):
        digest.update(lines)
        file.write(lines)
    file.write(_seal(digest.hexdigest()))


def _encoded(header: DumpHeader, batches: Iterable[TableRows]) -> Iterator[bytes]:
    yield _ENCODER.encode_lines([header])
    for table, its_batches in groupby(batches, lambda batch: batch.table):
        yield _ENCODER.encode_lines([_Heading(str(table.name), _column_names(table))])
        yield from (_ENCODER.encode_lines(batch.rows) for batch in its_batches)


class DumpFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        with self._open() as file:
            try:
                self.header = _header(file.readline(_LONGEST_HEADER))
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise BadDump(f"cannot be unpacked: {error}") from None

    def verify(self, progress: Progress) -> None:
        rows = map(_is_row, self._lines())
        while some := list(islice(rows, ROWS_PER_BATCH)):
            progress(sum(some))

    def batches(self, tables: Mapping[str, sa.Table]) -> Iterator[TableRows]:
        """Like `verify`, it can raise `BadDump` until it is exhausted."""
        table = None
        try:
            for are_rows, lines in groupby(islice(self._lines(), 1, None), _is_row):
                if not are_rows:
                    for line in lines:
                        table = _table(msgspec.json.decode(line, type=_Heading), tables)
                elif table is None:
                    raise BadDump("has rows that belong to no table")
                else:
                    decoder = msgspec.json.Decoder(_row_type(table))
                    while some := b"".join(islice(lines, ROWS_PER_BATCH)):
                        yield TableRows(table, decoder.decode_lines(some))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise BadDump(f"has a line in {table} that does not fit: {error}") from None

    def _lines(self) -> Iterator[bytes]:
        """All but the last, which has to be the seal of the others."""
        digest, most_lines = hashlib.sha256(), self.header.rows + _MOST_HEADINGS
        try:
            with self._open() as file:
                last = file.readline(_LONGEST_HEADER)
                lines = iter(partial(file.readline, LONGEST_LINE + 1), b"")
                for number, line in enumerate(lines, 2):
                    if len(line) > LONGEST_LINE:
                        limit = f"the limit of {LONGEST_LINE // 1_000_000} MB"
                        raise BadDump(f"is damaged: line {number:,} is longer than {limit}")
                    if number > most_lines:
                        raise BadDump("is damaged: it has more rows than its first line says")
                    if not last.startswith((b"[", b"{")):
                        raise BadDump(f"was altered: line {number - 1:,} is no row and no heading")
                    digest.update(last)
                    yield last
                    last = line
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise BadDump(f"is cut off or damaged: {error}") from None
        if not (last.startswith(b'{"sha256"') and last.endswith(b"\n")):
            raise BadDump("does not end with its checksum, so it was cut off or added to")
        if last != _seal(digest.hexdigest()):
            how = "its line ends were converted" if last.endswith(b"\r\n") else "it was altered"
            raise BadDump(f"does not match its checksum: {how} after it was written")

    def _open(self) -> BufferedIOBase:
        return gzip.open(self._path) if is_compressed(self._path) else self._path.open("rb")


def _header(line: bytes) -> DumpHeader:
    try:
        signature = msgspec.json.decode(line, type=_Signature)
        if signature.format != FORMAT:
            raise ValueError(signature.format)
        if signature.version != VERSION:
            raise _newer(f"version {signature.version}")
        header = msgspec.json.decode(line, type=DumpHeader)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise BadDump(
            "does not begin like a file from `sopel-casino dump`. It must be as it was written, "
            "never saved by an editor, and named *.gz if it is compressed"
        ) from None
    if header.schema not in revisions():
        raise _newer(f"schema {header.schema}")
    return header


def _newer(found: str) -> BadDump:
    return BadDump(f"is from a newer sopel-casino ({found}), so upgrade this one first")


def _table(heading: _Heading, tables: Mapping[str, sa.Table]) -> sa.Table:
    table = tables.get(heading.table)
    if table is None or heading.columns != _column_names(table):
        raise BadDump(f"has a table {heading.table!r} that does not fit its schema")
    return table


def _column_names(table: sa.Table) -> list[str]:
    return [str(column.name) for column in table.c]


def _row_type(table: sa.Table) -> Any:
    return tuple[tuple(column.type.python_type | None for column in table.c)]  # type: ignore[misc]


def _is_row(line: bytes) -> bool:
    return line.startswith(b"[")


def _seal(sha256: str) -> bytes:
    return _ENCODER.encode_lines([{"sha256": sha256}])
