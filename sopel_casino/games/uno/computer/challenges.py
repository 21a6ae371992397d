"""Whether to challenge a Wild Draw Four."""

from sopel_casino.games.uno.computer import bags
from sopel_casino.games.uno.computer.odds import Odds, unseen_by
from sopel_casino.games.uno.view import Suspect, View

# Assumptions about people, not measurements: how readily a player who holds the colour plays the
# card anyway, next to one who does not, and how seldom an honest one names that colour again.
_READINESS_TO_BLUFF = 0.04
_HONEST_RENAMING = 0.05

_COST_OF_FAILING = 2
_COST_OF_A_LOST_TURN = 1


def chance_of_bluff(view: View, suspect: Suspect) -> float:
    holds = Odds(suspect.tells, unseen_by(view)).of_holding(bags.COLOUR[suspect.on])
    bluffing = holds * _READINESS_TO_BLUFF
    honest = (1 - holds) * (_HONEST_RENAMING if view.colour is suspect.on else 1)
    return bluffing / (bluffing + honest)


def should_challenge(view: View) -> bool:
    if view.suspect is None:
        return False
    if len(view.rivals) == 1 and view.suspect.tells.cards == 1:
        # They are about to go out, so two more cards cost nothing but points.
        return True
    gain = view.penalty + _COST_OF_A_LOST_TURN + view.penalty / len(view.rivals)
    chance = chance_of_bluff(view, view.suspect)
    return chance * gain > (1 - chance) * _COST_OF_FAILING
