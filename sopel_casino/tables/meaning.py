"""What a request means to a game: a move, a question, or neither.

It is resolved once, when the request has found its table, and is passed on from there. A line
without a prefix may only begin like a move, as `play nice` does, and the game says whether it does.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sopel_casino.core.commands import Command
from sopel_casino.core.people import Request
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Game, Typed


class Meaning(NamedTuple):
    move: Command | None = None
    question: Command | None = None

    @property
    def is_for_the_game(self) -> bool:
        return bool(self.move or self.question)


def resolve(game: Game[Any], request: Request) -> Meaning:
    return Meaning(_among(game.commands.moves, request), _among(game.commands.questions, request))


def _among(commands: Sequence[Command], request: Request) -> Command | None:
    return next((command for command in commands if command.covers(request)), None)


def is_sentence(game: Game[Any], move: Command, request: Request, names: Collection[str]) -> bool:
    word = request.bare_word
    if word not in (*move.leading, *move.leading_on_turn):
        return False
    typed = Typed(move.verb, " ".join(request.words).lower(), True, word in move.on_turn)
    return game.is_sentence(typed, [name.lower() for name in names])


def is_chat_anywhere(request: Request) -> bool:
    """At every game, whoever sits there. Such a line is not worth a place in the queue."""
    names = [word.strip("@,.!;:") for word in request.words]  # any of them may be a player's
    verdicts = [
        is_sentence(game, move, request, names)
        for game in GAMES.values()
        for move in game.commands.moves
        if request.bare and move.covers(request)
    ]
    return bool(verdicts) and all(verdicts)
