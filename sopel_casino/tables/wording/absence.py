"""People who are away, slow or out of reach."""

from collections.abc import Sequence

from sopel_casino.core.messages import Obstacle
from sopel_casino.core.phrases import Text, _, listed, sentences
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.wording.seating import title

NOBODY_BACK = _("Nobody has come back, so the game is closed.")
STILL_PAUSED = _("The game is still paused; {prefix}upause resumes it.")


def is_back(nick: str) -> Text:
    return _("{nick} is back.", nick=nick)


def plays_on_as(nick: str, other: str) -> Text:
    # TRANSLATORS: {other} is their new nick.
    return _("{nick} plays on as {other}.", nick=nick, other=other)


def lost_connection(nick: str, seconds: int | None) -> Text:
    return sentences(_("{nick} has lost the connection.", nick=nick), _held(seconds))


def left_channel(nick: str, seconds: int | None) -> Text:
    return sentences(_("{nick} is out of the channel.", nick=nick), _held(seconds))


def _held(seconds: int | None) -> Text:
    if seconds is None:
        # TRANSLATORS: Their chips stay at the hold'em table while they are away.
        return _("The stack plays on.")
    return (
        _("The seat is held for {n} s.", n=seconds) if seconds else _("The seat is not held again.")
    )


def waiting_for(nicks: Sequence[str], seconds: int) -> Text:
    return _("Waiting {n} s for {names}.", n=seconds, names=listed(nicks))


def resuming(table: Table) -> Text:
    return _("Resuming {game}.", game=title(table))


def time_left(seconds: int, cost: Text) -> Text:
    return sentences(_("{n} s left.", n=seconds), cost)


def cut_off(obstacle: Obstacle, nicks: Sequence[str], bot: str, seconds: int) -> Text:
    names = listed(nicks)
    if obstacle is Obstacle.CALLER_ID:
        # TRANSLATORS: These four address one player or several.
        advice = _(
            "{names}: your user mode +g blocks your cards. Type /accept {bot}, then say anything "
            "here.",
            names=names,
            bot=bot,
        )
    elif obstacle is Obstacle.REGISTERED_ONLY:
        advice = _(
            "{names}: your user mode +R blocks your cards. Type {commands}, then say anything "
            "here.",
            names=names,
            commands=listed((f"/mode {nick} -R" for nick in nicks), "or"),
        )
    elif obstacle is Obstacle.TARGET_LIMIT:
        # TRANSLATORS: Voice is IRC's mode +v.
        advice = _(
            "{names}: the server lets me send your cards only once you have messaged me, so type "
            "/msg {bot} hi. Giving me voice ends this.",
            names=names,
            bot=bot,
        )
    else:
        advice = _(
            "{names}: the server will not pass on your cards. Let {bot} message you (see your "
            "user modes and ignore list), then say anything here.",
            names=names,
            bot=bot,
        )
    return sentences(advice, _("I wait {n} s.", n=seconds))
