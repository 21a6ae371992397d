"""Every kind of series: which one a table gets, and how a saved one is read."""

from collections.abc import Callable
from typing import Any

import msgspec

from sopel_casino.games.game import Format, Game, Stacks
from sopel_casino.games.stacks import StackedGame
from sopel_casino.tables.series import Series
from sopel_casino.tables.series.by_places import ByPlaces
from sopel_casino.tables.series.cash import CashTable
from sopel_casino.tables.series.free import FreeTable
from sopel_casino.tables.series.heats import OneHandHeat, StackedHeat
from sopel_casino.tables.series.match import Match
from sopel_casino.tables.series.single import SingleHand
from sopel_casino.tables.series.sit_and_go import SitAndGo
from sopel_casino.tables.series.stacked import StackedSeries
from sopel_casino.tables.series.tournament import Tournament

_Saved = (
    SingleHand | Match | FreeTable | CashTable | SitAndGo | ByPlaces | OneHandHeat | StackedHeat
)
_BY_STACKS: dict[Stacks, Callable[[], Series]] = {
    Stacks.FREE: FreeTable,
    Stacks.CASH: CashTable,
    Stacks.TOURNAMENT: SitAndGo,
}


def chosen(form: Format, match_points: int, *, is_tournament: bool = False) -> Series:
    if form.stacks:
        return _BY_STACKS[form.stacks]()
    if is_tournament:
        return ByPlaces()
    return Match(match_points) if match_points else SingleHand()


def tournament_of(game: Game[Any]) -> type[Tournament]:
    return SitAndGo if isinstance(game, StackedGame) else ByPlaces


def restored(plain: dict[str, Any], game: Game[Any]) -> Series:
    series: Series = msgspec.convert(plain, _Saved)
    if isinstance(series, StackedSeries) and series.saved_session is not None:
        assert isinstance(game, StackedGame)
        series.saved_session = msgspec.convert(series.saved_session, game.session_type)
    return series
