"""The heats of a tournament that is played from stacks.

Players are taken only from a table that is between hands, and may be seated at any. As soon as the
field fits fewer tables, the first to finish its hand is broken. Otherwise a table gives up players
until it is within one of the smallest. So none deals while it is too large. When the field fits one
table, the heats finish their hands and everyone goes to the tournament's own.

The blinds go by the average of the hands that the tables have played, and so rise at all of them
together.
"""

from collections.abc import Sequence
from math import ceil

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Text, _, listed, ngettext, sentences
from sopel_casino.core.text import unhighlighted
from sopel_casino.games.game import Entrant
from sopel_casino.games.stacks import Session, Stack
from sopel_casino.tables import ending, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Exit, Seat
from sopel_casino.tables.series.heats import WAITS_FOR_THE_OTHERS, StackedHeat
from sopel_casino.tables.series.sit_and_go import SitAndGo, knocked_out
from sopel_casino.tables.series.stacked import SHORT_HANDED_SECONDS, game_of
from sopel_casino.tables.table import Cue, Phase, Table
from sopel_casino.tournaments.floor import Floor, close

MOST_LISTED = 5


def direct(floor: Floor) -> None:
    own, series = floor.own, _series(floor.own.table)
    tables_before, seated_before = len(series.heats), _seats_by_heat(floor)
    _note_knockouts(floor, series)
    unseated = _first_stacks(floor) if not floor.heats else []
    for heat in floor.heats:
        if heat.table.phase is Phase.CLOSED:  # by something that befell that table alone
            unseated += _take_all(heat)
    if any(_is_awake(heat.table) for heat in floor.open_heats):
        own.clocks.idle.seconds = 0
    is_over = own.clocks.idle.seconds >= SHORT_HANDED_SECONDS and not unseated
    is_over |= not own.around.is_on(own.table)
    needed = ceil(len(floor.still_in) / own.table.format.most)
    is_last_hand = is_over or needed <= 1
    if is_last_hand and not any(heat.table.is_dealt for heat in floor.open_heats):
        _begin_final(floor, series, unseated, is_over=is_over)
        return
    _reseat(floor, unseated, len(floor.open_heats) if is_last_hand else needed)
    if not is_last_hand:
        _even_out(floor)
    _keep_pace(floor, series)
    for heat in floor.open_heats:
        _heat(heat.table).is_held = is_last_hand
        if is_last_hand and heat.ended:
            heat.news.prompt_with(WAITS_FOR_THE_OTHERS)
        _introduce(heat, seated_before.get(heat.table.id, set()))
    if len(floor.open_heats) != tables_before:
        own.news.say(status([heat.table for heat in floor.open_heats]))


def _first_stacks(floor: Floor) -> list[Stack]:
    table, game = floor.own.table, game_of(floor.own.table)
    entrants = {seat.key: Entrant() for seat in floor.by_lot(floor.still_in)}
    return list(game.open_session(table.variant, table.settings, entrants).players)


def _note_knockouts(floor: Floor, series: SitAndGo) -> None:
    own, noted = floor.own.table, {key for tied in series.out_in_heats for key in tied}
    for heat in floor.heats:
        place, notes = len(floor.still_in) + 1, []
        fresh = [
            tied
            for tied in _heat(heat.table).session.knocked_out
            if tied[0] not in noted and any(own.seat_for(k).exit is Exit.KNOCKED_OUT for k in tied)
        ]
        for tied in fresh:
            seats = [seat for seat in map(own.seat_for, tied) if seat.exit is Exit.KNOCKED_OUT]
            notes.append(knocked_out([seat.nick for seat in seats], place))
            place += len(seats)
        if fresh:
            heat.news.say(sentences(*reversed(notes)), Kind.RESULT)
            series.out_in_heats = (*map(tuple, fresh), *series.out_in_heats)


def _reseat(floor: Floor, unseated: list[Stack], tables: int) -> None:
    """Break or open heats until there are so many, and seat whoever has no table."""
    for heat in sorted(floor.open_heats, key=_size):
        if len(floor.open_heats) > tables and not heat.table.is_dealt:
            unseated += _take_all(heat)
            close(heat)
    while len(floor.open_heats) < tables or (unseated and not floor.open_heats):
        floor.open_heat(StackedHeat(saved_session=_empty_session(floor.own.table)))
    for player in unseated:
        _seat(floor, min(floor.open_heats, key=_size), player)


def _even_out(floor: Floor) -> None:
    while between_hands := [heat for heat in floor.open_heats if not heat.table.is_dealt]:
        largest, smallest = max(between_hands, key=_size), min(floor.open_heats, key=_size)
        if _size(largest) <= _size(smallest) + 1:
            return
        player = _take(largest, _stacks(largest.table)[0])
        nick = largest.table.seat_for(player.key).nick
        largest.news.say(_("{nick} moves to another table.", nick=nick))
        _seat(floor, smallest, player)


