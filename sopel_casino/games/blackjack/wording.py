"""Everything that players read at blackjack.

Whatever a step's events, the channel gets one line, which ends with the prompt. The play comes
first here, then the hands and prompts that lines are made of, then refusals and hints.
"""

from collections.abc import Collection, Sequence

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import (
    Painted,
    Text,
    _,
    joined,
    listed,
    ngettext,
    pgettext,
    sections,
    sentences,
)
from sopel_casino.core.text import Ink
from sopel_casino.games.blackjack import events
from sopel_casino.games.blackjack.computer import BlackjackHint, BlackjackReason
from sopel_casino.games.blackjack.engine import against_dealer, chips_won, dealer_wins, duel_winners
from sopel_casino.games.blackjack.rules import (
    BLACKJACK,
    INSURANCE_PAYS,
    MOST_HANDS,
    POINTS,
    BlackjackFault,
    BlackjackMove,
    BlackjackSeat,
    BlackjackState,
    Hand,
    HandStatus,
    IllegalBlackjackMove,
    count,
    legal_moves,
    spell,
)
from sopel_casino.games.cards import ACE, FACE_DOWN, RANK_NAMES, painted
from sopel_casino.games.events import Asked, Event, HandAsked, Left, Objection, TimedOut, Topic
from sopel_casino.games.outcome import Verdict
from sopel_casino.games.wording import Say, Scene, Wording, command, dealt_to, on_turn


class BlackjackWording(Wording[BlackjackState]):
    def narrate(self, state: BlackjackState, events: Sequence[Event], scene: Scene) -> list[Say]:
        says = _narrate_play(state, events, scene)
        for event in events:
            match event:
                case Asked(Topic.STATUS):
                    says.append(_table(state, scene))
                case Asked(Topic.TURN):
                    says.append(Say(_prompt(state, scene, with_hand=True)))
                case HandAsked(seat):
                    says.append(own_hand(state, seat))
                case BlackjackHint(seat):
                    says.append(Say(_hint(state, event), seat))
        return says

    def warn(self, warning: Event) -> Text:
        return _("Type {prefix}card or {prefix}enough, or you will stand.")

    def explain(self, state: BlackjackState, seat: int, objection: Objection, scene: Scene) -> Text:
        assert isinstance(objection, IllegalBlackjackMove)
        return _refusal(state, seat, objection, scene)


_MOST_HANDS_REPEATED = 4
"""A result repeats every hand only while that leaves it one line long."""


def _narrate_play(state: BlackjackState, happened: Sequence[Event], scene: Scene) -> list[Say]:
    shown = {
        event.seat: event.hands for event in happened if isinstance(event, events.HandsChanged)
    }
    news = [_news(event, scene, state) for event in happened]
    if ended := next((event for event in happened if isinstance(event, events.RoundEnded)), None):
        result = _duel_result(ended, scene) if state.rules.duel else _result(ended, shown, scene)
        return [Say(sections(*news, *result), kind=Kind.RESULT)]
    says = []
    seats = [show_seat(scene.names[seat], hands) for seat, hands in shown.items()]
    if text := sections(*news, *seats):
        says.append(Say(text, prompt=_prompt(state, scene, with_hand=state.acting not in shown)))
    for event in happened:
        if isinstance(event, events.Received):
            says.append(own_hand(state, event.seat, drew=len(event.hand.cards) > 2))
        elif isinstance(event, events.Answered):
            answer = _("You are insured.") if event.is_insured else _("No insurance for you.")
            says.append(Say(sentences(answer, _("Play goes on in a moment.")), event.seat))
    return says


def _news(event: Event, scene: Scene, state: BlackjackState) -> Text:
    match event:
        case events.DealtFaceDown():
            return sentences(dealt_to(scene.names), _("The highest total up to 21 takes it."))
        case events.StoodFaceDown(seat, cards_held):
            return ngettext(
                "{nick} stands on {n} card.",
                "{nick} stands on {n} cards.",
                cards_held,
                nick=scene.names[seat],
            )
        case events.Peeked():
            return _peek(event, scene)
        case TimedOut(seat):
            return _("{nick} is out of time and stands.", nick=scene.names[seat])
        case Left(seat) if not state.seats[seat].hands:
            return _("{nick} leaves the table.", nick=scene.names[seat])
        case Left(seat) if state.rules.duel:
            return _("{nick} leaves the duel.", nick=scene.names[seat])
        case Left(seat):
            return _("{nick} leaves; their cards stay in play.", nick=scene.names[seat])
    return ""


