import pytest

from sopel_casino.core.messages import Kind
from sopel_casino.games.blackjack.rules import COVER_SECONDS, BlackjackFault
from tests.games.blackjack.stacked import GAME, Round
from tests.games.reading import read, refused_for


@pytest.mark.parametrize(
    ("hands", "then", "verbs", "verdicts", "summary"),
    [
        (("10 9", "10 8"), "", "stand stand", "win loss", "alice wins with 19."),
        (("10 9", "2 3"), "K", "hit stand stand", "loss win", "bob wins with 5."),
        (("A K", "5 6"), "K", "stand hit", "win win", "alice and bob tie and win with 21."),
        (("10 9", "10 8"), "K K", "hit stand hit", "push push", "so it is a push."),
        (("A K", "A Q"), "", "", "win win", "alice and bob tie and win with 21."),
    ],
)
def test_the_highest_total_up_to_21_takes_the_pot(hands, then, verbs, verdicts, summary):
    duel = Round(*hands, then=then).play(verbs)
    assert duel.verdicts == verdicts.split()
    assert [placing.takes_pot for placing in duel.placings] == [
        verdict != "loss" for verdict in duel.verdicts
    ]
    assert duel.line.endswith(summary)
    assert "Dealer:" not in duel.line


def test_hands_are_dealt_in_private():
    duel = Round("10 9", "2 3")
    assert [(say.seat, say.kind) for say in duel.says] == [
        (None, Kind.NEWS),
        (0, Kind.HAND),
        (1, Kind.HAND),
    ]
    assert read(duel.says[2]).startswith("Your cards: [2♠] [3♠] 5 | ")


def test_a_card_is_one_private_line():
    duel = Round("10 2", "2 3", then="5").play("card")
    assert duel.line == "You drew [5♠]. | Your cards: [10♠] [2♠] [5♠] 17 | !card or !enough"
    assert duel.says[0].seat == 0


@pytest.mark.parametrize("drawn", ["2", "9", "K"])
def test_the_channel_cannot_tell_a_bust_or_21_from_a_low_hand(drawn):
    duel = Round("10 2", "2 3", then=drawn).play("card")
    assert duel.ask("status", None) == [
        (None, "alice holds 3 cards, bob holds 2 cards | Turn: alice, !card or !enough")
    ]
    assert duel.play("stand").line == "alice stands on 3 cards. | Turn: bob, !card or !enough"


def test_a_bust_hand_soon_stands_by_itself_and_takes_no_more_cards():
    def bust():
        return Round("10 2", "2 3", then="K 5").play("card")

    assert GAME.waiting(bust().state).seconds == COVER_SECONDS
    stood = bust().play("stand")
    for other in (bust().time_out(), bust().play("card")):
        assert (other.state, other.says) == (stood.state, stood.says)


@pytest.mark.parametrize("verb", ["double", "split", "surrender"])
def test_only_card_and_enough(verb):
    with refused_for(BlackjackFault.NOT_IN_A_DUEL):
        Round("8 8", "2 3").play(verb)


def test_an_idlers_hand_stands_and_a_leaver_concedes():
    duel = Round("10 8", "10 10", "10 9").leave(1).time_out()
    assert duel.state.acting == 2
    assert duel.play("stand").verdicts == ["loss", "loss", "win"]


def test_only_its_owner_can_ask_for_a_hand():
    duel = Round("10 8", "2 3")
    assert duel.ask("hand", 1) == [(1, "Your cards: [2♠] [3♠] 5 | !card or !enough on your turn")]
    assert duel.ask("hand", None) == duel.ask("status", None)


def test_a_recap_sends_hands_to_those_still_to_act():
    duel = Round("10 8", "2 3", "4 5").play("stand")
    assert [say.seat for say in duel.told(GAME.recap(duel.state))] == [None, 1, 2]


@pytest.mark.parametrize("verbs", ["", "card"])
def test_the_last_player_left_wins_at_once_even_if_bust(verbs):
    duel = Round("10 6", "10 10", then="K").play(verbs).leave(1)
    assert duel.verdicts == ["walkover", "loss"]
    assert duel.line.endswith("alice wins as the last player left.")


def test_a_leaver_is_no_longer_shown_or_counted_as_a_rival():
    duel = Round("10 6", "10 10", "2 3").leave(1)
    assert "against 1 rival)" in duel.hint()
    assert "bob" not in duel.ask("status", None)[0][1]
    assert "bob" not in duel.play("stand stand").line
