"""`!casino hide`, `!casino unhide`, and a player's own `!casino me hide`."""

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.players.records import record_meant
from sopel_casino.core.commands import Command, Rank
from sopel_casino.core.phrases import Refusal, Text, _, sentences
from sopel_casino.store import hiding
from sopel_casino.store.hiding import Reason
from sopel_casino.store.scores import recount

# TRANSLATORS: Keep `casino me hide`.
_HOW_TO_HIDE = _("{prefix}casino me hide keeps you off the boards.")
_HIDDEN_BY_WISH = _(
    "Your scores are hidden from all boards and records. They are still counted, and "
    "{prefix}casino me unhide shows them again."
)
_HIDDEN_BY_ADMIN = _("An admin has hidden your scores, and only an admin can show them again.")


def hide(context: Context) -> None:
    if not context.request.words:
        raise Refusal(_("Type {prefix}casino hide <nick>."))
    player = record_meant(context, context.request.words[0])
    if Reason.ADMIN in _set(context, player.id, Reason.ADMIN, is_hidden=True):
        raise Refusal(_("The scores of {name} are hidden already.", name=player.name))
    context.confirm(
        _("The scores of {name} are now hidden from all boards and records.", name=player.name)
    )


def unhide(context: Context) -> None:
    if not context.request.words:
        raise Refusal(_("Type {prefix}casino unhide <nick>."))
    player = record_meant(context, context.request.words[0])
    before = _set(context, player.id, Reason.ADMIN, is_hidden=False)
    own_wish = _(
        "{name} has chosen to be hidden, and can end that with {prefix}casino me unhide.",
        name=player.name,
    )
    if not before:
        raise Refusal(_("The scores of {name} are not hidden.", name=player.name))
    if Reason.ADMIN not in before:
        raise Refusal(own_wish)
    if Reason.OWN_WISH in before:
        context.confirm(sentences(_("No admin hides {name} any more.", name=player.name), own_wish))
    else:
        context.confirm(_("The scores of {name} are back on the boards.", name=player.name))


def choose(context: Context, *, is_hidden: bool) -> Text:
    """The player's own wish. Returns what to tell them."""
    player = context.enrol(context.request.person)
    before = _set(context, player.id, Reason.OWN_WISH, is_hidden=is_hidden)
    if is_hidden:
        return _HIDDEN_BY_WISH
    return _HIDDEN_BY_ADMIN if Reason.ADMIN in before else _("Your scores are on the boards.")


def standing(context: Context) -> Text:
    """Whether the asker is hidden, and how to change that."""
    person = context.request.person
    with context.work.read() as connection:
        player = context.services.players(connection).find(person.nick, person.account)
        reasons = hiding.reasons(connection, player.id) if player else set()
    if Reason.ADMIN in reasons:
        return _HIDDEN_BY_ADMIN
    return _HIDDEN_BY_WISH if reasons else _HOW_TO_HIDE


def _set(context: Context, player: int, reason: Reason, *, is_hidden: bool) -> set[Reason]:
    """Returns the reasons that there were."""
    connection = context.work.write()
    before = hiding.reasons(connection, player)
    if is_hidden:
        recount.before_hiding(connection)
        hiding.hide(connection, player, reason)
    else:
        hiding.unhide(connection, player, reason)
    if is_hidden != (reason in before):
        context.note_correction()
    return before


SUBCOMMANDS: Served = {
    Command("hide", rank=Rank.ADMIN): hide,
    Command("unhide", rank=Rank.ADMIN): unhide,
}
