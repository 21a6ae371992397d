"""Which of several tables a request is for. Nothing here asks the database.

A person has one live seat in a channel, so what they type there needs no address. Anyone else
reaches the only table that could be meant, or names one: `!status poker`, `!stop 2`,
`!join table 2`. Where that leaves a doubt, they are asked, and nothing is guessed.

A slow game lasts for days, so once it is dealt the channel reaches it only by name. A move that is
sent in private goes to the game that is waiting for it, and to the live one if both are.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sopel_casino.app import catalog, interpreting
from sopel_casino.app.registry import OpenTable, Registry
from sopel_casino.core.host import Host
from sopel_casino.core.people import Person, Request
from sopel_casino.core.phrases import Text, _, sections, voices_heard
from sopel_casino.games.catalog import GAMES
from sopel_casino.tables import attempts, commands, meaning
from sopel_casino.tables.describing import listing
from sopel_casino.tables.seats import Member
from sopel_casino.tables.table import REST_SECONDS, Phase, Table, Volume
from sopel_casino.tables.wishes import SLOW

_IN_A_LOBBY = {"join", "start", "ustart", "deal", "uwait", "aijoin", "cut"}
_AFTER_A_HAND = {command.name for command in commands.AFTER_A_HAND}
_WITH_A_NICK = {"unoremove", "unokick"}
_HALTING = {"stop", "upause"}
_ABOUT_A_GAME = {"fair", "last"}
_ADDRESSABLE = {
    *("join", "start", "ustart", "uwait", "leave", "stop", "upause", "utime", "skip", "hint"),
    *("again", "auto", "fair"),
    *(question.name for game in GAMES.values() for question in game.commands.questions),
}
_WITH_A_NUMBER = {"join", "auto"}
"""After these, a number by itself is an amount."""
_NUMBER = re.compile(r"(table ?|#)?([0-9]{1,3})(?: |$)")
_GAMES = {name: name for name in GAMES} | {"bj": "blackjack", "hold'em": "holdem"}

Address = Callable[[Table], bool]
_SLOW_MOVES_IN_PRIVATE = _("A slow game takes its moves in private: send me that as a message.")


class Choice(NamedTuple):
    request: Request
    """Without the words that named the table."""
    live: OpenTable | None = None
    doubt: Text = ""
    """What to ask its sender, in place of serving it."""


def choose(registry: Registry, host: Host, request: Request, now: float, just_left: str) -> Choice:
    """`just_left` is the id of the table where the sender's game has just ended, if any."""
    if request.table_id:
        live = registry.get(request.table_id)
        return Choice(request, live, "" if live else _("That table has closed."))
    if request.channel is None:
        return _in_private(registry, host, request, just_left)
    here = sorted(registry.at(request.channel), key=lambda live: live.table.waits_since)
    if not here:
        return Choice(request)
    address, plain = _read_address(request)
    if address:
        return _by_address(here, plain, address)
    choice = _without_address(here, host, request, now)
    # An operator's `!stop` that comes too late for their own game must not end someone else's.
    if choice.live and request.verb in _HALTING and request.can_moderate:
        table = choice.live.table
        if just_left not in ("", table.id) and not is_among(request.person, table.people):
            return Choice(request, doubt=_which_table(_listed(here), request.verb))
    return choice


def is_among(person: Person, members: Sequence[Member]) -> bool:
    """On this connection, under their account, or back before their table has noticed."""
    return any(
        member.contact == person.contact
        or (person.account and member.account == person.account)
        or (member.nick, member.userhost) == (person.nick, person.userhost)
        for member in members
    )


def _read_address(request: Request) -> tuple[Address | None, Request]:
    if request.verb not in _ADDRESSABLE:
        return None, request
    word = request.word().strip("[],.:")
    rest = replace(request, words=request.words[1:])
    if word == SLOW:
        return (lambda table: table.is_slow), rest
    if word in _GAMES:
        return (lambda table: table.game_name == _GAMES[word]), rest
    found = _NUMBER.match(" ".join(part.strip("[],.:") for part in request.words).lower())
    if found is None or (request.verb in _WITH_A_NUMBER and not found[1]):
        return None, request
    rest = replace(request, words=request.words[len(found[0].split()) :])
    return (lambda table: table.ordinal == int(found[2])), rest


# In a channel. The tables come oldest first.


def _by_address(here: Sequence[OpenTable], request: Request, address: Address) -> Choice:
    named = [live for live in here if address(live.table)]
    fast = [live for live in named if not live.table.is_slow]
    for tables in (fast, named):
        if likeliest := _likeliest(tables, request):
            return _the_one(likeliest, here, request)
    if request.verb == "fair" and named:
        return Choice(request, named[-1])
    doubt = sections(_("There is no such table here."), listing(_listed(here)))
    return Choice(request, doubt=doubt)


def _without_address(here: Sequence[OpenTable], host: Host, request: Request, now: float) -> Choice:
    person, verb = request.person, request.verb
    if verb in _WITH_A_NICK and request.words:
        name = host.fold(request.words[0].rstrip(":,"))
        theirs = [live for live in here if name in (host.fold(s.nick) for s in live.table.people)]
        if fast := [live for live in theirs if not live.table.is_slow]:
            return Choice(request, fast[0])
        if theirs:
            return Choice(request, theirs[0])
    near = [live for live in here if not live.table.is_slow or _is_fresh(live.table, verb, now)]
    slow = [live for live in here if live not in near]
    is_playing_live = any(is_among(person, live.table.people) for live in near)
    if not is_playing_live and any(_is_move_at(live.table, request) for live in slow):
        return Choice(request, doubt=_SLOW_MOVES_IN_PRIVATE)
    if likeliest := _likeliest(near, request):
        return _the_one(likeliest, here, request)
    if verb in _IN_A_LOBBY | {"leave"}:
        lobbies = [live for live in slow if live.table.phase is Phase.LOBBY]
        if likeliest := _likeliest(lobbies, request):
            return _the_one(likeliest, here, request)
    is_for_slow = verb in catalog.AT_A_TABLE & _ADDRESSABLE and not (request.bare or request.words)
    if is_for_slow and any(live.table.is_open for live in slow):
        return Choice(request, doubt=_which_table(_listed(here), verb))
    return Choice(request)


