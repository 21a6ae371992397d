"""Telling a command without a prefix from chat."""

from sopel_casino.chat.people import Request
from sopel_casino.games.game import Typed
from sopel_casino.tables.model.table import Table


def is_sentence(table: Table, request: Request) -> bool:
    """Whether the line only begins like a move: `play nice`."""
    move, word = table.game.move_for(request), request.bare_word
    if move is None or word not in (*move.leading, *move.leading_on_turn):
        return False
    typed = Typed(move.verb, " ".join(request.words).lower(), True, word in move.on_turn)
    return table.game.is_sentence(typed, [seat.nick.lower() for seat in table.seats])


def counts(table: Table, request: Request) -> bool:
    """Only a player's word does, and an everyday word only on their turn."""
    seat, move = table.seat_of(request.person.contact), table.game.move_for(request)
    if seat is None or not table.is_dealt:
        return False
    if move and request.bare_word in move.on_turn:
        return table.number(seat) in table.waiting().seats
    return table.game.takes_bare_words
