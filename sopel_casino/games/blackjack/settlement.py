"""Who won a finished round, and what it pays."""

from collections.abc import Sequence

from sopel_casino.games.blackjack.rules import INSURANCE_PAYS
from sopel_casino.games.blackjack.scores import BUSTS, HANDS_WON, NATURALS, PUSHES
from sopel_casino.games.blackjack.state import BLACKJACK, Hand, Seat, State, Status
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.games.scores import HANDS_PLAYED


def half_bets_won(hand: Hand, dealer: Hand) -> int:
    """The hand's gain in halves of the opening bet, which keeps 3:2 and surrender whole."""
    if hand.status is Status.SURRENDERED:
        return -1
    if dealer.natural:
        return 0 if hand.natural else -2
    if hand.natural:
        return 3
    total, to_beat = hand.total, dealer.total
    if total > BLACKJACK or total < to_beat <= BLACKJACK:
        return -2 * hand.bets
    return 0 if total == to_beat else 2 * hand.bets


def chips_won(seat: Seat, dealer: Hand) -> int:
    """The net gain of the seat's hands, without its insurance."""
    return seat.stake * sum(half_bets_won(hand, dealer) for hand in seat.hands) // 2


def against_dealer(seat: Seat, dealer: Hand) -> Placing:
    """Insurance is a bet apart: it changes the payout, and never the verdict."""
    insured = seat.insurance * (1 + INSURANCE_PAYS) if dealer.natural else 0
    gains = [half_bets_won(hand, dealer) for hand in seat.hands]
    net = sum(gains)
    return Placing(
        verdict=Verdict.WIN if net > 0 else Verdict.LOSS if net < 0 else Verdict.PUSH,
        counts=_counts(seat.hands, gains),
        payout=seat.on_hands + chips_won(seat, dealer) + insured,
    )


def dealer_wins(seats: Sequence[Seat], dealer: Hand) -> bool:
    """Whether the dealer beat every hand that was played out, and there was one."""
    played = [h for seat in seats for h in seat.hands if h.status is not Status.SURRENDERED]
    return bool(played) and all(half_bets_won(hand, dealer) < 0 for hand in played)


def duel_winners(seats: Sequence[Seat]) -> list[int]:
    """Nobody, if all who stayed are bust. The last one left wins with any hand."""
    totals = {index: seat.hands[0].total for index, seat in enumerate(seats) if not seat.conceded}
    if len(totals) == 1:
        return list(totals)
    best = max((total for total in totals.values() if total <= BLACKJACK), default=None)
    return [index for index, total in totals.items() if total == best]


def outcome(state: State) -> Outcome | None:
    if not state.is_over:
        return None
    if not state.rules.duel:
        return Outcome(tuple(against_dealer(seat, state.dealer) for seat in state.seats))
    winners = duel_winners(state.seats)
    victory = Verdict.WALKOVER if len(state.contenders) == 1 else Verdict.WIN
    placings = []
    for index, seat in enumerate(state.seats):
        otherwise = Verdict.LOSS if winners or seat.conceded else Verdict.PUSH
        placings.append(_duel_placing(seat.hands[0], victory if index in winners else otherwise))
    return Outcome(tuple(placings))


def _duel_placing(hand: Hand, verdict: Verdict) -> Placing:
    gain = {Verdict.LOSS: -1, Verdict.PUSH: 0}.get(verdict, 1)
    return Placing(
        verdict=verdict,
        counts=_counts([hand], [gain]),
        takes_pot=verdict is not Verdict.LOSS,
    )


def _counts(hands: Sequence[Hand], gains: Sequence[int]) -> dict[str, int]:
    return {
        HANDS_PLAYED: len(hands),
        HANDS_WON.key: sum(gain > 0 for gain in gains),
        PUSHES.key: gains.count(0),
        BUSTS.key: sum(hand.bust for hand in hands),
        NATURALS.key: sum(hand.natural for hand in hands),
    }
