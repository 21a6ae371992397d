"""What one player is told on asking or erring: help, hints and refusals."""

from sopel_casino.core.phrases import Text, _, listed, ngettext, sentences
from sopel_casino.games.blackjack.hints import Hint, Reason
from sopel_casino.games.blackjack.legality import Fault, IllegalMove
from sopel_casino.games.blackjack.notation import spell
from sopel_casino.games.blackjack.rules import MOST_HANDS
from sopel_casino.games.blackjack.state import POINTS, Move, Seat, State
from sopel_casino.games.blackjack.wording.display import choices, total
from sopel_casino.games.cards import ACE, RANK_NAMES
from sopel_casino.games.wording import Scene, command

HELP = (
    # TRANSLATORS: Keep `again`.
    _(
        "{prefix}blackjack opens a table, {prefix}join takes a seat and {prefix}deal starts at "
        "once. To bet, add an amount: {prefix}blackjack 50, {prefix}join 50. Get closer to 21 than "
        "the dealer without going over: {prefix}card takes a card and {prefix}enough stops. Aces "
        "count 11 or 1, faces 10. Then say again, or {prefix}bet 30, for the next hand."
    ),
    # TRANSLATORS: Keep `hit` `stand` `double` `split` `h` `s` `d` `p`.
    _(
        "On two cards you may {prefix}double (twice the bet, one last card), {prefix}split equal "
        "values or {prefix}surrender half the bet. Where insurance is on, answer an ace with "
        "{prefix}insure or {prefix}no. {prefix}hint suggests a move and {prefix}status shows the "
        "table. On your turn hit, stand, double and split need no prefix, nor do h, s, d and p. "
        "Scores: {prefix}blackjack stats, {prefix}blackjack top."
    ),
)
DUEL_HELP = _(
    "{prefix}blackjack duel is for 2 to 7 players, with private hands and no dealer. Take "
    "turns with {prefix}card and {prefix}enough; the highest total up to 21 takes it."
)
WARNING = _("Type {prefix}card or {prefix}enough, or you will stand.")

_WHY_NOT = {
    (Fault.NOT_IN_A_DUEL, Move.DOUBLE): _("You cannot double in a duel."),
    (Fault.NOT_IN_A_DUEL, Move.SPLIT): _("You cannot split in a duel."),
    (Fault.NOT_IN_A_DUEL, Move.SURRENDER): _("You cannot surrender in a duel."),
    (Fault.CARD_TAKEN, Move.DOUBLE): _("You cannot double after taking a card."),
    (Fault.CARD_TAKEN, Move.SPLIT): _("You cannot split after taking a card."),
    (Fault.CARD_TAKEN, Move.SURRENDER): _("You cannot surrender after taking a card."),
    (Fault.UNEQUAL_CARDS, Move.SPLIT): _("You can split only two cards of equal value."),
    (Fault.TOO_MANY_HANDS, Move.SPLIT): ngettext(
        "You cannot split into more than {n} hand.",
        "You cannot split into more than {n} hands.",
        MOST_HANDS,
    ),
    (Fault.ALREADY_SPLIT, Move.SURRENDER): _("You cannot surrender after a split."),
}
_REASONS = {
    Reason.CANNOT_BUST: _("One card cannot bust you."),
    Reason.STANDING_IS_WORSE: _("Standing loses more often than drawing."),
    Reason.DEALER_MAY_BUST: _("Let the dealer risk the bust."),
    Reason.DRAWING_IS_WORSE: _("Another card would do more harm than good."),
    Reason.FAVOURITE: _("With one more card you are the favourite."),
    Reason.BETTER_AS_TWO: _("These cards do better as two hands."),
    Reason.CHEAPER_TO_GIVE_UP: _("Playing on costs more than half a bet on average."),
}


def refusal(state: State, seat: int, illegal: IllegalMove, scene: Scene) -> Text:
    if state.offered:
        return _refusal_before_peek(state, seat, illegal, scene)
    if state.acting is None:
        return _("This round is over. {prefix}blackjack opens another.")
    name = scene.names[state.acting]
    if illegal.fault is Fault.NO_INSURANCE and seat != state.acting:
        return _("No insurance is on offer. It is {name}'s turn.", name=name)
    if illegal.fault is Fault.NOT_YET:
        return _("It is {name}'s turn. Yours is still to come.", name=name)
    if illegal.fault is Fault.FINISHED:
        return _("Your hand is finished. It is {name}'s turn.", name=name)
    why = _why_not(illegal, state.seats[seat])
    # TRANSLATORS: {moves} is "!card or !enough".
    return sentences(why, _("Type {moves}.", moves=choices(state, illegal.wallet)))


def _refusal_before_peek(state: State, seat: int, illegal: IllegalMove, scene: Scene) -> Text:
    if illegal.fault is Fault.OTHERS_INSURING:
        names = listed(scene.names[other] for other in state.offered)
        return _("Insurance is still open to {names}. Play goes on in a moment.", names=names)
    why = _why_not(illegal, state.seats[seat])
    if illegal.move is Move.INSURE:
        return sentences(why, _("Type {prefix}no."))
    return sentences(why, _("Type {prefix}insure or {prefix}no."))


def _why_not(illegal: IllegalMove, seat: Seat) -> Text:
    if illegal.fault is Fault.NO_INSURANCE:
        return _("No insurance is on offer.")
    if illegal.fault is not Fault.TOO_FEW_CHIPS:
        return _WHY_NOT[illegal.fault, illegal.move]
    price = seat.insurance_price if illegal.move is Move.INSURE else seat.stake
    chips, wallet = ngettext("{n} chip", "{n} chips", price), illegal.wallet or 0
    if illegal.move is Move.INSURE:
        # TRANSLATORS: {chips} is "25 chips".
        return _("To insure takes {chips} more, and you have {n}.", chips=chips, n=wallet)
    if illegal.move is Move.DOUBLE:
        return _("To double takes {chips} more, and you have {n}.", chips=chips, n=wallet)
    return _("To split takes {chips} more, and you have {n}.", chips=chips, n=wallet)


def hint(state: State, hint: Hint) -> Text:
    move = command(spell(hint.move))
    if hint.reason is Reason.POOR_ODDS:
        return _(
            "{move} (it pays 2:1, but an ace hides a ten less than one time in three)", move=move
        )
    hand = total(state.hand)
    rivals = ngettext("{n} rival", "{n} rivals", len(state.contenders) - 1)
    match hint.reason:
        case Reason.NO_CARD_HELPS:
            # TRANSLATORS: {move} is a command, and {hand} a total: "20", "soft 19".
            return _("{move} (no card can help {hand})", move=move, hand=hand)
        case Reason.TOO_LOW_FOR_DUEL:
            # TRANSLATORS: {rivals} is "2 rivals".
            return _(
                "{move} ({hand} is too low against {rivals})", move=move, hand=hand, rivals=rivals
            )
        case Reason.ENOUGH_FOR_DUEL:
            return _(
                "{move} ({hand} is worth keeping against {rivals})",
                move=move,
                hand=hand,
                rivals=rivals,
            )
    points = POINTS[state.dealer.cards[0]]
    card = RANK_NAMES[ACE] if points == 1 else points
    return sentences(
        # TRANSLATORS: {card} is a number, or "ace" without an article.
        _("{move} ({hand} against the dealer's {card}).", move=move, hand=hand, card=card),
        _REASONS[hint.reason],
    )
