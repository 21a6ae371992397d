"""The log's lines for what admins did and for finished games. They never hold a card."""

from sopel_casino.app.publish import Committed
from sopel_casino.core.commands import Command
from sopel_casino.core.log import LOGGER
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import ENGLISH, Text
from sopel_casino.core.text import plain


def admin_action(request: Request, command: Command, outcome: Text) -> None:
    person, typed = request.person, request.words
    if not command.logs_words:
        typed, outcome = typed[:1], ""
    LOGGER.info(
        "Admin action in %s by %s!%s%s: %s%s",
        request.channel or "private",
        person.nick,
        person.userhost,
        f" (account {person.account})" if person.account else "",
        " ".join((request.verb, *typed)),
        f" -> {plain(ENGLISH.say(outcome))}" if outcome else "",
    )


def finished_game(committed: Committed) -> None:
    table, game_id = committed.table, committed.game_id
    if committed.ended is None:
        return
    verdicts = ", ".join(f"{nick} {verdict.value}" for nick, verdict in committed.verdicts)
    LOGGER.info(
        "Game over in %s: %s (%s), round %s%s: %s",
        f"private with {table.guest.nick}" if table.guest else table.channel,
        table.game_name,
        table.variant,
        committed.ended.id,
        f", game {game_id}" if game_id else "",
        verdicts or "closed without a hand's result",
    )
