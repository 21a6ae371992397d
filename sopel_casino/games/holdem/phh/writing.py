"""A finished hand as a PHH file, with nothing in it that the channel did not see."""

import json
from collections.abc import Iterator, Mapping, Sequence

from sopel_casino.games.holdem.phh.cards import UNKNOWN, spell
from sopel_casino.games.holdem.rules import State, Verb

LEAVES = "leaves"
"""PHH has no fold out of turn, so a hand that ended by one says `# p2 leaves`."""

_STREETS = ((0, 3), (3, 4), (4, 5))


def write(hand: State, names: Sequence[str], extra: Mapping[str, str | int] | None = None) -> str:
    """`extra` is for PHH's optional fields, such as `table` or `year`."""
    if not hand.over:
        raise ValueError("the hand is not over")
    seats = len(hand.seats)
    blinds = [hand.blinds.big] if hand.dead_small_blind else [hand.blinds.small, hand.blinds.big]
    fields = {
        "variant": "NT",
        "antes": [0] * seats,
        "blinds_or_straddles": blinds + [0] * (seats - len(blinds)),
        "min_bet": hand.blinds.big,
        "starting_stacks": [seat.started_with for seat in hand.seats],
        "actions": list(_actions(hand)),
        "hand": hand.number,
        "players": list(names),
        "finishing_stacks": [seat.stack for seat in hand.seats],
        **(extra or {}),
    }
    # JSON's numbers, lists and strings are TOML too, if nothing is escaped as a surrogate pair.
    text = "".join(f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in fields.items())
    return text.replace("\x7f", "\\u007f")


def _actions(hand: State) -> Iterator[str]:
    for number, seat in enumerate(hand.seats, 1):
        yield f"d dh p{number} {spell(seat.cards) if seat.shown else UNKNOWN * 2}"
    for before, showing in ((0, 0), *_STREETS):
        if 0 < showing <= hand.showing:
            yield f"d db {spell(hand.board[before:showing])}"
        for count, action in enumerate(hand.actions):
            if action.board == showing:
                yield from _leavers(hand, count)
                move = {Verb.FOLD: "f", Verb.RAISE: f"cbr {action.to}"}.get(action.verb, "cc")
                yield f"p{action.seat + 1} {move}"
    yield from _leavers(hand, len(hand.actions))
    yield from _ending(hand)


def _leavers(hand: State, count: int) -> Iterator[str]:
    """Those who left after that many actions, and whose turn to fold never came."""
    folds = {action.seat for action in hand.actions if action.verb is Verb.FOLD}
    for index, seat in enumerate(hand.seats):
        if seat.folded and index not in folds and seat.left_after == count:
            yield f"# p{index + 1} {LEAVES}"


def _ending(hand: State) -> Iterator[str]:
    live = [index for index, seat in enumerate(hand.seats) if not seat.folded]
    for index, seat in enumerate(hand.seats):
        if seat.shown and len(live) > 1:
            yield f"p{index + 1} sm {spell(seat.cards)}"
    for index in hand.mucked:
        if not hand.seats[index].won:  # a side pot that nobody else was left to win
            yield f"p{index + 1} sm"
