"""What players choose for themselves: `!casino me`, and `!notify` for word of a new lobby.

Choices are stored with the player's record, so they hold under any nick and in every channel.
"""

from contextlib import suppress
from itertools import pairwise
from math import inf

from msgspec.structs import asdict

from sopel_casino.commands.context import Context, Served, Services
from sopel_casino.commands.corrections import set_hidden
from sopel_casino.commands.wallets import not_at_home
from sopel_casino.core.commands import Command
from sopel_casino.core.messages import Line
from sopel_casino.core.people import Contact, Person
from sopel_casino.core.phrases import Refusal, Text, _, joined, listed, sentences
from sopel_casino.core.text import quoted
from sopel_casino.games.catalog import GAMES
from sopel_casino.locales import languages
from sopel_casino.store import hiding
from sopel_casino.store import preferences as stored
from sopel_casino.store.database import Unavailable
from sopel_casino.store.hiding import HidingReason
from sopel_casino.tables import describing
from sopel_casino.tables.options import LANGUAGE
from sopel_casino.tables.table import Table

_WORDS = {
    **dict.fromkeys(("colour", "color", "colours", "colors"), ("colour", True)),
    "words": ("words", True),
    "tag": ("tag", True),
    "autopass": ("autopass", True),
    "tips": ("tips", True),
    **dict.fromkeys(("drafts", "draft"), ("drafts", True)),
    "notice": ("notice", True),
    **dict.fromkeys(("message", "msg", "privmsg", "private", "pm", "query"), ("notice", False)),
}
_ON_OFF = {"on": True, "yes": True, "off": False, "no": False}
# TRANSLATORS: Keep `colour off` `words` `tag` `autopass` `tips` `drafts` `notice` `message`
# `language fr`.
_USAGE = _(
    "To change one, type {prefix}casino me colour off, and likewise words, tag, autopass, tips or "
    "drafts; {prefix}casino me notice or message; or {prefix}casino me language fr."
)
_HIDING = {"hide": True, "hidden": True, "unhide": False, "show": False}
_LANGUAGE_WORDS = ("language", "lang")
_NO_LANGUAGE = ("off", "default", "auto", "channel", "none")


# TRANSLATORS: Keep `casino me hide`.
_HOW_TO_HIDE = _("{prefix}casino me hide keeps you off the boards.")
_HIDDEN_BY_WISH = _(
    "Your scores are hidden from all boards and records. They are still counted, and "
    "{prefix}casino me unhide shows them again."
)
_HIDDEN_BY_ADMIN = _("An admin has hidden your scores, and only an admin can show them again.")

QUIET_SECONDS = 600
MOST_PER_LOBBY = 10
"""Each takes a second from a throttled server. Those told longest ago go first."""
SHORTEST_LOBBY_SECONDS = 6
"""A lone player's quick lobby is gone before anyone could come."""

_EVERY_GAME = "all"

_MOST_REMEMBERED = 10_000
_SEEN_SECONDS = 3600


def choose(context: Context) -> None:
    request, person = context.request, context.request.person
    if request.word() in _HIDING:
        is_hidden = _HIDING[request.word()] == _ON_OFF.get(request.word(1), True)
        context.tell(_choose_hiding(context, is_hidden=is_hidden))
        return
    chosen = _read([word.lower().rstrip(",") for word in request.words])
    preferences, colour = context.services.preferences, bool(context.settings()["color"])
    now = asdict(preferences.style(person.nick, person.account, colour))
    before = preferences.chosen_by(person.nick, person.account)
    now |= {"autopass": before.get("autopass") == "on", "drafts": before.get("drafts") != "off"}
    now |= {name: value == "on" for name, value in chosen.items()}
    language = chosen.get(LANGUAGE.name, preferences.own_language(person.nick, person.account))
    if chosen:
        scope = stored.player_scope(context.enrol(person).id)
        for name, value in chosen.items():
            context.store_choice(scope, name, value)
    switches = [
        # TRANSLATORS: These describe a player's private lines; they are not typed.
        _("colour on") if now["colour"] else _("colour off"),
        # TRANSLATORS: Whether cards are written out, as "green 4".
        _("words on") if now["words"] else _("words off"),
        # TRANSLATORS: Whether a client may show the line in the channel's window.
        _("tag on") if now["tag"] else _("tag off"),
        *([_("language {code}", code=language)] if language else []),
    ]
    way = _("by notice") if now["notice"] else _("by private message")
    # TRANSLATORS: {choices} is "colour on, words off, tag on, by notice".
    news = _("Your private lines: {choices}.", choices=joined(", ", [*switches, way]))
    autopass = _("Autopass is on.") if now["autopass"] else _("Autopass is off.")
    # TRANSLATORS: With "!start alice bob", which seats those named.
    drafts = "" if now["drafts"] else _("Nobody can deal you in unasked.")
    tips = {"on": _("Tips are on."), "off": _("Tips are off.")}.get(
        chosen.get("tips") or before.get("tips", ""), ""
    )
    advice = "" if chosen else sentences(_USAGE, _hiding_advice(context))
    context.tell(sentences(news, autopass, tips, drafts, advice))


def _read(words: list[str]) -> dict[str, str | None]:
    """The values to store, by name."""
    chosen: dict[str, str | None] = {}
    for word, after in pairwise([*words, ""]):
        if word in _WORDS:
            name, meaning = _WORDS[word]
            chosen[name] = "on" if meaning == _ON_OFF.get(after, True) else "off"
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


