"""Wallets and stakes. Every movement is a ledger row from one account to another.

Someone who uses a wallet from outside its home can lose only a tenth of it in a day. The wallet
keeps what is left of that allowance. A stake from elsewhere lowers it, and whatever comes back from
such a stake raises it again, so that the owner's own wins and losses never count.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.store.hiding import HIDDEN
from sopel_casino.store.schema import NAME, ledger, players, stakes, wallets

OPENING_CHIPS = 1000
DAILY_CHIPS = 200
LARGEST_GRANT = 10**9
AWAY_SHARE = 10

GRANTS = "grants"
HOUSE = "house"


def wallet_account(player: int) -> str:
    return f"wallet:{player}"


def table_account(table_id: str) -> str:
    return f"table:{table_id}"


class Wallet(NamedTuple):
    balance: int
    granted: int
    last_daily: int = 0
    """The day's ordinal."""
    last_bailout: int = 0
    """Unix time."""
    gifts: int = 0
    """Received, less given."""
    away_day: int = 0
    away_left: int = 0
    """What could still be staked from elsewhere on that day."""

    @property
    def winnings(self) -> int:
        return max(0, min(self.balance, self.balance - self.granted))

    def won_at_tables(self, at_stake: int) -> int:
        """Net. Only grants, gifts and tables move chips, so it is what the first two leave."""
        return self.balance + at_stake - self.granted - self.gifts


class Short(Exception):
    """The wallet cannot cover it."""

    def __init__(self, wanted: int, available: int) -> None:
        super().__init__(f"{wanted} wanted, {available} available")
        self.wanted = wanted
        self.available = available