def _peek(peeked: events.Peeked, scene: Scene) -> Text:
    """The answers to the offer are told here, all at once."""
    insured = [(name, n) for name, n in zip(scene.names, peeked.insurance, strict=True) if n]
    if peeked.natural:
        paid = [_insurance(name, chips * INSURANCE_PAYS) for name, chips in insured]
        # TRANSLATORS: {players} is "alice 50 chips and bob 20 chips".
        return _("Insurance pays: {players}.", players=listed(paid)) if paid else ""
    lost = listed(_insurance(name, chips) for name, chips in insured)
    return sentences(
        _("The dealer has no blackjack."),
        _("Insurance lost: {players}.", players=lost) if lost else "",
    )


def _insurance(name: str, chips: int) -> Text:
    return ngettext("{name} {n} chip", "{name} {n} chips", chips, name=name)


def _result(ended: events.RoundEnded, shown: Collection[int], scene: Scene) -> list[Text]:
    few = sum(len(seat.hands) for seat in ended.seats) <= _MOST_HANDS_REPEATED
    hands = [
        show_seat(scene.names[index], seat.hands, final=True)
        for index, seat in enumerate(ended.seats)
        if seat.hands and (few or index in shown)
    ]
    seats = zip(scene.names, ended.seats, strict=True)
    summary = sentences(*(_verdict(name, seat, ended.dealer) for name, seat in seats if seat.hands))
    if dealer_wins(ended.seats, ended.dealer) and not any(seat.stake for seat in ended.seats):
        summary = _("The dealer wins.")
    dealer = _("Dealer: {cards}", cards=with_total(ended.dealer))
    return [*hands, dealer, Painted(summary, Ink.BOLD)]


def _verdict(nick: str, seat: BlackjackSeat, dealer: Hand) -> Text:
    chips = abs(chips_won(seat, dealer))
    match against_dealer(seat, dealer).verdict:
        case Verdict.WIN if seat.stake:
            return ngettext("{nick} wins {n} chip.", "{nick} wins {n} chips.", chips, nick=nick)
        case Verdict.WIN:
            return _("{nick} wins.", nick=nick)
        case Verdict.PUSH if seat.stake:
            return ngettext(
                "{nick} pushes ({n} chip back).",
                "{nick} pushes ({n} chips back).",
                seat.on_hands,
                nick=nick,
            )
        case Verdict.PUSH:
            # TRANSLATORS: A tie with the dealer.
            return _("{nick} pushes.", nick=nick)
    if seat.stake:
        return ngettext("{nick} loses {n} chip.", "{nick} loses {n} chips.", chips, nick=nick)
    return _("{nick} loses.", nick=nick)


def _duel_result(ended: events.RoundEnded, scene: Scene) -> list[Text]:
    hands = [
        show_seat(name, seat.hands, final=True)
        for name, seat in zip(scene.names, ended.seats, strict=True)
        if not seat.conceded
    ]
    winners = duel_winners(ended.seats)
    names = listed(scene.names[seat] for seat in winners)
    total = ended.seats[winners[0]].hands[0].total if winners else 0
    if len(hands) == 1:
        summary = _("{nick} wins as the last player left.", nick=names)
    elif len(winners) == 1:
        # TRANSLATORS: {total} is the hand's total: 20.
        summary = _("{nick} wins with {total}.", nick=names, total=total)
    elif winners:
        summary = _("{names} tie and win with {total}.", names=names, total=total)
    else:
        summary = _("Everyone still in is bust, so it is a push.")
    return [*hands, Painted(summary, Ink.BOLD)]


_EXTRA_MOVES = (BlackjackMove.DOUBLE, BlackjackMove.SPLIT, BlackjackMove.SURRENDER)
_STATUS_LABELS = {
    # TRANSLATORS: "bob: [K♠] [8♦] 18, stands".
    HandStatus.DONE: pgettext("after a total", "stands"),
    HandStatus.DOUBLED: pgettext("after a total", "doubled"),
    HandStatus.SURRENDERED: pgettext("after a total", "surrendered"),
}


def _table(state: BlackjackState, scene: Scene) -> Say:
    """All that an onlooker may see."""
    seats = zip(scene.names, state.seats, strict=True)
    if state.rules.duel:
        held = [(name, len(seat.hands[0].cards)) for name, seat in seats if not seat.conceded]
        counts = (
            ngettext("{nick} holds {n} card", "{nick} holds {n} cards", n, nick=name)
            for name, n in held
        )
        text = joined(", ", counts)
    else:
        text = sections(*(show_seat(name, seat.hands) for name, seat in seats if seat.hands))
    return Say(text, prompt=_prompt(state, scene, with_hand=False))


