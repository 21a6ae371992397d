"""A hint: the move that the computer would make, and why."""

from sopel_casino.core.phrases import Text, _, ngettext, sentences
from sopel_casino.games.holdem.rules import State, Verb
from sopel_casino.games.holdem.view import Decision, Reason, View, view_of
from sopel_casino.games.wording import command


def hint(state: State, seat: int, decision: Decision) -> Text:
    view = view_of(state, seat)
    return sentences(_("Hint: {command}.", command=_command(view, decision)), _why(view, decision))


def _command(view: View, decision: Decision) -> Text:
    move = decision.move
    if move.verb is not Verb.RAISE:
        return command(move.verb.value)
    if move.to == view.choices.most:
        return command("allin")
    return command(f"raise to {move.to}" if view.price else f"bet {move.to}")


def _why(view: View, decision: Decision) -> Text:
    wins, needs = round(100 * decision.equity), round(100 * view.pot_odds)
    match decision.reason:
        case Reason.VALUE:
            return ngettext(
                "You win about {n} time in 100, so make the pot bigger.",
                "You win about {n} times in 100, so make the pot bigger.",
                wins,
            )
        case Reason.BLUFF:
            return _("This is a bluff: you may well be behind, but better hands can fold.")
        case Reason.OPENING:
            return _("These cards are good enough to play from your seat.")
        case Reason.SHORT_STACK:
            return _("With stacks this short, these cards are worth all of your chips.")
        case Reason.WEAK_START:
            return _("These cards are too weak to pay for from your seat.")
        case Reason.FREE:
            return ngettext(
                "You win about {n} time in 100, and staying in is free.",
                "You win about {n} times in 100, and staying in is free.",
                wins,
            )
        case Reason.BAD_PRICE if wins >= needs:
            return ngettext(
                "You win about {n} time in 100 and need {needs} at this price, but later bets "
                "would too often drive you out.",
                "You win about {n} times in 100 and need {needs} at this price, but later bets "
                "would too often drive you out.",
                wins,
                needs=needs,
            )
    # TRANSLATORS: {needs} is how often in 100 one must win for the call to pay.
    return ngettext(
        "You win about {n} time in 100, and at this price you need {needs}.",
        "You win about {n} times in 100, and at this price you need {needs}.",
        wins,
        needs=needs,
    )
