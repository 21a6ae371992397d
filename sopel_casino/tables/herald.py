"""Sees to it that a result reaches its channel, even if the bot dies before saying it."""

from sopel_casino.chat.messages import Kind, Message, Style
from sopel_casino.store.saved import SavedTables
from sopel_casino.tables.house import House


class Herald:
    def __init__(self, house: House) -> None:
        self._house = house
        self._posted: dict[str, str] = {}
        """The channel of each result that is with the outbox, by its table's id."""
        self._owed: dict[str, tuple[str, str]] = {}

    def posted(self, table_id: str, channel: str) -> None:
        self._posted[table_id] = channel

    def load(self) -> None:
        with self._house.database.read() as connection:
            rows = SavedTables(connection, self._house.policy.bot_name).unsent()
        self._owed = {
            key: (channel, text) for key, channel, text in rows if key not in self._posted
        }

    def announce_owed(self) -> None:
        host = self._house.host
        for table_id, (channel, text) in list(self._owed.items()):
            if not host.obstacle_in(channel):
                line = f"In case it was missed, the last game ended: {text}"
                host.announce(channel, [Message(line, kind=Kind.RESULT, style=Style(False))], False)
                self.posted(table_id, channel)
                del self._owed[table_id]

    def forget_sent(self) -> None:
        house = self._house
        sent = [
            key for key, channel in self._posted.items() if not house.host.holds_result(channel)
        ]
        if sent:
            with house.database.write() as connection:
                SavedTables(connection, house.policy.bot_name).mark_sent(sent)
            for table_id in sent:
                del self._posted[table_id]
