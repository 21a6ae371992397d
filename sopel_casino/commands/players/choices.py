"""`!casino me`: how a player wants their private lines, and what is done for them."""

from itertools import pairwise

from msgspec.structs import asdict

from sopel_casino.commands.context import Context, Served
from sopel_casino.commands.players import hiding
from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import Refusal, _, joined, listed, sentences
from sopel_casino.core.text import quoted
from sopel_casino.locales import languages
from sopel_casino.store.preferences import player_scope
from sopel_casino.tables.options import LANGUAGE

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
# TRANSLATORS: Keep `colour off` `words` `tag` `autopass` `drafts` `notice` `message` `language fr`.
_USAGE = _(
    "To change one, type {prefix}casino me colour off, and likewise words, tag, autopass or "
    "drafts; {prefix}casino me notice or message; or {prefix}casino me language fr."
)
_HIDING = {"hide": True, "hidden": True, "unhide": False, "show": False}
_LANGUAGE_WORDS = ("language", "lang")
_NO_LANGUAGE = ("off", "default", "auto", "channel", "none")


def choose(context: Context) -> None:
    request, person = context.request, context.request.person
    if request.word() in _HIDING:
        is_hidden = _HIDING[request.word()] == _ON_OFF.get(request.word(1), True)
        context.tell(hiding.choose(context, is_hidden=is_hidden))
        return
    chosen = _read([word.lower().rstrip(",") for word in request.words])
    preferences, colour = context.services.preferences, bool(context.settings()["color"])
    now = asdict(preferences.style(person.nick, person.account, colour))
    stored = preferences.chosen_by(person.nick, person.account)
    now |= {"autopass": stored.get("autopass") == "on", "drafts": stored.get("drafts") != "off"}
    now |= {name: value == "on" for name, value in chosen.items()}
    language = chosen.get(LANGUAGE.name, preferences.own_language(person.nick, person.account))
    if chosen:
        scope = player_scope(context.enrol(person).id)
        for name, value in chosen.items():
            context.store_choice(scope, name, value)
    switches = [f"{name} {_spelled(now[name])}" for name in ("colour", "words", "tag")]
    switches += [f"{LANGUAGE.name} {language}"] if language else []
    way = _("by notice") if now["notice"] else _("by private message")
    # TRANSLATORS: {choices} is "colour on, words off, tag on, by notice".
    news = _("Your private lines: {choices}.", choices=joined(", ", [*switches, way]))
    autopass = _("Autopass is on.") if now["autopass"] else _("Autopass is off.")
    # TRANSLATORS: With "!start alice bob", which seats those named.
    drafts = "" if now["drafts"] else _("Nobody can deal you in unasked.")
    advice = "" if chosen else sentences(_USAGE, hiding.standing(context))
    context.tell(sentences(news, autopass, drafts, advice))


def _read(words: list[str]) -> dict[str, str | None]:
    """The values to store, by name."""
    chosen: dict[str, str | None] = {}
    for word, after in pairwise([*words, ""]):
        if word in _WORDS:
            name, meaning = _WORDS[word]
            chosen[name] = _spelled(meaning == _ON_OFF.get(after, True))
        elif word in _LANGUAGE_WORDS:
            chosen[LANGUAGE.name] = _language(after)
        elif not chosen:
            raise Refusal(sentences(_("I do not know {word}.", word=quoted(word)), _USAGE))
    return chosen


def _language(word: str) -> str | None:
    language = languages.named(word)
    if language is None and word not in _NO_LANGUAGE:
        raise Refusal(
            # TRANSLATORS: {codes} is "en, de or fr". Keep `off`.
            _(
                "Type {prefix}casino me language and {codes}; or off, for each channel's own.",
                codes=listed(languages.available(), "or"),
            )
        )
    return language


def _spelled(on: bool) -> str:
    return "on" if on else "off"


SUBCOMMANDS: Served = {Command("me"): choose}
