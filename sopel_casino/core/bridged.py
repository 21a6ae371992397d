"""The nick and the address of someone who speaks through a bridge.

A name on a bridge can be any text. The casino knows it as one harmless word, `Dana·Smith/discord`,
which no IRC nick can be. If anything had to be left out, a tag keeps it apart from similar names.

The address ties that exact name to its relay. So the same nick from another relay, or in other
capitals, is a stranger to the seat and the wallet, like someone who has taken a nick on IRC.
"""

import re
import unicodedata
from hashlib import sha256

from sopel_casino.core.people import Identity

LONGEST_NAME = 24

_SPACE = "·"
_DOMAIN = ".relayed"
_PUNCTUATION = "_-.'"


def nick_for(name: str, bridge: str) -> str:
    stem = _stem(name)
    is_whole = _SPACE not in name and stem == name.replace(" ", _SPACE)
    tag = "" if is_whole else f"~{_digest(name)[:4]}"
    return f"{stem}{tag}/{_stem(bridge) or 'relay'}"


def address_for(name: str, relay: str) -> str:
    """`relay` is what the relay is known by, as `relay_key` gives it."""
    return f"{relay}@{_digest(f'{relay} {name}')}{_DOMAIN}"


def relay_key(account_or_address: str) -> str:
    return _digest(account_or_address)


def relay_of(userhost: str) -> str:
    """The key of the relay behind a bridged address. Empty for an address on IRC."""
    return userhost.partition("@")[0] if userhost.endswith(_DOMAIN) else ""


def is_bridged(who: Identity) -> bool:
    return "/" in who.nick and bool(relay_of(who.userhost))


def is_called(nick: str, typed: str) -> bool:
    """Whether that is this bridged nick as people type it: `dana smith`, `@Dana_Smith/discord`."""
    name, _slash, bridge = nick.casefold().rpartition("/")
    wanted = _loose(typed.casefold().removesuffix(f"/{bridge}"))
    return bool(name and wanted) and wanted == _loose(name.partition("~")[0])


def first_word(typed: str) -> str:
    """What the nick of anyone so called begins with."""
    return re.split(f"[_{_SPACE}]", _stem(typed))[0]


def _loose(name: str) -> str:
    return _stem(name).replace("_", _SPACE)


def _stem(name: str) -> str:
    """It begins with no punctuation, which another bot might take for its prefix."""
    words = "".join(letter if _is_harmless(letter) else " " for letter in name).split()
    return _SPACE.join(words).lstrip(f"-.'{_SPACE}")[:LONGEST_NAME]


def _is_harmless(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category[0] in "LMN" or category == "So" or letter in _PUNCTUATION


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:20]
