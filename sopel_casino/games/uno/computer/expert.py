"""The strongest level."""

from sopel_casino.games.uno.cards import COLOURS
from sopel_casino.games.uno.computer.baselines import Dice
from sopel_casino.games.uno.moves import Draw, Move, NameColour, Pass, Play
from sopel_casino.games.uno.view import View


def play_expert(view: View, dice: Dice) -> Move:
    return advise(view)


def advise(view: View) -> Move:
    held = [card.colour for card in view.hand]
    longest = max(COLOURS, key=held.count)
    if view.owes_colour:
        return NameColour(longest, call=True)
    if not view.playable:
        return Pass() if view.has_drawn else Draw()
    card = max(view.playable, key=lambda card: held.count(card.colour) if card.colour else 0)
    return Play(card, None if card.colour else longest, call=True)
