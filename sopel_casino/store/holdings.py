"""Everyone's chips at once."""

from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.bank import Wallet
from sopel_casino.store.schema import stakes, wallets


class Holding(NamedTuple):
    wallet: Wallet
    at_stake: int

    @property
    def won(self) -> int:
        return self.wallet.won_at_tables(self.at_stake)


def holdings(connection: Connection) -> dict[int, Holding]:
    """By player. It is one query, so that a stake placed meanwhile is not counted twice."""
    at_stake = (
        sa.select(sa.func.sum(stakes.c.amount - stakes.c.forfeited))
        .where(stakes.c.player_id == wallets.c.player_id)
        .scalar_subquery()
    )
    query = sa.select(wallets.c.player_id, at_stake, *(wallets.c[f] for f in Wallet._fields))
    return {
        player: Holding(Wallet(*wallet), int(staked or 0))
        for player, staked, *wallet in connection.execute(query)
    }
