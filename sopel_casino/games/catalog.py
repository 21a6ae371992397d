"""The games on offer."""

from typing import Any

from sopel_casino.games.blackjack.game import Blackjack
from sopel_casino.games.game import Game
from sopel_casino.games.holdem.game import Holdem
from sopel_casino.games.poker.game import Poker
from sopel_casino.games.uno.game import Uno

_OFFERED: tuple[Game[Any], ...] = (Uno(), Blackjack(), Poker(), Holdem())
GAMES = {game.name: game for game in _OFFERED}
