"""A dealt game: moves, questions, hints and pauses."""

from typing import Any

from msgspec.structs import replace

from sopel_casino.chat.people import Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.games.base import Command, Scene, Step
from sopel_casino.store.bank import Bank
from sopel_casino.store.players import Players
from sopel_casino.tables import ending, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.model import PAUSE_SECONDS, Seat, Table
from sopel_casino.text import duration


def take(change: Change, table: Table, step: Step[Any]) -> None:
    """Adopt a game's next state, with all that follows for chips, seats and scores."""
    game = table.game
    table.state = step.state
    if table.format.against_house:
        for seat, total in zip(table.seats, game.staked(step.state), strict=True):
            stakes.set_stake(change, table, seat, total)
    change.relay(table, step.says)
    for number in game.forfeited(step.state):
        seat = table.seats[number]
        if not seat.left:
            vacate(table, seat)
            if seat.stake:
                change.bank.forfeit(table.id, change.owner(seat))
    if outcome := game.outcome(step.state):
        ending.conclude(change, table, outcome)


def vacate(table: Table, seat: Seat) -> None:
    seat.left, seat.wants_stop = True, False
    if table.opened_by(seat.contact):
        table.opener = None


def command(change: Change, table: Table, request: Request) -> None:
    game, seat = table.game, table.seat_of(request.person.contact)
    typed = Command(request.verb, " ".join(request.words).lower(), request.bare)
    if request.verb in game.questions:
        number = table.number(seat) if seat else None
        change.relay(table, game.answer(table.state, number, typed, change.scene(table)))
        if table.paused_at and request.verb in ("status", "turn"):
            change.preface("Paused.")
    elif request.verb == "time":
        paused = ", and is paused" if table.paused_at else ""
        change.say(f"This game has run for {duration(table.playing_seconds(change.now))}{paused}.")
    elif seat is None:
        return
    elif request.verb == "hint":
        _hint(change, table, seat)
    elif request.verb in game.moves:
        _move(change, table, seat, typed)
    else:
        raise Refusal(
            f"That is no move in {game.title}. {change.prefix}{game.name} help lists them."
        )


def toggle_pause(change: Change, table: Table, request: Request) -> None:
    if not request.can_moderate:
        raise Refusal("Only an operator or an admin can pause a game.")
    if not table.is_dealt:
        raise Refusal(f"The cards are not dealt yet. {change.prefix}uwait holds the lobby open.")
    if table.paused_at is not None:
        unpause(change, table)
        return
    table.paused_at = change.now
    change.say(
        f"{request.person.nick} pauses the game for up to {duration(PAUSE_SECONDS)}. "
        f"{change.prefix}upause resumes it."
    )


def unpause(change: Change, table: Table) -> None:
    table.started_at = change.now - table.playing_seconds(change.now)
    table.paused_at, table.moved_at = None, change.now
    for seat in table.people:
        seat.away_since = seat.away_since and change.now
    change.say("The pause is over.")
    change.relay(table, table.game.recap(table.state, change.scene(table)))


def _move(change: Change, table: Table, seat: Seat, typed: Command) -> None:
    if table.paused_at is not None:
        raise Refusal(
            f"The game is paused, for {duration(PAUSE_SECONDS)} at most. "
            f"An operator resumes it with {change.prefix}upause."
        )
    step = table.game.move(table.state, table.number(seat), typed, _scene_for(change, table, seat))
    if step.state != table.state:
        seat.moved = change.is_move = True
        table.moved_at = change.now
    take(change, table, step)


def _hint(change: Change, table: Table, seat: Seat) -> None:
    if not table.settings["hints"]:
        raise Refusal("Hints are off in this channel.")
    if table.ante:
        raise Refusal("There are no hints in a game for a pot.")
    scene = _scene_for(change, table, seat)
    change.tell(seat, table.game.hint(table.state, table.number(seat), scene))


def _scene_for(change: Change, table: Table, seat: Seat) -> Scene:
    scene = change.scene(table)
    if not (seat.stake and table.format.against_house):
        return scene
    assert seat.player_id is not None
    with change.house.database.read() as connection:
        wallet = Bank(connection, change.now).wallet(Players(connection).current(seat.player_id))
    return replace(scene, wallet=wallet.balance)
