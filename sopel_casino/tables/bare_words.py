"""Telling a command without a prefix from chat."""

from collections.abc import Collection
from typing import Any

from sopel_casino.core.people import Request
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Game, Typed
from sopel_casino.tables.model.table import Table


def is_sentence(game: Game[Any], request: Request, names: Collection[str]) -> bool:
    """Whether the line only begins like a move: `play nice`."""
    move, word = game.move_for(request), request.bare_word
    if move is None or word not in (*move.leading, *move.leading_on_turn):
        return False
    typed = Typed(move.verb, " ".join(request.words).lower(), True, word in move.on_turn)
    return game.is_sentence(typed, [name.lower() for name in names])


def is_chat_anywhere(request: Request) -> bool:
    """At every game, whoever sits there. Such a line is not worth a place in the queue."""
    games = [game for game in GAMES.values() if request.bare and game.move_for(request)]
    names = [word.strip("@,.!;:") for word in request.words]  # any of them may be a player's
    return bool(games) and all(is_sentence(game, request, names) for game in games)


def counts(table: Table, request: Request) -> bool:
    """Only a player's word does, and an everyday word only on their turn."""
    seat, move = table.seat_of(request.person.contact), table.game.move_for(request)
    if seat is None or not table.is_dealt:
        return False
    if move and request.bare_word in move.on_turn:
        return table.number(seat) in table.waiting().seats
    return table.game.takes_bare_words
