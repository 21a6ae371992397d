"""Naming a bridged person in a command: `!give Dana Smith 10` for `Dana·Smith/discord`.

Anyone can take any name on a bridge, so a name must never capture a command that was meant for
someone else. A single word means whoever has it on IRC, here or on record, and an amount or a time
after such a word is never part of a name.
"""

import re
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from sopel_casino.commands.context import Context
from sopel_casino.core import bridged
from sopel_casino.core.amounts import is_share
from sopel_casino.core.phrases import Refusal, _, listed

_MOST_WORDS = 6
_MOST_LISTED = 4
_NUMBER = re.compile(r"\W*\d")


def spell_out(context: Context, place: int = 0, also: Iterable[str] = ()) -> None:
    """Put the nick in place of a name that begins there. `also` are further nicks to know."""
    request = context.request
    before, words = request.words[:place], request.words[place:]
    if words:
        spelled = spelled_out(context, request.channel, words, also)
        context.request = replace(request, words=(*before, *spelled))


def spelled_out(
    context: Context, channel: str | None, words: Sequence[str], also: Iterable[str] = ()
) -> tuple[str, ...]:
    host, first = context.services.host, words[0].rstrip(":,")
    present = [p.nick for p in host.members(channel) if bridged.is_bridged(p)] if channel else []
    with context.work.read() as connection:
        players = context.services.players(connection)
        absent = [*also, *players.bridged_nicks(bridged.first_word(first))]
        if not (present or absent):
            return tuple(words)
        is_taken = bool(context.person_called(first, channel) or players.named(first))
    if is_taken and (len(words) == 1 or _NUMBER.match(words[1]) or is_share(words[1])):
        return tuple(words)
    for length in range(min(len(words), _MOST_WORDS), is_taken, -1):
        typed = " ".join(words[:length]).rstrip(":,")
        if nicks := _called(present, typed) or _called(absent, typed):
            if len(nicks) > 1:
                names = listed(nicks[:_MOST_LISTED], "or")
                raise Refusal(_("Do you mean {names}?", names=names))
            return nicks[0], *words[length:]
    return tuple(words)


def _called(nicks: Collection[str], typed: str) -> list[str]:
    if typed in nicks:
        return [typed]
    return sorted({nick for nick in nicks if bridged.is_called(nick, typed)})
