"""Train the hold'em expert's table: `python -m tools.holdem.train`.

The method is Monte Carlo counterfactual regret minimisation, with external sampling. In each deal
one seat tries all its plays while the others play on. Each cell adds up how much better each play
would have done, and plays are made in proportion to those regrets. What is written out is the
average of that over the training, in which later rounds count more. Fetching a row from memory is
the slow part, so the learning seat plays a batch of holdings at once against the same moves.

Two players learn. One is the expert. The other is its sparring partner, who is bound by no custom
and bets anything from the minimum to all in, and so finds the tricks that the expert must answer.
Some tables are filled instead with the kinds of player that people are.
"""

import argparse
import gzip
import time
from pathlib import Path

import msgspec
import numpy as np
from numba import njit
from numba.extending import register_jitable

from sopel_casino.games.holdem.computer import expert
from sopel_casino.games.holdem.computer.holdings import COLUMNS
from sopel_casino.games.holdem.computer.situations import (
    ALL_IN,
    GIVE_UP,
    LARGE_RAISE,
    PLAYS,
    POT_ODDS,
    PREFLOP,
    SMALL_RAISE,
    STAY,
    defers,
    situation,
)
from sopel_casino.games.holdem.computer.starting_hands import DEEPEST_PUSH
from tools.holdem import model
from tools.holdem.distil import distil
from tools.holdem.model import BIG_BLIND, CALLS, EVERYTHING, FOLDS, OVER, TINY
from tools.holdem.people import bluffer_move, regular_move

EXPERT, PARTNER, CALLER, REGULAR, TIGHT, BLUFFER = range(6)
"""A caller is a partner who mostly just calls, which brings about crowded pots. A tight player is
a regular before the flop and the expert after it."""
_COMPANY_HEADS_UP = np.array([0.15, 0.64, 0.0, 0.15, 0.0, 0.06])
_COMPANY = np.array([0.41, 0.08, 0.015, 0.045, 0.45, 0.0])
"""How often the expert learns against each of those. A partner takes one seat, and the others
fill the table. A table of bluffers would teach it that a third raise means nothing."""
_ANYONE = (1 << len(_COMPANY)) - 1
_PARTNER_SIZES = (0.0, *(odds / (1 - 2 * odds) for odds in POT_ODDS[2:]))
"""Parts of the pot. The partner picks a gap between two of them, and the dice a size in it. The
gaps are the prices that the expert tells apart, so the partner can aim at a weakness in any one."""
_EXPERT_PLAYS, _MOST_PLAYS = len(PLAYS), 2 + len(_PARTNER_SIZES)
_SUMS, _VISITS, _CELL = _MOST_PLAYS, _MOST_PLAYS + _EXPERT_PLAYS, 16
"""A cell holds the regrets, the sums for the average, and a count."""
_NO_WEIGHTS = np.zeros(_MOST_PLAYS)
_BATCH = 48
_LEVEL = np.dtype(
    [("count", "i8"), ("traffic", "f8")]
    + [(name, "i4", _BATCH) for name in ("pair", "origin", "cell", "tried")]
    + [(name, "f4", _BATCH) for name in ("reach", "worth")]
    + [(name, "f4", (_BATCH, _MOST_PLAYS)) for name in ("chances", "results")]
)
"""The holdings that have come this far. `origin` is a holding's place one level up, `reach` how
likely the learner is to bring it here, and `traffic` that chance for a hand at random."""

_SLIPS = 0.006
"""How often the partner moves at random, so that the expert meets every line."""
_GIVEN_UP = 1e-6
_SECOND_LOOKS = 0.15
"""How often a play that has been given up is tried anyway."""
_SECOND_LOOK_WEIGHT = 4.0
"""It makes up for most of the looks not taken. All of them would bring in more noise."""
_SLOTS, _MOST_ROWS = 1 << 20, 500_000
_DEALS_A_ROUND = 90_000


@register_jitable
def _row(index, key):
    """`index` is a hash table of keys and their rows. Its last entry counts the rows."""
    slot = key * 0x9E3779B1 >> 13 & _SLOTS - 1
    while index[slot, 0] != key:
        if index[slot, 0]:
            slot = slot + 1 & _SLOTS - 1
        else:
            assert index[_SLOTS, 1] < _MOST_ROWS
            index[slot, 0], index[slot, 1] = key, index[_SLOTS, 1]
            index[_SLOTS, 1] += 1
    return index[slot, 1]


