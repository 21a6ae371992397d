"""What the bot's owner has decided, for every channel."""

from dataclasses import dataclass
from pathlib import Path

from sopel_casino.core.options import Values
from sopel_casino.core.people import Person
from sopel_casino.store.bank import DAILY_CHIPS, OPENING_CHIPS
from sopel_casino.store.scores.calendar import Calendar


@dataclass(frozen=True, kw_only=True)
class Policy:
    bot_name: str
    """The config's name. A bot resumes only the tables saved under it."""
    prefix: str
    """One that works, for spelling commands."""
    timezone: str
    period_days: int
    defaults: Values
    channels: tuple[str, ...] = ()
    chips_need_account: bool = False
    opening_chips: int = OPENING_CHIPS
    daily_chips: int = DAILY_CHIPS
    private_tables: bool = True
    web_dir: Path | None = None
    web_url: str | None = None
    web_listen: tuple[str, int] | None = None

    def may_use_chips(self, person: Person) -> bool:
        return bool(person.account) or not self.chips_need_account

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.timezone, self.period_days)