def _choose_hiding(context: Context, *, is_hidden: bool) -> Text:
    """The player's own wish. Returns what to tell them."""
    person = context.request.person
    player = context.enrol(person)
    if not context.services.players(context.work.write()).is_owner(person, player.id):
        raise Refusal(not_at_home(person, _("Its scores cannot be hidden or shown from here.")))
    before = set_hidden(context, player.id, HidingReason.OWN_WISH, is_hidden=is_hidden)
    if is_hidden:
        return _HIDDEN_BY_WISH
    return _HIDDEN_BY_ADMIN if HidingReason.ADMIN in before else _("Your scores are on the boards.")


def _hiding_advice(context: Context) -> Text:
    """Whether the asker is hidden, and how to change that."""
    with context.work.read() as connection:
        player = context.asker(connection)
        reasons = hiding.reasons(connection, player.id) if player else set()
    if HidingReason.ADMIN in reasons:
        return _HIDDEN_BY_ADMIN
    return _HIDDEN_BY_WISH if reasons else _HOW_TO_HIDE


def notify(context: Context) -> None:
    request = context.request
    if not context.games_on():
        return
    word = request.word().lstrip("!") or _EVERY_GAME
    word = _EVERY_GAME if word == "on" else word
    if word not in (*GAMES, _EVERY_GAME, "off"):
        ways = listed([*GAMES, "off"], "or")
        raise Refusal(
            # TRANSLATORS: {ways} is "uno, poker or off".
            _(
                "I do not know {word}. After {prefix}notify comes {ways}.",
                word=quoted(word),
                ways=ways,
            )
        )
    scope = stored.player_scope(context.enrol(request.person).id)
    name = stored.notify_name(context.channel)
    games = {*stored.read(context.work.write(), scope).get(name, "").split(), word}
    games = {word} if word == _EVERY_GAME else games - {_EVERY_GAME}
    context.store_choice(scope, name, None if word == "off" else " ".join(sorted(games)))
    if word == "off":
        context.tell(_("I will not tell you of lobbies here."))
        return
    titles = [game.title for game in GAMES.values() if game.name in games]
    context.tell(
        _(
            "I will tell you when a lobby opens here for {games}, at most once in ten minutes. "
            "{prefix}notify off ends that.",
            games=listed(titles, "or") or _("any game"),
        )
    )


class Notifier:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._told_at: dict[int, float] = {}

    def lines_for(self, table: Table) -> list[Line]:
        """For a lobby that has just opened."""
        opener, now = table.opener, self._services.monotonic()
        if opener is None or table.lobby_seconds < min(
            SHORTEST_LOBBY_SECONDS, table.rules.join_seconds
        ):
            return []
        due = [
            (player, person)
            for player, person in self._subscribers(table).items()
            if person.contact != opener.contact
            and not self._services.bans.on(table.channel, person)
            and now - self._told_at.get(player, -inf) >= QUIET_SECONDS
        ]
        due.sort(key=lambda pair: self._told_at.get(pair[0], -inf))
        del due[MOST_PER_LOBBY:]
        self._told_at.update((player, now) for player, _person in due)
        text = _(
            "{name} has opened {game} in {channel}. Type {join} there to join.",
            name=opener.nick,
            game=describing.title_and_price(table),
            channel=table.channel,
            join=table.how_to_join,
        )
        return [Line(text, person) for _player, person in due]

    def _subscribers(self, table: Table) -> dict[int, Person]:
        """Those who are in the channel and not away."""
        host, found = self._services.host, {}
        with self._services.database.read() as connection:
            rows = stored.players_with(connection, stored.notify_name(table.channel))
        for row in rows:
            if {table.game_name, _EVERY_GAME}.isdisjoint(row.value.split()):
                continue
            person = (host.by_account if row.is_account else host.by_nick)(table.channel, row.name)
            # Someone who is logged in is not the owner of a mere nick's record.
            if person and (row.is_account or not person.account) and not host.is_away(person.nick):
                found[row.player] = person
        return found


class Arrivals:
    """Keeps each record with its person, also when they do nothing that would write to it.

    A login takes its record, a wallet finds its home and a borrowed nick is freed at the person's
    first command. After that it is enough to note once an hour that they are still about.
    """

    def __init__(self, services: Services) -> None:
        self._services = services
        self._noted: dict[Contact, tuple[Person, float]] = {}

    def note(self, person: Person) -> None:
        services, now = self._services, self._services.clock()
        before, noted_at = self._noted.get(person.contact, (None, -inf))
        if person == before and now - noted_at < _SEEN_SECONDS:
            return
        if len(self._noted) >= _MOST_REMEMBERED:
            self._noted.clear()
        self._noted[person.contact] = person, now
        # A command that needs the database meets the outage by itself, and others must still work.
        with suppress(Unavailable):
            if person.account or self._has_record(person.nick):
                with services.database.write() as connection:
                    players = services.players(connection)
                    players.enrol(person.nick, person.account, now, person.userhost)
                services.preferences.forget()

    def follow(self, old_nick: str, person: Person) -> None:
        """They have changed their nick, or logged in."""
        services, now = self._services, self._services.clock()
        if not self._has_record(old_nick):
            return
        with services.database.write() as connection:
            players = services.players(connection)
            if person.account:
                players.enrol(old_nick, person.account, now, person.userhost)
            else:
                players.follow(old_nick, person, now)
        services.preferences.forget()

    def _has_record(self, nick: str) -> bool:
        with self._services.database.read() as connection:
            return self._services.players(connection).by_nick(nick) is not None


SUBCOMMANDS: Served = {Command("me"): choose}
COMMANDS: Served = {Command("notify", in_channel=True): notify}
