"""What the server reports, and the clock."""

from collections.abc import Callable

from sopel import plugin
from sopel.bot import Sopel, SopelWrapper
from sopel.tools import events
from sopel.trigger import Trigger

from sopel_casino.irc.delivery.refusals import NUMERICS
from sopel_casino.irc.people import OBSERVED
from sopel_casino.irc.runtime import Runtime, running

CAP_BATCH = plugin.capability("batch")
"""With it, a bouncer marks what it plays back."""

_Reaction = Callable[[Runtime, Trigger], None]
_REACTIONS: dict[str, list[_Reaction]] = {}


def _on(*names: str) -> Callable[[_Reaction], _Reaction]:
    def declare(react: _Reaction) -> _Reaction:
        for name in names:
            _REACTIONS.setdefault(name, []).append(react)
        return react

    return declare


@_on(*OBSERVED)
def _on_news_of_people(runtime: Runtime, trigger: Trigger) -> None:
    runtime.network.people.observe(trigger)


@_on("NICK")
def _on_nick(runtime: Runtime, trigger: Trigger) -> None:
    runtime.renamed(trigger.nick, trigger.args[0])


@_on("ACCOUNT")
def _on_account(runtime: Runtime, trigger: Trigger) -> None:
    account = trigger.args[0]
    runtime.logged_in(trigger.nick, None if account == "*" else account)


@_on(events.RPL_LOGGEDIN, events.RPL_LOGGEDOUT)
def _on_own_account(runtime: Runtime, trigger: Trigger) -> None:
    is_logged_in = trigger.event == events.RPL_LOGGEDIN and len(trigger.args) > 2
    runtime.logged_in(runtime.network.nick, trigger.args[2] if is_logged_in else None)


@_on("JOIN")
def _on_join(runtime: Runtime, trigger: Trigger) -> None:
    runtime.joined(trigger)


@_on(events.RPL_ENDOFWHO)
def _on_end_of_who(runtime: Runtime, trigger: Trigger) -> None:
    runtime.who_answered(trigger.args[1])


@_on("PART")
def _on_part(runtime: Runtime, trigger: Trigger) -> None:
    runtime.parted(str(trigger.sender), trigger.nick)


@_on("KICK")
def _on_kick(runtime: Runtime, trigger: Trigger) -> None:
    runtime.kicked(trigger)


@_on("QUIT")
def _on_quit(runtime: Runtime, trigger: Trigger) -> None:
    runtime.disconnected(trigger.nick)


@_on("ERROR")
def _on_error(runtime: Runtime, trigger: Trigger) -> None:
    runtime.feedback.disconnected(trigger)


@_on("MODE")
def _on_mode(runtime: Runtime, trigger: Trigger) -> None:
    runtime.mode_changed(trigger)
    runtime.feedback.mode_changed(trigger.args[0], trigger)


@_on(events.RPL_CHANNELMODEIS)
def _on_channel_modes(runtime: Runtime, trigger: Trigger) -> None:
    runtime.feedback.mode_changed(trigger.args[1], trigger)


@_on(*NUMERICS)
def _on_refusal(runtime: Runtime, trigger: Trigger) -> None:
    runtime.feedback.refused(trigger)


@_on("PONG", events.ERR_UNKNOWNCOMMAND)
def _on_probe_answer(runtime: Runtime, trigger: Trigger) -> None:
    runtime.feedback.answered(trigger)


@_on("CAP", events.RPL_WELCOME, events.RPL_ENDOFWHO, "PONG")
def _on_server_time(runtime: Runtime, trigger: Trigger) -> None:
    runtime.replays.note_time(trigger)


@plugin.event(*_REACTIONS)
@plugin.priority("low")  # after Sopel has updated its own lists of users and channels
@plugin.unblockable
@plugin.thread(False)
def on_event(bot: SopelWrapper, trigger: Trigger) -> None:
    """One rule for them all, because Sopel tries every rule on every line."""
    if runtime := running(bot):
        for react in _REACTIONS[trigger.event]:
            react(runtime, trigger)


@plugin.event("PRIVMSG", "NOTICE")
@plugin.priority("high")  # so that the answer to a command finds its reader worth trying again
@plugin.echo
@plugin.allow_bots
@plugin.unblockable
@plugin.thread(False)
def on_message(bot: SopelWrapper, trigger: Trigger) -> None:
    runtime = running(bot)
    if runtime and not runtime.replays.is_replayed(trigger):
        runtime.feedback.said(trigger)


@plugin.interval(1)
@plugin.thread(False)
def tick(bot: Sopel) -> None:
    if runtime := running(bot):
        runtime.tick()
