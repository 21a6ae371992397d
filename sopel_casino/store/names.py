"""Letter case on IRC."""

from collections.abc import Callable

from sopel.tools.identifiers import rfc1459_lower

Fold = Callable[[str], str]
"""A server's case mapping."""


def widest_fold(name: str) -> str:
    """Equal for any two names that some server takes for the same.

    Channels are stored under it, so the command line finds them without asking a server.
    """
    return str(rfc1459_lower(str(name))).lower()
