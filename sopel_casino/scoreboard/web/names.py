"""Where a channel's page goes."""

import hashlib
import re

from sopel_casino.store.names import widest_fold

_PLAIN = re.compile(r"#[a-z0-9][a-z0-9_-]{0,63}")
_NOT_PLAIN = re.compile(r"[^a-z0-9]+")
# A web server would show the first as the folder's own page; the rest are devices on Windows.
_RESERVED = re.compile(r"index|default|con|prn|aux|nul|(com|lpt)[0-9]")


def page_name(channel: str) -> str:
    """`games.html` for #games. Any less plain name gets a second dot and a hash of itself."""
    folded = widest_fold(channel)
    if _PLAIN.fullmatch(folded) and not _RESERVED.fullmatch(folded[1:]):
        return f"{folded[1:]}.html"
    readable = _NOT_PLAIN.sub("-", folded)[:40].strip("-")
    digest = hashlib.sha256(folded.encode(errors="surrogatepass")).hexdigest()[:20]
    return f"channel-{readable}".rstrip("-") + f".{digest}.html"
