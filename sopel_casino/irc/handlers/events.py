"""What the server reports, and the clock."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from sopel import plugin
from sopel.bot import Sopel, SopelWrapper
from sopel.tools import events
from sopel.trigger import Trigger

from sopel_casino.irc.handlers.commands import Handler
from sopel_casino.irc.runtime import Runtime, running


def _on(event: str) -> Callable[[Callable[[Runtime, Trigger], None]], Handler]:
    """Only low priority runs after Sopel has updated its own lists of users and channels."""

    def declare(react: Callable[[Runtime, Trigger], None]) -> Handler:
        @plugin.event(event)
        @plugin.priority("low")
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
    runtime.network.people.logged_in(trigger.nick, None if account == "*" else account)


@_on("JOIN")
def on_join(runtime: Runtime, trigger: Trigger) -> None:
    runtime.joined(trigger)


@_on(events.RPL_ENDOFWHO)
def on_end_of_who(runtime: Runtime, trigger: Trigger) -> None:
    runtime.network.channels.members_listed(trigger.args[1])


@_on("PART")
def on_part(runtime: Runtime, trigger: Trigger) -> None:
    runtime.parted(str(trigger.sender), trigger.nick)


@_on("KICK")
def on_kick(runtime: Runtime, trigger: Trigger) -> None:
    runtime.parted(str(trigger.sender), trigger.args[1])


@_on("QUIT")
def on_quit(runtime: Runtime, trigger: Trigger) -> None:
    runtime.disconnected(trigger.nick)


@_on("PONG")
def on_pong(runtime: Runtime, trigger: Trigger) -> None:
    for token in trigger.args:
        runtime.network.ponged(token)


@plugin.interval(1)
@plugin.thread(False)
def tick(bot: Sopel) -> None:
    if runtime := running(bot):
        runtime.tick()
