"""A score command, as the chat layer hands it over."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy.engine import Connection

from sopel_casino.core.phrases import ENGLISH, Voice
from sopel_casino.store.players import Player


@dataclass(frozen=True)
class Question:
    command: str
    """Without its prefix: `utop`, `poker stats`."""
    words: tuple[str, ...]
    """Cleaned, in the case they were typed, and without a channel's name."""
    channel: str
    asker: str
    find: Callable[[Connection, str], Player | None]
    """The record that the asker's nick, or any nick they typed, stands for."""
    now: float
    web_link: str | None = None
    voice: Voice = ENGLISH
    """The reader's, to know where the lines must break."""
