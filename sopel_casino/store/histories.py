"""Finished hands, as the text of their histories."""

from collections.abc import Iterator

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.names import widest_fold
from sopel_casino.store.schema import histories


def keep(connection: Connection, round_id: str, channel: str, text: str) -> None:
    """Again, if cards were shown after the hand."""
    same_hand = histories.update().where(histories.c.round_id == round_id)
    if not connection.execute(same_hand.values(text=text)).rowcount:
        row = {"round_id": round_id, "channel": widest_fold(channel), "text": text}
        connection.execute(histories.insert(), row)


def of_channel(connection: Connection, channel: str) -> Iterator[str]:
    """The oldest first."""
    theirs = sa.select(histories.c.text).where(histories.c.channel == widest_fold(channel))
    yield from connection.execute(theirs.order_by(histories.c.id)).scalars()
