"""The commands that work at any table, each with the function that serves it."""

from collections.abc import Callable

from sopel_casino.core.commands import Command, Rank
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import _
from sopel_casino.core.refusal import Refusal
from sopel_casino.games.commands import KICK, REMOVE, STOP
from sopel_casino.tables import bare_words, lobby, play
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.exits import banning, leaving, pausing, stopping
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.sequels import again
from sopel_casino.tables.stacks import commands as stacks
from sopel_casino.tables.timing import turns

START = Command(
    "start",
    _("Deal now. With names, start a quick game between those people."),
    examples=("", "alice bob"),
)
LEAVE = Command("leave", _("Give up your seat."), aliases=("uquit",))
PAUSE = Command(
    "upause",
    _("Pause the game for up to ten minutes, or resume it (operators and admins)."),
    aliases=("pause",),
    rank=Rank.OPERATOR,
)
MODERATING = (STOP, REMOVE, KICK, PAUSE)
"""What operators and admins can do at a table that is not theirs."""
_BEYOND_THIS_GAME = ("again", "bet", "auto", "rebuy")

Serve = Callable[[Draft, Request], None]


def _kick(draft: Draft, request: Request) -> None:
    if not request.words:
        raise Refusal(_("Name the player, as in {prefix}{command} bob.", command=request.verb))
    leaving.remove(draft, request)


AFTER_A_HAND: dict[Command, Serve] = {
    Command(
        "again", _("Sit for another hand of the same game, rules and stake."), alone=("again",)
    ): again.again,
    Command(
        "bet", _("Play the next hand with this bet."), examples=("30",), amounts=True
    ): again.bet,
    Command(
        # TRANSLATORS: Keep `again`.
        "auto",
        _("Say again for you, for 10 hands or up to 50."),
        examples=("", "25", "off"),
    ): again.auto,
    LEAVE: leaving.leave,
    Command(
        "join",
        _("Take a seat, now or in the next hand. Against the dealer, an amount is your bet."),
        aliases=("jo",),
        alone=("jo", "join"),
        examples=("", "50"),
        amounts=True,
    ): again.join,
}
"""The only ones that a resting table answers to."""

COMMANDS: dict[Command, Serve] = {
    **AFTER_A_HAND,
    START: lobby.start,
    Command("ustart", _("End the lobby and deal now.")): lobby.deal_early,
    Command(
        "deal",
        _("Deal now. Where the opening line says to type it, take a seat instead."),
        amounts=True,
    ): lobby.deal_or_join,
    Command("uwait", _("Keep the lobby open 30 seconds longer, at most twice.")): lobby.extend,
    Command(
        "aijoin",
        # TRANSLATORS: Keep `random` `simple` `expert`.
        _("Seat the computer, or several: random, simple or expert."),
        examples=("", "simple", "expert 3"),
    ): lobby.add_computers,
    Command(
        "cut", _("Stir a word of your own into the coming shuffle."), examples=("banana",)
    ): lobby.cut,
    Command(
        "utime", _("Show how long the game has run."), aliases=("time", "ti"), alone=("ti",)
    ): play.show_time,
    Command("hint", _("Get a good move and its reason, in private.")): play.hint,
    Command("sitout", _("Miss hands, and keep your seat and your stack.")): stacks.sit_out,
    Command("back", _("Stop sitting out.")): stacks.come_back,
    Command(
        "rebuy", _("Add chips to your stack at a cash table."), examples=("", "200"), amounts=True
    ): stacks.rebuy,
    Command("skip", _("End another player's turn, once half of its time is gone.")): turns.skip,
    PAUSE: pausing.toggle,
    REMOVE: leaving.remove,
    KICK: _kick,
    STOP: stopping.stop,
}


def knows(table: Table, request: Request) -> bool:
    game = table.game
    if table.phase is Phase.RESTING:
        return any(command.covers(request) for command in AFTER_A_HAND)
    if game.command.covers(request):
        return bool(game.own_name_move and table.is_dealt and not request.words)
    return any(command.covers(request) for command in (*COMMANDS, *game.moves, *game.questions))


def is_chat(table: Table, request: Request) -> bool:
    """Whether a line without a prefix means nothing at this table, whoever typed it."""
    known = (*COMMANDS, *table.game.moves, *table.game.questions)
    return request.bare and (
        not any(command.covers(request) for command in known)
        or bare_words.is_sentence(table.game, request, [seat.nick for seat in table.seats])
    )


def require_welcome(draft: Draft, request: Request) -> None:
    """Someone who is banned can finish their game, and an operator can still keep order."""
    table = draft.table
    if not draft.venue.bans(table.channel, request.person):
        return
    if request.can_moderate and any(command.covers(request) for command in MODERATING):
        return
    asks_for_more = request.verb in _BEYOND_THIS_GAME and not table.game.move_for(request)
    if asks_for_more or not banning.may_finish(draft, request):
        raise banning.Banned(table.channel)


def serve(draft: Draft, request: Request) -> None:
    """The game's own meaning of a command comes first."""
    table = draft.table
    is_games = table.game.move_for(request) or table.game.question_for(request)
    own = next((command for command in COMMANDS if command.covers(request)), None)
    if own and (table.phase is Phase.RESTING or not is_games):
        COMMANDS[own](draft, request)
    elif table.phase is not Phase.RESTING and (is_games or not request.bare):
        play.command(draft, request)
