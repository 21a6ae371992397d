"""Getting out: one seat at a time, or by stopping the game."""

from sopel_casino.chat.people import Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.tables import ending, lobby, play
from sopel_casino.tables.change import Change
from sopel_casino.tables.model import Seat, Table
from sopel_casino.text import quoted

STALLED_SECONDS = 180


def depart(change: Change, table: Table, seat: Seat) -> None:
    if table.is_dealt:
        step = table.game.leave(table.state, table.number(seat), change.scene(table))
        if table.number(seat) not in table.game.forfeited(step.state):
            play.vacate(table, seat)  # the hand stays in play without them
        play.take(change, table, step)
        return
    refund = " and takes the stake back" if seat.stake else ""
    lobby.unseat(change, table, seat)
    if table.people or table.opener:
        change.say(f"{seat.nick} leaves the table{refund}.")
    else:
        ending.abandon(change, table, f"{seat.nick} leaves{refund}, and the table closes.")


def leave(change: Change, table: Table, request: Request) -> None:
    if seat := table.seat_of(request.person.contact):
        depart(change, table, seat)


def remove(change: Change, table: Table, request: Request) -> None:
    fold = change.host.fold
    name = request.words[0].rstrip(":,") if request.words else request.person.nick
    if fold(name) == fold(request.person.nick) and (
        table.seat_of(request.person.contact) or not request.is_admin
    ):
        leave(change, table, request)
        return
    if not request.is_admin:
        raise Refusal(f"Only an admin can remove someone else. {change.prefix}leave gets you out.")
    if table.is_dealt and _has_stake(change, table, request):
        raise Refusal("You have chips on this game, so removing a player is for another admin.")
    seats = table.people if table.is_dealt else table.seats
    seat = next((seat for seat in seats if fold(seat.nick) == fold(name)), None)
    if seat is None:
        raise Refusal(f"No person called {quoted(name)} has a seat.")
    depart(change, table, seat)
    change.preface(f"{request.person.nick} removes {seat.nick}.")


def stop(change: Change, table: Table, request: Request) -> None:
    person = request.person
    seat, people = table.seat_of(person.contact), table.people
    votes = sum(other.wants_stop or other is seat for other in people)
    needed = len(people) // 2 + 1
    by_vote = seat is not None and votes >= needed
    stalled = table.paused_at is None and change.now - table.moved_at >= STALLED_SECONDS
    is_opener = table.opened_by(person.contact)

    loser = None
    if table.is_dealt and table.has_chips:
        if not request.can_moderate or _has_stake(change, table, request):
            raise Refusal(
                "There are chips on this game, so only an operator or admin with no stake in it "
                "can stop it. Its timers will see it to the end."
            )
    elif not (by_vote or stalled or is_opener or request.can_moderate):
        _vote(change, seat, votes, needed)
        return
    elif is_opener and seat and seat.moved and not (stalled or (by_vote and votes > 1)):
        loser = seat
    call_off(change, table, f"{person.nick} stops the game.", loser)


def call_off(change: Change, table: Table, news: str, loser: Seat | None = None) -> None:
    if table.is_dealt and (step := table.game.cut_short(table.state, change.scene(table))):
        play.take(change, table, step)
        change.preface(news)
    else:
        ending.abandon(change, table, news, loser)


def _vote(change: Change, seat: Seat | None, votes: int, needed: int) -> None:
    if seat is None:
        raise Refusal("Only its players or an operator can stop a game that is still moving.")
    if seat.wants_stop:
        raise Refusal(f"Your vote is counted: {votes} of the {needed} needed to stop.")
    seat.wants_stop = True
    change.say(f"{seat.nick} votes to stop ({votes} of {needed}). {change.prefix}stop agrees.")


def _has_stake(change: Change, table: Table, request: Request) -> bool:
    person = request.person
    player = change.players.find(person.nick, person.account)
    return any(
        seat.contact == person.contact or (player and change.owner(seat) == player.id)
        for seat in table.seats
        if seat.stake
    )
