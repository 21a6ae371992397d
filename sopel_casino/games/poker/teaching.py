"""Draw poker for someone who does not know it."""

from typing import ClassVar

from sopel_casino.core.phrases import Text, _, sentences
from sopel_casino.games.cards import WILD, painted
from sopel_casino.games.poker.rules import PokerState
from sopel_casino.games.poker.wording import LIMIT
from sopel_casino.games.teaching import Teacher
from sopel_casino.games.wording import Scene

_LIMIT_IN_FULL = sentences(LIMIT, _("A WILD kept that way becomes an ace of any suit."))
_RULES = (
    sentences(
        _("Everyone gets five cards face up and draws once, and the best hand wins."),
        _LIMIT_IN_FULL,
    ),
    _(
        "Best first: five of a kind, straight flush, four of a kind, full house, flush, straight, "
        "three of a kind, two pair, pair, high card. A WILD is whichever card helps most."
    ),
)
_MORE = (
    # TRANSLATORS: Keep `deal` `draw` `keep` `fold`.
    _(
        "{prefix}poker 20 makes a pot of 20 chips each. {prefix}keep 2 5 holds those two and swaps "
        "the rest. {prefix}hint suggests a draw. Scores: {prefix}poker stats, {prefix}poker top. "
        "More: {prefix}poker help deal, draw, keep or fold."
    ),
)
_DEAL = _(
    "After {prefix}poker, others type {prefix}join or {prefix}deal for one of five seats. If you "
    "sit alone, the bot deals itself a hand and never draws to it."
)
_DRAW = _(
    "{prefix}draw 3 5, or {prefix}draw 35, swaps your third and fifth cards from the left. "
    "{prefix}draw alone holds all five. New cards come once everyone has chosen, and "
    "until then you can choose again."
)
_KEEP = _(
    "{prefix}keep 2 5, or {prefix}keep 25, holds your second and fifth cards from the left "
    "and swaps the others. {prefix}keep alone holds all five."
)
_FOLD = _(
    "{prefix}fold gives up the hand, before or after your draw, and so does leaving. "
    "If all but one fold, the hand goes to that player."
)


class PokerTeacher(Teacher[PokerState]):
    summary = _(
        "Five-card draw: swap cards once, and the best hand wins. {prefix}poker opens a table. "
        "{prefix}draw 1 4 swaps your first and fourth cards, {prefix}keep holds all five, "
        "{prefix}fold gives up. See {prefix}poker rules and {prefix}poker more."
    )
    topics: ClassVar = {
        "rules": _RULES,
        "more": _MORE,
        "deal": (_DEAL,),
        "draw": (_DRAW, _LIMIT_IN_FULL),
        "keep": (_KEEP, _LIMIT_IN_FULL),
        "fold": (_FOLD,),
    }

    def how_to_move(self, state: PokerState, seat: int, scene: Scene) -> Text:
        if seat not in state.choosing:
            return ""
        cards = state.seats[seat].cards
        # WILDs are shown last, and nobody should be taught to throw one away.
        place = max(place for place, card in enumerate(cards) if card != WILD)
        return _(
            "Type {prefix}draw {n} to swap your {card}, or {prefix}keep to hold all five.",
            n=place + 1,
            card=painted([cards[place]]),
        )

    def lessons(self, state: PokerState, seat: int) -> dict[str, Text]:
        aim = _("Swap up to three cards (four if you keep an ace), once, to make the best hand.")
        due: dict[str, Text] = {"aim": aim}
        if WILD in state.seats[seat].cards:
            due["wild"] = _("A WILD is whichever card helps most.")
        due["pairs"] = _("Cards of one rank belong together: hold those, and swap the rest.")
        return due

    def is_face_up(self, state: PokerState) -> bool:
        return True
