"""How far each player has come in learning each game.

It is kept with their choices, as the number of their deals and the names of the lessons that they
have had: `2 match SKIP`. The count stops once they are past learning.
"""

from typing import NamedTuple

from sopel_casino.commands.context import Services
from sopel_casino.store import preferences as stored
from sopel_casino.store.scores import history
from sopel_casino.store.work import Work
from sopel_casino.tables.seats import Seat

DEALS_TAUGHT = 3


class Progress(NamedTuple):
    deals: int
    lessons: tuple[str, ...] = ()


class Tuition:
    """Within one transaction."""

    def __init__(self, services: Services, work: Work) -> None:
        self._services = services
        self._work = work
        self._written: dict[tuple[int, str], Progress] = {}

    def count_deal(self, seat: Seat, game: str) -> None:
        if not self._services.teaches:
            return
        progress = self._progress(seat, game)
        if progress is None:  # they may have played before anyone counted
            scored = history.count_played(self._work.write(), seat.player_id, game, DEALS_TAUGHT)
            self._write(seat, game, Progress(scored + 1))
        elif progress.deals <= DEALS_TAUGHT:
            self._write(seat, game, progress._replace(deals=progress.deals + 1))

    def lessons_had(self, seat: Seat, game: str) -> tuple[str, ...] | None:
        """None for someone who gets no tips."""
        if not self._services.teaches:
            return None
        progress = self._progress(seat, game) or Progress(DEALS_TAUGHT + 1)
        choice = self._services.preferences.chosen_by(seat.nick, seat.account).get("tips")
        is_taught = choice == "on" if choice else progress.deals <= DEALS_TAUGHT
        return progress.lessons if is_taught else None

    def note_lesson(self, seat: Seat, game: str, name: str) -> None:
        deals, lessons = self._progress(seat, game) or Progress(DEALS_TAUGHT + 1)
        self._write(seat, game, Progress(deals, (*lessons, name)))

    def _progress(self, seat: Seat, game: str) -> Progress | None:
        if written := self._written.get((seat.player_id, game)):
            return written
        chosen = self._services.preferences.chosen_by(seat.nick, seat.account)
        deals, *lessons = chosen.get(_name(game), "").split() or [""]
        return Progress(int(deals), tuple(lessons)) if deals.isdecimal() else None

    def _write(self, seat: Seat, game: str, progress: Progress) -> None:
        connection = self._work.write()
        scope = stored.player_scope(self._services.players(connection).current(seat.player_id))
        value = " ".join((str(progress.deals), *progress.lessons))
        stored.write(connection, scope, _name(game), value)
        self._written[seat.player_id, game] = progress
        self._work.after_commit.append(
            lambda: self._services.preferences.forget_player(seat.nick, seat.account)
        )


def _name(game: str) -> str:
    return f"taught {game}"
