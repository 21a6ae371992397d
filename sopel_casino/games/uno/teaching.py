"""UNO for someone who does not know it."""

from typing import ClassVar

from sopel_casino.core.phrases import Text, _, sentences
from sopel_casino.games.teaching import Teacher
from sopel_casino.games.uno.cards import Rank, in_order
from sopel_casino.games.uno.notation import spell
from sopel_casino.games.uno.rules import UnoState, needs_target
from sopel_casino.games.uno.view import UnoView, view_from
from sopel_casino.games.uno.wording import PICK_A_COLOUR, name_of
from sopel_casino.games.wording import Scene

_RULES = (
    _(
        "Play a card of the top card's colour, number or action, or a wild. Or draw one, and then "
        "play or pass. The first to run out wins, and scores what the others still hold."
    ),
    # TRANSLATORS: Keep the cards in brackets.
    _(
        "[RS] skips the next player, [RR] reverses the order, and [RD] makes the next player take "
        "two; R, G, B and Y are the colours. [W] is a wild, which lets you pick the colour, and "
        "[WD] also makes the next player take four. {prefix}casino rules lists this channel's "
        "settings."
    ),
)
_MORE = (
    # TRANSLATORS: Keep `classic` `official` `quick` `stack` `mixed` `again`.
    _(
        "{prefix}uno opens a game (add classic, official or quick; house rules stack, mixed, 7-0, "
        "drawtomatch). {prefix}uno 20 bets 20 chips each. {prefix}uno to 200 or {prefix}uno match "
        "plays a match. jo joins, {prefix}aijoin expert 3 adds computers, {prefix}start deals, "
        "{prefix}uwait waits longer. After a game, again plays another."
    ),
    # TRANSLATORS: Keep `new` `slow` `slow 12h` `tournament uno`.
    _(
        "{prefix}uno new opens another table, and {prefix}tables lists them. {prefix}uno slow or "
        "{prefix}uno slow 12h plays by private message, with a day or that long for a turn. "
        "{prefix}tournament uno opens a tournament."
    ),
    sentences(
        # TRANSLATORS: "w red" is typed, and may have your word for red. Keep `w`.
        _(
            "Moves: b4 or pl b4 plays blue 4, w red plays a wild, dr draws, pa passes, UNO calls "
            "it, {prefix}challenge doubts a draw four or catches a missed call. Under 7-0, pl r7 "
            "bob swaps hands with bob."
        ),
        _(
            "Ask: ca your cards, cd top card, tu turn, od order, ct counts, st statistics, ti "
            "time, {prefix}hint advice. {prefix}leave leaves, {prefix}stop stops. "
            "Scores: {prefix}unowon, {prefix}unotop10, {prefix}utop, {prefix}ustats."
        ),
    ),
)
_CARDS = {
    # TRANSLATORS: In these lessons, {card} is as it is typed: "rs".
    Rank.SKIP: lambda card: _("{card} skips the next player.", card=card),
    Rank.REVERSE: lambda card: _("{card} reverses the order of play.", card=card),
    Rank.DRAW_TWO: lambda card: _("{card} makes the next player take two.", card=card),
    Rank.WILD: lambda card: _("{card} goes on any card, and you pick the colour.", card=card),
    Rank.WILD_DRAW_FOUR: lambda card: _(
        "{card} is a wild that makes the next player take four.", card=card
    ),
}


class UnoTeacher(Teacher[UnoState]):
    summary = _(
        "UNO: match the top card's colour or number, and be first to run out. {prefix}uno opens a "
        "game. On your turn type a card, like b4 for blue 4, or dr to draw and then pa to pass. "
        "See {prefix}uno rules and {prefix}uno more."
    )
    topics: ClassVar = {"rules": _RULES, "more": _MORE}

    def how_to_move(self, state: UnoState, seat: int, scene: Scene) -> Text:
        if seat not in state.open_seats:
            return ""
        view = view_from(state, seat)
        if view.owes_colour:
            return PICK_A_COLOUR
        if not view.playable:
            return _without_a_card(view)
        card = min(in_order(view.playable), key=lambda card: needs_target(state, seat, card))
        rival = scene.names[view.shortest_rival] if needs_target(state, seat, card) else ""
        typed, name = f"{spell(card)} {rival}".strip(), name_of(card)
        if view.has_drawn:
            # TRANSLATORS: {card} is as it is typed, "g4", and {name} is "green 4".
            return _("Type {card} to play your {name}, or pa to pass.", card=typed, name=name)
        return _("Type {card} to play your {name}, or dr to draw.", card=typed, name=name)

    def tip(self, state: UnoState, seat: int, scene: Scene) -> Text:
        return "" if state.owes_colour else self.how_to_move(state, seat, scene)

    def lessons(self, state: UnoState, seat: int) -> dict[str, Text]:
        view = view_from(state, seat)
        if seat not in state.open_seats or view.owes_colour:
            return {}
        due: dict[str, Text] = {}
        if view.suspect:
            due["challenge"] = _(
                "If they held the old colour, {prefix}challenge makes them take the cards; if not, "
                "you take two more."
            )
        if view.playable and len(view.hand) == 2 and state.rules.uno_call == "manual":
            card = spell(in_order(view.playable)[0])
            # TRANSLATORS: Keep `{card} uno`.
            due["call"] = _(
                "Call your last card, as in {card} uno, or you may be caught.", card=card
            )
        due["match"] = _("A card must match the top one's colour or number.")
        for seen in (*in_order(view.playable), view.top, *in_order(view.hand)):
            if seen.rank in _CARDS:
                due.setdefault(seen.rank.name, _CARDS[seen.rank](spell(seen)))
        return due


def _without_a_card(view: UnoView) -> Text:
    if view.penalty:
        return _("Type dr to take the cards.")
    if view.has_drawn:
        return _("Nothing fits, so type pa to pass.")
    return _("Nothing fits, so type dr to draw a card.")
