"""`!last` and `!fair`: the asker's own game of the past hour, or else the channel's latest.

A hold'em seed shows every folded hand. So its proof is stored sealed by all who were dealt in, each
of whom lifts their seal by asking for it once the table has closed.
"""

from sopel_casino.commands.context import Context, Served
from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import Text, _, from_json, listed, sections, sentences
from sopel_casino.core.text import unhighlighted
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.fairness import commitment
from sopel_casino.store import voiding
from sopel_casino.store.saved import OWN_GAME_SECONDS, LastGame
from sopel_casino.store.scores.boards import names
from sopel_casino.tables.table import private_venue


def last(context: Context) -> None:
    if not _is_open(context):
        return
    game, request = _last_game(context, _venue(context)), context.request
    if game and game.result:
        told = _("Last game: {result}", result=from_json(game.result))
    else:
        told = _("I have no result to show here yet.")
    game_id = next(iter(last_ids(context)), None) if request.is_admin and request.channel else None
    # TRANSLATORS: For an admin. Keep `casino void`.
    undo = _("{prefix}casino void {id} would cancel the last scored game.", id=str(game_id))
    context.tell(sections(told, undo if game_id else ""))


def fair(context: Context) -> None:
    table = context.table
    if not _is_open(context):
        return
    if table is not None and context.request.word() != "last":
        digest = commitment(table.round.seed)
        promise = _("This game's seed has the SHA-256 hash {hash}", hash=digest)
        later = table.series.when_seed_is_shown()
        is_late = table.round.proof or table.keeps_seed
        cutting = "" if is_late else _("{prefix}cut <word> stirs your own word in.")
        context.answer(sections(promise, sentences(later, cutting)))
    else:
        context.answer(_last_proof(context))


def last_ids(context: Context) -> list[int]:
    """The asker's own scored game of the past hour, then the channel's latest if it is another."""
    channel = context.request.channel or ""
    with context.work.read() as connection:
        asker = context.asker(connection)
        own = voiding.latest(connection, channel, list(GAMES), 1, asker.id) if asker else []
        game = voiding.find(connection, own[0]) if own else None
        recent = own if game and context.now - game.ended_at <= OWN_GAME_SECONDS else []
        return list(dict.fromkeys(recent + voiding.latest(connection, channel, list(GAMES), 1)))


def _last_proof(context: Context) -> Text:
    venue = _venue(context)
    game = _last_game(context, venue)
    if not (venue and game):
        return _("No game has finished here yet. Ask {prefix}fair in a lobby, and again after.")
    if not game.proof:
        return _("The seed of the last hand stays secret until its table has closed.")
    if game.sealed_by and (awaited := _lift_seal(context, venue, game)):
        return _(
            "That seed shows every folded hand, so all who played must type {prefix}fair last. "
            "I am waiting for {names}.",
            names=listed(map(unhighlighted, awaited)),
        )
    return _("To check the last game's shuffle, run: sopel-casino verify {proof}", proof=game.proof)


def _lift_seal(context: Context, venue: str, game: LastGame) -> list[str]:
    """Take the asker's word. Returns the names of those whose word is still missing."""
    connection, person = context.work.write(), context.request.person
    players = context.services.players(connection)
    awaited = {players.current(player) for player in game.sealed_by}
    asker = context.asker(connection)
    if asker and asker.id in awaited and players.is_owner(person, asker.id):
        awaited.remove(asker.id)
        context.services.saved_tables(connection).keep_sealed(venue, game, awaited)
    return sorted(names(connection, awaited).values())


def _is_open(context: Context) -> bool:
    return bool(context.table or context.games_on())


def _venue(context: Context) -> str | None:
    """This channel, or the asker's private table."""
    request = context.request
    if request.channel:
        return request.channel
    for table in context.all_tables:
        if table.guest and table.guest.contact == request.person.contact:
            return table.venue
    with context.work.read() as connection:
        player = context.asker(connection)
    return private_venue(player.id) if player else None


def _last_game(context: Context, venue: str | None) -> LastGame | None:
    with context.work.read() as connection:
        games = context.services.saved_tables(connection).last_games(venue) if venue else []
        players = context.services.players(connection)
        asker = context.asker(connection)
        for game in games:
            is_recent = context.now - game.ended_at <= OWN_GAME_SECONDS
            if is_recent and asker and asker.id in map(players.current, game.players):
                return game
    return next(iter(games), None)


COMMANDS: Served = {Command("last"): last, Command("fair"): fair}