def _is_fresh(slow: Table, verb: str, now: float) -> bool:
    """Whether the channel has only just read how to join it, or how to play it again."""
    is_invited = slow.phase is Phase.LOBBY or (slow.phase is Phase.RESTING and verb == "again")
    return is_invited and now - slow.waits_since < REST_SECONDS


def _likeliest(tables: Sequence[OpenTable], request: Request) -> list[OpenTable]:
    """Those that it may well be meant for: the first of these groups that has any."""
    person, verb = request.person, request.verb
    seated = [live for live in tables if is_among(person, live.table.people)]
    public = [live for live in tables if live.table.volume is not Volume.SILENT]
    is_about_past = verb in _AFTER_A_HAND | _ABOUT_A_GAME
    reachable = [live for live in public if live.table.is_open or is_about_past]
    own = [live for live in reachable if is_among(person, live.table.members)]
    playing = [live for live in public if live.table.is_open]
    lobbies = [live for live in playing if live.table.phase is Phase.LOBBY and verb in _IN_A_LOBBY]
    groups = (
        [live for live in seated if live in lobbies][-1:],
        [live for live in seated if not live.table.is_slow][-1:],
        [live for live in own if live in lobbies][-1:],
        lobbies[-1:] if verb == "join" else lobbies,
        [live for live in own if not live.table.is_slow][-1:],
        seated[-1:],
        own[-1:],
        [live for live in playing if commands.knows(live.table, request)],
        playing,
        reachable[-1:],
    )
    return next(filter(None, groups), [])


def _the_one(likeliest: Sequence[OpenTable], here: Sequence[OpenTable], request: Request) -> Choice:
    if len(likeliest) == 1:
        return Choice(request, likeliest[0])
    verb = request.verb
    is_asked = verb in _ADDRESSABLE and (not request.bare or verb == "join")
    if is_asked and not (request.word() == "last" or (verb == "start" and request.words)):
        return Choice(request, doubt=_which_table(_listed(here), verb))
    return Choice(request)


def _listed(here: Sequence[OpenTable]) -> list[Table]:
    return [live.table for live in here]


def _is_move_at(table: Table, request: Request) -> bool:
    """Beyond doubt: on a turn that lasts a day, `pass` and `red` are chat."""
    move = meaning.resolve(table.game, request).move
    is_plain = move and (not request.bare or request.bare_word in (*move.alone, *move.leading))
    return bool(is_plain and attempts.is_on_turn(table, request))


# In private


def _in_private(registry: Registry, host: Host, request: Request, just_left: str) -> Choice:
    """One that is meant for a channel's table counts as typed there, by a player of no rank."""
    person = request.person
    address, plain = _read_address(request)
    in_english = interpreting.words_in_english(plain, voices_heard())

    def is_theirs(table: Table) -> bool:
        if any(member.contact == person.contact for member in table.members):
            return True
        is_in_sight = table.guest or (table.is_slow and host.locate(table.channel, person.contact))
        return bool(is_in_sight) and is_among(person, table.members)

    def knows(table: Table) -> bool:
        is_played_here = table.guest or table.is_slow
        if is_played_here and request.verb in _ABOUT_A_GAME:
            return True
        return commands.knows(table, in_english)

    def precedence(live: OpenTable) -> tuple[bool, ...]:
        table = live.table
        waits, is_private = attempts.is_on_turn(table, request), bool(table.guest)
        is_move = request.verb == attempts.ATTEMPT.name or bool(
            meaning.resolve(table.game, in_english).move
        )
        if table.is_slow:
            return False, False, waits and is_move, False, table.is_open, False
        return waits and not is_private, waits, False, is_private, table.is_open, True

    theirs = [live for live in registry if is_theirs(live.table)]
    knowing = [live for live in theirs if knows(live.table)]
    if request.verb == attempts.ATTEMPT.name:
        moved = [one for one in knowing if attempts.is_a_move(one.table, request, voices_heard())]
        knowing = moved or knowing
    named = [live for live in knowing if address is None or address(live.table)]
    if knowing and not named:
        return Choice(request, doubt=_("You have no seat at such a table."))
    live = max(reversed(named), key=precedence, default=None)
    if live is None:
        return Choice(request, next((live for live in theirs if live.table.guest), None))
    if live.table.guest:
        return Choice(plain, live)
    is_late = just_left not in ("", live.table.id) and request.verb in ("leave", "stop")
    if live.table.is_slow and is_late and address is None:
        # TRANSLATORS: Keep `slow`.
        doubt = _("If you mean your slow game, type {prefix}{command} slow.", command=request.verb)
        return Choice(request, doubt=doubt)
    channel = live.table.channel
    return Choice(replace(plain, channel=channel, is_operator=False, is_admin=False), live)


def _which_table(tables: Sequence[Table], command: str) -> Text:
    example = min((table.ordinal for table in tables if table.is_open), default=1)
    # TRANSLATORS: Keep `table`.
    question = _(
        "Which one? Name it, as in {prefix}{command} table {n}.", command=command, n=example
    )
    return sections(question, listing(tables))
