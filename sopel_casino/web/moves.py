"""What a page may do just now. The server takes a tap only if it is among these.

Each move names what it answers. For a game's move that is the turn, with the player's own cards and
choices, so that a second tap is stale but another player's move at the same moment is no matter.
For sitting down and its like it is the last hand that ended.
"""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any, Literal

import msgspec
from msgspec import Struct

from sopel_casino.core.people import Contact
from sopel_casino.core.phrases import Number, Text, _, pgettext
from sopel_casino.games.game import Game
from sopel_casino.games.view import Amounts, Offer, TableView
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Phase, Table
from sopel_casino.tournaments.standings import is_tournament
from sopel_casino.web.stages import Stage

_USUAL_BETS = (1, 5, 10)
"""Times the smallest."""


class Tappable(Struct, frozen=True):
    offer: Offer
    turn: str
    place: Literal["game", "table", "aside", "hall"]
    """Where the page puts its button."""
    then: str = ""
    """A command that follows, if this one has opened a lobby."""
    is_grave: bool = False
    """The page asks before it sends it."""

    @property
    def command(self) -> str:
        return f"{self.offer.command} {self.then}".strip()


def in_game(table: Table, view: TableView) -> Iterator[Tappable]:
    if view.reader is None or table.phase not in (Phase.PLAYING, Phase.INTERVAL):
        return
    answered = table.round.id, table.waiting().turn, view.seats[view.reader], view.offers
    turn = sha256(msgspec.json.encode(answered)).hexdigest()[:16]
    for offer in view.offers:
        yield Tappable(offer, turn, "game")
    is_for_others_chips = table.has_chips and not table.format.against_house
    if view.reader in view.on_turn and table.settings["hints"] and not is_for_others_chips:
        yield Tappable(Offer("hint", pgettext("button", "Hint")), turn, "aside")


def at_table(stage: Stage, contact: Contact, chips: int) -> Iterator[Tappable]:
    """`chips` are what they could bet against the house."""
    table, turn = stage.table, _since(stage)
    seat, bets = table.seat_of(contact), _bets(table, chips)
    is_listed = any(waiting.contact == contact for waiting in table.queue)
    if seat and table.phase is Phase.LOBBY:
        yield Tappable(Offer("start", _("Deal now")), turn, "table")
        if bets:
            yield Tappable(Offer("join", pgettext("button", "Bet"), amounts=bets), turn, "table")
        if table.game.lobby.computer_levels and not (table.has_chips or is_tournament(table)):
            add = Offer("aijoin 1", _("Add a computer"))
            yield Tappable(add, f"{turn} {len(table.seats)}", "table")
    elif seat and table.series.is_drop_in:
        yield from _between_hands(table, seat, turn)
    elif table.expecting(contact) and not (seat or is_listed):
        yield Tappable(Offer("again", _("Play again")), turn, "table")
        if bets:
            yield Tappable(Offer("bet", pgettext("button", "Bet"), amounts=bets), turn, "table")
    elif not (seat or is_listed or (is_tournament(table) and table.is_under_way)):
        is_later = table.is_under_way and not (table.admits_into_hand or table.series.is_drop_in)
        label = _("Join the next game") if is_later else _("Sit down")
        yield Tappable(Offer("join", label), turn, "table")
    if seat or is_listed:
        leave = Offer("leave", pgettext("button", "Leave"))
        yield Tappable(leave, turn, "aside", is_grave=bool(seat) and table.is_under_way)


def in_hall(stage: Stage | None, games: Iterable[Game[Any]]) -> Iterator[Tappable]:
    for game in games:
        yield Tappable(Offer(game.name, _("Play now")), _since(stage), "hall", then="start")
        yield Tappable(Offer(game.name, _("Open a table")), _since(stage), "hall")


def _between_hands(table: Table, seat: Seat, turn: str) -> Iterator[Tappable]:
    if table.phase is Phase.INTERVAL and len(table.people) == 1 and not seat.sits_out:
        yield Tappable(Offer("start", _("Deal now")), turn, "table")
    if table.series.cashes_out and seat.stake < seat.bet:
        is_needed = seat.sits_out or not seat.stake
        yield Tappable(Offer("rebuy", _("Top up")), turn, "table" if is_needed else "aside")
    if table.series.is_sitting_out(seat):
        yield Tappable(Offer("back", _("Deal me in")), turn, "table")
    else:
        yield Tappable(Offer("sitout", _("Sit out")), turn, "aside")


def _bets(table: Table, chips: int) -> Amounts | None:
    least, most = table.rules.min_bet, min(table.rules.max_bet, chips)
    if not (table.format.against_house and table.rules.chips and least <= most):
        return None
    sizes = (times * least for times in _USUAL_BETS)
    usual: tuple[tuple[Text, int], ...] = tuple((Number(n), n) for n in sizes if n <= most)
    return Amounts(least, most, usual)


def _since(stage: Stage | None) -> str:
    if stage is None:
        return ""
    return stage.table.id[:8] + (stage.ending.round_id[:8] if stage.ending else "")
