"""A hint as the words to type, and why."""

from sopel_casino.core.phrases import Text, _, joined, ngettext
from sopel_casino.games.uno.hints import Hint, Reason
from sopel_casino.games.uno.moves import Call, Catch, Challenge, Draw, Move, NameColour, Play
from sopel_casino.games.uno.notation import spell
from sopel_casino.games.uno.wording.display import show_card, show_colour
from sopel_casino.games.wording import Scene, command


def advice(hint: Hint, scene: Scene) -> Text:
    move, colour = _typed(hint.move, scene), show_colour(hint.colour)
    cards = joined(" ", map(show_card, hint.then))
    return {
        # TRANSLATORS: In every hint, {move} is what to type: "pl b4", "dr".
        Reason.CALL_MISSED: _("{move}: someone has not called UNO.", move=move),
        Reason.CALL_OWED: _("{move}: call it before someone catches you.", move=move),
        Reason.LIKELY_BLUFF: _(
            "{move}: catching a bluff is worth the risk of two more cards.", move=move
        ),
        Reason.LIKELY_LEGAL: _(
            "{move}: that card was probably legal, and a wrong challenge costs two more.", move=move
        ),
        Reason.NOTHING_FITS: _("{move}: you have nothing to play.", move=move),
        Reason.BETTER_LATER: _("{move}: what you could play is worth more later.", move=move),
        Reason.SAVES_WILD: _("{move}: save your wild for the finish.", move=move),
        # TRANSLATORS: It is their last card, so they win.
        Reason.GOES_OUT: _("{move}: it takes you out.", move=move),
        # TRANSLATORS: They get another turn, and can then play {cards}.
        Reason.GOES_AGAIN: _("{move}: you go again, with {cards}.", move=move, cards=cards),
        Reason.GOES_AGAIN_AND_OUT: _(
            "{move}: you go again, with {cards} to go out.", move=move, cards=cards
        ),
        Reason.PASSES_PENALTY: _("{move}: it passes the penalty on.", move=move),
        Reason.SWAPS_FOR_FEWER: _("{move}: it gets you a shorter hand.", move=move),
        Reason.SWAPS_ANYWAY: _(
            "{move}: it costs you your hand, but waiting would cost more.", move=move
        ),
        Reason.KEEPS_HAND: _("{move}: a swap would not pay now.", move=move),
        Reason.BLUFFS: _("{move}: a bluff, but worth the risk.", move=move),
        # TRANSLATORS: It delays a player who has nearly won.
        Reason.HOLDS_UP_RIVAL: _(
            "{move}: it holds up the next player, who is nearly out.", move=move
        ),
        Reason.HARD_TO_ANSWER: _(
            "{move}: the next player probably cannot answer it in {colour}.",
            move=move,
            colour=colour,
        ),
        Reason.MORE_IN_COLOUR: ngettext(
            "{move}: you have {n} more card in {colour} to follow it.",
            "{move}: you have {n} more cards in {colour} to follow it.",
            hint.left_in_colour,
            move=move,
            colour=colour,
        ),
        Reason.ONLY_CARD: _("{move}: it is the only card that fits.", move=move),
        Reason.STRONGEST_HAND: _("{move}: it leaves you the strongest hand.", move=move),
    }[hint.reason]


def _typed(move: Move, scene: Scene) -> Text:
    match move:
        case Play(card, colour, call, target):
            name = "" if target is None else scene.names[target]
            words = ("pl", spell(card), colour.name.lower() if colour else name, "uno" * call)
            return " ".join(filter(None, words))
        case NameColour(colour):
            return f"co {colour.name.lower()}"
        case Challenge() | Catch():
            return command("challenge")
        case Call():
            return "UNO"
    return "dr" if isinstance(move, Draw) else "pa"
