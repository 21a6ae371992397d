"""The rules in motion: a state goes in, and a new state and its events come out."""

from sopel_casino.games.uno.engine.seating import (
    cut_short,
    deal,
    deal_from,
    give_up,
    join,
    leave,
    timeout,
)
from sopel_casino.games.uno.engine.turns import apply

__all__ = ["apply", "cut_short", "deal", "deal_from", "give_up", "join", "leave", "timeout"]
