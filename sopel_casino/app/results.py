"""Sees to it that a result reaches its channel, even if the bot dies before saying it."""

import uuid
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from sopel_casino.app import wording
from sopel_casino.app.speaker import Speaker
from sopel_casino.chat.lines import Line
from sopel_casino.chat.messages import Fate, Kind, Receipt
from sopel_casino.phrases import Text
from sopel_casino.services.services import Services
from sopel_casino.services.work import Work


class _Owed(NamedTuple):
    channel: str
    text: Text


class Results:
    def __init__(self, services: Services, speaker: Speaker) -> None:
        self._services = services
        self._speaker = speaker
        self._owed: dict[str, _Owed] = {}
        self._receipts: dict[str, Sequence[Receipt]] = {}
        """For those that are with the outbox."""

    def keep(self, work: Work, key: str, channel: str, text: Text) -> None:
        """Save a result with the change that brought it about. `watch` follows the commit."""
        self._save(work, key, channel, text, wording.in_case_missed(text))

    def owe(self, work: Work, channel: str, text: Text) -> None:
        """Say this as soon as the channel can be reached."""
        self._save(work, uuid.uuid4().hex, channel, text, text)

    def watch(self, key: str, receipts: Sequence[Receipt]) -> None:
        self._receipts[key] = receipts

    def load(self) -> None:
        with self._services.database.read() as connection:
            rows = self._services.saved_tables(connection).unsent()
        self._owed = {
            key: self._owed.get(key) or _Owed(channel, wording.in_case_missed(decode(text)))
            for key, channel, text in rows
        }

    def announce_owed(self) -> None:
        for key, (channel, text) in self._owed.items():
            receipts = self._receipts.get(key)
            is_lost = receipts is None or any(receipt.is_lost for receipt in receipts)
            if is_lost and not self._services.host.obstacle_in(channel):
                settings = self._services.preferences.settings(channel)
                sent = self._speaker.announce(channel, [Line(text, kind=Kind.RESULT)], settings)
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

    def _save(self, work: Work, key: str, channel: str, text: Text, to_say: Text) -> None:
        self._services.saved_tables(work.write()).keep_unsent(key, channel, encode(text))
        work.after_commit.append(partial(self._owed.update, {key: _Owed(channel, to_say)}))


def encode(text: Text) -> str:
    return msgspec.json.encode(text).decode()


def decode(saved: str) -> Text:
    try:
        text: Text = msgspec.json.decode(saved, type=Text)
    except msgspec.DecodeError:
        return saved  # version 1.0 saved the finished line
    return text
