"""Finished hands, as the text of their histories. People are named only on the way out."""

import json
import re
from collections.abc import Iterator
from functools import cache

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.hiding import HIDDEN
from sopel_casino.store.names import widest_fold
from sopel_casino.store.players import Players
from sopel_casino.store.schema import histories, players

_STAND_IN = re.compile(r'"player:(\d+)"')
"""A `results.stand_in`, in its quotes."""


def keep(connection: Connection, round_id: str, channel: str, text: str) -> None:
    """Again, if cards were shown after the hand."""
    same_hand = histories.update().where(histories.c.round_id == round_id)
    if not connection.execute(same_hand.values(text=text)).rowcount:
        row = {"round_id": round_id, "channel": widest_fold(channel), "text": text}
        connection.execute(histories.insert(), row)


def of_channel(connection: Connection, channel: str) -> Iterator[str]:
    """The oldest first. A hidden or forgotten player's name is empty."""

    @cache
    def quoted_name(player: int) -> str:
        shown = sa.select(players.c.name).where(players.c.id.not_in(HIDDEN))
        name = connection.scalar(shown.where(players.c.id == Players(connection).current(player)))
        return json.dumps(name or "", ensure_ascii=False).replace("\x7f", "\\u007f")

    theirs = sa.select(histories.c.text).where(histories.c.channel == widest_fold(channel))
    for text in connection.execute(theirs.order_by(histories.c.id)).scalars():
        yield _STAND_IN.sub(lambda found: quoted_name(int(found[1])), text)
