"""The strongest level: equity against ranges, weighed against position and price."""

from random import Random

from sopel_casino.games.holdem.computer import preflop
from sopel_casino.games.holdem.computer.draws import outs
from sopel_casino.games.holdem.computer.equity import Prospects, prospects
from sopel_casino.games.holdem.rules import Move
from sopel_casino.games.holdem.view import Decision, Reason, View

_SIZES = {3: (0.4, 0.55, 0.75), 4: (0.55, 0.7, 0.9), 5: (0.55, 0.75, 1.0)}
"""Parts of the pot, by the cards on the board. Bluffs and value bets draw from the same ones."""


def decide(view: View, dice: Random) -> Decision:
    if not view.board:
        return preflop.decide(view, dice)
    size = dice.choice(_SIZES[len(view.board)])
    facing = view.choices.to_call > 0
    # It takes a better hand to call a raise than a bet.
    outlook = prospects(view, size + 1.5 * facing, dice)
    equity = outlook.equity
    if view.choices.no_raise is None:
        needed = 0.62 if facing else 0.54 - 0.03 * min(len(view.opponents) - 1, 3)
        traps = not facing and not view.acts_last and len(view.board) < 5 and dice.random() < 0.1
        if outlook.when_called > needed and not traps:
            return Decision(_bet(view, size), Reason.VALUE, equity)
        if _pays(view, size, outlook) and dice.random() < _bluff_rate(view, equity):
            return Decision(_bet(view, size), Reason.BLUFF, equity)
    if not facing:
        return Decision(view.stay(), Reason.FREE, equity)
    if equity * _realised(view) >= view.pot_odds:
        return Decision(view.stay(), Reason.GOOD_PRICE, equity)
    return Decision(view.give_up(), Reason.BAD_PRICE, equity)


def _bet(view: View, size: float) -> Move:
    total = view.part_of_pot(size)
    return view.raise_to(view.choices.most if total > 0.7 * view.choices.most else total)


def _pays(view: View, size: float, outlook: Prospects) -> bool:
    """Whether that bet gains more than giving up."""
    increase = _bet(view, size).to - view.price
    risked = view.choices.to_call + increase
    if_called = outlook.when_called * (view.pot + risked + increase) - risked
    return outlook.folds * view.pot + (1 - outlook.folds) * if_called > 0


def _bluff_rate(view: View, equity: float) -> float:
    """Draws bluff most, and hands that could win a showdown least."""
    has_draw = outs(view.cards, view.board) >= 8
    if view.choices.to_call:
        return 0.2 if has_draw and len(view.raises) == 1 else 0
    if has_draw:
        return 0.7
    if equity > (0.35 if len(view.board) == 5 else 0.5):
        return 0
    rate = {3: 0.75, 4: 0.65, 5: 0.5}[len(view.board)]
    return rate * (1 if view.acts_last else 0.7) / len(view.opponents)


def _realised(view: View) -> float:
    """How much of its equity a calling hand keeps, since later bets may drive it out."""
    is_last_bet = view.choices.to_call == view.stacks[view.seat] or not any(
        view.stacks[other] for other in view.opponents
    )
    if len(view.board) == 5 or is_last_bet or outs(view.cards, view.board) >= 8:
        return 1
    return 0.85 if view.acts_last else 0.75
