"""Sees to it that a result reaches its venue, even if the bot dies before saying it.

A result is saved as phrases in the commit that brought it about, and cleared once the server has
accepted its lines. Until then it is owed, and is said again whenever a line of it was lost.
"""

import uuid
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from sopel_casino.app.registry import Registry
from sopel_casino.app.speaker import Speaker
from sopel_casino.commands.context import Services
from sopel_casino.core.log import LOGGER
from sopel_casino.core.messages import Fate, Kind, Line, Receipt
from sopel_casino.core.phrases import ENGLISH, Text, _, from_json, to_json
from sopel_casino.store.saved import LastGame
from sopel_casino.store.work import Work
from sopel_casino.tables.table import Round, Table


class _Owed(NamedTuple):
    venue: str
    text: Text


class Results:
    def __init__(self, services: Services, registry: Registry, speaker: Speaker) -> None:
        self._registry = registry
        self._services = services
        self._speaker = speaker
        self._owed: dict[str, _Owed] = {}
        self._receipts: dict[str, Sequence[Receipt]] = {}
        """For those that are with the outbox."""

    def keep(
        self,
        work: Work,
        table: Table,
        proven: Round | None,
        text: Text,
        retold: Text,
        players: Collection[int],
    ) -> str:
        """Save a result with the change that brought it about. Returns the key to `watch`.

        `proven` is its round, unless that round's seed goes on dealing. `retold` is for `!last`.
        """
        saved, key = self._services.saved_tables(work.write()), uuid.uuid4().hex
        saved.keep_last_game(table.venue, self._last_game(proven, retold or text, players))
        if table.is_hushed:
            return ""  # its channel is owed nothing
        self._save(work, key, table.venue, text, _in_case_missed(text), players)
        return key

    def write_off(
        self, work: Work, table_id: str, revision: int, venue: str, why: Text, table: Table | None
    ) -> None:
        """Delete and refund a saved table. `why` is said as soon as its venue can be reached.

        `table` is None if it cannot be read.
        """
        saved = self._services.saved_tables(work.write())
        saved.delete(table_id, revision)
        self._services.bank(work.write(), self._services.clock()).refund(table_id)
        if not why:
            return
        players = table.players if table else set()
        if table and table.round.proof:
            saved.keep_last_game(venue, self._last_game(table.round, why, players))
        self._save(work, uuid.uuid4().hex, venue, why, why, players)
        work.after_commit.append(partial(LOGGER.warning, "In %s: %s", venue, ENGLISH.say(why)))

    def owe(self, work: Work, venue: str, text: Text) -> None:
        """For news that names nobody, to be said as soon as the venue can be reached."""
        self._save(work, uuid.uuid4().hex, venue, text, text, ())

    def watch(self, key: str, receipts: Sequence[Receipt]) -> None:
        self._receipts[key] = receipts

    def load(self) -> None:
        with self._services.database.read() as connection:
            rows = self._services.saved_tables(connection).unsent()
        self._owed = {
            key: self._owed.get(key) or _Owed(channel, _in_case_missed(from_json(text)))
            for key, channel, text in rows
        }

    def announce_owed(self) -> None:
        services = self._services
        for key, (venue, text) in self._owed.items():
            receipts, line = self._receipts.get(key), Line(text, kind=Kind.RESULT)
            if receipts is not None and not any(receipt.is_lost for receipt in receipts):
                continue
            if services.host.is_channel(venue):
                if services.host.obstacle_in(venue):
                    continue
                sent = self._speaker.announce(venue, [line], services.preferences.settings(venue))
            elif (live := self._registry.find(venue)) and receipts is None:
                if live.suspension:
                    continue
                sent = self._speaker.announce(
                    None, live.table.addressed([line]), live.table.settings
                )
            else:
                sent = []  # its guest is gone or refuses the bot, and can ask for `!last`
            self.watch(key, [receipt for _, receipt in sent])

    def forget_delivered(self) -> None:
        delivered = [
            key
            for key, receipts in self._receipts.items()
            if all(receipt.fate is Fate.ACCEPTED for receipt in receipts)
        ]
        if delivered:
            with self._services.database.write() as connection:
                self._services.saved_tables(connection).mark_sent(delivered)
        for key in delivered:
            del self._receipts[key]
            self._owed.pop(key, None)

    def _save(
        self, work: Work, key: str, channel: str, text: Text, to_say: Text, players: Collection[int]
    ) -> None:
        self._services.saved_tables(work.write()).keep_unsent(key, channel, to_json(text), players)
        work.after_commit.append(partial(self._owed.update, {key: _Owed(channel, to_say)}))

    def _last_game(self, proven: Round | None, text: Text, players: Collection[int]) -> LastGame:
        proof, sealed_by = (proven.proof, proven.sealed_by) if proven else ("", frozenset[int]())
        now = int(self._services.clock())
        return LastGame(proof, to_json(text), sealed_by, frozenset(players), now)


def _in_case_missed(result: Text) -> Text:
    return _("In case it was missed, the last game ended: {result}", result=result)
