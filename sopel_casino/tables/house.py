"""What all the tables share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sopel_casino.chat.host import Host
from sopel_casino.chat.people import Contact
from sopel_casino.phrases import Voice
from sopel_casino.scoreboard.scoreboard import Scoreboard
from sopel_casino.store.database import Database
from sopel_casino.tables.pages import Pages
from sopel_casino.tables.policy import Policy
from sopel_casino.tables.preferences import Preferences


@dataclass
class House:
    policy: Policy
    database: Database
    host: Host
    clock: Callable[[], float]
    new_seed: Callable[[], str]
    played_alone: dict[tuple[str, Contact], float] = field(default_factory=dict)
    """When someone last finished a hand alone in a channel."""

    def __post_init__(self) -> None:
        policy = self.policy
        self.voice = Voice(policy.prefix)
        self.preferences = Preferences(self.database, policy.defaults, self.host.fold, self.clock)
        self.scoreboard = Scoreboard(self.database, policy.calendar)
        self.pages = Pages(policy, self.database, self.clock)

    def serves(self, channel: str) -> bool:
        fold = self.host.fold
        return not self.policy.channels or fold(channel) in map(fold, self.policy.channels)
