"""The rounds of a tournament whose hands score by place.

Each round is one hand at tables of three to five. When the last table has finished, the channel
gets the standings and the next round is drawn, so that few meet twice. After the third, the best
four go to the tournament's own table.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from sopel_casino.core.phrases import Text, _, ngettext, sections, sentences
from sopel_casino.tables import ending
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.series.by_places import (
    FINALISTS,
    ROUNDS,
    ByPlaces,
    Earned,
    added,
    points_list,
)
from sopel_casino.tables.series.heats import OneHandHeat
from sopel_casino.tables.table import Cue, Table
from sopel_casino.tournaments.floor import Floor

USUAL_SEATS = 4
FEWEST_SEATS = 3
MOST_LISTED = 12
"""In a line of standings. Each player is told their own place in private."""
_FORMAT = _("Each hand scores by place, and the best {n} reach the final.", n=FINALISTS)

Draw = Sequence[Sequence[str]]
"""Who sits at each table."""


def draw(players: Sequence[str], earlier: Iterable[Draw]) -> list[list[str]]:
    """Deal them to tables in the order given, then swap any two for as long as fewer meet again."""
    met = Counter(
        frozenset(pair) for tables in earlier for one in tables for pair in combinations(one, 2)
    )

    def known(player: str, table: list[str], instead_of: str) -> int:
        return sum(met[frozenset((player, other))] for other in table if other != instead_of)

    count = round(len(players) / USUAL_SEATS)
    tables = [list(players[first::count]) for first in range(count)]
    has_swapped = bool(met)
    while has_swapped:
        has_swapped = False
        for one, other in combinations(tables, 2):
            for i, j in ((i, j) for i in range(len(one)) for j in range(len(other))):
                a, b = one[i], other[j]
                if known(b, one, a) + known(a, other, b) < known(a, one, a) + known(b, other, b):
                    one[i], other[j], has_swapped = b, a, True
    return tables


def direct(floor: Floor) -> None:
    own, series = floor.own, _series(floor.own.table)
    own.clocks.idle.seconds = 0  # the heats' clocks see to it that a round ends
    if not series.in_rounds:
        series.in_rounds = {seat.key: Earned() for seat in floor.by_lot(floor.still_in)}
    for heat in floor.heats:
        if earned := _heat(heat).earned:
            series.in_rounds, _heat(heat).earned = added(series.in_rounds, earned), {}
    if any(_heat(heat).earned is None for heat in floor.open_heats):
        return
    if not own.around.is_on(own.table):
        ending.end_between_hands(own, Cue.CLOSE, [ending.switched_off(own)])
    elif len(series.draws) < ROUNDS and len(floor.still_in) >= FEWEST_SEATS:
        _begin_round(floor, series)
    else:
        _begin_final(floor, series)


def _begin_round(floor: Floor, series: ByPlaces) -> None:
    table, so_far = floor.own.table, standings(floor.own.table)
    floor.close_heats()
    tables = draw([seat.key for seat in floor.by_lot(floor.still_in)], series.draws)
    series.draws += (tuple(map(tuple, tables)),)
    this_round = _("Round {n} of {rounds}", n=len(series.draws), rounds=ROUNDS)
    # TRANSLATORS: {round} is "Round 2 of 3".
    begins = ngettext(
        "{round} begins at {n} table, by private message.",
        "{round} begins at {n} tables, by private message.",
        len(tables),
        round=this_round,
    )
    floor.own.news.say(sections(so_far, sentences(begins, "" if so_far else _FORMAT)))
    for keys in tables:
        heat = floor.open_heat(OneHandHeat())
        seats = [floor.seat_at(heat, key) for key in keys]
        # It comes with their cards, which saves a line for each player.
        heat.table.unheard = {
            seat.player_id: (sentences(place_of(table, seat), _("{round}:", round=this_round)),)
            for seat in seats
        }


def _begin_final(floor: Floor, series: ByPlaces) -> None:
    own, so_far = floor.own, standings(floor.own.table)
    ranked = series.ranked(own.table)
    for place, seat in enumerate(ranked[FINALISTS:], FINALISTS + 1):
        own.news.tell(seat, _("You finish the tournament in place {place}.", place=place))
    floor.gather(ranked[:FINALISTS])
    series.in_final = {seat.key: Earned() for seat in own.table.people}
    if len(ranked) < 2:
        ending.end_between_hands(own, Cue.CLOSE, [series.finish(own)])
    else:
        floor.announce_final(so_far)


def standings(table: Table) -> Text:
    """Empty until a hand has been played."""
    series = _series(table)
    if not any(earned.points for earned in series.in_rounds.values()):
        return ""
    leaders = series.ranked(table)[:MOST_LISTED]
    return _("Standings: {points}", points=points_list(leaders, series.in_rounds))


def place_of(table: Table, seat: Seat) -> Text:
    if not standings(table):
        return ""
    series = _series(table)
    keys = [other.key for other in series.ranked(table)]
    return ngettext(
        "You are in place {place} of {players}, with {n} point.",
        "You are in place {place} of {players}, with {n} points.",
        series.in_rounds[seat.key].points,
        place=keys.index(seat.key) + 1,
        players=len(keys),
    )


def status(table: Table, heats: Sequence[Table]) -> Text:
    playing = ngettext(
        "Round {round} of {rounds}: {n} table is playing.",
        "Round {round} of {rounds}: {n} tables are playing.",
        sum(heat.series.waits_for_absent for heat in heats),
        round=len(_series(table).draws),
        rounds=ROUNDS,
    )
    return sentences(playing, standings(table))


def _series(table: Table) -> ByPlaces:
    assert isinstance(table.series, ByPlaces)
    return table.series


def _heat(heat: Change) -> OneHandHeat:
    assert isinstance(heat.table.series, OneHandHeat)
    return heat.table.series