class Bank:
    """Whatever moves chips needs a connection from `Database.write`."""

    def __init__(self, connection: Connection, now: float, opening: int = OPENING_CHIPS) -> None:
        """`opening` is granted to a wallet at its first movement."""
        self._connection = connection
        self._now = int(now)
        self.unopened = Wallet(opening, opening)

    def wallet(self, player: int) -> Wallet:
        return self._stored(player) or self.unopened

    def is_open(self, player: int) -> bool:
        """Whether it has had its opening chips."""
        return self._stored(player) is not None

    def allowance(self, player: int, day: int) -> int:
        """What can still be staked from elsewhere. Below zero if more than that is at stake."""
        wallet = self.wallet(player)
        if wallet.away_day == day:
            return wallet.away_left
        rows = self._stakes((stakes.c.player_id == player) & stakes.c.is_away)
        at_risk: int = sum(row.amount - row.forfeited for row in rows)
        return (wallet.balance + at_risk) // AWAY_SHARE - at_risk

    def at_stake(self, player: int) -> int:
        """On all tables, without what the player has forfeited."""
        return sum(row.amount - row.forfeited for row in self._stakes(stakes.c.player_id == player))

    def richest(self, count: int, among: "sa.sql.Select") -> list[tuple[str, int]]:
        """`among` selects the ids of the players who count."""
        rows = self._connection.execute(
            sa.select(players.c.name, wallets.c.balance)
            .join_from(wallets, players, wallets.c.player_id == players.c.id)
            .where(wallets.c.player_id.in_(among), wallets.c.player_id.not_in(HIDDEN))
            .order_by(wallets.c.balance.desc(), wallets.c.player_id)
            .limit(count)
        )
        return [(row.name, row.balance) for row in rows]

    def grant(self, player: int, amount: int, reason: str) -> None:
        """A negative amount takes chips back."""
        self._adjust(player, amount, granted=amount)
        self._note(GRANTS, wallet_account(player), amount, reason)

    def correct(self, player: int, amount: int, reason: str) -> None:
        """Undo a loss, or with a negative amount a win, at the house's expense."""
        self._adjust(player, amount)
        self._note(HOUSE, wallet_account(player), amount, reason)

    def empty(self, player: int, reason: str) -> None:
        if wallet := self._stored(player):
            self.grant(player, -wallet.balance, reason)

    def daily(self, player: int, day: int, amount: int) -> None:
        self.grant(player, amount, "daily")
        self._set(player, last_daily=day)

    def bail_out(self, player: int, amount: int) -> None:
        self.grant(player, amount, "bailout")
        self._set(player, last_bailout=self._now)

    def give(self, giver: int, taker: int, amount: int) -> None:
        winnings = self._opened(giver).winnings
        if amount > winnings:
            raise Short(amount, winnings)
        self._adjust(giver, -amount, gifts=-amount)
        self._adjust(taker, amount, gifts=amount)
        self._note(wallet_account(giver), wallet_account(taker), amount, "gift")

    def stake(self, table_id: str, player: int, amount: int, away_on: int = 0) -> None:
        """Put chips on a table; a negative amount takes them back before the deal.

        `away_on` is the day, if they are put there from outside the wallet's home.
        """
        theirs = (stakes.c.table_id == table_id) & (stakes.c.player_id == player)
        earlier = self._stakes(theirs)
        left = self.allowance(player, away_on) - amount if away_on else 0
        self._adjust(player, -amount)
        self._add_stake(table_id, player, amount)
        if away_on:
            self._set(player, away_day=away_on, away_left=left)
        if amount > 0:
            is_away = bool(away_on) and all(row.is_away for row in earlier)
            self._connection.execute(stakes.update().where(theirs).values(is_away=is_away))
        else:
            self._restore_allowance(earlier, player, -amount)
            self._connection.execute(stakes.delete().where(stakes.c.amount == 0))
        reason = "stake" if amount > 0 else "refund"
        self._note(wallet_account(player), table_account(table_id), amount, reason)

    def shift(self, table_id: str, gains: Sequence[tuple[int, int]]) -> None:
        """Each (player, gain). The chips stay on the table, so the ledger has nothing to note."""
        if sum(gain for _, gain in gains):
            raise ValueError("a hand must neither make nor lose chips")
        for player, gain in gains:
            self._add_stake(table_id, player, gain)
        emptied = (stakes.c.table_id == table_id) & (stakes.c.amount == 0)
        self._connection.execute(stakes.delete().where(emptied))

    def forfeit(self, table_id: str, player: int, amount: int) -> None:
        """This much of what the player has on the table stays in the pot, and is never refunded."""
        theirs = (stakes.c.table_id == table_id) & (stakes.c.player_id == player)
        for row in self._stakes(theirs):
            forfeited = min(row.amount, row.forfeited + amount)
            self._connection.execute(stakes.update().where(theirs).values(forfeited=forfeited))

    def settle(
        self, table_id: str, payouts: Iterable[tuple[int, int]], reason: str
    ) -> Counter[int]:
        """Clear a table, paying each (player, amount). The house covers or keeps the rest.

        Returns what each has gained on their stake.
        """
        rows = self._stakes(stakes.c.table_id == table_id)
        gains = Counter({row.player_id: -row.amount for row in rows})
        for player, amount in payouts:
            if amount:
                self._adjust(player, amount)
                self._restore_allowance(rows, player, amount)
                self._note(table_account(table_id), wallet_account(player), amount, reason)
                gains[player] += amount
        self._note(table_account(table_id), HOUSE, -gains.total(), "settlement")
        self._connection.execute(stakes.delete().where(stakes.c.table_id == table_id))
        return gains

    def refund(self, table_id: str) -> Counter[int]:
        """Needs only the table's id, so it also works when the saved game cannot be read."""
        rows = self._stakes(stakes.c.table_id == table_id)
        return self.settle(
            table_id, [(r.player_id, r.amount - r.forfeited) for r in rows], "refund"
        )

    def merge(self, old: int, new: int) -> None:
        closed = self._stored(old)
        if closed is None:
            return
        kept = self._stored(new)
        if kept is None:  # no second helping of opening chips
            kept = Wallet(0, 0)
            self._connection.execute(wallets.insert().values(player_id=new, **kept._asdict()))
        self._adjust(new, closed.balance, granted=closed.granted, gifts=closed.gifts)
        self._set(
            new,
            last_daily=max(closed.last_daily, kept.last_daily),
            last_bailout=max(closed.last_bailout, kept.last_bailout),
        )
        self._connection.execute(wallets.delete().where(wallets.c.player_id == old))
        self._note(wallet_account(old), wallet_account(new), closed.balance, "merge")
        for row in self._stakes(stakes.c.player_id == old):
            self._add_stake(row.table_id, new, row.amount, row.forfeited)
        self._connection.execute(stakes.delete().where(stakes.c.player_id == old))

    def _stored(self, player: int) -> Wallet | None:
        columns = (wallets.c[field] for field in Wallet._fields)
        row = self._connection.execute(
            sa.select(*columns).where(wallets.c.player_id == player)
        ).first()
        return Wallet(*row) if row else None

    def _opened(self, player: int) -> Wallet:
        wallet = self._stored(player)
        if wallet is None:
            wallet = self.unopened
            self._connection.execute(wallets.insert().values(player_id=player, **wallet._asdict()))
            self._note(GRANTS, wallet_account(player), wallet.balance, "opening")
        return wallet

    def _adjust(self, player: int, amount: int, granted: int = 0, gifts: int = 0) -> None:
        wallet = self._opened(player)
        if wallet.balance + amount < 0:
            raise Short(-amount, wallet.balance)
        self._set(
            player,
            balance=wallet.balance + amount,
            granted=wallet.granted + granted,
            gifts=wallet.gifts + gifts,
        )

    def _restore_allowance(self, placed: list[sa.engine.Row], player: int, chips: int) -> None:
        if any(row.player_id == player and row.is_away for row in placed):
            self._set(player, away_left=self.wallet(player).away_left + chips)

    def _set(self, player: int, **values: int) -> None:
        self._connection.execute(wallets.update().where(wallets.c.player_id == player), values)

    def _stakes(self, condition: "sa.sql.ColumnElement[sa.Boolean]") -> list[sa.engine.Row]:
        return self._connection.execute(sa.select(stakes).where(condition)).all()

    def _add_stake(self, table_id: str, player: int, amount: int, forfeited: int = 0) -> None:
        updated = self._connection.execute(
            stakes.update()
            .where(stakes.c.table_id == table_id, stakes.c.player_id == player)
            .values(amount=stakes.c.amount + amount, forfeited=stakes.c.forfeited + forfeited)
        )
        if not updated.rowcount:
            self._connection.execute(
                stakes.insert().values(
                    table_id=table_id, player_id=player, amount=amount, forfeited=forfeited
                )
            )

    def _note(self, source: str, target: str, amount: int, reason: str) -> None:
        if amount < 0:
            source, target, amount = target, source, -amount
        if amount:
            self._connection.execute(
                ledger.insert().values(
                    at=self._now,
                    source=source,
                    target=target,
                    amount=amount,
                    reason=reason[: NAME.length],
                )
            )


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
