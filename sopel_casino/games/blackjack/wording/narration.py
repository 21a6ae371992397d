"""A round as lines of chat. Whatever a step's events, the channel gets one line."""

from collections.abc import Collection, Sequence

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Painted, Text, _, listed, ngettext, sections, sentences
from sopel_casino.core.text import Ink
from sopel_casino.games.blackjack import events
from sopel_casino.games.blackjack.rules import INSURANCE_PAYS
from sopel_casino.games.blackjack.settlement import (
    against_dealer,
    chips_won,
    dealer_wins,
    duel_winners,
)
from sopel_casino.games.blackjack.state import Hand, Seat, State
from sopel_casino.games.blackjack.wording.display import own_hand, prompt, show_seat, with_total
from sopel_casino.games.events import Event
from sopel_casino.games.outcome import Verdict
from sopel_casino.games.wording import Say, Scene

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
        case events.Peeked():
            return _peek(event, scene)
        case events.TimedOut(seat):
            return _("{nick} is out of time and stands.", nick=scene.names[seat])
        case events.Left(seat) if duel:
            return _("{nick} leaves the duel.", nick=scene.names[seat])
        case events.Left(seat):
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


def _result(ended: events.Ended, shown: Collection[int], scene: Scene) -> list[Text]:
    few = sum(len(seat.hands) for seat in ended.seats) <= _MOST_HANDS_REPEATED
    hands = [
        show_seat(scene.names[index], seat.hands, final=True)
        for index, seat in enumerate(ended.seats)
        if few or index in shown
    ]
    seats = zip(scene.names, ended.seats, strict=True)
    summary = sentences(*(_verdict(name, seat, ended.dealer) for name, seat in seats))
    if dealer_wins(ended.seats, ended.dealer):
        says_more = any(seat.stake for seat in ended.seats)
        summary = sentences(_("The dealer wins."), summary if says_more else "")
    dealer = _("Dealer: {cards}", cards=with_total(ended.dealer))
    return [*hands, dealer, Painted(summary, Ink.BOLD)]


def _verdict(nick: str, seat: Seat, dealer: Hand) -> Text:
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
        # TRANSLATORS: {total} is the hand's total: 20.
        summary = _("{nick} wins with {total}.", nick=names, total=total)
    elif winners:
        summary = _("{names} tie and win with {total}.", names=names, total=total)
    else:
        summary = _("Everyone still in is bust, so it is a push.")
    return [*hands, Painted(summary, Ink.BOLD)]
