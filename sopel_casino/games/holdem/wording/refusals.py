"""Why a move was refused, and what would work."""

from collections.abc import Sequence

from sopel_casino.core.phrases import Text, _
from sopel_casino.games.events import Objection
from sopel_casino.games.holdem import legality, notation
from sopel_casino.games.holdem.state import State


def explain(state: State, seat: int, objection: Objection, names: Sequence[str]) -> Text:
    match objection:
        case legality.OutOfHand() | legality.NotYourTurn() if state.seats[seat].away:
            return _("You are sitting out. {prefix}back deals you in again.")
        case legality.HandOver():
            return _("This hand is over.")
        case legality.OutOfHand():
            return _("You are out of this hand.")
        case legality.AlreadyAllIn():
            return _("You are all in, so your hand plays to the end by itself.")
        case legality.NotYourTurn(turn):
            return _("It is {other}'s turn.", other=names[turn])
        case notation.OtherPrice(0):
            return _("There is nothing to call. Type {prefix}check, or name a {prefix}bet.")
        case legality.MustPay(n) | notation.OtherPrice(n):
            return _("It costs {n} to stay in. Type {prefix}call or {prefix}fold.", n=n)
        case legality.NotReopened():
            return _(
                "Nobody has made a full raise since your last move, so you may only {prefix}call "
                "or {prefix}fold."
            )
        case legality.NobodyToRaise():
            return _("Nobody could call a raise. Type {prefix}call or {prefix}fold.")
        case legality.TooLittle(n) if n == legality.choices(state, seat).most:
            return _("You have too few chips for anything but {prefix}allin as a bet or raise.")
        case legality.TooLittle(n) if state.price:
            return _("The smallest raise is to {n}: {prefix}raise to {n}.", n=n)
        case legality.TooLittle(n):
            return _("The smallest bet is {n}: {prefix}bet {n}.", n=n)
        case legality.TooMuch(n):
            return _("Your chips only reach to {n}. {prefix}allin puts them all in.", n=n)
        case legality.NothingToShow():
            # TRANSLATORS: It won because everyone else folded.
            return _("You can only show a hand that has just won unseen.")
    least = legality.choices(state, seat).least
    if state.price:
        # TRANSLATORS: Keep `min` `half` `pot`.
        return _("Say how much: {prefix}raise to {n} or more, or min, half or pot.", n=least)
    # TRANSLATORS: Keep `min` `half` `pot`.
    return _("Say how much: {prefix}bet {n} or more, or min, half or pot.", n=least)
