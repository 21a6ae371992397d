"""Each game's scores, by its name."""

from sopel_casino.games.blackjack import scores as blackjack
from sopel_casino.games.poker import scores as poker
from sopel_casino.games.uno import scores as uno

SCORES = {"uno": uno.SCORES, "blackjack": blackjack.SCORES, "poker": poker.SCORES}
