import msgspec
import pytest

from sopel_casino.games.blackjack.rules import INSURANCE_SECONDS
from sopel_casino.games.game import Circumstances, Entrant
from tests.games.blackjack.stacked import DEFAULTS, GAME, Round, bets
from tests.games.reading import english, objection_to

OFFER = "!insure (half the bet, pays 2:1) or !no"


def against_ace(*hands, hole="7", stakes=None, **more):
    stakes = stakes or [50] * len(hands)
    return Round(*hands, dealer=f"A {hole}", stakes=stakes, insurance=True, **more)


def test_all_answer_in_one_wait_and_one_line_tells_the_answers():
    table = against_ace("10 9", "8 3", "10 7")
    assert table.line.endswith(f"| Dealer: [A♠] [??] | Turn: alice, bob, carol, {OFFER}")
    first = GAME.waiting(table.state)
    assert (first.seats, first.seconds, first.warning) == ((0, 1, 2), INSURANCE_SECONDS, None)
    assert [say.seat for say in table.play("insure", 1).says] == [1]
    assert [say.seat for say in table.play("no", 0).says] == [0]
    assert GAME.waiting(table.state) == msgspec.structs.replace(first, seats=(2,))
    assert table.play("insure", 2).line == (
        "The dealer has no blackjack. Insurance lost: bob 25 chips and carol 25 chips. | "
        "alice: [10♠] [9♠] 19 | Dealer: [A♠] [??] | "
        "Turn: alice, !card or !enough (also !double, !surrender)"
    )
    assert GAME.waiting(table.state).turn != first.turn


def test_the_offer_does_not_depend_on_the_hole_card():
    natural, other = against_ace("10 9", hole="K"), against_ace("10 9")
    assert natural.says == other.says
    assert GAME.waiting(natural.state) == GAME.waiting(other.state)
    assert objection_to(natural.play, "split", 0) == objection_to(other.play, "split", 0)


@pytest.mark.parametrize(
    ("hand", "hole", "stake", "verbs", "staked", "payout", "verdict"),
    [
        ("10 9", "K", 50, "insure", 75, 75, "loss"),
        ("10 9", "K", 25, "insure", 37, 36, "loss"),
        ("10 9", "K", 50, "no", 50, 0, "loss"),
        ("A K", "K", 50, "insure", 75, 125, "push"),
        ("A K", "7", 50, "insure", 75, 125, "win"),
        ("10 9", "7", 50, "insure stand", 75, 100, "win"),
        ("10 8", "7", 50, "insure stand", 75, 50, "push"),
        ("8 3", "7", 50, "insure double", 125, 200, "win"),
        ("10 6", "7", 50, "insure surrender", 75, 25, "loss"),
    ],
)
def test_it_costs_half_the_bet_and_pays_two_to_one(
    hand, hole, stake, verbs, staked, payout, verdict
):
    table = against_ace(hand, hole=hole, stakes=[stake], then="K").play(verbs, 0)
    assert bets(table.state) == [staked]
    assert (table.payouts, table.verdicts) == ([payout], [verdict])


def test_a_result_tells_the_insurance_apart_from_the_hand():
    assert against_ace("10 9", hole="K").play("insure", 0).line == (
        "Insurance pays: alice 50 chips. | alice: [10♠] [9♠] 19 | "
        "Dealer: [A♠] [K♠] 21, blackjack! | alice loses 50 chips."
    )
    pushed = against_ace("10 8").play("insure stand", 0)
    assert pushed.line.endswith("alice pushes (50 chips back).")


def test_only_a_bet_that_the_wallet_can_insure_is_waited_for():
    table = against_ace(*["10 9"] * 4, stakes=[0, 50, 50, 1], wallets=[None, 24, 25, 900])
    assert GAME.waiting(table.state).seats == (2,)
    assert against_ace("10 9", hole="K", wallets=[24]).verdicts == ["loss"]


def test_no_offer_without_an_ace_or_the_setting_or_a_dealer():
    assert Round("10 9", dealer="K A", stakes=[50], insurance=True).verdicts == ["loss"]
    assert Round("10 9", dealer="A K", stakes=[50]).verdicts == ["loss"]
    assert Round("10 9", "A 2", stakes=[50, 50], insurance=True).state.acting == 0


def test_a_timeout_declines_and_stands_nobody():
    table = against_ace("10 9", "8 3").play("insure", 1).time_out()
    assert (bets(table.state), table.state.acting) == ([50, 75], 0)


def test_a_leaver_declines_or_keeps_what_they_bought():
    table = against_ace("10 9", "8 3", "10 7", hole="K").play("insure", 0).leave(0).leave(1)
    assert table.line.endswith(f"Turn: carol, {OFFER}")
    assert table.leave(2).payouts == [75, 0, 0]
    assert against_ace("10 9", "8 3").leave(0).play("no", 1).state.acting == 1


def test_playing_on_declines_and_is_played_if_the_turn_has_come():
    alone = against_ace("10 2", then="5").play("card", 0)
    assert alone.line.startswith("The dealer has no blackjack. | alice: [10♠] [2♠] [5♠] 17 |")
    assert against_ace("8 3", hole="K").play("double", 0).state.seats[0].staked == 50
    early = against_ace("10 2", "8 3").play("card", 0).play("double", 1)
    assert (early.state.acting, bets(early.state)) == (0, [50, 50])
    assert len(early.state.hand.cards) == 2


@pytest.mark.parametrize(
    ("answered", "seat", "verb", "why"),
    [
        ([], 0, "insure", "To insure takes 25 chips more, and you have 7. Type !no."),
        ([], 0, "split", "You can split only two cards of equal value. Type !insure or !no."),
        ([], 2, "card", "Insurance is still open to alice and bob. Play goes on in a moment."),
        ([0], 0, "insure", "Insurance is still open to bob. Play goes on in a moment."),
        ([0, 1], 1, "insure", "No insurance is on offer. It is alice's turn."),
        ([0, 1], 0, "no", "No insurance is on offer. Type !card or !enough (also !surrender)."),
    ],
)
def test_refusals(answered, seat, verb, why):
    table = against_ace("10 9", "8 3", "10 7", stakes=[50, 50, 0])
    for other in answered:
        table.play("no", other)
    table.around = Circumstances(wallet=7)
    objection = objection_to(table.play, verb, seat)
    assert english(GAME.wording.explain(table.state, seat, objection, table.scene)) == why


def test_the_hint_advises_against_it():
    assert against_ace("10 9", "A K").hint(1).startswith("!no (")


def test_the_setting_does_not_change_the_cards():
    offers = 0
    for key in (b"%d" % seed for seed in range(40)):
        off = GAME.deal("dealer", DEFAULTS, [Entrant(stake=50)], key).state
        on = GAME.deal("dealer", DEFAULTS | {"insurance": True}, [Entrant(stake=50)], key).state
        if on.offered:
            offers += 1
            on = GAME.timeout(on, Circumstances()).state
        assert (on.seats, on.dealer, on.shoe) == (off.seats, off.dealer, off.shoe)
    assert offers
