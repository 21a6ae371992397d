import pytest

from sopel_casino.core.messages import Fate, Kind, Message, Obstacle
from sopel_casino.core.text import Ink, paint
from sopel_casino.irc.delivery.flight import Mishap, Rejection
from tests.irc.delivery.simulation import ALICE, BOB, CAROL, CHANNEL, SILENTLY, Wire

CARD = paint("[R2]", Ink.RED)


@pytest.fixture(params=["echo", "echo before the error", "no echo"])
def wire(request, is_quick):
    wire = Wire(has_echo=request.param != "no echo")
    wire.echoes_first = request.param == "echo before the error"
    wire.writes_between_answers = is_quick
    return wire


@pytest.fixture(params=[False, True], ids=["answers come together", "writes between answers"])
def is_quick(request):
    return request.param


def refuse(wire, whom, how):
    wire.refusal = lambda verb, target, text: how if target == whom else None


def fates(receipts):
    return {receipt.fate for receipt in receipts}


def test_lines_refused_for_colour_go_out_plain_and_in_order_until_the_mode_goes(wire):
    wire.refusal = lambda verb, target, text: "404" if "\x03" in text and "#" in target else None
    receipts = wire.announce(*(f"{word} {CARD}" for word in ("one", "two", "three")))
    wire.hand(ALICE, CARD)
    wire.run(3)
    assert wire.texts() == ["one [R2]", "two [R2]", "three [R2]"]
    assert (fates(receipts), wire.obstacle()) == ({Fate.ACCEPTED}, None)
    assert "\x03" in wire.texts("alice")[0]
    refuse(wire, "nobody", None)
    wire.set_modes()
    wire.announce(CARD)
    wire.run(1)
    assert "\x03" in wire.texts()[-1]


def test_a_muted_channel_keeps_its_lines_and_private_ones_flow(wire, caplog):
    refuse(wire, CHANNEL, "404 You are banned")
    receipts = wire.announce(f"plays {CARD}", Message("alice wins", kind=Kind.RESULT))
    wire.run(2)
    hand = wire.hand(ALICE)
    wire.courier.reply(CHANNEL, [Message("reply")], wire.now)
    wire.run(300)
    assert (wire.obstacle(), hand.fate) == (Obstacle.MUTED, Fate.ACCEPTED)
    assert fates(receipts) == {Fate.WAITING}
    assert 5 < sum(CHANNEL in command.words for command in wire.written) < 35
    assert caplog.text.count("cannot speak in #cards (404 You are banned)") == 1

    refuse(wire, "nobody", None)
    wire.set_modes()
    assert wire.obstacle() is Obstacle.MUTED
    wire.run(2)
    assert wire.texts() == ["plays \x0300,04[R2]\x0f", "alice wins"]
    assert (fates(receipts), wire.obstacle()) == ({Fate.ACCEPTED}, None)


def test_a_mute_that_ends_unannounced_is_found_within_a_minute(wire):
    refuse(wire, CHANNEL, "404")
    wire.announce("move")
    wire.run(500)
    refuse(wire, "nobody", None)
    wire.run(62)
    assert (wire.texts(), wire.obstacle()) == (["move"], None)


def test_a_moderated_channel_is_an_obstacle_before_any_line_is_refused(wire):
    wire.set_modes(is_moderated=True)
    assert wire.obstacle() is Obstacle.MUTED
    wire.set_modes()
    assert wire.obstacle() is None


def test_an_error_is_not_blamed_on_the_line_that_was_echoed_before_it():
    wire = Wire()
    wire.refusal = lambda *_: "404" if wire.delivered else None
    first, second = wire.announce("first", "second")
    wire.run(4)
    assert (first.fate, second.fate) == (Fate.ACCEPTED, Fate.WAITING)


def test_another_plugins_echo_is_no_receipt_but_a_censored_one_is():
    wire = Wire()
    (receipt,) = wire.announce("darn_it plays a card | Turn: bob")
    wire.write_all()
    wire.courier.echoed(CHANNEL, "The weather is fine.", 0)
    assert receipt.fate is Fate.SENT
    wire.courier.echoed(CHANNEL, "****_it plays a card | Turn: bob", 0)
    assert receipt.fate is Fate.ACCEPTED


def test_lines_wait_while_the_bot_is_out_of_the_channel(wire):
    wire.is_present = False
    (result,) = wire.announce(Message("alice wins", kind=Kind.RESULT))
    wire.run(30)
    assert (result.fate, wire.written) == (Fate.WAITING, [])
    wire.is_present = True
    wire.run(1)
    assert result.fate is Fate.ACCEPTED


