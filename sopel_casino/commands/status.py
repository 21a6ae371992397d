"""`!casino status`: whether lines are getting through, and if not, why."""

from sopel_casino.commands.context import Context
from sopel_casino.core.host import LinkStatus
from sopel_casino.core.messages import Obstacle
from sopel_casino.core.phrases import Number, Text, _, joined, listed, ngettext, sections
from sopel_casino.store.database import Unavailable
from sopel_casino.tables.table import Phase

_MOST_NAMED = 8
_REASONS = {
    Obstacle.ABSENT: _("I am not there"),
    Obstacle.DISABLED: _("disable_plugins names the casino"),
    Obstacle.SILENT: _("the server is not answering"),
    # TRANSLATORS: A quiet is IRC's ban on speaking.
    Obstacle.MUTED: _("+m, +M, a ban or a quiet"),
    Obstacle.CALLER_ID: _("user mode +g"),
    Obstacle.REGISTERED_ONLY: _("user mode +R"),
    # TRANSLATORS: The server limits how many people the bot may message.
    Obstacle.TARGET_LIMIT: _("too many private targets"),
    Obstacle.RATIONED: _("too many private targets for a bot without an account"),
    Obstacle.UNEXPLAINED: _("dropped without a reason"),
}


def show(context: Context) -> None:
    link = context.services.host.status()
    account = link.account and _("Logged in as {account}", account=link.account)
    context.tell(
        sections(
            _rate(link),
            ngettext("Backlog: {n} line", "Backlog: {n} lines", link.backlog),
            _refusals(context, link),
            _voice(context, link),
            account or _("Not logged in"),
            _database(context),
            _(
                "Tables: {n}",
                n=sum(table.phase is not Phase.RESTING for table in context.all_tables),
            ),
        )
    )


def _rate(link: LinkStatus) -> Text:
    if link.lines_per_second is None:
        # TRANSLATORS: The server has not yet slowed the bot down.
        return _("Rate: no limit met")
    rate = Number(link.lines_per_second, 2)
    if link.slowed_after_flood:
        return _("Rate: {rate} lines a second, slowed after a flood", rate=rate)
    return _("Rate: {rate} lines a second", rate=rate)


def _refusals(context: Context, link: LinkStatus) -> Text:
    reasons = {name: _REASONS[obstacle] for name, obstacle in link.obstacles.items()}
    reasons = dict.fromkeys(link.colourless, _("colour, +c")) | reasons
    named = [
        _("{name} ({reason})", name=name, reason=reason)
        for name, reason in reasons.items()
        if _may_know_of(context, name)
    ]
    if not named:
        return _("Refused: nothing")
    return _("Refused: {list}", list=joined(", ", named[:_MOST_NAMED]))


def _voice(context: Context, link: LinkStatus) -> Text:
    known = {name: voiced for name, voiced in link.voiced_in.items() if _may_know_of(context, name)}
    if unvoiced := [name for name, voiced in known.items() if not voiced]:
        return _("Not voiced in {channels}", channels=listed(unvoiced[:_MOST_NAMED]))
    # TRANSLATORS: The bot has IRC's mode +v.
    return _("Voiced")


def _database(context: Context) -> Text:
    try:
        with context.services.database.write():
            return _("Database: working")
    except Unavailable:
        return _("Database: unavailable")


def _may_know_of(context: Context, name: str) -> bool:
    """An operator learns of their own channel and its people, and not where else the bot is."""
    host, request = context.services.host, context.request
    if request.is_admin or request.channel is None:
        return request.is_admin
    here = host.fold(name) == host.fold(request.channel)
    return here or host.by_nick(request.channel, name) is not None
