"""Why a move was refused, what would work, and what waiting costs."""

from sopel_casino.core.phrases import Text, _, sections, sentences
from sopel_casino.core.text import quoted
from sopel_casino.games.events import Objection
from sopel_casino.games.uno.events import Cost
from sopel_casino.games.uno.legality import Fault, IllegalMove, allows
from sopel_casino.games.uno.moves import Challenge, Play
from sopel_casino.games.uno.notation import NotACard, NotAColour
from sopel_casino.games.uno.state import State
from sopel_casino.games.uno.wording import display
from sopel_casino.games.wording import Scene

WARNINGS = {
    Cost.SEAT: _("Move now, or you lose your seat."),
    Cost.COLOUR: _("Pick a colour now (co r, co g, co b or co y), or I pick one for you."),
    Cost.GAME: _("Move now, or the game ends."),
    Cost.TURN: _("Move now, or the next player may jump in."),
}
_REASONS = {
    Fault.NOT_PLAYING: _("You are no longer in this game."),
    Fault.NOT_THE_DRAWN_CARD: _("After drawing you may only play the card you drew."),
    Fault.NO_TARGET: _("Swap with whom? Put the nick of one other player after the card."),
    Fault.COLOUR_OWED: _("Your wild needs a colour first."),
    Fault.NO_COLOUR_OWED: _("You pick a colour when you play a wild, like pl w red."),
    Fault.ALREADY_DRAWN: _("You have had this turn's draw."),
    Fault.NOT_DRAWN: _("Draw with dr before you pass."),
    Fault.CALL_IS_AUTOMATIC: _("No need: at this table I call UNO for you."),
    Fault.ALREADY_CALLED: _("You have called UNO already."),
    Fault.TOO_EARLY_TO_CALL: _("Call UNO when you are down to two cards or one."),
    Fault.NOTHING_TO_CHALLENGE: _("There is nothing for you to challenge now."),
    Fault.CLOSED: _("The cards are dealt. Join the next game."),
    Fault.FULL: _("There is no room at this table. Join the next game."),
    Fault.ALREADY_SEATED: _("You are in this game already."),
}


def explain(state: State, seat: int, objection: Objection, scene: Scene) -> Text:
    match objection:
        case NotACard(words):
            return sentences(
                _("{words} is not a card.", words=quoted(words)) if words else _("Which card?"),
                # TRANSLATORS: The colours may be your language's. Keep `skip` `w`.
                _("Type it like pl b4, pl red skip or pl w green."),
            )
        case NotAColour(words):
            return sentences(
                _("{words} is not a colour.", words=quoted(words)) if words else _("Which colour?"),
                _("Type co r, co g, co b or co y."),
            )
        case IllegalMove(Fault.CALL_JUST_SETTLED):
            again = _("For the Wild Draw Four, type {prefix}challenge again in a moment.")
            return sentences(
                _("Too late: that missed call is settled."),
                again if allows(state, seat, Challenge()) else "",
            )
        case IllegalMove(move=move):
            may_move = move and not state.ending and seat in state.open_seats
            choices = display.show_choices(state, seat, scene) if may_move else ""
            return sections(_reason(state, seat, objection, scene), choices)
    raise TypeError(f"No wording for {objection}")


def _reason(state: State, seat: int, illegal: IllegalMove, scene: Scene) -> Text:
    card = display.show_card(illegal.move.card) if isinstance(illegal.move, Play) else ""
    match illegal.fault:
        case Fault.NOT_PLAYING if seat in state.places:
            # TRANSLATORS: They have played their last card.
            return _("You have gone out. The others are playing on for their places.")
        case Fault.NOT_YOUR_TURN:
            return _("It is not your turn: wait for {name}.", name=scene.names[state.awaited])
        case Fault.NOT_HELD:
            return _("You do not hold {card}.", card=card)
        case Fault.NO_MATCH:
            return _("{card} does not go on {top}.", card=card, top=display.top_card(state))
        case Fault.HOLDS_COLOUR:
            # TRANSLATORS: {colour} is not inflected: say "a card in {colour}" if need be.
            return _(
                "You cannot play {card} while you hold a {colour} card.",
                card=card,
                colour=display.show_colour(state.colour),
            )
        case Fault.PENALTY_OWED:
            # TRANSLATORS: {top} is a Draw Two or a Wild Draw Four.
            return _("You have {top} to answer first.", top=display.top_card(state))
    return _REASONS[illegal.fault]
