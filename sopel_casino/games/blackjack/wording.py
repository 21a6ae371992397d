"""A round as lines of chat. Whatever a step's events, the channel gets one line."""

from collections.abc import Sequence

from sopel_casino.chat.messages import Kind
from sopel_casino.games.base import Say, Scene
from sopel_casino.games.blackjack import events
from sopel_casino.games.blackjack.legality import allows
from sopel_casino.games.blackjack.notation import typed
from sopel_casino.games.blackjack.settlement import against_dealer, duel_winners
from sopel_casino.games.blackjack.state import BLACKJACK, Hand, Move, Seat, State, Status
from sopel_casino.games.cards import FACE_DOWN, painted
from sopel_casino.games.outcome import Placing, Verdict
from sopel_casino.text import Ink, counted, listed, paint, sections

_MOST_HANDS_REPEATED = 4
"""A result repeats every hand only while that leaves it one line long."""

_EXTRA_MOVES = (Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_STATUS_WORDS = {
    Status.DONE: "stands",
    Status.DOUBLED: "doubled",
    Status.SURRENDERED: "surrendered",
}
_VERBS = {Verdict.WIN: "wins", Verdict.PUSH: "pushes", Verdict.LOSS: "loses"}


def narrate(state: State, happened: Sequence[events.Event], scene: Scene) -> list[Say]:
    shown = {event.seat: event.hands for event in happened if isinstance(event, events.Shown)}
    news = [_news(event, scene, state.rules.duel) for event in happened]
    if isinstance(ended := happened[-1], events.Ended):
        result = _duel_result(ended, scene) if state.rules.duel else _result(ended, shown, scene)
        return [Say(sections(*news, *result), kind=Kind.RESULT)]
    says = []
    if text := sections(*news, *(_seat(scene.names[seat], hands) for seat, hands in shown.items())):
        says.append(Say(text, prompt=prompt(state, scene, with_hand=state.acting not in shown)))
    for event in happened:
        if isinstance(event, events.Received):
            says.append(own_hand(state, event.seat, scene, drew=len(event.hand.cards) > 2))
    return says


def table(state: State, scene: Scene) -> Say:
    """All that an onlooker may see."""
    seats = zip(scene.names, state.seats, strict=True)
    if state.rules.duel:
        text = ", ".join(
            f"{name} holds {len(seat.hands[0].cards)} cards"
            for name, seat in seats
            if not seat.conceded
        )
    else:
        text = sections(*(_seat(name, seat.hands) for name, seat in seats))
    return Say(text, prompt=prompt(state, scene, with_hand=False))


def prompt(state: State, scene: Scene, *, with_hand: bool) -> str:
    if state.acting is None:
        return ""
    name, seat = scene.names[state.acting], state.seats[state.acting]
    turn = f"Turn: {name}, "
    if len(seat.hands) > 1:
        turn += f"hand {(seat.playing or 0) + 1} of {len(seat.hands)}, "
    turn += choices(state, scene.prefix)
    if state.rules.duel:
        return turn
    dealer = f"Dealer: {painted(state.dealer.cards[:1])} {FACE_DOWN}"
    return sections(_seat(name, seat.hands) if with_hand else "", dealer, turn)


def choices(state: State, prefix: str, wallet: int | None = None) -> str:
    text = f"{typed(Move.HIT, prefix)} or {typed(Move.STAND, prefix)}"
    extras = [typed(move, prefix) for move in _EXTRA_MOVES if allows(state, move, wallet)]
    return f"{text} (also {', '.join(extras)})" if extras else text


def own_hand(state: State, seat: int, scene: Scene, *, drew: bool = False) -> Say:
    """A duellist's private line."""
    hand = state.seats[seat].hands[0]
    when = "" if seat == state.acting else " on your turn"
    if hand.status is not Status.OPEN:
        advice = ""
    elif hand.total >= BLACKJACK:
        advice = f"Type {typed(Move.STAND, scene.prefix)}{when}, and nobody can tell."
    else:
        advice = choices(state, scene.prefix) + when
    news = f"You drew {painted(hand.cards[-1:])}." if drew else ""
    return Say(sections(news, f"Your cards: {_counted(hand)}", advice), seat, Kind.HAND)


def _news(event: events.Event, scene: Scene, duel: bool) -> str:
    match event:
        case events.DealtFaceDown():
            return "Two cards each, dealt in private. The highest total up to 21 takes it."
        case events.StoodFaceDown(seat, cards_held):
            return f"{scene.names[seat]} stands on {cards_held} cards."
        case events.TimedOut(seat):
            return f"{scene.names[seat]} is out of time and stands."
        case events.Left(seat) if duel:
            return f"{scene.names[seat]} leaves the duel."
        case events.Left(seat):
            return f"{scene.names[seat]} leaves; their cards stay in play."
    return ""


def _counted(hand: Hand, status: str = "") -> str:
    remark = ", bust" if hand.bust else ", blackjack!" if hand.natural else ""
    return f"{painted(hand.cards)} {hand.total}{status}{remark}"


def _seat(name: str, hands: Sequence[Hand], *, final: bool = False) -> str:
    return f"{name}: {' / '.join(_hand(hand, final) for hand in hands)}"


def _hand(hand: Hand, final: bool) -> str:
    goes_without_saying = hand.status is Status.DONE and (final or hand.bust or hand.natural)
    if hand.status is Status.OPEN or goes_without_saying:
        return _counted(hand)
    return _counted(hand, f", {_STATUS_WORDS[hand.status]}")


def _result(ended: events.Ended, shown: dict[int, tuple[Hand, ...]], scene: Scene) -> list[str]:
    few = sum(len(seat.hands) for seat in ended.seats) <= _MOST_HANDS_REPEATED
    hands = [
        _seat(scene.names[index], seat.hands, final=True)
        for index, seat in enumerate(ended.seats)
        if few or index in shown
    ]
    placings = [against_dealer(seat, ended.dealer) for seat in ended.seats]
    summary = ", ".join(map(_verdict, scene.names, ended.seats, placings))
    verdicts = {placing.verdict for placing in placings}
    if Verdict.LOSS in verdicts and Verdict.WIN not in verdicts:
        says_more = len(verdicts) > 1 or any(seat.stake for seat in ended.seats)
        summary = f"The dealer wins; {summary}" if says_more else "The dealer wins"
    return [*hands, f"Dealer: {_counted(ended.dealer)}", paint(f"{summary}.", Ink.BOLD)]


def _verdict(name: str, seat: Seat, placing: Placing) -> str:
    text = f"{name} {_VERBS[placing.verdict]}"
    if not seat.stake:
        return text
    if placing.verdict is Verdict.PUSH:
        return f"{text} ({counted(placing.payout, 'chip')} back)"
    return f"{text} {counted(abs(placing.payout - seat.staked), 'chip')}"


def _duel_result(ended: events.Ended, scene: Scene) -> list[str]:
    hands = [
        _seat(name, seat.hands, final=True)
        for name, seat in zip(scene.names, ended.seats, strict=True)
        if not seat.conceded
    ]
    winners = duel_winners(ended.seats)
    if len(hands) == 1:
        summary = f"{scene.names[winners[0]]} wins as the last player left."
    elif winners:
        names = listed([scene.names[seat] for seat in winners])
        verb = "wins" if len(winners) == 1 else "tie and win"
        summary = f"{names} {verb} with {ended.seats[winners[0]].hands[0].total}."
    else:
        summary = "Everyone still in is bust, so it is a push."
    return [*hands, paint(summary, Ink.BOLD)]
