"""Channels' settings and switches and players' styles, read through a cache."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from sqlalchemy.engine import Connection

from sopel_casino.core.messages import Style
from sopel_casino.core.options import Value, Values
from sopel_casino.games.catalog import GAMES
from sopel_casino.locales import languages
from sopel_casino.store import preferences as stored
from sopel_casino.store.database import CACHE_SECONDS, Database, Unavailable
from sopel_casino.store.names import Fold
from sopel_casino.store.players import Players
from sopel_casino.tables.options import CHANNEL_OPTIONS, LANGUAGE

_CACHE_ENTRIES = 10_000

Choices = Mapping[str, str]


def switch_name(game: str) -> str:
    return f"{game}_switch"


def _language_among(choices: Choices) -> str | None:
    """One whose catalogue has since been removed counts as no choice."""
    language = choices.get(LANGUAGE.name)
    return language if language in languages.available() else None


class Preferences:
    def __init__(
        self, database: Database, defaults: Values, fold: Fold, clock: Callable[[], float]
    ) -> None:
        self._database = database
        self.defaults = {name: o.default for name, o in CHANNEL_OPTIONS.items()} | dict(defaults)
        self._fold = fold
        self._clock = clock
        self._cache: dict[object, tuple[float, Choices]] = {}

    def overrides(self, channel: str | None) -> dict[str, Value]:
        values = {}
        for name, text in self._of_channel(channel).items():
            with suppress(KeyError, ValueError):  # a switch, or something typed into the database
                values[name] = CHANNEL_OPTIONS[name].parse(text)
        return values

    def settings(self, channel: str | None) -> dict[str, Value]:
        return self.defaults | self.overrides(channel)

    def language(self, channel: str | None) -> str:
        """Never fails: a line matters more than its language."""
        with suppress(Unavailable):
            if chosen := _language_among(self._of_channel(channel)):
                return chosen
        return str(self.defaults[LANGUAGE.name])

    def own_language(self, nick: str, account: str | None) -> str | None:
        return _language_among(self.chosen_by(nick, account))

    def is_on(self, channel: str | None, game: str) -> bool:
        return self._of_channel(channel).get(switch_name(game)) != "off"

    def games_on(self, channel: str | None) -> list[str]:
        return [game for game in GAMES if self.is_on(channel, game)]

    def chosen_by(self, nick: str, account: str | None) -> Choices:
        """Never fails: a line matters more than its look."""

        def load(connection: Connection) -> Choices:
            player = Players(connection, self._fold).find(nick, account)
            return stored.read(connection, stored.player_scope(player.id)) if player else {}

        return self._cached((nick, account), load, fallback={})

    def style(self, nick: str, account: str | None, colour: bool) -> Style:
        """How someone wants their private lines."""
        chosen = self.chosen_by(nick, account)
        return Style(
            colour=chosen["colour"] == "on" if "colour" in chosen else colour,
            words=chosen.get("words") == "on",
            # go-discord-irc gives each person a nick like `dana~d`, and passes on no NOTICE.
            notice=chosen.get("notice", "off" if nick.endswith("~d") else "on") != "off",
            tag=chosen.get("tag") != "off",
        )

    def forget(self) -> None:
        """Read everything again when it is next needed, keeping it for a database outage."""
        self._cache = {key: (0.0, choices) for key, (_, choices) in self._cache.items()}

    def forget_player(self, nick: str, account: str | None) -> None:
        if known := self._cache.get((nick, account)):
            self._cache[nick, account] = 0.0, known[1]

    def _of_channel(self, channel: str | None) -> Choices:
        if channel is None:
            return {}
        scope = stored.channel_scope(channel)
        return self._cached(scope, lambda connection: stored.read(connection, scope))

    def _cached(
        self, key: object, load: Callable[[Connection], Choices], fallback: Choices | None = None
    ) -> Choices:
        now = self._clock()
        expires, choices = self._cache.get(key, (0.0, fallback))
        if choices is not None and now < expires:
            return choices
        try:
            with self._database.read() as connection:
                choices = load(connection)
        except Unavailable:
            if choices is None:
                raise
            return choices  # for now only: it is no answer to keep
        if len(self._cache) >= _CACHE_ENTRIES:
            self._cache.clear()
        self._cache[key] = (now + CACHE_SECONDS, choices)
        return choices
