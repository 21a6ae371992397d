"""Hold'em for someone who does not know it."""

from typing import ClassVar

from sopel_casino.core.phrases import Text, _, sentences
from sopel_casino.games.holdem.rules import State, choices
from sopel_casino.games.teaching import Teacher
from sopel_casino.games.wording import Scene

# TRANSLATORS: Keep `c` `min` `half` `pot` `3x` `3bb`.
_MOVES = _(
    "On your turn: {prefix}check passes when there is no bet, {prefix}call matches one, and c does "
    "whichever applies. {prefix}bet 40 or {prefix}raise 100 (to 100) put in more; min, half, pot, "
    "2/3, 3x and 3bb work as amounts. {prefix}allin bets everything, {prefix}fold gives up. "
    "Ahead of your turn: {prefix}check/fold, {prefix}check or {prefix}call."
)
_RANKING = _(
    "Hands, from the best: straight flush, four of a kind, full house, flush, straight, three of a "
    "kind, two pair, pair, high card. Between equal hands the highest other cards decide; suits "
    "never do."
)
_RULES = (
    _(
        "You get two cards, and all share five on the board. The button marks the dealer's seat, "
        "and moves on each hand; the next two players must bet the blinds. You bet after the "
        "deal, and when the board has three, four and five cards, until all have matched the "
        "highest bet or folded."
    ),
    _(
        "A bet is at least the big blind, and a raise at least as large as the last one. You "
        "can always go all in for less, and then win from each player only as much as you put "
        "in; the others play for a side pot."
    ),
    _RANKING,
)
_MORE = (
    _(
        "{prefix}holdem opens a free table, {prefix}holdem 500 one where you bet 500 of your "
        "chips, and {prefix}holdem tournament a sit-and-go. {prefix}hand shows your cards, "
        "{prefix}status the table, and {prefix}hint a good move at a free table. {prefix}sitout "
        "misses hands, and {prefix}leave cashes out."
    ),
    _MOVES,
)


class HoldemTeacher(Teacher[State]):
    summary = _(
        "Hold'em: make the best five cards from your two and the five on the board, or bet so that "
        "all others fold. {prefix}holdem opens a table. {prefix}call stays in, {prefix}raise 40 "
        "bets more, {prefix}fold gives up, {prefix}leave leaves. See {prefix}holdem rules and "
        "{prefix}holdem more."
    )
    topics: ClassVar = {"rules": _RULES, "more": _MORE, "moves": (_MOVES,), "hands": (_RANKING,)}

    def how_to_move(self, state: State, seat: int, scene: Scene) -> Text:
        """Also ahead of the seat's turn, since its cards come only once a street."""
        if state.over or not state.seats[seat].contends or state.seats[seat].all_in:
            return ""
        if seat != state.turn:
            return _("On your turn {prefix}call stays in, and {prefix}fold gives up.")
        open_ = choices(state, seat)
        stay = _("Type {prefix}check to stay in for free.")
        if n := open_.to_call:
            stay = _("Type {prefix}call to pay {n} and stay in, or {prefix}fold to give up.", n=n)
        if open_.no_raise is not None:
            return stay
        if state.price:
            return sentences(stay, _("{prefix}raise {n} bets more.", n=open_.least))
        return sentences(stay, _("{prefix}bet {n} makes the others pay.", n=open_.least))

    def lessons(self, state: State, seat: int) -> dict[str, Text]:
        if not state.board:
            due: dict[str, Text] = {
                "aim": _("The best five of your two cards and five shared ones win.")
            }
            if seat in state.blind_seats:
                due["blind"] = _("Your blind is a forced bet, and counts towards a call.")
        else:
            due = {"board": _("Everyone shares the cards on the board.")}
        if len(state.board) == len(state.full_board):
            due["river"] = _("No more cards come: after these bets the hands are shown.")
        due["leave"] = _("When you have had enough, type {prefix}leave.")
        return due
