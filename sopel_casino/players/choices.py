"""`!casino me`: how a player wants their private lines, and what is done for them."""

from msgspec.structs import asdict

from sopel_casino.chat.commands import Command
from sopel_casino.chat.refusal import Refusal
from sopel_casino.phrases import _, joined, sentences
from sopel_casino.services.context import Context, Served
from sopel_casino.store.preferences import player_scope
from sopel_casino.text import quoted

_WORDS = {
    **dict.fromkeys(("colour", "color", "colours", "colors"), ("colour", True)),
    "words": ("words", True),
    "tag": ("tag", True),
    "autopass": ("autopass", True),
    **dict.fromkeys(("drafts", "draft"), ("drafts", True)),
    "notice": ("notice", True),
    **dict.fromkeys(("message", "msg", "privmsg", "private", "pm", "query"), ("notice", False)),
}
_ON_OFF = {"on": True, "yes": True, "off": False, "no": False}
_USAGE = _(
    "{prefix}casino me and colour, words, tag, autopass or drafts with on or off; or notice, or "
    "message"
)


def choose(context: Context) -> None:
    request, person = context.request, context.request.person
    chosen: dict[str, bool] = {}
    for place in range(len(request.words)):
        word = request.word(place).rstrip(",")
        if word in _WORDS:
            name, meaning = _WORDS[word]
            chosen[name] = meaning == _ON_OFF.get(request.word(place + 1).rstrip(","), True)
        elif not chosen:
            raise Refusal(_("I do not know {word}. Try {ways}.", word=quoted(word), ways=_USAGE))
    preferences, colour = context.services.preferences, bool(context.settings()["color"])
    now = asdict(preferences.style(person.nick, person.account, colour))
    stored = preferences.chosen_by(person.nick, person.account)
    now |= {"autopass": stored.get("autopass") == "on", "drafts": stored.get("drafts") != "off"}
    now |= chosen
    if chosen:
        scope = player_scope(context.enrol(person).id)
        for name, on in chosen.items():
            context.store_choice(scope, name, _spelled(on))
    switches = [f"{name} {_spelled(now[name])}" for name in ("colour", "words", "tag")]
    way = _("by notice") if now["notice"] else _("by private message")
    news = _("Your private lines: {choices}.", choices=joined(", ", [*switches, way]))
    autopass = _("Autopass is on.") if now["autopass"] else _("Autopass is off.")
    drafts = "" if now["drafts"] else _("Nobody can deal you in unasked.")
    context.tell(
        sentences(news, autopass, drafts, "" if chosen else _("To change: {usage}.", usage=_USAGE))
    )


def _spelled(on: bool) -> str:
    return "on" if on else "off"


SUBCOMMANDS: Served = {Command("me"): choose}
