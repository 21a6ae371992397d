"""Cards, hands and prompts: the pieces that lines are made of."""

from itertools import groupby

from sopel_casino.chat.messages import Kind
from sopel_casino.games.base import Say, Scene
from sopel_casino.games.uno.cards import NUMBERS, Card, Cards, Colour, in_order
from sopel_casino.games.uno.legality import allows
from sopel_casino.games.uno.moves import Call
from sopel_casino.games.uno.notation import spell
from sopel_casino.games.uno.state import State
from sopel_casino.games.uno.view import view_from
from sopel_casino.text import Ink, counted, listed, paint


def name_of(card: Card) -> str:
    rank = card.rank.value if card.rank in NUMBERS else card.rank.name.lower().replace("_", " ")
    return f"{card.colour.name.lower()} {rank}" if card.colour else rank


def show_card(card: Card) -> str:
    return paint(f"[{card}]", _ink(card.colour), name_of(card))


def show_card_named(card: Card) -> str:
    """With its name too, unless it is a number: `[RS] red skip`."""
    if card.rank in NUMBERS:
        return show_card(card)
    # One span, so that a screen reader says the name once.
    return paint(f"[{card}] {name_of(card)}", _ink(card.colour), name_of(card))


def show_colour(colour: Colour) -> str:
    return paint(colour.name.lower(), _ink(colour))


def show_cards(cards: Cards) -> str:
    groups = groupby(in_order(cards), key=lambda card: card.colour)
    return " · ".join(" ".join(map(show_card, group)) for _, group in groups) or "none"


def show_top(state: State) -> str:
    top = f"Top: {show_card(state.top)}"
    if state.top.colour or state.owes_colour:
        return top
    return f"{top} {show_colour(state.colour) if state.colour else 'any colour'}"


def show_turn(state: State, scene: Scene) -> str:
    *idlers, seat = state.open_seats
    turn = f"Turn: {scene.names[seat]} ({counted(len(state.seats[seat].hand), 'card')})"
    if idlers:
        return f"{turn}, unless {listed([scene.names[idler] for idler in idlers], 'or')} is first"
    if state.owes_colour:
        return f"{turn}, to pick a colour"
    return f"{turn}, facing {state.penalty} more" if state.penalty else turn


def prompt(state: State, scene: Scene) -> str:
    return f"{show_top(state)} | {show_turn(state, scene)}"


def show_choices(state: State, seat: int, scene: Scene) -> str:
    """What can follow `pl`, and then what else the seat can type."""
    view = view_from(state, seat)
    cards = " ".join(map(spell, in_order(view.playable)))
    if view.owes_colour:
        other = "co r, co g, co b or co y to pick a colour"
    elif view.penalty:
        other = f"dr to take {view.penalty}"
        if view.suspect:
            other += f" or {scene.prefix}challenge"
    elif view.has_drawn:
        other = "pa to pass"
    else:
        other = "" if cards else "dr to draw"
    if not cards:
        return f"Playable: none, {other}"
    choices = f"Playable: {cards}, or {other}" if other else f"Playable: {cards}"
    if len(view.hand) == 2 and allows(state, seat, Call()):
        return f"{choices} | Add uno to call it"
    return choices


def show_hand(state: State, seat: int, scene: Scene) -> str:
    hand = f"Your cards: {show_cards(state.seats[seat].hand)} | {show_top(state)}"
    if state.ending or seat not in state.open_seats:
        return hand
    return f"{hand} | {show_choices(state, seat, scene)}"


def hand_line(state: State, seat: int, scene: Scene) -> Say:
    kind = Kind.TURN_HAND if seat == state.awaited else Kind.HAND
    return Say(show_hand(state, seat, scene), seat, kind)


def _ink(colour: Colour | None) -> Ink:
    return Ink[colour.name] if colour else Ink.WILD