@pytest.mark.parametrize("is_told", [True, False])
def test_a_channel_that_drops_a_burst_loses_no_line(is_told):
    wire, taken_at = Wire(), []

    def ten_at_a_time(verb, target, text):
        if sum(wire.now - at < 10 for at in taken_at) < 10:
            return taken_at.append(wire.now)
        if is_told:
            wire.courier.refused(target, Rejection(Mishap.TOO_FAST), wire.now)
        return SILENTLY

    wire.refusal = ten_at_a_time
    receipts = wire.announce(*(f"line {n}" for n in range(30)))
    wire.run(60)
    assert " | ".join(wire.texts()) == " | ".join(f"line {n}" for n in range(30))
    assert (fates(receipts), wire.obstacle()) == ({Fate.ACCEPTED}, None)


def test_a_channels_own_flood_limit_is_never_reached(wire):
    wire.set_modes(flood_limit=(5, 10))
    wire.announce(*("x" * 300 for _ in range(12)))
    wire.run(10)
    assert len(wire.texts()) == 4
    wire.run(13)
    assert len(wire.texts()) == 12


@pytest.mark.parametrize(
    ("refusal", "obstacle"),
    [
        ("716", Obstacle.CALLER_ID),
        ("486", Obstacle.REGISTERED_ONLY),
        ("477", Obstacle.REGISTERED_ONLY),
        ("531 You must identify to a registered nick", Obstacle.REGISTERED_ONLY),
        ("531 You share no channel", Obstacle.UNEXPLAINED),
    ],
)
def test_someone_who_refuses_is_left_alone_until_they_speak(wire, refusal, obstacle):
    refuse(wire, "bob", refusal)
    hands = [wire.hand(reader) for reader in (ALICE, BOB, CAROL)]
    wire.run(3)
    assert [hand.fate for hand in hands] == [Fate.ACCEPTED, Fate.REFUSED, Fate.ACCEPTED]
    again = wire.hand(BOB)
    wire.run(100)
    assert (again.fate, wire.obstacle_to(BOB)) == (Fate.REFUSED, obstacle)
    assert sum("bob" in command.words for command in wire.written) == 1

    refuse(wire, "nobody", None)
    wire.courier.destinations.spoke(BOB, to_the_bot=False)
    assert wire.obstacle_to(BOB) is None
    last = wire.hand(BOB)
    wire.run(1)
    assert last.fate is Fate.ACCEPTED


def test_a_notice_that_vanishes_is_sent_once_as_a_message_to_learn_why():
    wire = Wire()
    wire.refusal = lambda verb, target, text: SILENTLY if verb == "NOTICE" else "716"
    for _ in range(2):
        wire.courier.destinations.spoke(BOB, to_the_bot=False)
        hand = wire.hand(BOB)
        wire.run(6)
        assert (hand.fate, wire.obstacle_to(BOB)) == (Fate.REFUSED, Obstacle.CALLER_ID)
    assert [c.words[0] for c in wire.written if c.text] == ["NOTICE", "PRIVMSG", "NOTICE"]


def test_an_echo_from_another_server_may_come_out_of_order():
    wire = Wire()
    hand, _ = wire.announce(Message("cards", BOB), "move")
    wire.write_all()
    wire.queue.reverse()
    wire.run(5)
    assert (hand.fate, len(wire.delivered)) == (Fate.ACCEPTED, 2)


def test_a_target_limit_ends_with_a_private_message_voice_or_time(wire):
    wire.refusal = lambda *_: "707"
    for reader in (ALICE, BOB, CAROL):
        wire.hand(reader)
    wire.run(1)
    wire.courier.destinations.spoke(ALICE, to_the_bot=True)
    wire.courier.destinations.spoke(BOB, to_the_bot=False)
    assert [wire.obstacle_to(ALICE), wire.obstacle_to(BOB)] == [None, Obstacle.TARGET_LIMIT]
    wire.run(30)
    assert wire.obstacle_to(BOB) is None
    wire.hand(CAROL)
    wire.run(1)
    assert wire.obstacle_to(CAROL) is Obstacle.TARGET_LIMIT
    wire.courier.destinations.bot_changed(wire.now)
    assert wire.obstacle_to(CAROL) is None


