"""`!notify`: a private word when a lobby opens."""

from math import inf

from sopel_casino.commands.context import Context, Served, Services
from sopel_casino.core.commands import Command
from sopel_casino.core.lines import Line
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, _, listed
from sopel_casino.core.text import quoted
from sopel_casino.games.catalog import GAMES
from sopel_casino.store import preferences
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.wording import seating

QUIET_SECONDS = 600
MOST_PER_LOBBY = 10
"""Each takes a second from a throttled server. Those told longest ago go first."""
SHORTEST_LOBBY_SECONDS = 6
"""A lone player's quick lobby is gone before anyone could come."""

_EVERY_GAME = "all"


def choose(context: Context) -> None:
    request = context.request
    assert request.channel is not None
    if not context.services.preferences.games_on(request.channel):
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
    scope = preferences.player_scope(context.enrol(request.person).id)
    name = preferences.notify_name(request.channel)
    games = {*preferences.read(context.work.write(), scope).get(name, "").split(), word}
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
            game=seating.title_and_price(table),
            channel=table.channel,
            join=table.game.join_with,
        )
        return [Line(text, person) for _player, person in due]

    def _subscribers(self, table: Table) -> dict[int, Person]:
        """Those who are in the channel and not away."""
        host, found = self._services.host, {}
        with self._services.database.read() as connection:
            rows = preferences.players_with(connection, preferences.notify_name(table.channel))
        for row in rows:
            if {table.game_name, _EVERY_GAME}.isdisjoint(row.value.split()):
                continue
            person = (host.by_account if row.is_account else host.by_nick)(table.channel, row.name)
            # Someone who is logged in is not the owner of a mere nick's record.
            if person and (row.is_account or not person.account) and not host.is_away(person.nick):
                found[row.player] = person
        return found


COMMANDS: Served = {
    Command("notify", in_channel=True): choose,
}
