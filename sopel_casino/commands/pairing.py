"""The two ways by which a browser gets a pass.

A link goes to a person in private, and whichever browser brings it back is theirs. A code goes the
other way: a browser is shown it, and belongs to whoever types it. So a code can be said in public,
as it opens nothing but that one browser. Both work once, and are kept in memory only.
"""

import re
import secrets
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple, TypeVar

from sopel_casino.commands.policy import Policy
from sopel_casino.core.host import Host
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, _, duration
from sopel_casino.store import homes, passes
from sopel_casino.store.bans import Bans
from sopel_casino.store.passes import BrowserPass
from sopel_casino.store.players import Player, Players
from sopel_casino.store.work import Work

VALID_SECONDS = 600
CODE_LETTERS = 6
MOST_GUESSES = 5
"""Wrong codes from one address, within the time that a code is valid."""

_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
"""Without vowels, so that no code is a word."""
_MOST_WAITING = 1000


class _Link(NamedTuple):
    at: float
    channel: str
    person: Person


class _Code(NamedTuple):
    at: float
    digest: str


class _Guesses(NamedTuple):
    at: float
    wrong: int


_Waiting = TypeVar("_Waiting", _Link, _Code, _Guesses)


def new_token() -> str:
    return secrets.token_urlsafe(18)


def digest_of(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def read_code(words: Sequence[str]) -> str | None:
    """Also `bcd-fgh` and `BCD FGH`."""
    code = re.sub(r"\W", "", "".join(words)).upper()
    return code if len(code) == CODE_LETTERS else None


class Pairing:
    def __init__(self, policy: Policy, host: Host, bans: Bans, clock: Callable[[], float]) -> None:
        self.url = ""
        """Where the page is, with its last slash. Empty unless the server is running."""
        self.on_change: Callable[[], object] = lambda: None
        """Called once a pass has been issued or ended."""
        self._bot = policy.bot_name
        self._host = host
        self._bans = bans
        self._clock = clock
        self._links: dict[str, _Link] = {}
        self._codes: dict[str, _Code] = {}
        self._guesses: dict[str, _Guesses] = {}

    def new_link(self, work: Work, channel: str, person: Person) -> str:
        """Its token follows a `#`, which browsers keep from servers, their logs and previews."""
        token = new_token()
        self._enrol(work, person)
        self._withdraw_links(person)
        self._keep(self._links, digest_of(token), _Link(self._clock(), channel, person))
        return f"{self.url}#{token}"

    def use_link(self, work: Work, token: str, digest: str) -> bool:
        link = self._valid(self._links).get(digest_of(token))
        if link is None:
            return False
        person = self._host.locate(link.channel, link.person.contact) or link.person
        is_forgotten = self._record_of(work, person) is None
        if is_forgotten or self._bans.on(link.channel, person):
            return False
        self._issue(work, digest, link.channel, person)
        work.after_commit.append(lambda: self._withdraw_links(person))
        return True

    def new_code(self, digest: str) -> None:
        code = "".join(secrets.choice(_ALPHABET) for _letter in range(CODE_LETTERS))
        if code in self._valid(self._codes):
            self.new_code(digest)
        else:
            self._keep(self._codes, code, _Code(self._clock(), digest))

    def codes(self) -> dict[str, str]:
        """By the digest of each browser that waits with one."""
        return {waiting.digest: code for code, waiting in self._valid(self._codes).items()}

    def use_code(self, work: Work, code: str, channel: str, person: Person) -> None:
        guesser = homes.origin(person.userhost)
        guesses = self._valid(self._guesses).get(guesser) or _Guesses(self._clock(), 0)
        if guesses.wrong >= MOST_GUESSES:
            wait = duration(guesses.at + VALID_SECONDS - self._clock())
            raise Refusal(_("That was too many wrong codes. Try again in {time}.", time=wait))
        waiting = self._valid(self._codes).get(code)
        if waiting is None:
            self._keep(self._guesses, guesser, guesses._replace(wrong=guesses.wrong + 1))
            raise Refusal(_("No page shows that code. Look again at {url}", url=self.url))
        self._issue(work, waiting.digest, channel, person)
        work.after_commit.append(lambda: self._codes.pop(code, None))

    def end(self, work: Work, person: Person) -> None:
        self._withdraw_links(person)
        if player := self._record_of(work, person):
            passes.erase(work.write(), [player.id], self._confined_to(work, person, player.id))
        work.after_commit.append(self.on_change)

    def _confined_to(self, work: Work, person: Person, player: int) -> str | None:
        """Whoever has only taken a nick has no say over its owner's browsers."""
        is_owner = Players(work.write(), self._host.fold).is_owner(person, player)
        return None if is_owner else person.userhost

    def _record_of(self, work: Work, person: Person) -> Player | None:
        with work.read() as connection:
            return Players(connection, self._host.fold).find(person.nick, person.account)

    def _enrol(self, work: Work, person: Person) -> Player:
        players = Players(work.write(), self._host.fold)
        return players.enrol(person.nick, person.account, self._clock(), person.userhost)

    def _issue(self, work: Work, digest: str, channel: str, person: Person) -> None:
        new = BrowserPass(
            digest=digest,
            bot=self._bot,
            channel=channel,
            player_id=self._enrol(work, person).id,
            nick=person.nick,
            account=person.account,
            userhost=person.userhost,
            used_at=int(self._clock()),
        )
        passes.issue(work.write(), new, self._confined_to(work, person, new.player_id))
        work.after_commit.append(self.on_change)

    def _withdraw_links(self, person: Person) -> None:
        links = self._links.items()
        self._links = {key: link for key, link in links if link.person.contact != person.contact}

    def _keep(self, waiting: dict[str, _Waiting], key: str, new: _Waiting) -> None:
        waiting[key] = new
        if len(waiting) > _MOST_WAITING:
            del waiting[next(iter(waiting))]

    def _valid(self, waiting: dict[str, _Waiting]) -> dict[str, _Waiting]:
        too_old = self._clock() - VALID_SECONDS
        for key in [key for key, one in waiting.items() if one.at <= too_old]:
            del waiting[key]
        return waiting
