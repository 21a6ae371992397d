from sopel_casino.chat.messages import Fate, Kind, Message
from sopel_casino.irc.lane import MOST_NEWS, MOST_REPLIES, Lane

LATE = 5.0


def turn(lane, number, reader):
    public = Message(f"move {number}", prompt=f"Turn: {reader}")
    return lane.add_news([public, Message(f"hand {number}", reader, Kind.TURN_HAND)], True, 0.0)


def empty(lane, now, width=400):
    texts = []
    while lane:
        texts.append(lane.take(now, lambda message: len(message.text) <= width).text)
    return list(filter(None, texts))


def test_without_backlog_every_line_goes_as_it_is():
    lane = Lane()
    turn(lane, 1, 7)
    turn(lane, 2, 8)
    assert empty(lane, 0.1) == ["move 1 | Turn: 7", "hand 1", "move 2 | Turn: 8", "hand 2"]


def test_under_backlog_moves_are_joined_and_old_prompts_and_hands_dropped():
    lane = Lane()
    for number, reader in enumerate((7, 8, 9), 1):
        turn(lane, number, reader)
    assert empty(lane, LATE) == ["move 1 | move 2 | move 3 | Turn: 9", "hand 3"]


def test_joined_lines_stay_in_order_when_they_do_not_all_fit():
    lane = Lane()
    lane.add_news([Message(text) for text in ("aaa", "bbbbbbbbbbbb", "c", "d")], False, 0.0)
    assert empty(lane, LATE, width=12) == ["aaa", "bbbbbbbbbbbb", "c | d"]


def test_a_result_joined_to_a_move_is_still_a_result():
    lane = Lane()
    lane.add_news([Message("move"), Message("alice wins", kind=Kind.RESULT)], False, 0.0)
    joined = lane.take(LATE, bool)
    assert (joined.text, joined.kind) == ("move | alice wins", Kind.RESULT)


def test_a_dealt_hand_is_kept_until_a_newer_one_replaces_it():
    lane = Lane()
    lane.add_news([Message("deal 7", 7, Kind.HAND), Message("deal 8", 8, Kind.HAND)], True, 0.0)
    turn(lane, 1, 8)
    assert empty(lane, LATE) == ["deal 7", "move 1 | Turn: 8", "hand 1"]


def test_each_line_has_its_own_receipt():
    lane = Lane()
    receipts = turn(lane, 1, 7)
    lane.take(0.0, bool)
    assert [receipt.fate for receipt in receipts] == [Fate.ACCEPTED, Fate.WAITING]


def test_a_flood_is_bounded_and_never_costs_a_result():
    lane = Lane()
    lane.add_news([Message("alice wins", kind=Kind.RESULT)], True, 0.0)
    for number in range(1000):
        turn(lane, number, 7)
        lane.add_replies([Message("reply")], 0.0)
    assert len(lane) == MOST_NEWS + MOST_REPLIES
    assert lane.is_congested
    assert empty(lane, LATE)[0].startswith("alice wins")


def test_under_backlog_the_game_goes_ahead_of_replies():
    lane = Lane()
    lane.add_replies([Message("reply")], -1.0)
    turn(lane, 1, 7)
    assert empty(lane, LATE) == ["move 1 | Turn: 7", "hand 1", "reply"]
