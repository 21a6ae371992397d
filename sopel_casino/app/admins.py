"""Whether an admin is watching a channel, for whom its results carry the game's id."""

from sopel_casino.core.host import Host
from sopel_casino.core.people import Contact, Request

_MOST_REMEMBERED = 100


class Admins:
    """Rank is known only from a command, so these are the ones who have typed any."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._known: list[Contact] = []

    def note(self, request: Request) -> None:
        if request.in_private and request.channel:
            return  # it carries no rank
        contact = request.person.contact
        others = [known for known in self._known if known != contact]
        self._known = [*others, *[contact] * request.is_admin][-_MOST_REMEMBERED:]

    def watch(self, channel: str) -> bool:
        return any(self._host.locate(channel, contact) for contact in self._known)