def _prompt(state: BlackjackState, scene: Scene, *, with_hand: bool) -> Text:
    if state.offered:
        names = joined(", ", (on_turn(scene.names[seat]) for seat in state.offered))
        offer = _(
            "Turn: {names}, {prefix}insure (half the bet, pays 2:1) or {prefix}no", names=names
        )
        return sections(_up_card(state), offer)
    if state.acting is None:
        return ""
    name, seat = scene.names[state.acting], state.seats[state.acting]
    moves = _choices(state, scene.wallets.get(state.acting))
    # TRANSLATORS: {moves} is "!card or !enough".
    turn = _("Turn: {name}, {moves}", name=on_turn(name), moves=moves)
    if state.rules.duel:
        return turn
    if len(seat.hands) > 1:
        turn = _(
            "Turn: {name}, hand {number} of {hands}, {moves}",
            name=on_turn(name),
            number=(seat.playing or 0) + 1,
            hands=len(seat.hands),
            moves=moves,
        )
    return sections(show_seat(name, seat.hands) if with_hand else "", _up_card(state), turn)


def _up_card(state: BlackjackState) -> Text:
    return _("Dealer: {cards}", cards=joined(" ", (painted(state.dealer.cards[:1]), FACE_DOWN)))


def _choices(state: BlackjackState, wallet: int | None) -> Text:
    moves = legal_moves(state, state.acting or 0, wallet)
    extras = [command(spell(move)) for move in _EXTRA_MOVES if move in moves]
    if extras:
        return _("{prefix}card or {prefix}enough (also {moves})", moves=joined(", ", extras))
    return _("{prefix}card or {prefix}enough")


def own_hand(state: BlackjackState, seat: int, *, drew: bool = False) -> Say:
    """A duellist's private line."""
    hand = state.seats[seat].hands[0]
    last = painted(hand.cards[-1:])
    news = pgettext("blackjack", "You drew {cards}.", cards=last) if drew else ""
    cards = _("Your cards: {cards}", cards=with_total(hand))
    return Say(sections(news, cards, _duel_choices(state, seat, hand)), seat, Kind.HAND)


def _duel_choices(state: BlackjackState, seat: int, hand: Hand) -> Text:
    if hand.status is not HandStatus.OPEN:
        return ""
    if hand.total < BLACKJACK:
        if seat == state.acting:
            return _choices(state, None)
        return _("{prefix}card or {prefix}enough on your turn")
    if seat == state.acting:
        # TRANSLATORS: In a duel, to someone with 21 or more: the others cannot know.
        return _("Type {prefix}enough, and nobody can tell.")
    return _("Type {prefix}enough on your turn, and nobody can tell.")


def _total(hand: Hand) -> Text:
    """A 21 is never called soft, since no card can follow."""
    points, soft = count(hand.cards)
    # TRANSLATORS: A total with an ace that counts 11.
    return _("soft {total}", total=points) if soft and points < BLACKJACK else str(points)


def worth(hand: Hand, status: Text = "") -> Text:
    remark = (
        pgettext("after a total", "bust")
        if hand.bust
        else pgettext("after a total", "blackjack!")
        if hand.natural
        else ""
    )
    return joined(", ", (_total(hand), status, remark))


def with_total(hand: Hand, status: Text = "") -> Text:
    return joined(" ", (painted(hand.cards), worth(hand, status)))


def show_seat(name: str, hands: Sequence[Hand], *, final: bool = False) -> Text:
    return _(
        "{name}: {cards}", name=name, cards=joined(" / ", (_hand(hand, final) for hand in hands))
    )


def _hand(hand: Hand, final: bool) -> Text:
    goes_without_saying = hand.status is HandStatus.DONE and (final or hand.bust or hand.natural)
    if hand.status is HandStatus.OPEN or goes_without_saying:
        return with_total(hand)
    return with_total(hand, _STATUS_LABELS[hand.status])


