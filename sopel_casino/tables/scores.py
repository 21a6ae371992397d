"""Hands the score commands to the scoreboard."""

from collections.abc import Sequence
from functools import partial

from sopel_casino.chat.people import Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.scoreboard.question import Question
from sopel_casino.tables.change import Change
from sopel_casino.tables.records import record_called


def ask(change: Change, request: Request, game: str, command: str, words: Sequence[str]) -> None:
    house, channel = change.house, request.channel
    if channel is None:
        channel = next(filter(change.host.is_channel, words), None)
        # One answer for both, so that it does not tell where the bot is.
        if not (channel and change.host.locate(channel, request.person.contact)):
            raise Refusal(f"Name a channel that we are both in: {change.prefix}{command} #channel")
        words = [word for word in words if word != channel]
    if not (house.serves(channel) and house.preferences.is_on(channel, game)):
        return
    question = Question(
        command=command,
        words=tuple(words),
        channel=channel,
        asker=request.person.nick,
        find=partial(record_called, change, request, channel),
        now=change.now,
        prefix=change.prefix,
        web_link=house.pages.link(channel) if house.preferences.settings(channel)["web"] else None,
    )
    change.answer(request.person, *house.scoreboard.answer(question))
