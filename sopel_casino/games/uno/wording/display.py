"""Cards, hands and prompts: the pieces that lines are made of."""

from collections.abc import Callable
from functools import cache
from itertools import groupby

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Painted, Text, _, joined, listed, ngettext, pgettext, sections
from sopel_casino.core.text import Ink
from sopel_casino.games.uno.cards import NUMBERS, Card, Cards, Colour, Rank, in_order
from sopel_casino.games.uno.legality import needs_target, swaps_hands
from sopel_casino.games.uno.moves import Play
from sopel_casino.games.uno.notation import spell
from sopel_casino.games.uno.state import State
from sopel_casino.games.uno.view import View, view_from
from sopel_casino.games.wording import Say, Scene

_COLOUR_NAMES = {
    # TRANSLATORS: On its own: "bob picks red", "Top: [W] red", "cards in red". Players may type it.
    Colour.RED: pgettext("colour", "red"),
    Colour.GREEN: pgettext("colour", "green"),
    Colour.BLUE: pgettext("colour", "blue"),
    Colour.YELLOW: pgettext("colour", "yellow"),
}
# Whole names, since a colour may have to agree with its card.
_NUMBER_NAMES: dict[Colour | None, Callable[[str], Text]] = {
    # TRANSLATORS: UNO cards by name, for screen readers, and after "plays [RS]". Keep them short.
    Colour.RED: lambda number: _("red {number}", number=number),
    Colour.GREEN: lambda number: _("green {number}", number=number),
    Colour.BLUE: lambda number: _("blue {number}", number=number),
    Colour.YELLOW: lambda number: _("yellow {number}", number=number),
}
_OTHER_NAMES = {
    Card(Colour.RED, Rank.SKIP): _("red skip"),
    Card(Colour.GREEN, Rank.SKIP): _("green skip"),
    Card(Colour.BLUE, Rank.SKIP): _("blue skip"),
    Card(Colour.YELLOW, Rank.SKIP): _("yellow skip"),
    Card(Colour.RED, Rank.REVERSE): _("red reverse"),
    Card(Colour.GREEN, Rank.REVERSE): _("green reverse"),
    Card(Colour.BLUE, Rank.REVERSE): _("blue reverse"),
    Card(Colour.YELLOW, Rank.REVERSE): _("yellow reverse"),
    Card(Colour.RED, Rank.DRAW_TWO): _("red draw two"),
    Card(Colour.GREEN, Rank.DRAW_TWO): _("green draw two"),
    Card(Colour.BLUE, Rank.DRAW_TWO): _("blue draw two"),
    Card(Colour.YELLOW, Rank.DRAW_TWO): _("yellow draw two"),
    Card(None, Rank.WILD): pgettext("UNO card", "wild"),
    Card(None, Rank.WILD_DRAW_FOUR): pgettext("UNO card", "wild draw four"),
}


def name_of(card: Card) -> Text:
    return _OTHER_NAMES.get(card) or _NUMBER_NAMES[card.colour](card.rank.value)


@cache
def show_card(card: Card) -> Text:
    return Painted(f"[{card}]", _ink(card.colour), name_of(card))


def show_card_named(card: Card) -> Text:
    """With its name too, unless it is a number: `[RS] red skip`."""
    if card.rank in NUMBERS:
        return show_card(card)
    # One span, so that a screen reader says the name once.
    return Painted(joined(" ", (f"[{card}]", name_of(card))), _ink(card.colour), name_of(card))


def show_colour(colour: Colour | None) -> Text:
    return Painted(_COLOUR_NAMES[colour], _ink(colour)) if colour else ""


def show_cards(cards: Cards) -> Text:
    groups = groupby(in_order(cards), key=lambda card: card.colour)
    runs = (joined(" ", map(show_card, group)) for colour, group in groups)
    # TRANSLATORS: "Your cards: none".
    return joined(" · ", runs) or pgettext("cards", "none")


def top_card(state: State) -> Text:
    """A wild is followed by the colour named for it."""
    return joined(
        " ", (show_card(state.top), "" if state.top.colour else show_colour(state.colour))
    )


def show_top(state: State) -> Text:
    if state.colour or state.owes_colour:
        # TRANSLATORS: The card on top of the discard pile.
        return _("Top: {card}", card=top_card(state))
    return _("Top: {card} any colour", card=top_card(state))