_WHY_NOT = {
    (BlackjackFault.NOT_IN_A_DUEL, BlackjackMove.DOUBLE): _("You cannot double in a duel."),
    (BlackjackFault.NOT_IN_A_DUEL, BlackjackMove.SPLIT): _("You cannot split in a duel."),
    (BlackjackFault.NOT_IN_A_DUEL, BlackjackMove.SURRENDER): _("You cannot surrender in a duel."),
    (BlackjackFault.CARD_TAKEN, BlackjackMove.DOUBLE): _("You cannot double after taking a card."),
    (BlackjackFault.CARD_TAKEN, BlackjackMove.SPLIT): _("You cannot split after taking a card."),
    (BlackjackFault.CARD_TAKEN, BlackjackMove.SURRENDER): _(
        "You cannot surrender after taking a card."
    ),
    (BlackjackFault.UNEQUAL_CARDS, BlackjackMove.SPLIT): _(
        "You can split only two cards of equal value."
    ),
    (BlackjackFault.TOO_MANY_HANDS, BlackjackMove.SPLIT): ngettext(
        "You cannot split into more than {n} hand.",
        "You cannot split into more than {n} hands.",
        MOST_HANDS,
    ),
    (BlackjackFault.ALREADY_SPLIT, BlackjackMove.SURRENDER): _(
        "You cannot surrender after a split."
    ),
}
_REASONS = {
    BlackjackReason.CANNOT_BUST: _("One card cannot bust you."),
    BlackjackReason.STANDING_IS_WORSE: _("Standing loses more often than drawing."),
    BlackjackReason.DEALER_MAY_BUST: _("Let the dealer risk the bust."),
    BlackjackReason.DRAWING_IS_WORSE: _("Another card would do more harm than good."),
    BlackjackReason.FAVOURITE: _("With one more card you are the favourite."),
    BlackjackReason.BETTER_AS_TWO: _("These cards do better as two hands."),
    BlackjackReason.CHEAPER_TO_GIVE_UP: _("Playing on costs more than half a bet on average."),
}


def _refusal(state: BlackjackState, seat: int, illegal: IllegalBlackjackMove, scene: Scene) -> Text:
    if state.offered:
        return _refusal_before_peek(state, seat, illegal, scene)
    if state.acting is None:
        return _("This round is over. {prefix}blackjack opens another.")
    name = scene.names[state.acting]
    if illegal.fault is BlackjackFault.NO_INSURANCE and seat != state.acting:
        return _("No insurance is on offer. It is {name}'s turn.", name=name)
    if illegal.fault is BlackjackFault.NOT_YET:
        return _("It is {name}'s turn. Yours is still to come.", name=name)
    if illegal.fault is BlackjackFault.FINISHED:
        return _("Your hand is finished. It is {name}'s turn.", name=name)
    why = _why_not(illegal, state.seats[seat])
    # TRANSLATORS: {moves} is "!card or !enough".
    return sentences(why, _("Type {moves}.", moves=_choices(state, illegal.wallet)))


def _refusal_before_peek(
    state: BlackjackState, seat: int, illegal: IllegalBlackjackMove, scene: Scene
) -> Text:
    if illegal.fault is BlackjackFault.OTHERS_INSURING:
        names = listed(scene.names[other] for other in state.offered)
        return _("Insurance is still open to {names}. Play goes on in a moment.", names=names)
    why = _why_not(illegal, state.seats[seat])
    if illegal.move is BlackjackMove.INSURE:
        return sentences(why, _("Type {prefix}no."))
    return sentences(why, _("Type {prefix}insure or {prefix}no."))


def _why_not(illegal: IllegalBlackjackMove, seat: BlackjackSeat) -> Text:
    if illegal.fault is BlackjackFault.NO_INSURANCE:
        return _("No insurance is on offer.")
    if illegal.fault is not BlackjackFault.TOO_FEW_CHIPS:
        return _WHY_NOT[illegal.fault, illegal.move]
    price = seat.insurance_price if illegal.move is BlackjackMove.INSURE else seat.stake
    chips, wallet = ngettext("{n} chip", "{n} chips", price), illegal.wallet or 0
    if illegal.move is BlackjackMove.INSURE:
        # TRANSLATORS: {chips} is "25 chips".
        return _("To insure takes {chips} more, and you have {n}.", chips=chips, n=wallet)
    if illegal.move is BlackjackMove.DOUBLE:
        return _("To double takes {chips} more, and you have {n}.", chips=chips, n=wallet)
    return _("To split takes {chips} more, and you have {n}.", chips=chips, n=wallet)


def _hint(state: BlackjackState, hint: BlackjackHint) -> Text:
    move = command(spell(hint.move))
    if hint.reason is BlackjackReason.POOR_ODDS:
        return _(
            "{move} (it pays 2:1, but an ace hides a ten less than one time in three)", move=move
        )
    hand = _total(state.hand)
    rivals = ngettext("{n} rival", "{n} rivals", len(state.contenders) - 1)
    match hint.reason:
        case BlackjackReason.NO_CARD_HELPS:
            # TRANSLATORS: {move} is a command, and {hand} a total: "20", "soft 19".
            return _("{move} (no card can help {hand})", move=move, hand=hand)
        case BlackjackReason.TOO_LOW_FOR_DUEL:
            # TRANSLATORS: {rivals} is "2 rivals".
            return _(
                "{move} ({hand} is too low against {rivals})", move=move, hand=hand, rivals=rivals
            )
        case BlackjackReason.ENOUGH_FOR_DUEL:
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
