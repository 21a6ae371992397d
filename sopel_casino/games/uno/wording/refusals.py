"""Why a move was refused, and what would work."""

from sopel_casino.games.base import Scene
from sopel_casino.games.uno.legality import Fault, allows
from sopel_casino.games.uno.moves import Challenge, Move, Play
from sopel_casino.games.uno.state import State
from sopel_casino.games.uno.wording import display

_REASONS = {
    Fault.NOT_PLAYING: "You are no longer in this game.",
    Fault.NOT_YOUR_TURN: "It is not your turn: wait for {awaited}.",
    Fault.NOT_HELD: "You do not hold {card}.",
    Fault.NO_MATCH: "{card} does not go on {top}.",
    Fault.HOLDS_COLOUR: "You cannot play {card} while you hold a {colour} card.",
    Fault.NOT_THE_DRAWN_CARD: "After drawing you may only play the card you drew.",
    Fault.COLOUR_OWED: "Your wild needs a colour first.",
    Fault.NO_COLOUR_OWED: "You pick a colour when you play a wild, like pl w red.",
    Fault.PENALTY_OWED: "You have {top} to answer first.",
    Fault.ALREADY_DRAWN: "You have had this turn's draw.",
    Fault.NOT_DRAWN: "Draw with dr before you pass.",
    Fault.CALL_IS_AUTOMATIC: "No need: at this table I call UNO for you.",
    Fault.ALREADY_CALLED: "You have called UNO already.",
    Fault.TOO_EARLY_TO_CALL: "Call UNO when you are down to two cards or one.",
    Fault.NOTHING_TO_CHALLENGE: "There is nothing for you to challenge now.",
    Fault.CLOSED: "The cards are dealt. Join the next game.",
    Fault.FULL: "There is no room at this table. Join the next game.",
    Fault.ALREADY_SEATED: "You are in this game already.",
}


def explain(fault: Fault, state: State, seat: int, move: Move | None, scene: Scene) -> str:
    if fault is Fault.NOT_PLAYING and seat in state.places:
        return "You have gone out. The others are playing on for their places."
    top = display.show_card(state.top)
    colour = display.show_colour(state.colour) if state.colour else ""
    reason = _REASONS[fault].format(
        awaited=scene.names[state.awaited],
        card=display.show_card(move.card) if isinstance(move, Play) else "",
        top=top if state.top.colour else f"{top} {colour}".strip(),
        colour=colour,
    )
    if move is None or state.ending or seat not in state.open_seats:
        return reason
    return f"{reason} | {display.show_choices(state, seat, scene)}"


def call_just_closed(state: State, seat: int, scene: Scene) -> str:
    settled = "Too late: that missed call is settled."
    if allows(state, seat, Challenge()):
        return f"{settled} For the Wild Draw Four, type {scene.prefix}challenge again in a moment."
    return settled


def warning(state: State) -> str:
    """What a timeout would cost the awaited seat."""
    player = state.seats[state.awaited]
    if player.on_last_chance and player.hand:
        return "Move now, or you lose your seat."
    if state.owes_colour:
        return "Pick a colour now (co r, co g, co b or co y), or I pick one for you."
    if len(state.open_seats) == len(state.players):
        return "Move now, or the game ends."
    return "Move now, or the next player may jump in."
