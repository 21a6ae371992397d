"""`!tournament`, `!enter` and `!withdraw`.

While a tournament has a table, these mean that table's own commands, and `at_its_table` says which.
Otherwise they are about the timetable.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from sopel_casino.commands.context import Context, Served
from sopel_casino.core.commands import Command, check_access, for_operators
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal, _
from sopel_casino.games.catalog import GAMES
from sopel_casino.tables.series.tournament import HAS_BEGUN
from sopel_casino.tables.table import Phase, Table
from sopel_casino.tournaments import standings, timetable, wishes

TOURNAMENT = Command("tournament", amounts=True, in_channel=True)
ENTER = Command("enter", in_channel=True)
WITHDRAW = Command("withdraw", in_channel=True)
CANCEL = "cancel"


def in_full(request: Request) -> Request:
    """`!uno tournament` is `!tournament uno`."""
    game = GAMES.get(request.verb)
    if game is None or not wishes.is_asked_of(game, request.words):
        return request
    words = (word for word in request.words if word.lower() != TOURNAMENT.name)
    return replace(request, verb=TOURNAMENT.name, words=(game.name, *words))


def at_its_table(request: Request, here: Sequence[Table]) -> tuple[Request, Table] | None:
    """`here` are the channel's tables. The newest that fits is meant."""
    is_cancel = request.verb == TOURNAMENT.name and request.word() == CANCEL
    if not (is_cancel or request.verb in (ENTER.name, WITHDRAW.name)):
        return None
    for table in filter(standings.is_tournament, reversed(here)):
        words = map(str.lower, request.words[is_cancel:])
        if not all(wishes.NAMED.get(w) is table.game or w == str(table.ante) for w in words):
            continue
        is_lobby = table.phase is Phase.LOBBY
        if is_cancel and request.can_moderate:
            return replace(request, verb="stop", words=()), table
        if is_lobby and request.verb == ENTER.name:
            return replace(request, verb="join", words=()), table
        if is_lobby and request.verb == WITHDRAW.name and table.seat_of(request.person.contact):
            return replace(request, verb="leave", words=()), table
    return None


def opens_now(request: Request) -> wishes.Proposal | None:
    is_about_one = request.verb != TOURNAMENT.name or request.word() in ("", CANCEL, "help")
    asked = None if is_about_one else wishes.read(request.words)
    return asked if asked and not asked.when else None


def tournament(context: Context) -> None:
    """In all its forms but the one that `opens_now`."""
    request = context.request
    if not request.words:
        standings.tell(context, _running(context))
    elif request.word() == "help":
        context.answer(
            # TRANSLATORS: Keep `tournament uno` `tournament holdem 100` `at 20:00` `in 2h`
            # `every friday 20:00` `tournament cancel`.
            _(
                "{prefix}tournament uno or {prefix}tournament holdem 100 opens one, and "
                "{prefix}enter signs you up. {prefix}tournament shows how it stands. Operators can "
                "add at 20:00, in 2h or every friday 20:00, and type {prefix}tournament cancel."
            )
        )
    elif request.word() != CANCEL:
        asked = wishes.read(request.words)
        if context.services.preferences.is_on(request.channel, asked.game.name):
            timetable.schedule(context, asked)
    else:
        check_access(for_operators(CANCEL), request)
        context.request = replace(request, words=request.words[1:])
        timetable.cancel(context)


def enter(context: Context) -> None:
    if _running(context) and not timetable.what_is_next(context):
        raise Refusal(HAS_BEGUN)
    timetable.enter(context)


def withdraw(context: Context) -> None:
    contact = context.request.person.contact
    heats = (table for table in context.all_tables if table.part_of)
    if any(table.seat_of(contact) for table in (*heats, *_running(context))):
        otherwise = _("It has begun. {prefix}leave takes you out, and your entry stays in.")
    else:
        otherwise = _("You have entered no tournament here.")
    if not (timetable.what_is_next(context) and timetable.withdraw(context)):
        raise Refusal(otherwise)


def _running(context: Context) -> list[Table]:
    return list(filter(standings.is_tournament, context.tables_here()))


COMMANDS: Served = {TOURNAMENT: tournament, ENTER: enter, WITHDRAW: withdraw}
