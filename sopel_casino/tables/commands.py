"""The commands that work at any table, each with the function that serves it."""

from collections.abc import Callable

from sopel_casino.core.commands import Access, Command
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal, _
from sopel_casino.tables import again, attempts, banning, deadlines, leaving, lobby, play, stopping
from sopel_casino.tables.change import Change
from sopel_casino.tables.meaning import Meaning, is_sentence
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Phase, Table

START = Command("start")
LEAVE = Command("leave")
STOP = Command("stop")
# Named after UNO, from whose older bots they come.
REMOVE = Command("unoremove")
KICK = Command("unokick")
PAUSE = Command("upause", access=Access.OPERATOR)
MODERATING = (STOP, REMOVE, KICK, PAUSE)
"""What operators and admins can do at a table that is not theirs."""
_BEYOND_THIS_GAME = ("again", "bet", "auto", "rebuy")

Serve = Callable[[Change, Request], None]


def _kick(change: Change, request: Request) -> None:
    if not request.words:
        raise Refusal(_("Name the player, as in {prefix}{command} bob.", command=request.verb))
    leaving.remove(change, request)


def _sit_out(change: Change, request: Request) -> None:
    if seat := _seat_in_play(change, request):
        change.table.series.sit_out(change, seat)


def _come_back(change: Change, request: Request) -> None:
    if seat := _seat_in_play(change, request):
        change.table.series.come_back(change, seat)


def _rebuy(change: Change, request: Request) -> None:
    if seat := _seat_in_play(change, request):
        change.table.series.rebuy(change, seat, request.person, request.words)


def _seat_in_play(change: Change, request: Request) -> Seat | None:
    seat = change.table.seat_of(request.person.contact)
    if seat and not change.table.is_under_way:
        raise Refusal(play.NOT_DEALT)
    return seat


AFTER_A_HAND: dict[Command, Serve] = {
    Command("again", alone=("again",)): again.again,
    Command("bet", leading=("bet",), amounts=True): again.bet,
    Command("auto"): again.auto,
    LEAVE: leaving.leave,
    Command("join", alone=("jo", "join"), amounts=True): again.join,
}
"""The only ones that a resting table answers to."""

COMMANDS: dict[Command, Serve] = {
    **AFTER_A_HAND,
    START: lobby.start,
    Command("ustart"): lobby.deal_early,
    Command("deal", amounts=True): lobby.deal_or_join,
    Command("uwait"): lobby.extend,
    Command("aijoin"): lobby.add_computers,
    Command("cut"): lobby.cut,
    Command("utime", alone=("ti",)): play.show_time,
    attempts.ATTEMPT: attempts.advise,
    Command("hint"): play.hint,
    Command("sitout"): _sit_out,
    Command("back"): _come_back,
    Command("rebuy", amounts=True): _rebuy,
    Command("skip"): deadlines.skip,
    PAUSE: stopping.toggle,
    REMOVE: leaving.remove,
    KICK: _kick,
    STOP: stopping.stop,
}


def knows(table: Table, request: Request) -> bool:
    game = table.game
    if table.phase is Phase.RESTING:
        return any(command.covers(request) for command in AFTER_A_HAND)
    if request.verb == attempts.ATTEMPT.name:
        return table.is_dealt
    if game.commands.own.covers(request):
        return bool(game.commands.own_name_move and table.is_dealt and not request.words)
    return any(
        command.covers(request)
        for command in (*COMMANDS, *game.commands.moves, *game.commands.questions)
    )


def is_chat(table: Table, request: Request, meaning: Meaning) -> bool:
    """Whether a line without a prefix means nothing at this table, whoever typed it."""
    if not request.bare:
        return False
    if meaning.move:
        return is_sentence(table.game, meaning.move, request, [seat.nick for seat in table.seats])
    return not (meaning.question or any(command.covers(request) for command in COMMANDS))


def require_welcome(change: Change, request: Request, meaning: Meaning) -> None:
    """Someone who is banned can finish their game, and an operator can still keep order."""
    table = change.table
    if not change.around.bans(table.channel, request.person):
        return
    if request.can_moderate and any(command.covers(request) for command in MODERATING):
        return
    asks_for_more = request.verb in _BEYOND_THIS_GAME and not meaning.move
    if asks_for_more or not banning.may_finish(change, request):
        raise banning.Banned(table.channel)


def serve(change: Change, request: Request, meaning: Meaning) -> None:
    """The game's own meaning of a command comes first."""
    table = change.table
    is_games = meaning.is_for_the_game
    own = next((command for command in COMMANDS if command.covers(request)), None)
    if own and (table.phase is Phase.RESTING or not is_games):
        COMMANDS[own](change, request)
    elif table.phase is not Phase.RESTING and (is_games or not request.bare):
        play.command(change, request, meaning)
