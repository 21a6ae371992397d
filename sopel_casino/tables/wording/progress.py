"""Pauses, leavers and stops."""

from collections.abc import Sequence

from sopel_casino.core.phrases import Text, _, duration, listed
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.table import PAUSE_SECONDS

PAUSED = _("Paused.")
PAUSE_OVER = _("The pause is over.")
TOO_FEW_LEFT = _("That leaves too few players, so the game is closed.")


def running_time(seconds: float, *, paused: bool) -> Text:
    if paused:
        return _("This game has run for {time}, and is paused.", time=duration(seconds))
    # TRANSLATORS: {time} is "3 min 5 s".
    return _("This game has run for {time}.", time=duration(seconds))


def pauses(nick: str) -> Text:
    return _(
        "{nick} pauses the game for up to {time}. {prefix}upause resumes it.",
        nick=nick,
        time=duration(PAUSE_SECONDS),
    )


def leaves_lobby(seat: Seat) -> Text:
    if seat.stake:
        return _("{nick} leaves the table and takes the stake back.", nick=seat.nick)
    return _("{nick} leaves the table.", nick=seat.nick)


def excused(seat: Seat) -> Text:
    if seat.stake:
        return _("{name} still cannot play, so that stake goes back, with no loss.", name=seat.nick)
    return _("{name} still cannot play, and gets no loss.", name=seat.nick)


def removes(nick: str, other: str) -> Text:
    return _("{nick} removes {other}.", nick=nick, other=other)


def stops(nick: str) -> Text:
    return _("{nick} stops the game.", nick=nick)


def votes_to_stop(nick: str, votes: int, needed: int) -> Text:
    return _(
        "{nick} votes to stop ({votes} of {needed}). {prefix}stop agrees.",
        nick=nick,
        votes=votes,
        needed=needed,
    )


def leaves_after_pause(nick: str) -> Text:
    return _("{nick} leaves when the pause is over.", nick=nick)


def shut_out(nick: str, other: str) -> Text:
    # TRANSLATORS: By a kick or a ban, so {nick} loses the game.
    return _("{nick} has shut {other} out, and forfeits.", nick=nick, other=other)


def bets_go_to(name: str, chips: int, takers: Sequence[Seat]) -> Text:
    names = listed([seat.nick for seat in takers])
    return _("What {name} had bet, {n}, goes to {names}.", name=name, n=chips, names=names)


def skips(nick: str) -> Text:
    # TRANSLATORS: They end another player's slow turn.
    return _("{nick} calls time.", nick=nick)
