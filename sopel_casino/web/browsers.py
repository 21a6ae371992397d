"""The open pages: which table each shows, what it is sent, and what becomes of its taps.

All of this runs on the worker. After each commit, and each second, every page gets an update if it
needs one, which it answers. An update carries a whole scene whenever that has changed, so a page
that comes back needs no history. A tap becomes a `Request` like a typed line's.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec import Struct

from sopel_casino.app.books import StoredBooks
from sopel_casino.app.casino import Casino, Enqueue
from sopel_casino.app.publish import Committed
from sopel_casino.commands.pairing import digest_of, new_token
from sopel_casino.core.people import Contact, Identity, Person, Request
from sopel_casino.core.phrases import Capitalised, Text, _, joined
from sopel_casino.games.catalog import GAMES
from sopel_casino.scoreboard.publishing import page_name
from sopel_casino.store import passes, preferences
from sopel_casino.store.database import Unavailable
from sopel_casino.store.work import unit_of_work
from sopel_casino.tables.describing import label
from sopel_casino.tables.options import WEB
from sopel_casino.tables.table import Phase, Table
from sopel_casino.tournaments.standings import is_tournament
from sopel_casino.web import moves
from sopel_casino.web.moves import Tappable
from sopel_casino.web.scene import Data, Painter, Sight, clock_of, sight_of
from sopel_casino.web.stages import Stage, Stages
from sopel_casino.web.visitors import ChatNetwork, Page, Visitor, Visitors

_REDRAW_TICKS = 15
"""Settings, languages and wallets change without any commit at the table."""

Deliver = Callable[[list[tuple[Page, bytes]]], None]


class Tap(Struct, frozen=True):
    command: str
    turn: str
    amount: int | None = None


class _Place(NamedTuple):
    """Where a page is."""

    channel: str | None
    stages: Sequence[Stage] = ()
    """All that it may look at."""
    stage: Stage | None = None


class _StageIndex:
    """The stages, by whom and by which channel they are for."""

    def __init__(self, stages: Stages, fold: Callable[[str], str]) -> None:
        self._fold = fold
        self.of: defaultdict[Contact, list[Stage]] = defaultdict(list)
        self._public: defaultdict[str, list[Stage]] = defaultdict(list)
        self.missed_in: defaultdict[object, list[str]] = defaultdict(list)
        """The channels where a seat waits for someone, by what it would know them by."""
        for stage in stages:
            for seat in stage.table.people if stage.live else ():
                if seat.away:
                    self.missed_in[_known_by(seat)].append(stage.table.channel)
            for contact in stage.contacts:
                self.of[contact].append(stage)
            if stage.is_public:
                self._public[fold(stage.table.channel)].append(stage)

    def public(self, channel: str) -> list[Stage]:
        return self._public[self._fold(channel)]


class Browsers:
    def __init__(self, casino: Casino, chat: ChatNetwork, enqueue: Enqueue) -> None:
        self._deliver: Deliver = lambda updates: None
        self.services = services = casino.services
        self.visitors = Visitors(services, chat, self._update_soon)
        self._casino = casino
        self._enqueue = enqueue
        self._stages = Stages(casino.tables, services.monotonic)
        self._pages: list[Page] = []
        self._published: dict[str, str] = {}
        """The channels that onlookers may watch, by their name in an address."""
        self._kicked: list[Person] = []
        self._is_due = False
        self._ticks = 0

    def start(self, url: str, deliver: Deliver) -> None:
        self._deliver = deliver
        self._casino.listeners.add(self._hear)
        self.services.pairing.url = url
        self.services.pairing.on_change = lambda: self._enqueue(self._readmit)

    # What the server asks

    def open(self, page: Page) -> None:
        """Raises `Unavailable`."""
        self._end_kicked()
        self._list_published()
        if not page.watched:
            self.visitors.admit(page)
        self._pages.append(page)
        self._update_soon()

    def use_link(self, link: str) -> str | None:
        """Returns the token for the browser's cookie."""
        token = new_token()
        with unit_of_work(self.services.database) as work:
            return token if self.services.pairing.use_link(work, link, digest_of(token)) else None

    def ask_for_code(self, digest: str) -> str | None:
        """Returns a token for a new cookie, so that one whose pass has ended stays worthless."""
        services, token = self.services, new_token()
        with services.database.read() as connection:
            if passes.find(connection, services.policy.bot_name, digest, services.clock()):
                return None
        if digest in services.pairing.codes():
            return None
        services.pairing.new_code(digest_of(token))
        return token

    def look(self, page: Page, table_id: str) -> None:
        page.chosen = table_id
        self._update_soon()

    def tap(self, page: Page, tap: Tap) -> None:
        page.has_tapped = True
        with suppress(Unavailable):
            if page.visitor:
                self._tap(page, page.visitor, tap)
        self._update_soon()

    # What the bot tells

    def kicked(self, person: Person) -> None:
        self.visitors.turn_out(person.contact)
        self._kicked.append(person)
        with suppress(Unavailable):
            self._end_kicked()

    def tick(self) -> None:
        """Comes before the tables' tick, whose clocks wait for the receipts."""
        self._ticks += 1
        with suppress(Unavailable):
            self._end_kicked()
            for contact in self.visitors.review():
                self._casino.disconnected(contact)
            if any(page.visitor is None for page in self._pages):
                self._list_published()
        self._update(everyone=True)

    def _hear(self, committed: Committed) -> None:
        self._stages.hear(committed)
        self._update_soon()

    # Passes

    def _readmit(self) -> None:
        services = self.services
        with suppress(Unavailable):
            self.visitors.review()
            with services.database.read() as connection:
                valid = passes.digests(connection, services.policy.bot_name, services.clock())
            for page in self._pages:
                if page.digest in valid and not (page.visitor or page.watched):
                    self.visitors.admit(page)
        self._update()

    def _end_kicked(self) -> None:
        while self._kicked:
            with unit_of_work(self.services.database) as work:
                self.services.pairing.end(work, self._kicked[-1])
            self._kicked.pop()

    def _list_published(self) -> None:
        with self.services.database.read() as connection:
            channels = preferences.scopes_with(connection, WEB.name, "yes")
        served = filter(self.services.serves, channels)
        self._published = {page_name(name).removesuffix(".html"): name for name in served}

    # Taps

    def _tap(self, page: Page, visitor: Visitor, tap: Tap) -> None:
        self._stages.catch_up()
        place = self._place_of(page, _StageIndex(self._stages, self.services.host.fold))
        offered = self._moves(visitor, place, self._sight(place.stage, visitor))
        move = next((m for m in offered if (m.command, m.turn) == (tap.command, tap.turn)), None)
        if move is None or (move.offer.amounts is None) != (tap.amount is None):
            return
        stage = place.stage
        if move.place == "game" and stage and stage.live and stage.live.is_thinking:
            return  # it would be made after the computer's, and so answer another turn
        visitor.used_at, page.chosen = self.services.clock(), ""
        table = stage.table if stage and move.place != "hall" else None
        amount = "" if tap.amount is None else tap.amount
        before = set(self._casino.tables)
        self._request(visitor, table, f"{move.offer.command} {amount}")
        for opened in set(self._casino.tables) - before if move.then else ():
            self._request(visitor, opened.table, move.then)

    def _request(self, visitor: Visitor, table: Table | None, typed: str) -> None:
        verb, *words = typed.split()
        request = Request(
            channel=table.audience if table else visitor.channel,
            table_id=table.id if table else "",
            in_private=True,
            from_page=True,
            person=visitor.person,
            verb=verb,
            words=tuple(words),
        )
        self.visitors.tapping = visitor.person.contact
        try:
            self._casino.handle(request)
        finally:
            self.visitors.tapping = None

    def _moves(self, visitor: Visitor, place: _Place, sight: Sight | None) -> list[Tappable]:
        stage, contact, offered = place.stage, visitor.person.contact, list[Tappable]()
        if stage and stage.live:
            if sight and sight.view:
                offered += moves.in_game(stage.table, sight.view)
            offered += moves.at_table(stage, contact, self._chips(stage, contact) or 0)
        open_tables = [one.table for one in place.stages if one.live and not one.table.is_slow]
        is_free = not any(table.seat_of(contact) for table in open_tables)
        if is_free and self.visitors.is_in_chat(visitor):
            taken = {table.game_name for table in open_tables if table.phase is not Phase.RESTING}
            names = self.services.preferences.games_on(visitor.channel)
            offered += moves.in_hall(stage, (GAMES[name] for name in names if name not in taken))
        return offered

    def _chips(self, stage: Stage, contact: Contact) -> int | None:
        """What they could still bet against the house."""
        table, services = stage.table, self.services
        seat = table.seat_of(contact) or table.expecting(contact)
        if not (seat and table.format.against_house) or (table.is_dealt and not seat.stake):
            return None
        with unit_of_work(services.database) as work:
            return StoredBooks(services, work, services.clock()).spendable(seat)

    # Updates

    def _update_soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._enqueue(self._update)

    def _update(self, *, everyone: bool = False) -> None:
        self._is_due = False
        self._stages.catch_up()
        self._pages = [page for page in self._pages if not page.is_closed]
        if not self._pages:
            return
        self.visitors.serial += 1
        index = _StageIndex(self._stages, self.services.host.fold)
        # Players do not wait while the onlookers' updates are made.
        self._send([page for page in self._pages if page.visitor], index, everyone=everyone)
        self._send([page for page in self._pages if not page.visitor], index, everyone=everyone)

    def _send(self, pages: Sequence[Page], index: _StageIndex, *, everyone: bool) -> None:
        codes, updates = self.services.pairing.codes(), []
        places: dict[object, _Place] = {}
        scenes: dict[object, bytes] = {}
        for page in pages:
            with suppress(Unavailable):
                if (viewpoint := (page.visitor, page.watched, page.chosen)) not in places:
                    places[viewpoint] = self._place_of(page, index)
                place = places[viewpoint]
                scene = self._new_scene(page, place, codes.get(page.digest, ""), scenes)
                if scene or everyone or page.has_tapped:
                    updates.append((page, self._wrap(page, place, scene)))
        if updates:
            self._deliver(updates)

    def _wrap(self, page: Page, place: _Place, scene: bytes | None) -> bytes:
        update = {
            "serial": self.visitors.serial,
            "scene": scene and msgspec.Raw(scene),
            "clock": clock_of(place.stage, page.visitor.person.contact if page.visitor else None),
            "answersTap": page.has_tapped,
        }
        if page.shown >= page.asked[0]:
            page.asked = self.visitors.serial, self.services.monotonic()
        page.has_tapped = False
        return msgspec.json.encode(update)

    def _new_scene(
        self, page: Page, place: _Place, code: str, shared: dict[object, bytes]
    ) -> bytes | None:
        """None if the page has it already. Onlookers who see the same share the work."""
        visitor = page.visitor
        tables = tuple((stage, stage.version) for stage in place.stages)
        own = visitor and (visitor, visitor.version, self.visitors.is_in_chat(visitor))
        age = (self._ticks + (visitor.person.contact if visitor else 0)) // _REDRAW_TICKS
        source = place.channel, place.stage, tables, own, code, page.language, age
        if source == page.drawn_from:
            return None
        if source not in shared:
            shared[source] = msgspec.json.encode(self._scene(page, place, code))
        is_new = shared[source] != page.scene
        page.drawn_from, page.scene = source, shared[source]
        return page.scene if is_new else None

    def _place_of(self, page: Page, index: _StageIndex) -> _Place:
        """A visitor's page follows them to the table that waits for them, or where they sit."""
        visitor = page.visitor
        if visitor is None:
            channel = self._published.get(page.watched)
            return _among(channel, index.public(channel) if channel else [], page.chosen, None)
        contact = visitor.person.contact
        theirs = index.of[contact]
        seated = (stage.table for stage in theirs if stage.live and stage.table.seat_of(contact))
        missed_in = index.missed_in[_known_by(visitor.person)]
        visitor.seated_in = [*(table.channel for table in seated), *missed_in]
        others = index.public(visitor.channel) if self.visitors.is_in_chat(visitor) else []
        stages = [*(stage for stage in others if stage not in theirs), *theirs]
        place = _among(visitor.channel, stages, page.chosen, contact)
        if place.stage and place.stage.live and place.stage.table.seat_of(contact):
            visitor.channel = place.stage.table.channel
        return place._replace(channel=visitor.channel)

    def _sight(self, stage: Stage | None, visitor: Visitor | None) -> Sight | None:
        if stage is None:
            return None
        contact = visitor.person.contact if visitor else None
        wallet = self._chips(stage, contact) if contact and stage.awaits(contact) else None
        return sight_of(stage, contact, wallet, self.services.clock())

    def _scene(self, page: Page, place: _Place, code: str) -> Data:
        services, visitor, stage = self.services, page.visitor, place.stage
        voice = services.voice(place.channel, visitor.person if visitor else None)
        if page.language and not visitor:
            voice = voice.speaking(page.language)
        painter, sight = Painter(voice), self._sight(stage, visitor)
        is_published = place.channel and services.preferences.settings(place.channel)[WEB.name]
        offered = self._moves(visitor, place, sight) if visitor else []
        return painter.frame() | {
            "channel": place.channel or "",
            "nick": visitor.person.nick if visitor else "",
            "code": code and f"{voice.prefix}web {code}",
            "boards": page_name(place.channel) if place.channel and is_published else "",
            "watchable": {} if place.channel else self._published,
            "games": {name: painter.say(Capitalised(game.title)) for name, game in GAMES.items()},
            "tabs": [
                {
                    "id": other.table.id,
                    "title": painter.say(_tab_title(other)),
                    "isYourTurn": bool(visitor and other.awaits(visitor.person.contact)),
                }
                for other in place.stages
                if other.live
            ],
            "table": painter.table(stage, sight) if stage and sight else None,
            "moves": [painter.move(move) for move in offered],
            "story": painter.story(stage, visitor.notes if visitor else ()),
        }


