"""`!tournament` alone: how each running one stands, and what is next."""

from sopel_casino.commands.context import Context
from sopel_casino.core.phrases import _, listed, sentences
from sopel_casino.core.text import unhighlighted
from sopel_casino.scoreboard.wording import extended
from sopel_casino.tables.describing import describe
from sopel_casino.tables.series.by_places import ByPlaces
from sopel_casino.tables.series.tournament import Tournament, TournamentStage
from sopel_casino.tables.table import Table
from sopel_casino.tournaments import balancing, rounds, timetable


def is_tournament(table: Table) -> bool:
    """Whether it is a tournament's own table, from its lobby to its last hand."""
    return isinstance(table.series, Tournament) and table.is_open


def is_at_the_heats(table: Table) -> bool:
    return isinstance(table.series, Tournament) and table.series.stage is TournamentStage.HEATS


def tell(context: Context, running: list[Table]) -> None:
    news = []
    for table in running:
        heats = [heat for heat in context.all_tables if heat.part_of == table.id]
        by_places = isinstance(table.series, ByPlaces)
        if not is_at_the_heats(table):
            news.append(describe(table, to_a_player=True))
            continue
        news.append(rounds.status(table, heats) if by_places else balancing.status(heats))
        for heat in heats:
            if seat := heat.seat_of(context.request.person.contact):
                place = (
                    rounds.place_of(table, seat) if by_places else balancing.place_of(heats, seat)
                )
                names = listed(unhighlighted(other.nick) for other in heat.people)
                context.tell(sentences(place, _("Your table: {names}.", names=names)))
    first, *rest = [*news, *timetable.what_is_next(context)] or [timetable.NONE_HERE]
    context.answer(*extended(context.voice(), [first], rest))
