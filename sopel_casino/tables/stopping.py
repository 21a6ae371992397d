"""`!stop` and `!upause`: who may end or halt a game, and whose loss it then is.

A stop has no winner, so it would be a way out of a lost game. Players who stop one therefore take
the loss unless everyone agrees, and nobody stops a game that they have chips on. Someone who
plays only computers may stop for free, to make room for a person who is waiting.
"""

from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal, _, duration
from sopel_casino.tables import ending, leaving, play, seating
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Auto, Seat
from sopel_casino.tables.table import PAUSE_SECONDS, Cue, Phase

STALLED_SECONDS = 180
"""After so long without a move, anyone may stop a free game."""

_LEAVE_INSTEAD = _("This table plays on while two want to. {prefix}leave cashes you out.")
_CHIPS_ON_GAME = _(
    "There are chips on this game, so only an operator or admin with no stake in it can stop it. "
    "Its timers will see it to the end."
)


def stop(change: Change, request: Request) -> None:
    table, person = change.table, request.person
    if table.part_of:
        raise Refusal(leaving.PART_OF_A_TOURNAMENT)
    own_seats = seating.seats_of(change, person)
    if table.is_under_way and table.has_chips:
        if not request.can_moderate or any(seat.stake for seat in own_seats):
            has_stack = table.series.cashes_out and table.seat_of(person.contact)
            raise Refusal(_LEAVE_INSTEAD if has_stack else _CHIPS_ON_GAME)
        _close(change, request, own_seats)
        return
    seat, people = table.seat_of(person.contact), table.people
    voters = [other for other in people if other.player_id in table.stop_votes or other is seat]
    needed = len(people) // 2 + 1
    is_opener = table.opened_by(person.contact)
    if seat and seat is table.can_give_way and not table.winning_end():
        change.news.lead_with(_("{nick} stops the game to make room.", nick=seat.nick))
        seat.auto, seat.exit = Auto(1), None
        ending.abandon(change, then=Cue.REST)
    elif table.phase is not Phase.PAUSED and change.clocks.idle.seconds >= STALLED_SECONDS:
        _close(change, request, [idler for idler in table.awaited if not idler.alibi])
    elif seat and len(voters) >= needed:
        # Only where all who could have won agree does nobody get out of a loss.
        is_agreed = len(voters) == sum(not other.left for other in table.seats) > 1
        _close(change, request, [] if is_agreed else voters)
    elif request.can_moderate:
        _close(change, request, own_seats)
    elif is_opener and seat and table.is_under_way:
        leaving.depart(change, seat)
    elif is_opener and not any(other.moved for other in table.seats):
        _close(change, request, own_seats)
    else:
        _vote(change, seat, len(voters), needed)


def _close(change: Change, request: Request, losers: list[Seat]) -> None:
    change.news.lead_with(_("{nick} stops the game.", nick=request.person.nick))
    leaving.call_off(change, losers if change.table.is_under_way else [])


def _vote(change: Change, seat: Seat | None, votes: int, needed: int) -> None:
    if seat is None:
        raise Refusal(_("Only its players or an operator can stop a game that is still moving."))
    if seat.player_id in change.table.stop_votes:
        raise Refusal(
            _(
                "Your vote is counted: {votes} of the {needed} needed to stop.",
                votes=votes,
                needed=needed,
            )
        )
    change.table.stop_votes |= {seat.player_id}
    change.news.say(
        _(
            "{nick} votes to stop ({votes} of {needed}). {prefix}stop agrees.",
            nick=seat.nick,
            votes=votes,
            needed=needed,
        )
    )


def toggle(change: Change, request: Request) -> None:
    """`!upause`."""
    table = change.table
    if table.phase is Phase.PAUSED:
        resume(change)
        return
    if not table.is_under_way:
        raise Refusal(_("The cards are not dealt yet. {prefix}uwait holds the lobby open."))
    if not table.is_dealt:
        raise Refusal(play.BETWEEN_HANDS)
    own = {seat.player_id for seat in seating.seats_of(change, request.person)}
    if own & table.pausers:
        raise Refusal(
            _("You are playing, and have had your one pause. Another operator can pause.")
        )
    table.pausers |= own
    change.relay(change.news.release())  # the moves that were to share a line with a computer's
    table.enter(Cue.PAUSE)
    table.round.paused_at = change.now
    change.news.say(
        _(
            "{nick} pauses the game for up to {time}. {prefix}upause resumes it.",
            nick=request.person.nick,
            time=duration(PAUSE_SECONDS),
        )
    )


def resume(change: Change) -> None:
    leaving.end_pause(change)
    if change.table.is_dealt and not change.table.awaits_computer:
        change.repeat_prompt()
