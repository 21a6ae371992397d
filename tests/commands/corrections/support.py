"""Short games through a `Chat`, and a search of all that the casino stores."""

import sqlite3
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from sopel_casino.store.schema import metadata

RELEASES = Path(__file__).parents[2] / "fixtures" / "releases"


def play(chat, opener, *nicks, channel="#cards"):
    """Returns the result's line."""
    first, *others = nicks = nicks or ("alice", "bob")
    chat.say(first, opener, channel)
    joiners = others if first in chat.seated(channel) else nicks
    lines = chat.script(*(f"{nick} !join" for nick in joiners), channel=channel)
    if not chat.table(channel).is_dealt:
        lines = chat.say(first, "!start", channel)
    return chat.play_out(lines, channel).public[-1].text


def balances(chat, *nicks):
    return [chat.chips(nick) for nick in nicks or ("alice", "bob")]


def load_first_release(folder, name="1.0.sql"):
    with closing(sqlite3.connect(folder / "bot.db", isolation_level=None)) as connection:
        connection.executescript((RELEASES / name).read_text(encoding="utf-8"))


def columns_with(engine, name):
    with engine.connect() as connection:
        return {
            f"{table.name.removeprefix('casino_')}.{column}"
            for table in metadata.tables.values()
            for row in connection.execute(sa.select(table))
            for column, value in row._mapping.items()
            if holds(bytes(value).decode() if isinstance(value, bytes) else str(value), name)
        }


def holds(text, name):
    return name.lower() in text.replace("\u200b", "").replace("\\u200b", "").lower()
