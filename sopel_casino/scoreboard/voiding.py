"""`!casino void`, and `!casino games`, which tells the ids that it takes."""

from collections.abc import Iterable

from sqlalchemy.engine import Connection

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.corrections import record_meant
from sopel_casino.commands.last_game import last_ids
from sopel_casino.commands.naming import spell_out
from sopel_casino.core.commands import Access, Command
from sopel_casino.core.phrases import (
    Number,
    Refusal,
    Text,
    _,
    duration,
    joined,
    ngettext,
    sections,
    sentences,
)
from sopel_casino.core.text import quoted
from sopel_casino.games.catalog import GAMES
from sopel_casino.scoreboard.wording import SEPARATOR, extended, nick
from sopel_casino.store import voiding
from sopel_casino.store.bank import Bank
from sopel_casino.store.names import widest_fold
from sopel_casino.store.scores.boards import names
from sopel_casino.store.voiding import Finished

_LISTED = 8
_LONGEST_ID = 18
_NONE_YET = _("No game has been scored here yet.")


def void(context: Context) -> None:
    connection = context.work.write()
    game = _game_meant(context, connection)
    number = str(game.id)
    if game.is_void:
        raise Refusal(_("Game {id} is void already.", id=number))
    if any(table.first_result == game.round_id for table in context.all_tables):
        raise Refusal(_("Game {id} is still being played. Void it when it is over.", id=number))
    reversal = voiding.void(connection, Bank(connection, context.now), game)
    called = _called(connection, [*game.players, *reversal.moved, *reversal.missing])
    _wait_for_stacks(context, game, {who: called[who] for who in reversal.missing})
    context.note_correction()
    moved = [
        # TRANSLATORS: a change to a wallet, as in "alice +50".
        _("{name} {change}", name=called[who], change=Number(chips, signed=True))
        for who, chips in reversal.moved.items()
    ]
    missing = (
        # TRANSLATORS: Their wallet lacks that much of what should go back.
        ngettext("{name} is {n} chip short.", "{name} is {n} chips short.", chips, name=called[who])
        for who, chips in reversal.missing.items()
    )
    context.confirm(
        sections(
            # TRANSLATORS: An admin has annulled it. {game} is "UNO · alice, bob · 5 min ago".
            _("Game {id} is void: {game}", id=number, game=_described(context, connection, game)),
            _("Chips moved back: {changes}", changes=joined(", ", moved)) if moved else "",
            sentences(*missing),
        )
    )


def list_games(context: Context) -> None:
    spell_out(context)
    words, connection = context.request.words, context.work.write()
    player = record_meant(context, words[0]).id if words else None
    items: list[Text] = []
    for game_id in voiding.latest(connection, context.channel, list(GAMES), _LISTED, player):
        game = voiding.find(connection, game_id)
        assert game is not None
        about = _described(context, connection, game)
        items.append(
            _("Game {id} is void: {game}", id=str(game_id), game=about)
            if game.is_void
            else _("Game {id}: {game}", id=str(game_id), game=about)
        )
    if not items:
        raise Refusal(
            _("No games for {name} here yet.", name=nick(words[0])) if words else _NONE_YET
        )
    for line in extended(context.voice(), items[:1], items[1:]):
        context.tell(line)


def _last_id(context: Context) -> int | None:
    """An admin who has left their own table may mean either game, and a void is for good."""
    ids, contact = last_ids(context), context.request.person.contact
    members = (member for table in context.tables_here() for member in table.members)
    if len(ids) > 1 and all(member.contact != contact for member in members):
        raise Refusal(
            _(
                "Your last game is {own}, and the latest here is {latest}. Type {prefix}casino "
                "void and the one that you mean.",
                own=str(ids[0]),
                latest=str(ids[1]),
            )
        )
    return next(iter(ids), None)


def _game_meant(context: Context, connection: Connection) -> Finished:
    word = context.request.word().removeprefix("#").rstrip(".,:")
    if not context.request.words or word == "last":
        game_id = _last_id(context)
    elif word.isdecimal() and len(word) <= _LONGEST_ID:
        game_id = int(word)
    else:
        raise Refusal(
            # TRANSLATORS: Keep `last`.
            _(
                "{word} is no game's id. Type {prefix}casino void and last, or an id from "
                "{prefix}casino games.",
                word=quoted(context.request.words[0]),
            )
        )
    if game_id is None:
        raise Refusal(_NONE_YET)
    game = voiding.find(connection, game_id)
    if game is None or game.channel != widest_fold(context.channel) or game.game not in GAMES:
        raise Refusal(_("No game in this channel has the id {id}.", id=str(game_id)))
    return game


def _wait_for_stacks(context: Context, game: Finished, short: dict[int, Text]) -> None:
    """A game can be voided only once, so not while its winnings still lie on the cash table."""
    players = context.services.players(context.work.write())
    alike = (t for t in context.tables_here() if t.series.cashes_out and t.variant == game.variant)
    for seat in (seat for table in alike for seat in table.seats):
        if seat.stake and (name := short.get(players.current(seat.player_id))):
            raise Refusal(
                _(
                    "The chips of {name} are still on the table. Void game {id} when they have "
                    "cashed out.",
                    name=name,
                    id=str(game.id),
                )
            )


def _described(context: Context, connection: Connection, game: Finished) -> Text:
    called = _called(connection, game.players)
    hands = len(game.hands)
    return joined(
        SEPARATOR,
        (
            GAMES[game.game].scores.heading,
            ngettext("{n} hand", "{n} hands", hands) if hands > 1 else "",
            joined(", ", (called[player] for player in game.players)),
            _("{time} ago", time=duration(context.now - game.ended_at)),
        ),
    )


def _called(connection: Connection, players: Iterable[int]) -> dict[int, Text]:
    known = names(connection, players).items()
    return {who: nick(name) if name else _("a forgotten player") for who, name in known}


SUBCOMMANDS: Served = {
    Command("void", access=Access.ADMIN, in_channel=True): void,
    Command("games", access=Access.ADMIN, in_channel=True): list_games,
}
