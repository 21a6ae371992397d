"""A round as lines of chat. Whatever a step's events, the channel gets one line."""

from collections.abc import Collection, Sequence

from sopel_casino.chat.messages import Kind
from sopel_casino.games.blackjack import events
from sopel_casino.games.blackjack.settlement import against_dealer, duel_winners
from sopel_casino.games.blackjack.state import Seat, State
from sopel_casino.games.blackjack.wording.display import own_hand, prompt, show_seat, with_total
from sopel_casino.games.events import Event
from sopel_casino.games.outcome import Placing, Verdict
from sopel_casino.games.wording import Say, Scene
from sopel_casino.phrases import Painted, Text, _, listed, ngettext, sections, sentences
from sopel_casino.text import Ink

_MOST_HANDS_REPEATED = 4
"""A result repeats every hand only while that leaves it one line long."""


def narrate(state: State, happened: Sequence[Event], scene: Scene) -> list[Say]:
    shown = {event.seat: event.hands for event in happened if isinstance(event, events.Shown)}
    news = [_news(event, scene, state.rules.duel) for event in happened]
    if ended := next((event for event in happened if isinstance(event, events.Ended)), None):
        result = _duel_result(ended, scene) if state.rules.duel else _result(ended, shown, scene)
        return [Say(sections(*news, *result), kind=Kind.RESULT)]
    says = []
    seats = [show_seat(scene.names[seat], hands) for seat, hands in shown.items()]
    if text := sections(*news, *seats):
        says.append(Say(text, prompt=prompt(state, scene, with_hand=state.acting not in shown)))
    for event in happened:
        if isinstance(event, events.Received):
            says.append(own_hand(state, event.seat, drew=len(event.hand.cards) > 2))
    return says


def _news(event: Event, scene: Scene, duel: bool) -> Text:
    match event:
        case events.DealtFaceDown():
            return _("Two cards each, dealt in private. The highest total up to 21 takes it.")
        case events.StoodFaceDown(seat, cards_held):
            return ngettext(
                "{nick} stands on {n} card.",
                "{nick} stands on {n} cards.",
                cards_held,
                nick=scene.names[seat],
            )
        case events.TimedOut(seat):
            return _("{nick} is out of time and stands.", nick=scene.names[seat])
        case events.Left(seat) if duel:
            return _("{nick} leaves the duel.", nick=scene.names[seat])
        case events.Left(seat):
            return _("{nick} leaves; their cards stay in play.", nick=scene.names[seat])
    return ""


def _result(ended: events.Ended, shown: Collection[int], scene: Scene) -> list[Text]:
    few = sum(len(seat.hands) for seat in ended.seats) <= _MOST_HANDS_REPEATED
    hands = [
        show_seat(scene.names[index], seat.hands, final=True)
        for index, seat in enumerate(ended.seats)
        if few or index in shown
    ]
    placings = [against_dealer(seat, ended.dealer) for seat in ended.seats]
    summary = sentences(*map(_verdict, scene.names, ended.seats, placings))
    verdicts = {placing.verdict for placing in placings}
    if Verdict.LOSS in verdicts and Verdict.WIN not in verdicts:
        says_more = len(verdicts) > 1 or any(seat.stake for seat in ended.seats)
        summary = sentences(_("The dealer wins."), summary if says_more else "")
    dealer = _("Dealer: {cards}", cards=with_total(ended.dealer))
    return [*hands, dealer, Painted(summary, Ink.BOLD)]


def _verdict(nick: str, seat: Seat, placing: Placing) -> Text:
    chips = abs(placing.payout - seat.staked)
    match placing.verdict:
        case Verdict.WIN if seat.stake:
            return ngettext("{nick} wins {n} chip.", "{nick} wins {n} chips.", chips, nick=nick)
        case Verdict.WIN:
            return _("{nick} wins.", nick=nick)
        case Verdict.PUSH if seat.stake:
            return ngettext(
                "{nick} pushes ({n} chip back).",
                "{nick} pushes ({n} chips back).",
                placing.payout,
                nick=nick,
            )
        case Verdict.PUSH:
            return _("{nick} pushes.", nick=nick)
    if seat.stake:
        return ngettext("{nick} loses {n} chip.", "{nick} loses {n} chips.", chips, nick=nick)
    return _("{nick} loses.", nick=nick)


def _duel_result(ended: events.Ended, scene: Scene) -> list[Text]:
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
        summary = _("{nick} wins with {total}.", nick=names, total=total)
    elif winners:
        summary = _("{names} tie and win with {total}.", names=names, total=total)
    else:
        summary = _("Everyone still in is bust, so it is a push.")
    return [*hands, Painted(summary, Ink.BOLD)]
