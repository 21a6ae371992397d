"""Taking a finished game off the boards, and moving its chips back."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy.engine import Connection

from sopel_casino.games.catalog import GAMES
from sopel_casino.store import hiding
from sopel_casino.store.bank import Bank
from sopel_casino.store.corrections.games import Finished, gains_of
from sopel_casino.store.scores import recount
from sopel_casino.store.scores.schema import games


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
        if chips and hiding.Reason.FORGOTTEN not in hiding.reasons(connection, who)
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
