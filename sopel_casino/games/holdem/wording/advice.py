"""Hints and help."""

from sopel_casino.core.phrases import Text, _, ngettext, sentences
from sopel_casino.games.holdem.state import State, Verb
from sopel_casino.games.holdem.view import Decision, Reason, View, view_of
from sopel_casino.games.wording import command

# TRANSLATORS: Keep `c` `min` `half` `pot` `check` `call` `fold` `raise`.
_MOVES = _(
    "On your turn: {prefix}check passes when there is no bet, {prefix}call matches one, and c does "
    "whichever applies. {prefix}bet 40, {prefix}raise 40 (by 40) or {prefix}raise to 100 put in "
    "more; min, half and pot work as amounts. {prefix}allin bets everything, "
    "{prefix}fold gives up. Alone on a line, check, call, fold and raise 40 need no prefix."
)
_RANKING = _(
    "Hands, from the best: straight flush, four of a kind, full house, flush, straight, three of a "
    "kind, two pair, pair, high card. Between equal hands the highest other cards decide; suits "
    "never do."
)
_HELP: dict[str, list[Text]] = {
    "": [
        _(
            "Hold'em: make the best five cards from your own two and the five on the board, or bet "
            "so that everyone else folds. {prefix}holdem opens a free table, {prefix}holdem 500 "
            "one where you bet 500 of your chips, and {prefix}holdem tournament a sit-and-go."
        ),
        _MOVES,
        _(
            "{prefix}hand shows your cards, {prefix}status the table, and {prefix}hint a good move "
            "at a free table. More: {prefix}holdem help rules, {prefix}holdem help hands."
        ),
    ],
    "rules": [
        _(
            "The two players after the button must bet the blinds, and these move on each hand. "
            "There is a round of betting after the deal, and after the board has three, four and "
            "five cards. A round ends when everyone has matched the highest bet or folded."
        ),
        _(
            "A bet is at least the big blind, and a raise at least as large as the last one. You "
            "can always go all in for less, and then win from each player only as much as you put "
            "in; the others play for a side pot."
        ),
    ],
    "moves": [_MOVES],
    "hands": [_RANKING],
}


def help_lines(topic: str) -> list[Text]:
    return _HELP.get(topic, _HELP[""])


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
