"""Finding a finished game, taking it off the boards, and moving its chips back.

A game is what an admin means by one: a match or a tournament is one game, under its first id.
"""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy.engine import Connection

from sopel_casino.games.catalog import GAMES
from sopel_casino.store import hiding
from sopel_casino.store.bank import Bank
from sopel_casino.store.names import widest_fold
from sopel_casino.store.players import Players
from sopel_casino.store.scores import recount
from sopel_casino.store.scores.schema import games, seats

_FIRST = sa.func.coalesce(games.c.part_of, games.c.id)
_GAINS = msgspec.json.Decoder(dict[int, int])
_HANDS_SEARCHED = 2000
_LARGEST_ID = 2**31 - 1


class Finished(NamedTuple):
    id: int
    round_id: str
    channel: str
    game: str
    variant: str
    ended_at: int
    is_void: bool
    hands: list[int]
    """The ids of all its results."""
    players: list[int]


def find(connection: Connection, game_id: int) -> Finished | None:
    """By the id of any of its hands."""
    if game_id > _LARGEST_ID:
        return None
    first = connection.scalar(sa.select(_FIRST).where(games.c.id == game_id))
    if first is None:
        return None
    belongs = (games.c.id == first) | (games.c.part_of == first)
    rows = connection.execute(sa.select(games).where(belongs).order_by(games.c.id)).all()
    head, hands = rows[0], [row.id for row in rows]
    seated = sa.select(seats.c.player_id).where(seats.c.game_id.in_(hands))
    players = connection.scalars(seated.order_by(seats.c.game_id, seats.c.seat))
    return Finished(
        id=first,
        round_id=head.table_id,
        channel=head.channel,
        game=head.game,
        variant=head.variant,
        ended_at=rows[-1].ended_at,
        is_void=head.void,
        hands=hands,
        players=list(dict.fromkeys(filter(None, players))),
    )


def latest(
    connection: Connection, channel: str, kinds: list[str], most: int, player: int | None = None
) -> list[int]:
    """The ids of a channel's last games, void or not, newest first."""
    found: list[tuple[int, int]] = []
    for kind in kinds:  # one at a time, which the index can serve
        query = sa.select(games.c.id, _FIRST).filter_by(channel=widest_fold(channel), game=kind)
        order = games.c.id
        if player is not None:
            query = query.join(seats, seats.c.game_id == games.c.id).filter_by(player_id=player)
            order = seats.c.game_id
        query = query.order_by(order.desc()).limit(1 if most == 1 else _HANDS_SEARCHED)
        found += ((hand, first) for hand, first in connection.execute(query))
    return list(dict.fromkeys(first for _hand, first in sorted(found, reverse=True)))[:most]


def add_gains(connection: Connection, round_id: str, gains: Mapping[int, int]) -> None:
    """Note chips won and lost with the game whose first result was stored under that id."""
    stored = connection.scalar(sa.select(games.c.gains).filter_by(table_id=round_id))
    if stored is not None:
        total = Counter(_GAINS.decode(stored))
        total.update(gains)
        text = msgspec.json.encode(dict(total)).decode()
        connection.execute(games.update().filter_by(table_id=round_id).values(gains=text))


def gains_of(connection: Connection, game: Finished) -> dict[int, int]:
    """Each record's net chips, following merges."""
    stored = connection.scalar(sa.select(games.c.gains).where(games.c.id == game.id))
    net: Counter[int] = Counter()
    for player, gain in _GAINS.decode(stored).items():
        net[Players(connection).current(player)] += gain
    return {player: gain for player, gain in net.items() if gain}


class Reversal(NamedTuple):
    moved: dict[int, int]
    """What each wallet got back, or if negative gave back."""
    missing: dict[int, int]
    """What each winner no longer had."""


def void(connection: Connection, bank: Bank, game: Finished) -> Reversal:
    """For a game that is not void yet."""
    connection.execute(games.update().where(games.c.id.in_(game.hands)).values(void=True))
    recount.after_void(connection, game.channel, game.game, game.hands, game.players)

    gains = gains_of(connection, game)
    taken = {who: min(gain, bank.wallet(who).balance) for who, gain in gains.items() if gain > 0}
    missing = {who: gains[who] - chips for who, chips in taken.items() if chips < gains[who]}
    owed = {who: -gain for who, gain in gains.items() if gain < 0}
    played_as = GAMES[game.game].formats.get(game.variant)
    if not (played_as and played_as.against_house):
        # The house passes on what it gets and what it had kept, and makes nothing good.
        owed = _shared(sum(owed.values()) - sum(missing.values()), owed)
    moved = {who: -chips for who, chips in taken.items() if chips} | {
        who: chips
        for who, chips in owed.items()
        if chips and hiding.HidingReason.FORGOTTEN not in hiding.reasons(connection, who)
    }
    for player, chips in moved.items():
        bank.correct(player, chips, f"void {game.id}")
    return Reversal(moved, missing)


def _shared(chips: int, claims: Mapping[int, int]) -> dict[int, int]:
    """In proportion, with none left over."""
    shares, chips, claimed = {}, max(0, chips), sum(claims.values())
    for player, claim in sorted(claims.items()):
        shares[player] = chips * claim // claimed
        chips, claimed = chips - shares[player], claimed - claim
    return shares
