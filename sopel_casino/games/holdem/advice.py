"""A hint: the move that the expert would usually make, and why.

The expert's table gives no reasons. So the reason is read from the cards, and says only what holds
for them: how they rank among all possible hands, what they draw to, and what the move costs.
"""

from sopel_casino.core.phrases import Text, _, sentences
from sopel_casino.games.holdem.computer.holdings import (
    THIN_DRAW,
    bits,
    outs,
    share_beaten,
    share_worse,
)
from sopel_casino.games.holdem.computer.starting_hands import DEEPEST_PUSH, place
from sopel_casino.games.holdem.rules import Move, State, Verb
from sopel_casino.games.holdem.view import View, view_of
from sopel_casino.games.wording import command

_STRONG, _FAIR = 0.75, 0.5
"""Shares of the possible hands that the seat's own beats."""
_STRONG_START = 0.85


def hint(state: State, seat: int, move: Move) -> Text:
    view = view_of(state, seat)
    why = _after_flop(view, move) if view.board else _before_flop(view, move)
    return sentences(_("Hint: {command}.", command=_command(view, move)), why)


def _command(view: View, move: Move) -> Text:
    if move.verb is not Verb.RAISE:
        return command(move.verb.value)
    if move.to == view.choices.most:
        return command("allin")
    return command(f"raise to {move.to}" if view.price else f"bet {move.to}")


def _before_flop(view: View, move: Move) -> Text:
    share = 1 - place(view.cards)
    rank = _("Your cards rank above {n}% of starting hands.", n=_percent(share))
    why: Text
    if move.verb is Verb.CHECK:
        why = _("Seeing the flop is free.")
    elif move.verb is Verb.CALL:
        why = _worth_a_call(view)
    elif move.verb is Verb.FOLD:
        why = _too_weak() if view.raises else _("That is too weak to play from your seat.")
    elif move.to >= view.depth and view.depth <= DEEPEST_PUSH * view.big_blind:
        why = _("With stacks this short, that is enough to go all in.")
    elif not view.raises:
        why = _("That is enough to raise from your seat.")
    elif share >= _STRONG_START:
        why = _("That is strong enough to raise again.")
    elif _all_can_fold(view):
        why = _("You may well be behind, but a raise can win the pot at once.")
    else:
        return rank
    return sentences(rank, why)


def _after_flop(view: View, move: Move) -> Text:
    share, worse = share_beaten(view.cards, view.board), share_worse(view.cards, view.board)
    drawing = outs(bits(view.cards), bits(view.board))
    has_draw = drawing >= THIN_DRAW and share < _STRONG
    if share == 1:
        worth = _("No hand beats yours on this board.")
    elif has_draw:
        # TRANSLATORS: {n} is 4 or more.
        worth = _("{n} cards would give you a straight or a flush.", n=drawing)
    else:
        worth = _("You are ahead of {n}% of possible hands.", n=_percent(worse))
    why: Text
    if move.verb is Verb.CHECK:
        hides = share >= 0.95 and not (len(view.board) == 5 and view.acts_last)
        why = _("A check hides your strength.") if hides else _("Staying in is free.")
    elif move.verb is Verb.CALL:
        why = _worth_a_call(view)
    elif move.verb is Verb.FOLD:
        why = _too_weak()
    elif share == 1 and not worse:  # the board plays for everyone
        return worth
    elif share >= _STRONG:
        why = _("This is a value bet: worse hands can call.")
    elif has_draw and _all_can_fold(view):
        why = _("So you can win in two ways: they fold, or your card comes.")
    elif share >= _FAIR:
        why = _("Some worse hands may call, and some better ones fold.")
    else:
        why = _("This is a bluff: better hands can fold.")
    return sentences(worth, why)


def _all_can_fold(view: View) -> bool:
    return all(view.stacks[other] for other in view.opponents)


def _worth_a_call(view: View) -> Text:
    return _("That is worth {n} for a pot of {pot}.", n=view.choices.to_call, pot=view.pot)


def _too_weak() -> Text:
    return _("Against this betting, that is not worth the price.")


def _percent(share: float) -> int:
    """Rounded down, so that it is never 100 while a better hand is possible."""
    return int(100 * share)