def ircu_that_reports_only_once():
    wire, answers = Wire(has_echo=False), iter(["439 Please wait 126 seconds."])
    wire.refusal = lambda verb, *_: None if verb == "CNOTICE" else next(answers, SILENTLY)
    return wire


def test_lines_that_ircu_drops_without_a_word_are_not_taken_for_accepted():
    wire = ircu_that_reports_only_once()
    hands = [wire.hand(ALICE), wire.hand(BOB)]
    wire.run(2)
    hands.append(wire.hand(CAROL))
    wire.run(100)
    assert fates(hands) == {Fate.REFUSED}
    assert wire.obstacle_to(CAROL) is Obstacle.TARGET_LIMIT


def test_a_target_limit_is_not_held_against_the_lines_before_it(wire):
    refuse(wire, "carol", "439 Please wait 121 seconds.")
    hands = [wire.hand(reader) for reader in (ALICE, BOB, CAROL)]
    wire.run(0.1)
    next_hand = wire.hand(BOB, "more cards")
    wire.run(2)
    assert [hand.fate for hand in hands] == [Fate.ACCEPTED, Fate.ACCEPTED, Fate.REFUSED]
    assert next_hand.fate is Fate.ACCEPTED


def test_a_voiced_bot_gets_past_the_target_limit_with_cnotice():
    wire = ircu_that_reports_only_once()
    wire.whispers_through = CHANNEL
    hands = [wire.hand(ALICE), wire.hand(BOB)]
    wire.run(3)
    assert fates(hands) == {Fate.ACCEPTED}
    assert wire.delivered == [("CNOTICE", nick, "[#cards] cards") for nick in ("alice", "bob")]


@pytest.mark.parametrize("error", ["439 Please wait 120 seconds.", "707"])
@pytest.mark.parametrize("readers", [(ALICE, BOB, CAROL), (ALICE, ALICE, BOB, ALICE)])
def test_the_error_for_a_notice_is_not_held_against_the_cnotice_after_it(wire, readers, error):
    wire.whispers_through = CHANNEL
    wire.refusal = lambda verb, *_: None if verb == "CNOTICE" else error
    hands = [wire.announce(Message(f"line {n}", to))[0] for n, to in enumerate(readers)]
    wire.run(8)
    assert fates(hands) == {Fate.ACCEPTED}
    assert {wire.obstacle_to(reader) for reader in readers} == {None}
    assert sorted(text for *_, text in wire.delivered) == [
        f"[#cards] line {n}" for n in range(len(readers))
    ]


@pytest.mark.parametrize("error", ["441", "489"], ids=["reader has left", "voice is gone"])
def test_a_cnotice_that_cannot_be_used_is_refused_and_no_other_line_with_it(wire, error):
    wire.whispers_through = CHANNEL
    refuse(wire, "alice", "707")
    wire.hand(ALICE)
    wire.run(6)
    refuse(wire, "bob", error)
    move, hand = wire.announce("move", Message("cards", BOB))
    wire.run(6)
    assert (hand.fate, wire.obstacle_to(BOB)) == (Fate.REFUSED, Obstacle.TARGET_LIMIT)
    assert (move.fate, wire.texts(), wire.obstacle()) == (Fate.ACCEPTED, ["move"], None)


@pytest.mark.parametrize("answer", ["401", None], ids=["nick is free", "nick is taken"])
def test_a_line_that_a_nick_change_overtakes_goes_again_to_the_new_nick(wire, answer):
    refuse(wire, "bob", answer)
    hand = wire.hand(BOB)
    wire.write_all()
    wire.nicks[BOB] = "robert"
    wire.run(3)
    assert (hand.fate, wire.texts("robert")) == (Fate.ACCEPTED, ["[#cards] cards"])


def test_a_line_for_someone_who_has_gone_is_dropped(wire):
    on_the_wire = wire.hand(BOB)
    wire.write_all()
    del wire.nicks[BOB]
    waiting = wire.hand(BOB, "more cards")
    wire.run(3)
    assert fates([on_the_wire, waiting]) == {Fate.DROPPED}
    assert not any(command.text and "more" in command.text for command in wire.written)


def test_a_long_message_is_accepted_only_when_all_of_it_is():
    wire = Wire(rate=1, burst=1)
    hand = wire.hand(BOB, "word " * 100)
    wire.run(0.5)
    assert (len(wire.delivered), hand.fate) == (1, Fate.SENT)
    wire.run(1)
    assert hand.fate is Fate.ACCEPTED
