"""What happens as time passes at a table: the tick of each second, and `!skip`.

A tick sends again what did not arrive, gives up on seats whose hold is over, warns those whose
turn is running out, and ends the wait when it has: a turn, a lobby, an interval or a pause.
Someone who plays alone has no turn clock, and is taken to have left after ten idle minutes.

The warning is what keeps a timeout fair. It is a PRIVMSG with all that a move needs, and the move
may be sent back the same way, so it reaches both someone whom the channel has muted and someone
whose NOTICEs vanish. If the server refuses it, the table knows that they are out of reach.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import ceil

from sopel_casino.core.bridged import is_bridged
from sopel_casino.core.messages import Fate, Kind, Line, Obstacle
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import (
    Refusal,
    Text,
    _,
    duration,
    listed,
    sections,
    sentences,
    without,
)
from sopel_casino.games.game import Wait
from sopel_casino.tables import (
    banning,
    describing,
    ending,
    leaving,
    lobby,
    play,
    presence,
    resting,
    slow,
    stopping,
)
from sopel_casino.tables.change import Change
from sopel_casino.tables.clocks import HOLD_SECONDS, Stopwatch, is_unhurried, time_allowed, turn_of
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Cue, Phase, Table

WARNING_SECONDS = 20
"""Before the timeout, or a third of the turn if that is less."""
EARLY_SECONDS = 15
"""Into the turn, for someone who may not have seen their cards at all."""
SPLIT_SECONDS = 5
"""People who all vanish within this time were cut off together."""
SKIP_UNTIMED_SECONDS = 90


def tick(change: Change, now: float) -> None:
    """`now` is when the tick was queued, on the monotonic clock."""
    table, clocks = change.table, change.clocks
    presence.welcome_back(change)
    banning.turn_away(change)
    if change.table.phase is Phase.CLOSED:
        return
    if table.phase is Phase.LOBBY and ending.close_if_off(change):
        return
    if table.is_slow:
        clocks.countdown.watch.seconds = slow.seconds_waited(change)
    else:
        clocks.advance(table, now)
    _repeat_public_line(change)
    if table.is_dealt:
        _repeat_private_lines(change)
    _end_holds(change, now)
    if table.phase is Phase.CLOSED or lobby.deal_if_answered(change):
        return
    wait = table.waiting()
    if turn_of(table) != clocks.countdown.turn or not time_allowed(table) or wait.computer:
        return
    if not _is_counting(change, wait) or _warn_if_due(change, wait) or _seconds_left(change) > 0:
        return
    if table.phase is Phase.RESTING:
        table.enter(Cue.CLOSE)
    elif _is_over(change, clocks.countdown.watch, now):
        _ON_TIMEOUT[table.phase](change)


def _is_over(change: Change, watch: Stopwatch, now: float) -> bool:
    """Only once all that was typed in time has been handled: lag never beats a move."""
    if watch.due_at is None:
        watch.due_at = now
    return change.host.has_caught_up(watch.due_at)


# Turns


def _seconds_left(change: Change) -> float:
    return change.clocks.turn_left(change.table) + _reserve(change)


def _reserve(change: Change) -> float:
    table = change.table
    here = (seat for seat in table.awaited if not (seat.away or is_unhurried(table)))
    return max((change.clocks.reserve(table, seat) for seat in here), default=0.0)


def _notice(table: Table) -> int:
    if table.is_slow:
        return slow.warning_seconds(time_allowed(table))
    return min(WARNING_SECONDS, ceil(time_allowed(table) / 3))


def _is_counting(change: Change, wait: Wait) -> bool:
    """A costly turn waits for a held seat, which runs out instead: one consequence, not two."""
    table, countdown = change.table, change.clocks.countdown
    if table.is_slow:
        return True
    if not change.clocks.is_running(table):
        return False
    if wait.warning and all(map(table.holds, table.awaited)):
        countdown.was_held = True
        return False
    if countdown.was_held and not countdown.grace and _seconds_left(change) < _notice(table):
        countdown.grace = countdown.watch.seconds + _notice(table) - time_allowed(table)
    return True


def _warn_if_due(change: Change, wait: Wait) -> bool:
    """Whether anyone was warned just now."""
    table, clocks = change.table, change.clocks
    is_free = wait.warning is None and not is_unhurried(table)
    if is_free and (table.guest or wait.seconds <= EARLY_SECONDS):
        return False  # an offer that lapses, such as insurance

    def is_due(seat: Seat) -> bool:
        is_proven = (table.guest or table.is_slow or is_bridged(seat)) or (
            change.around.has_moved(seat) and not clocks.reach(seat).was_skipped
        )
        is_early = not is_proven and clocks.countdown.watch.seconds >= EARLY_SECONDS
        return is_early or clocks.turn_left(table) <= _notice(table)

    unwarned = [seat for seat in table.awaited if seat.player_id not in clocks.countdown.warnings]
    due = [seat for seat in unwarned if not seat.away and is_due(seat)]
    for seat in due:
        _warn(change, seat)
    return bool(due)


def _warn(change: Change, seat: Seat) -> None:
    table = change.table
    wait, number = table.waiting(), table.number(seat)
    left = duration(max(1, ceil(_seconds_left(change))))
    if is_unhurried(table):
        text: Text = _("The table closes after {time} more without a move.", time=left)
    else:
        cost = table.game.wording.warn(wait.warning) if wait.warning else ""
        text = sentences(_("{time} left.", time=left), cost)
    if table.guest or is_bridged(seat):  # whose prompt is where they will read this
        change.news.lines.append(Line(text, seat, is_warning=True))
        return
    recap = [
        say for say in change.word(table.game.recap(table.state)) if say.seat in (None, number)
    ]
    needed = [say for say in recap if say.kind is Kind.TURN_HAND] or recap
    text = sentences(text, "" if table.is_slow else _("You can send your move here, in private."))
    for part in (part for say in needed for part in (say.text, say.prompt)):
        text = sections(text, without(part, text))
    change.news.lines.append(Line(text, seat, Kind.TURN_HAND, is_warning=True))


def _time_out(change: Change) -> None:
    """Someone with an alibi may have been silenced, so their seat is held as if they had gone."""
    table, clocks = change.table, change.clocks
    if table.is_slow and (shut_out := slow.shut_out(change)):
        presence.give_up_on(change, shut_out, ())
        return
    warned = [seat for seat in table.awaited if seat.player_id in clocks.countdown.warnings]
    if silent := [seat for seat in warned if seat.alibi and not (table.guest or table.is_slow)]:
        for seat in silent:
            clocks.countdown.silent.add(seat.player_id)
            why = _(
                "{nick} may be unable to speak here, and can move by private message.",
                nick=seat.nick,
            )
            if is_bridged(seat):
                why = _("{nick} may be unable to speak here.", nick=seat.nick)
            change.news.say(sentences(why, presence.held_for(change, seat)))
        return
    if is_unhurried(table):  # leaving settles the hand, so waiting saves no bet and no record
        (seat,) = table.people
        idle = duration(time_allowed(table))
        change.news.lead_with(_("{nick} has not moved for {time}.", nick=seat.nick, time=idle))
        leaving.depart(change, seat)
        return
    change.is_timeout = bool(table.awaited)
    for seat in table.awaited:
        resting.end_auto(change, seat, _("You ran out of time, so {prefix}auto is off."))
    play.take(change, table.game.timeout(table.state, change.circumstances()))


_ON_TIMEOUT = {
    Phase.LOBBY: lobby.time_out,
    Phase.INTERVAL: play.deal,
    Phase.PAUSED: stopping.resume,
    Phase.PLAYING: _time_out,
}


def skip(change: Change, request: Request) -> None:
    table, clocks = change.table, change.clocks
    seat = table.seat_of(request.person.contact)
    if seat is None:
        return
    if table.phase is Phase.PAUSED:
        raise Refusal(play.PAUSED)
    if table.is_dealt and table.has_chips:
        raise Refusal(_("There are chips on this game, so everyone has their full time."))
    if table.is_slow:
        raise Refusal(_("In a slow game everyone has their full time."))
    if not table.awaited or seat in table.awaited:
        raise Refusal(_("{prefix}skip ends another player's turn, and there is none to end now."))
    if not clocks.is_running(table) or all(other.away for other in table.awaited):
        raise Refusal(_("That turn's clock is not running."))
    if any(other.alibi for other in table.awaited):
        raise Refusal(_("After a kick or a ban in this game, everyone has their full time."))
    left = (table.waiting().seconds / 2 or SKIP_UNTIMED_SECONDS) - clocks.countdown.watch.seconds
    if left > 0:
        raise Refusal(_("You can skip this turn in {time}.", time=duration(ceil(left))))
    for other in table.awaited:
        clocks.reach(other).was_skipped = True
    # TRANSLATORS: They end another player's slow turn.
    change.news.lead_with(_("{nick} calls time.", nick=seat.nick))
    _time_out(change)


# Held seats


def _end_holds(change: Change, now: float) -> None:
    table, clocks = change.table, change.clocks
    overdue, vanished = [], []
    for seat in table.people:
        reach = clocks.reach(seat)
        if not (reach.hold and clocks.is_held(table, seat)):
            continue
        left = reach.hold_seconds - reach.hold.seconds
        if seat.away and not (seat.alibi and seat.alibi.kicker) and left <= SPLIT_SECONDS:
            vanished.append(seat)
        if left > 0 or not _is_over(change, reach.hold, now):
            continue
        if reach.obstacle and not (reach.needs_cards or seat.away):
            # The channel shows all that they need, so their turn runs on like any other.
            clocks.countdown.warnings[seat.player_id] = reach.obstacle = None
        else:
            overdue.append(seat)
    if overdue:
        presence.give_up_on(change, overdue, vanished)


# Lines that did not arrive


def _repeat_public_line(change: Change) -> None:
    table, clocks = change.table, change.clocks
    if not (clocks.prompt and clocks.prompt.is_lost):
        return
    if table.phase is Phase.RESTING:
        clocks.prompt = None  # nothing waits on it
        return
    clocks.await_next_public_line()
    if table.phase is Phase.PLAYING:
        change.repeat_prompt(to=[])
    else:
        change.news.say(describing.describe(table))


def _repeat_private_lines(change: Change) -> None:
    """Or tell the channel, once, what is in their way."""
    table, clocks = change.table, change.clocks
    again: list[Seat] = []
    cut_off: dict[Obstacle, list[str]] = defaultdict(list)
    for seat in table.people:
        reach, warning = clocks.reach(seat), clocks.countdown.warnings.get(seat.player_id)
        if clocks.is_informed(seat):
            reach.obstacle = None
        lost = next((sent for sent in (warning, reach.cards) if sent and sent.is_lost), None)
        if seat.away or not (seat.contact and lost):
            continue
        if lost is warning and lost.fate is Fate.REFUSED and not table.guest:
            reach.has_had_cards = False  # a NOTICE may have vanished for the same reason
        if obstacle := change.host.obstacle_to(seat.contact):
            if obstacle is not reach.obstacle:
                cut_off[obstacle].append(seat.nick)
            reach.obstacle = obstacle
        elif lost is warning:
            _warn(change, seat)
        # The outbox drops a hand that the turn has passed by; its next turn brings another.
        elif (
            reach.obstacle
            or seat in table.awaited
            or not (lost.fate is Fate.DROPPED and reach.has_had_cards)
        ):
            again.append(seat)
            reach.cards = None
    if again:
        change.repeat_prompt(public=bool(table.guest), to=again)
    if table.guest:
        return  # there is no channel to tell
    for obstacle, nicks in cut_off.items():
        advice = _advice(obstacle, nicks, change.host.nick)
        waiting = "" if table.is_slow else _("I wait {time}.", time=duration(HOLD_SECONDS))
        change.news.say(sentences(advice, waiting))
        clocks.await_next_public_line()


def _advice(obstacle: Obstacle, nicks: Sequence[str], bot: str) -> Text:
    names = listed(nicks)
    if obstacle is Obstacle.CALLER_ID:
        # TRANSLATORS: These four address one player or several.
        return _(
            "{names}: your user mode +g blocks your cards. Type /accept {bot}, then say anything "
            "here.",
            names=names,
            bot=bot,
        )
    if obstacle is Obstacle.REGISTERED_ONLY:
        return _(
            "{names}: your user mode +R blocks your cards. Type {commands}, then say anything "
            "here.",
            names=names,
            commands=listed((f"/mode {nick} -R" for nick in nicks), "or"),
        )
    if obstacle is Obstacle.BRIDGED:
        return _("{names}: your cards are in the browser. Type {prefix}web.", names=names)
    if obstacle is Obstacle.TARGET_LIMIT:
        # TRANSLATORS: Voice is IRC's mode +v.
        return _(
            "{names}: the server lets me send your cards only once you have messaged me, so type "
            "/msg {bot} hi. Giving me voice ends this.",
            names=names,
            bot=bot,
        )
    return _(
        "{names}: the server will not pass on your cards. Let {bot} message you (see your "
        "user modes and ignore list), then say anything here.",
        names=names,
        bot=bot,
    )
