"""What the server reports, and the clock."""

from collections.abc import Callable
from functools import wraps
from typing import Literal, cast

from sopel import plugin
from sopel.bot import Sopel, SopelWrapper
from sopel.tools import events
from sopel.trigger import Trigger

from sopel_casino.irc.delivery.refusals import NUMERICS
from sopel_casino.irc.handlers.commands import Handler
from sopel_casino.irc.restrictions import LIST_NUMERICS
from sopel_casino.irc.runtime import Runtime, running

CAP_BATCH = plugin.capability("batch")
"""With it, a bouncer marks what it plays back."""


def _on(
    *names: str, priority: Literal["low", "high"] = "low"
) -> Callable[[Callable[[Runtime, Trigger], None]], Handler]:
    """Only low priority runs after Sopel has updated its own lists of users and channels."""

    def declare(react: Callable[[Runtime, Trigger], None]) -> Handler:
        @plugin.event(*names)
        @plugin.priority(priority)
        @plugin.unblockable
        @plugin.thread(False)
        @wraps(react)
        def handler(bot: SopelWrapper, trigger: Trigger) -> None:
            if runtime := running(bot):
                react(runtime, trigger)

        return cast(Handler, handler)

    return declare


@_on("NICK")
def on_nick(runtime: Runtime, trigger: Trigger) -> None:
    runtime.renamed(trigger.nick, trigger.args[0])


@_on("ACCOUNT")
def on_account(runtime: Runtime, trigger: Trigger) -> None:
    account = trigger.args[0]
    runtime.logged_in(trigger.nick, None if account == "*" else account)


@_on(events.RPL_LOGGEDIN, events.RPL_LOGGEDOUT)
def on_own_account(runtime: Runtime, trigger: Trigger) -> None:
    is_logged_in = trigger.event == events.RPL_LOGGEDIN and len(trigger.args) > 2
    runtime.logged_in(runtime.network.nick, trigger.args[2] if is_logged_in else None)


@_on("JOIN")
def on_join(runtime: Runtime, trigger: Trigger) -> None:
    runtime.joined(trigger)


@_on(events.RPL_ENDOFWHO)
def on_end_of_who(runtime: Runtime, trigger: Trigger) -> None:
    runtime.who_answered(trigger.args[1])


@_on(*LIST_NUMERICS)
def on_list_entry(runtime: Runtime, trigger: Trigger) -> None:
    runtime.list_entry(trigger)


@_on("PART")
def on_part(runtime: Runtime, trigger: Trigger) -> None:
    runtime.parted(str(trigger.sender), trigger.nick)


@_on("KICK")
def on_kick(runtime: Runtime, trigger: Trigger) -> None:
    kicker = runtime.network.restrictions.kicker(trigger)
    runtime.parted(str(trigger.sender), trigger.args[1], kicker)
    if runtime.network.fold(trigger.args[1]) == runtime.network.fold(runtime.network.nick):
        runtime.feedback.kicked(trigger)


@_on("QUIT")
def on_quit(runtime: Runtime, trigger: Trigger) -> None:
    runtime.disconnected(trigger.nick)


@_on("ERROR")
def on_error(runtime: Runtime, trigger: Trigger) -> None:
    runtime.feedback.disconnected(trigger)


@_on("MODE")
def on_mode(runtime: Runtime, trigger: Trigger) -> None:
    runtime.network.restrictions.mode_changed(trigger)
    runtime.feedback.mode_changed(trigger.args[0], trigger)


@_on(events.RPL_CHANNELMODEIS)
def on_channel_modes(runtime: Runtime, trigger: Trigger) -> None:
    runtime.feedback.mode_changed(trigger.args[1], trigger)


@plugin.echo
@plugin.allow_bots
@_on("PRIVMSG", "NOTICE", priority="high")
def on_message(runtime: Runtime, trigger: Trigger) -> None:
    """Ahead of the commands, so that the answer to one finds its reader worth trying again."""
    if not runtime.replays.is_replayed(trigger):
        runtime.feedback.said(trigger)


@_on(*NUMERICS)
def on_refusal(runtime: Runtime, trigger: Trigger) -> None:
    runtime.feedback.refused(trigger)


@_on("PONG", events.ERR_UNKNOWNCOMMAND)
def on_probe_answer(runtime: Runtime, trigger: Trigger) -> None:
    runtime.feedback.answered(trigger)


@_on("CAP", events.RPL_WELCOME, events.RPL_ENDOFWHO, "PONG")
def on_server_time(runtime: Runtime, trigger: Trigger) -> None:
    runtime.replays.note_time(trigger)


@plugin.interval(1)
@plugin.thread(False)
def tick(bot: Sopel) -> None:
    if runtime := running(bot):
        runtime.tick()
