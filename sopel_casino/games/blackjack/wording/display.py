"""Hands and prompts: the pieces that lines are made of."""

from collections.abc import Sequence

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Text, _, joined, ngettext, pgettext, sections
from sopel_casino.games.blackjack.legality import allows
from sopel_casino.games.blackjack.notation import spell
from sopel_casino.games.blackjack.state import BLACKJACK, Hand, Move, State, Status, count
from sopel_casino.games.cards import FACE_DOWN, painted
from sopel_casino.games.wording import Say, Scene, command

_EXTRA_MOVES = (Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_STATUS_LABELS = {
    # TRANSLATORS: "bob: [K♠] [8♦] 18, stands".
    Status.DONE: pgettext("after a total", "stands"),
    Status.DOUBLED: pgettext("after a total", "doubled"),
    Status.SURRENDERED: pgettext("after a total", "surrendered"),
}


def table(state: State, scene: Scene) -> Say:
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
        text = sections(*(show_seat(name, seat.hands) for name, seat in seats))
    return Say(text, prompt=prompt(state, scene, with_hand=False))


def prompt(state: State, scene: Scene, *, with_hand: bool) -> Text:
    if state.offered:
        names = joined(", ", (scene.names[seat] for seat in state.offered))
        offer = _(
            "Turn: {names}, {prefix}insure (half the bet, pays 2:1) or {prefix}no", names=names
        )
        return sections(_up_card(state), offer)
    if state.acting is None:
        return ""
    name, seat = scene.names[state.acting], state.seats[state.acting]
    moves = choices(state, scene.wallets.get(state.acting))
    # TRANSLATORS: {moves} is "!card or !enough".
    turn = _("Turn: {name}, {moves}", name=name, moves=moves)
    if state.rules.duel:
        return turn
    if len(seat.hands) > 1:
        turn = _(
            "Turn: {name}, hand {number} of {hands}, {moves}",
            name=name,
            number=(seat.playing or 0) + 1,
            hands=len(seat.hands),
            moves=moves,
        )
    return sections(show_seat(name, seat.hands) if with_hand else "", _up_card(state), turn)


def _up_card(state: State) -> Text:
    return _("Dealer: {cards}", cards=joined(" ", (painted(state.dealer.cards[:1]), FACE_DOWN)))


def choices(state: State, wallet: int | None) -> Text:
    extras = [command(spell(move)) for move in _EXTRA_MOVES if allows(state, move, wallet)]
    if extras:
        return _("{prefix}card or {prefix}enough (also {moves})", moves=joined(", ", extras))
    return _("{prefix}card or {prefix}enough")


def own_hand(state: State, seat: int, *, drew: bool = False) -> Say:
    """A duellist's private line."""
    hand = state.seats[seat].hands[0]
    last = painted(hand.cards[-1:])
    news = pgettext("blackjack", "You drew {cards}.", cards=last) if drew else ""
    cards = _("Your cards: {cards}", cards=with_total(hand))
    return Say(sections(news, cards, _duel_choices(state, seat, hand)), seat, Kind.HAND)


def _duel_choices(state: State, seat: int, hand: Hand) -> Text:
    if hand.status is not Status.OPEN:
        return ""
    if hand.total < BLACKJACK:
        if seat == state.acting:
            return choices(state, None)
        return _("{prefix}card or {prefix}enough on your turn")
    if seat == state.acting:
        # TRANSLATORS: In a duel, to someone with 21 or more: the others cannot know.
        return _("Type {prefix}enough, and nobody can tell.")
    return _("Type {prefix}enough on your turn, and nobody can tell.")


def total(hand: Hand) -> Text:
    """A 21 is never called soft, since no card can follow."""
    points, soft = count(hand.cards)
    # TRANSLATORS: A total with an ace that counts 11.
    return _("soft {total}", total=points) if soft and points < BLACKJACK else str(points)


def with_total(hand: Hand, status: Text = "") -> Text:
    remark = (
        pgettext("after a total", "bust")
        if hand.bust
        else pgettext("after a total", "blackjack!")
        if hand.natural
        else ""
    )
    return joined(", ", (joined(" ", (painted(hand.cards), total(hand))), status, remark))


def show_seat(name: str, hands: Sequence[Hand], *, final: bool = False) -> Text:
    return _(
        "{name}: {cards}", name=name, cards=joined(" / ", (_hand(hand, final) for hand in hands))
    )


def _hand(hand: Hand, final: bool) -> Text:
    goes_without_saying = hand.status is Status.DONE and (final or hand.bust or hand.natural)
    if hand.status is Status.OPEN or goes_without_saying:
        return with_total(hand)
    return with_total(hand, _STATUS_LABELS[hand.status])