def _known_by(who: Identity) -> object:
    return who.account or (who.nick, who.userhost)


def _tab_title(stage: Stage) -> Text:
    table = stage.table
    if is_tournament(table):
        return _("Tournament")
    which = _("slow") if table.is_slow else label(table) if table.takes_place else ""
    return joined(", ", (Capitalised(table.game.title), which))


def _among(
    channel: str | None, stages: Sequence[Stage], chosen: str, contact: Contact | None
) -> _Place:
    """A live game comes before a slow one, and a result stays for a moment before either."""

    def precedence(stage: Stage) -> tuple[float, ...]:
        table, is_open = stage.table, stage.live is not None
        is_seated = bool(contact and is_open and table.seat_of(contact))
        is_theirs = contact in stage.contacts
        return (
            is_open and table.id == chosen,
            is_seated and (table.is_dealt or table.takes_place) and not table.is_slow,
            is_theirs and is_open and table.takes_place,
            is_theirs and stage.has_just_closed,
            is_seated and not table.is_slow,
            is_theirs and is_open and not table.is_slow,
            bool(contact and is_open and stage.awaits(contact)),
            is_theirs and is_open,
            is_open and table.phase is not Phase.RESTING,
            is_open,
            stage.closed_at or 0,
        )

    return _Place(channel, stages, max(reversed(stages), key=precedence, default=None))
