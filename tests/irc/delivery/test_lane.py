from sopel_casino.core.messages import Fate, Kind, Message
from sopel_casino.irc.delivery.backlog import MOST_NEWS, MOST_REPLIES, Lane

LATE = 5.0


def new_lane(width=400):
    return Lane("#cards", lambda m: [m.text[n : n + width] for n in range(0, len(m.text), width)])


def turn(lane, number, reader):
    public = Message(f"move {number}", prompt=f"Turn: {reader}")
    return lane.add_news([public, Message(f"hand {number}", reader, Kind.TURN_HAND)], True, 0.0)


def empty(lane, now):
    texts = []
    while line := lane.take(now, lambda reader: True):
        line.become(Fate.ACCEPTED)
        texts.append(line.text)
    return texts


def test_without_backlog_every_line_goes_as_it_is():
    lane = new_lane()
    turn(lane, 1, 7)
    turn(lane, 2, 8)
    assert empty(lane, 0.1) == ["move 1 | Turn: 7", "hand 1", "move 2 | Turn: 8", "hand 2"]


def test_under_backlog_moves_are_joined_and_old_prompts_and_hands_dropped():
    lane = new_lane()
    turns = [turn(lane, number, reader) for number, reader in enumerate((7, 8, 9), 1)]
    moves, hands = zip(*turns, strict=True)
    assert empty(lane, LATE) == ["move 1 | move 2 | move 3 | Turn: 9", "hand 3"]
    assert [move.fate for move in moves] == [Fate.ACCEPTED] * 3
    assert [hand.fate for hand in hands] == [Fate.DROPPED, Fate.DROPPED, Fate.ACCEPTED]


def test_joined_lines_stay_in_order_when_they_do_not_all_fit():
    lane = new_lane(width=12)
    lane.add_news([Message(text) for text in ("aaa", "bbbbbbbbbbbb", "c", "d")], False, 0.0)
    assert empty(lane, LATE) == ["aaa", "bbbbbbbbbbbb", "c | d"]


def test_a_dealt_hand_lets_a_turn_pass_and_is_kept_until_a_newer_one_replaces_it():
    lane = new_lane()
    lane.add_news([Message("deal 7", 7, Kind.HAND), Message("deal 8", 8, Kind.HAND)], True, 0.0)
    turn(lane, 1, 8)
    assert empty(lane, LATE) == ["move 1 | Turn: 8", "hand 1", "deal 7"]


def test_a_flood_is_bounded_and_never_costs_a_result():
    lane = new_lane()
    lane.add_news([Message("alice wins", kind=Kind.RESULT)], True, 0.0)
    first = turn(lane, 0, 7)
    for number in range(300):
        turn(lane, number, 7)
        lane.add_replies([Message("reply")], 0.0)
    assert len(lane) == MOST_NEWS + MOST_REPLIES
    assert lane.is_congested
    assert [receipt.fate for receipt in first] == [Fate.DROPPED] * 2
    assert empty(lane, LATE)[0].startswith("alice wins")


def test_under_backlog_the_game_goes_ahead_of_replies():
    lane = new_lane()
    lane.add_replies([Message("reply")], -1.0)
    turn(lane, 1, 7)
    assert empty(lane, LATE) == ["move 1 | Turn: 7", "hand 1", "reply"]


def test_a_hand_that_came_back_gives_way_to_a_turn_and_to_a_newer_hand():
    lane = new_lane()
    receipts = lane.add_news([Message(f"deal {n}", n, Kind.HAND) for n in (7, 8)], True, 0.0)
    for piece in [lane.take(0.0, bool), lane.take(0.0, bool)]:
        lane.put_back(piece)
    turn(lane, 1, 8)
    assert empty(lane, 0.1) == ["move 1 | Turn: 8", "hand 1", "deal 7"]
    assert [receipt.fate for receipt in receipts] == [Fate.ACCEPTED, Fate.DROPPED]


def test_a_drawn_card_passes_the_rest_of_a_slow_deal():
    lane = new_lane()
    lane.add_news([Message("deal", 7, Kind.HAND), Message("you drew", 8)], True, 0.0)
    assert empty(lane, LATE) == ["you drew", "deal"]