@register_jitable
def _weighs(spot, play):
    """Whether the expert would ever make that play here.

    It limps in first only from the small blind, and when short it raises all in.
    """
    short = spot.street == PREFLOP and spot.depth < (DEEPEST_PUSH + 0.5) * spot.big_blind
    if play == GIVE_UP:
        return spot.to_call > 0
    if play == STAY:
        first_in = spot.street == PREFLOP and spot.raises + spot.callers == 0 and spot.to_call > 0
        return not (first_in and spot.can_raise and (short or spot.opponents > 1))
    if defers(spot) or not spot.can_raise:
        return False
    if play == ALL_IN:
        most_pots = 5 if spot.street == PREFLOP else 2.5
        return short or spot.raises > 2 or spot.behind < most_pots * (spot.pot + spot.to_call)
    if play == LARGE_RAISE:
        return spot.street != PREFLOP and spot.raises == 0
    return not short and spot.raises <= 2


@register_jitable
def _menu(spot, player):
    """The open plays, as bits."""
    if player == EXPERT:
        menu = 0
        for play in range(_EXPERT_PLAYS):
            menu |= _weighs(spot, play) << play
        return menu
    menu = (spot.to_call > 0) << GIVE_UP | 1 << STAY
    if spot.can_raise:
        menu |= (1 << _MOST_PLAYS) - (1 << (SMALL_RAISE if spot.raises < 5 else _MOST_PLAYS - 1))
    return menu


@register_jitable
def _move(spot, player, play):
    if player == EXPERT:
        return model.expert_move(spot, play)
    if play <= STAY:
        return CALLS if play == STAY else FOLDS
    if play == _MOST_PLAYS - 1:
        return EVERYTHING
    least, most = _PARTNER_SIZES[play - SMALL_RAISE], _PARTNER_SIZES[play - SMALL_RAISE + 1]
    part = least + (most - least) * np.random.random()
    return max(round(part * (spot.pot + spot.to_call)), 1)


@register_jitable
def _first_cell(index, spot, player):
    key = situation(spot)
    if player != EXPERT and spot.seats > 2:  # it learns too seldom there for the finest rows
        key //= 100
    return COLUMNS * _row(index, 2 * key + (player != EXPERT))


@register_jitable
def _others_move(hand, players, learner, index, cells):
    """Up to the learner's next choice. Returns whether there is one."""
    while hand.turn != OVER and hand.live >> learner & 1:
        seat, spot = hand.turn, model.spot_of(hand)
        player = players[seat]
        if player == TIGHT:
            player = REGULAR if hand.street == PREFLOP else EXPERT
        if player == REGULAR:
            model.move(hand, regular_move(spot, hand.columns[seat, hand.street]))
            continue
        if player == BLUFFER:
            model.move(hand, bluffer_move(spot))
            continue
        menu = _menu(spot, player)
        if menu == 1 << STAY or (player == CALLER and np.random.random() < 0.6):
            play = STAY
        elif seat == learner:
            return True
        elif player != EXPERT and np.random.random() < _SLIPS:
            play = model.roll(_NO_WEIGHTS, menu)
        else:
            cell = _first_cell(index, spot, player) + hand.columns[seat, hand.street]
            play = model.roll(cells[cell, :_MOST_PLAYS], menu)
        model.move(hand, _move(spot, player, play))
    return False


@njit(error_model="numpy")
def _walk(hands, levels, depth, players, learner, held, weight, index, cells):
    """Fill in the `worth` of that level's holdings. Their cells learn on the way back."""
    hand, level, below = hands[depth], levels[depth], levels[depth + 1]
    if not _others_move(hand, players, learner, index, cells):
        _settle(hand, level, learner, held)
        return
    spot, player = model.spot_of(hand), players[learner]
    menu, first = _menu(spot, player), _first_cell(index, spot, player)
    level.traffic = 0
    for one in range(level.count):
        level.traffic += level.reach[one] / _BATCH
        cell = first + held[level.pair[one]]["columns"][hand.street]
        level.cell[one], level.tried[one], level.worth[one] = cell, 0, 0
        total = 0.0
        for play in range(_MOST_PLAYS):
            level.chances[one, play] = (menu >> play & 1) * max(cells[cell, play], TINY)
            total += level.chances[one, play]
        for play in range(_MOST_PLAYS):
            level.chances[one, play] *= 1 / total

    for play in range(_MOST_PLAYS):
        if menu >> play & 1 and _send_down(level, below, play):
            hands[depth + 1] = hand
            model.move(hands[depth + 1], _move(spot, player, play))
            _walk(hands, levels, depth + 1, players, learner, held, weight, index, cells)
            for sent in range(below.count):
                one = below.origin[sent]
                level.results[one, play] = below.worth[sent]
                level.worth[one] += level.chances[one, play] * below.worth[sent]
                level.tried[one] |= 1 << play
    _learn(level, weight, cells)


