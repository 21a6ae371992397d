"""`!web`: giving a browser a pass to one's seat, by a link or a code, and taking it back."""

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.pairing import CODE_LETTERS, VALID_SECONDS, read_code
from sopel_casino.core.bridged import is_bridged
from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import Refusal, _, duration


def web(context: Context) -> None:
    services, request = context.services, context.request
    if not context.games_on():
        return
    if request.word() == "off":
        services.pairing.end(context.work, request.person)
        context.tell(_("No browser shows your cards any more."))
    elif not services.pairing.url:
        raise Refusal(_("The bot's owner has not turned the browser on."))
    elif request.words and request.word() != "on":
        _pair(context, _channel(context))
    else:
        _invite(context, _channel(context))


def _invite(context: Context, channel: str) -> None:
    pairing, person = context.services.pairing, context.request.person
    if is_bridged(person):
        # TRANSLATORS: Keep `web`.
        how = _("Open {url} and type its code here, after {prefix}web.", url=pairing.url)
        context.answer(how)
        return
    link, time = pairing.new_link(context.work, channel, person), duration(VALID_SECONDS)
    text = _("Your seat: {link} (for you alone; it works once, for {time})", link=link, time=time)
    context.tell(text, is_secret=True)


def _pair(context: Context, channel: str) -> None:
    pairing, person = context.services.pairing, context.request.person
    code = read_code(context.request.words)
    if code is None:
        raise Refusal(
            # TRANSLATORS: Keep `web` `off`.
            _(
                "Type {prefix}web, {prefix}web off, or {prefix}web and the {n} letters that the "
                "page shows.",
                n=CODE_LETTERS,
            )
        )
    pairing.use_code(context.work, code, channel, person)
    context.answer(
        # TRANSLATORS: Keep `web` `off`.
        _(
            "That browser now shows the cards of {nick}. If it is not your own, type "
            "{prefix}web off.",
            nick=person.nick,
        )
    )


def _channel(context: Context) -> str:
    """The one that the page shows until its player sits down somewhere."""
    services, request = context.services, context.request
    shared = [request.channel] if request.channel else []
    shared = shared or services.host.channels_with(request.person.contact)
    playing = [name for name in shared if services.serves(name)]
    if not playing:
        raise Refusal(_("Type that in the channel it is for."))
    if any(services.bans.on(name, request.person) for name in playing):
        raise Refusal(_("You are banned from the tables, and so from the browser."))
    return playing[0]


COMMANDS: Served = {Command("web", logs_words=False): web}