def _keep_pace(floor: Floor, series: SitAndGo) -> None:
    finished = sum(heat.ended is not None for heat in floor.heats)
    dealing = sum(_is_awake(heat.table) for heat in floor.open_heats)
    series.heat_hands += finished / max(1, dealing)
    for change in floor.open_heats:
        heat = _heat(change.table)
        paced = heat.session.paced(int(series.heat_hands))
        if paced.blinds != heat.session.blinds:
            heat.session, heat.common_hands = paced, int(series.heat_hands)
            # TRANSLATORS: {blinds} is "20/40".
            change.news.say(_("Next hand, the blinds rise to {blinds}.", blinds=str(paced.blinds)))


def _introduce(heat: Change, known: set[str]) -> None:
    for seat in heat.table.people:
        if seat.key not in known:
            names = listed(unhighlighted(s.nick) for s in heat.table.people if s is not seat)
            heat.news.tell(seat, _("From the next hand, you play with {names}.", names=names))


def _begin_final(floor: Floor, series: SitAndGo, unseated: list[Stack], *, is_over: bool) -> None:
    """If the tournament `is_over`, that table only settles it."""
    own = floor.own
    stacks = [*unseated, *(player for heat in floor.open_heats for player in _take_all(heat))]
    floor.gather(floor.by_lot(floor.still_in))
    series.session = _empty_session(own.table).paced(int(series.heat_hands))
    for seat in own.table.people:
        series.session = series.session.move_in(next(s for s in stacks if s.key == seat.key))
    if not stacks:
        floor.call_off(_("Everyone has left the tournament."))
    elif end := series.wind_up(own):
        ending.end_between_hands(own, *end)
    elif not own.around.is_on(own.table):
        ending.end_between_hands(own, Cue.CLOSE, [ending.switched_off(own)])
    elif is_over:
        why = _("Nobody is here to play, so the tournament ends.")
        ending.end_between_hands(own, Cue.CLOSE, [sentences(why, *series.close(own))])
    else:
        floor.announce_final()


def _take(heat: Change, player: Stack) -> Stack:
    series, seat = _heat(heat.table), heat.table.seat_for(player.key)
    series.session = series.session.move_out(player.key)
    heat.table.vacate(seat)
    seat.exit = Exit.ELSEWHERE
    return player


def _take_all(heat: Change) -> list[Stack]:
    return [_take(heat, player) for player in _stacks(heat.table)]


def _seat(floor: Floor, heat: Change, player: Stack) -> None:
    series = _heat(heat.table)
    series.session, series.idle_hands = series.session.move_in(player), 0
    floor.seat_at(heat, player.key)


def _empty_session(table: Table) -> Session:
    return game_of(table).open_session(table.variant, table.settings, {})


def _stacks(heat: Table) -> list[Stack]:
    """Without those who have left the running hand."""
    return [player for player in _heat(heat).session.players if not heat.seat_for(player.key).left]


def _size(heat: Change) -> int:
    return len(heat.table.people)


def _seats_by_heat(floor: Floor) -> dict[str, set[str]]:
    return {heat.table.id: {seat.key for seat in heat.table.people} for heat in floor.heats}


def _is_awake(heat: Table) -> bool:
    return any(p.out_since is None and not heat.seat_for(p.key).away for p in _stacks(heat))


def _by_chips(heats: Sequence[Table]) -> list[tuple[Seat, int]]:
    stacks = [(heat.seat_for(p.key), p.chips) for heat in heats for p in _stacks(heat)]
    return sorted(stacks, key=lambda stack: -stack[1])


def status(heats: Sequence[Table]) -> Text:
    stacks = _by_chips(heats)
    # TRANSLATORS: {tables} is "3 tables".
    playing = ngettext(
        "{n} player is at {tables}, playing by private message.",
        "{n} players are at {tables}, playing by private message.",
        len(stacks),
        tables=ngettext("{n} table", "{n} tables", len(heats)),
    )
    if len({chips for _seat, chips in stacks}) <= 1:
        return playing
    leaders = [(unhighlighted(seat.nick), chips) for seat, chips in stacks[:MOST_LISTED]]
    return sentences(playing, _("Chip leaders: {stacks}", stacks=stakes.by_name(leaders)))


def place_of(heats: Sequence[Table], seat: Seat) -> Text:
    stacks = _by_chips(heats)
    own = next(chips for other, chips in stacks if other.key == seat.key)
    return ngettext(
        "You are in place {place} of {players}, with {n} chip.",
        "You are in place {place} of {players}, with {n} chips.",
        own,
        place=1 + sum(chips > own for _other, chips in stacks),
        players=len(stacks),
    )


def _series(table: Table) -> SitAndGo:
    assert isinstance(table.series, SitAndGo)
    return table.series


def _heat(table: Table) -> StackedHeat:
    assert isinstance(table.series, StackedHeat)
    return table.series
