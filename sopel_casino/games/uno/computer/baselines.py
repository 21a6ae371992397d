"""The two practice levels. Neither challenges, and both play whenever they can."""

from collections.abc import Sequence
from typing import TypeVar

from sopel_casino.games.fairness import below
from sopel_casino.games.uno.cards import COLOURS, Card, Colour, Rank
from sopel_casino.games.uno.rules import Draw, Pass, Play, UnoMove
from sopel_casino.games.uno.view import Dice, UnoView

T = TypeVar("T")


def play_random(view: UnoView, dice: Dice) -> UnoMove:
    """Any legal card, any colour, and any player to swap with."""
    cards = [card for card in view.hand if card in view.playable]
    if not cards:
        return Pass() if view.has_drawn else Draw()
    card = _pick(cards, dice)
    if _takes_a_target(view, card):
        return Play(card, call=True, target=_pick(view.rival_seats, dice))
    return Play(card, None if card.colour else _pick(COLOURS, dice), call=True)


def play_simple(view: UnoView, dice: Dice) -> UnoMove:
    """A card of the colour held most, and a wild only when nothing else fits.

    A 7 swaps with the shortest hand.
    """
    cards = [card for card in view.hand if card in view.playable]
    if not cards:
        return Pass() if view.has_drawn else Draw()
    if fitting := [card.colour for card in cards if card.colour]:
        best = _held_most(view, fitting)
        card = _pick([card for card in cards if card.colour in best], dice)
        target = view.shortest_rival if _takes_a_target(view, card) else None
        return Play(card, call=True, target=target)
    return Play(_pick(cards, dice), _pick(_held_most(view, COLOURS), dice), call=True)


def _takes_a_target(view: UnoView, card: Card) -> bool:
    return view.rules.seven_zero and card.rank is Rank.SEVEN


def _held_most(view: UnoView, colours: Sequence[Colour]) -> list[Colour]:
    held = [card.colour for card in view.hand]
    most = max(map(held.count, colours))
    return [colour for colour in colours if held.count(colour) == most]


def _pick(choices: Sequence[T], dice: Dice) -> T:
    return choices[below(len(choices), dice) if len(choices) > 1 else 0]