def show_turn(state: State, scene: Scene) -> Text:
    *idlers, seat = state.open_seats
    name = scene.names[seat]
    cards = ngettext("{n} card", "{n} cards", len(state.seats[seat].hand))
    if idlers:
        names = listed([scene.names[idler] for idler in idlers], "or")
        # TRANSLATORS: {cards} is "5 cards". {names} timed out, and may still move: "alice or bob".
        return _(
            "Turn: {name} ({cards}), unless {names} is first", name=name, cards=cards, names=names
        )
    if state.owes_colour:
        return _("Turn: {name} ({cards}), to pick a colour", name=name, cards=cards)
    if state.penalty:
        # TRANSLATORS: They must take {n} cards, unless they can answer.
        return _("Turn: {name} ({cards}), facing {n} more", name=name, cards=cards, n=state.penalty)
    return _("Turn: {name} ({cards})", name=name, cards=cards)


def prompt(state: State, scene: Scene) -> Text:
    return sections(show_top(state), show_turn(state, scene))


def show_choices(state: State, seat: int, scene: Scene) -> Text:
    """What can follow `pl`, and then what else the seat can type."""
    view = view_from(state, seat)
    if not view.playable:
        return _without_a_card(view)
    return sections(
        _with_a_card(view),
        _about_swaps(state, seat, view, scene),
        # TRANSLATORS: Keep `uno`.
        _("Add uno to call it") if _may_owe_a_call(state, seat, view) else "",
    )


def _may_owe_a_call(state: State, seat: int, view: View) -> bool:
    if state.rules.uno_call == "auto" or state.seats[seat].called:
        return False
    plays = (Play(card, target=view.shortest_rival) for card in view.playable)
    return any(view.cards_after(play) == 1 for play in plays)


def _about_swaps(state: State, seat: int, view: View, scene: Scene) -> Text:
    cards = [card for card in in_order(view.playable) if swaps_hands(state, seat, card)]
    if cards and len(view.rivals) == 1:
        return _("A 7 or a 0 swaps hands")
    zero = any(card.rank is Rank.ZERO for card in cards)
    notes: list[Text] = [_("A 0 passes every hand on") if zero else ""]
    if seven := next((card for card in cards if needs_target(state, seat, card)), None):
        counts = (
            f"{scene.names[other]} {len(state.seats[other].hand)}" for other in view.rival_seats
        )
        notes.append(
            # TRANSLATORS: {counts} is "bob 3, carol 5".
            _(
                "A 7 swaps hands with the player you name, like pl {card} {name} (cards: {counts})",
                card=spell(seven),
                name=scene.names[view.shortest_rival],
                counts=joined(", ", counts),
            )
        )
    return sections(*notes)


def _without_a_card(view: View) -> Text:
    if view.owes_colour:
        return _("Playable: none, co r, co g, co b or co y to pick a colour")
    if view.suspect:
        # TRANSLATORS: {n} is a number of penalty cards.
        return _("Playable: none, dr to take {n} or {prefix}challenge", n=view.penalty)
    if view.penalty:
        return _("Playable: none, dr to take {n}", n=view.penalty)
    return _("Playable: none, pa to pass") if view.has_drawn else _("Playable: none, dr to draw")


def _with_a_card(view: View) -> Text:
    cards, owed = " ".join(map(spell, in_order(view.playable))), view.penalty
    if view.suspect:
        return _("Playable: {cards}, or dr to take {n} or {prefix}challenge", cards=cards, n=owed)
    if owed:
        return _("Playable: {cards}, or dr to take {n}", cards=cards, n=owed)
    if view.has_drawn:
        return _("Playable: {cards}, or pa to pass", cards=cards)
    # TRANSLATORS: {cards} are as typed: "r4 b4 w".
    return _("Playable: {cards}", cards=cards)


def show_hand(state: State, seat: int, scene: Scene) -> Text:
    may_move = not state.ending and seat in state.open_seats
    return sections(
        _("Your cards: {cards}", cards=show_cards(state.seats[seat].hand)),
        show_top(state),
        show_choices(state, seat, scene) if may_move else "",
    )


def hand_line(state: State, seat: int, scene: Scene) -> Say:
    kind = Kind.TURN_HAND if seat == state.awaited else Kind.HAND
    return Say(show_hand(state, seat, scene), seat, kind)


def _ink(colour: Colour | None) -> Ink:
    return Ink[colour.name] if colour else Ink.WILD
