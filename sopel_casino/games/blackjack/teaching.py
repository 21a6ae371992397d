"""Blackjack for someone who does not know it."""

from typing import ClassVar

from sopel_casino.core.phrases import Text, _
from sopel_casino.games.blackjack.rules import (
    BLACKJACK,
    BlackjackMove,
    BlackjackState,
    count,
    legal_moves,
)
from sopel_casino.games.teaching import Teacher
from sopel_casino.games.wording import Scene

_DUEL = _(
    "{prefix}blackjack duel is for 2 to 7 players, with private hands and no dealer. Take "
    "turns with {prefix}card and {prefix}enough; the highest total up to 21 takes it."
)
_RULES = (
    _(
        "Get closer to 21 than the dealer without going over. Faces count 10, and aces 11 or 1. "
        "The dealer plays last, and draws until 17. A win pays as much as the bet, and 21 on the "
        "first two cards half as much again."
    ),
    _(
        "On two cards you may {prefix}double (twice the bet, one last card), {prefix}split equal "
        "values or {prefix}surrender half the bet. Where insurance is on, answer an ace with "
        "{prefix}insure or {prefix}no."
    ),
)
_MORE = (
    # TRANSLATORS: Keep `again`.
    _(
        "{prefix}join takes a seat and {prefix}deal starts at once. To bet, add an amount: "
        "{prefix}blackjack 50, {prefix}join 50. Say again, or {prefix}bet 30, for the next hand."
    ),
    # TRANSLATORS: Keep `hit` `stand` `double` `split` `h` `s` `d` `p`.
    _(
        "On your turn you can type hit, stand, double and split, or h, s, d and p, without a "
        "prefix. {prefix}hint suggests a move and {prefix}status shows the table. "
        "Scores: {prefix}blackjack stats, {prefix}blackjack top."
    ),
    _DUEL,
)


class BlackjackTeacher(Teacher[BlackjackState]):
    summary = _(
        "Blackjack: get closer to 21 than the dealer without going over. {prefix}blackjack opens a "
        "table. {prefix}card takes a card, {prefix}enough stops, {prefix}double doubles the bet "
        "for one last card. See {prefix}blackjack rules and {prefix}blackjack more."
    )
    topics: ClassVar = {"rules": _RULES, "more": _MORE, "duel": (_DUEL,)}

    def how_to_move(self, state: BlackjackState, seat: int, scene: Scene) -> Text:
        if seat in state.offered:
            return _("Type {prefix}insure to bet that the dealer has 21, or {prefix}no.")
        if seat != state.acting:
            return ""
        if state.hand.total >= BLACKJACK:  # in a duel
            return _("Type {prefix}enough to stop.")
        return _("Type {prefix}card to get closer to 21, or {prefix}enough to stop.")

    def lessons(self, state: BlackjackState, seat: int) -> dict[str, Text]:
        if seat != state.acting:
            return {}
        moves = legal_moves(state, seat)
        due: dict[str, Text] = {"aim": _("Stop close to 21: above it you are bust.")}
        if BlackjackMove.SPLIT in moves:
            due["split"] = _("A split plays your two cards as two hands.")
        if count(state.hand.cards)[1]:
            due["soft"] = _("Soft means that your ace counts 11, or 1 if need be.")
        has_bet = bool(state.seats[seat].stake)
        if BlackjackMove.DOUBLE in moves and has_bet:
            due["double"] = _("A double is twice the bet, for one last card.")
        elif BlackjackMove.DOUBLE in moves:
            due["free double"] = _("A double takes one last card.")
        if BlackjackMove.SURRENDER in moves and has_bet:
            due["surrender"] = _("A surrender gives up the hand for half the bet.")
        return due

    def is_face_up(self, state: BlackjackState) -> bool:
        return not state.rules.duel
