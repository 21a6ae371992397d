"""`!last` and `!fair`."""

from sopel_casino.app import results
from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import _, sections, sentences
from sopel_casino.games.fairness import commitment
from sopel_casino.scoreboard import voiding
from sopel_casino.services.context import Context, Served
from sopel_casino.store.saved import LastGame
from sopel_casino.tables.model.series import OnRequest
from sopel_casino.tables.model.table import private_venue


def last(context: Context) -> None:
    if not _is_open(context):
        return
    game, request = _last_game(context), context.request
    if game and game.result:
        told = _("Last game: {result}", result=results.decode(game.result))
    else:
        told = _("I have no result to show here yet.")
    game_id = voiding.last_id(context) if request.is_admin and request.channel else None
    context.tell(sections(told, _("Last scored game: {id}", id=str(game_id)) if game_id else ""))


def fair(context: Context) -> None:
    table = context.table
    if not _is_open(context):
        return
    if table is not None and context.request.word() != "last":
        digest = commitment(table.round.seed)
        promise = _("This game's seed has the SHA-256 hash {hash}", hash=digest)
        later = _("{prefix}fair reveals the seed once the game is over.")
        if table.format.stacks:
            later = _("It deals every hand, so {prefix}fair reveals it once the table has closed.")
        elif table.series != OnRequest():
            later = _("{prefix}fair last reveals the seed once this hand is over.")
        cutting = (
            ""
            if table.is_dealt or table.keeps_seed
            else _("{prefix}cut <word> stirs your own word in.")
        )
        context.answer(sections(promise, sentences(later, cutting)))
    elif (game := _last_game(context)) and not game.proof:
        context.answer(_("The seed of the last hand stays secret until its table has closed."))
    elif game:
        context.answer(
            _(
                "To check the last game's shuffle, run: sopel-casino verify {proof}",
                proof=game.proof,
            )
        )
    else:
        context.answer(
            _("No game has finished here yet. Ask {prefix}fair in a lobby, and again after.")
        )


def _is_open(context: Context) -> bool:
    return bool(context.table or context.services.preferences.games_on(context.request.channel))


def _last_game(context: Context) -> LastGame | None:
    """In this channel, or at the asker's private table."""
    services, request = context.services, context.request
    with context.work.read() as connection:
        venue = request.channel
        contact = request.person.contact
        own = (t for t in context.all_tables if t.guest and t.guest.contact == contact)
        if venue is None and (table := next(own, None)):
            venue = table.venue
        elif venue is None:
            player = context.record_called(None, connection, request.person.nick)
            venue = private_venue(player.id) if player else None
        return services.saved_tables(connection).last_game(venue) if venue else None


COMMANDS: Served = {
    Command("last", _("See the last result here, in private.")): last,
    Command(
        "fair",
        _("Show the hash of this game's seed, or the proof of the last game's shuffle."),
        examples=("", "last"),
    ): fair,
}