@register_jitable
def _send_down(level, below, play):
    """The holdings that try the play go to the level below. Returns how many."""
    looks = _SECOND_LOOKS if level.traffic > 1e-4 else _SECOND_LOOKS / 4
    everyone = play == GIVE_UP or np.random.random() < looks
    sent = 0
    for one in range(level.count):
        below.pair[sent], below.origin[sent] = level.pair[one], one
        below.reach[sent] = max(level.reach[one] * level.chances[one, play], TINY)
        sent += everyone or level.chances[one, play] > _GIVEN_UP
    below.count = sent
    return sent


@register_jitable
def _settle(hand, level, learner, held):
    shows = hand.live >> learner & 1 and hand.live != 1 << learner
    worth = 0.0
    for one in range(level.count):
        if shows or not one:
            hand.strength[learner] = held[level.pair[one]]["strength"]
            worth = model.winnings(hand, learner)
        level.worth[one] = worth


@register_jitable
def _learn(level, weight, cells):
    """Many lines of betting share a row, so each counts by how often the learner takes it."""
    share = level.traffic + 0.002
    for one in range(level.count):
        cell = level.cell[one]
        for play in range(_MOST_PLAYS):
            regret = level.results[one, play] - level.worth[one]
            regret *= 1 if level.chances[one, play] > _GIVEN_UP or not play else _SECOND_LOOK_WEIGHT
            cells[cell, play] += (level.tried[one] >> play & 1) * weight * share * regret
        # Hints are asked for in spots that the expert would have kept out of, so all count a bit.
        counted = weight * (level.reach[one] + 0.02 * share)
        for play in range(_EXPERT_PLAYS):
            cells[cell, _SUMS + play] += counted * level.chances[one, play]
        cells[cell, _VISITS] += 1


@register_jitable
def _seat_players(hand, players):
    """Choose a table and its stacks, and return the seat that learns."""
    roll = np.random.random()
    hand.seats = 2 if roll < 0.3 else 6 if roll < 0.75 else np.random.randint(3, 10)
    heads_up, roll = hand.seats == 2, np.random.random()
    usual = 100.0 if roll < 0.4 else 4 * 75 ** (np.random.random() ** 0.7)  # 4 to 300 big blinds
    spread = 1.0 if roll < 0.3 or heads_up else 3.0
    learner = np.random.randint(hand.seats)
    partner_learns = np.random.random() < (0.3 if heads_up else 0.02)
    company = model.roll(_COMPANY_HEADS_UP if heads_up else _COMPANY, _ANYONE)
    for seat in range(hand.seats):
        hand.chips[seat] = BIG_BLIND * usual * spread ** (2 * np.random.random() - 1)
        players[seat] = EXPERT if partner_learns or company == PARTNER else company
    if partner_learns:
        players[learner] = PARTNER
    else:
        players[(learner + np.random.randint(1, hand.seats)) % hand.seats] = company
        players[learner] = EXPERT
    return learner


@njit
def _train(deals, weight, hands, levels, boards, ranked, index, cells):
    players, top = np.zeros(len(hands[0].paid), np.int64), levels[0]
    for _ in range(deals):
        learner, board = _seat_players(hands[0], players), np.random.randint(len(boards))
        taken = model.deal(hands[0], boards[board], ranked[board], learner)
        top.count = _BATCH
        for one in range(_BATCH):
            top.pair[one], top.reach[one] = model.draw_pair(taken), 1
        _walk(hands, levels, np.int64(0), players, learner, ranked[board], weight, index, cells)


def train(rounds: int, boards: int, seed: int) -> dict[int, np.ndarray]:
    """For each of the expert's situations, each column's sums and visits."""
    model.seed_dice(seed)
    stock = model.stock(boards, seed)
    hands, levels = np.zeros(100, model.HAND), np.zeros(100, _LEVEL)
    index = np.zeros((_SLOTS + 1, 2), np.int64)
    cells = np.zeros((_MOST_ROWS * COLUMNS, _CELL), np.float32)
    for done in range(1, rounds + 1):
        _train(_DEALS_A_ROUND, (done / 100) ** 2, hands, levels, *stock, index, cells)
        if done % 10 == 0:
            print(f"round {done}: {index[-1, 1]:,} rows, {time.process_time():.0f} s", flush=True)
    rows = cells.reshape(_MOST_ROWS, COLUMNS, _CELL)[:, :, _SUMS : _VISITS + 1]
    return {int(key) // 2: rows[row] for key, row in index[index[:, 0] > 0] if key % 2 == EXPERT}


def write(rows: dict[int, bytes], path: Path) -> None:
    path.write_bytes(gzip.compress(msgspec.msgpack.encode(rows), mtime=0))
    print(f"{path}: {len(rows):,} rows, {path.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--boards", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--out", type=Path, default=Path(expert.__file__).with_name(expert.FILE_NAME)
    )
    arguments = parser.parse_args()
    write(distil(train(arguments.rounds, arguments.boards, arguments.seed)), arguments.out)


if __name__ == "__main__":
    main()
