"""From a message to the commands that carry it."""

from sopel_casino.core.messages import Message
from sopel_casino.irc.delivery.flight import Attempt
from sopel_casino.irc.delivery.lines import Line, Venue, without_colour
from sopel_casino.irc.delivery.link import Command, Link
from sopel_casino.irc.delivery.reach import Reach
from sopel_casino.irc.render import render

CONTEXT_TAG = "draft/channel-context"
LONGEST_NICK = "n" * 32

_SOPEL_CUTS_AT = 512
"""Tags included."""


def split(link: Link, venue: Venue, message: Message) -> list[str]:
    channel = venue if isinstance(venue, str) else None
    if message.to is None:
        return render(message.text, message.style, link.room(channel)) if channel else []
    room, prefix = link.room(None), f"[{channel}] " if channel and message.style.tag else ""
    if channel:
        longest = Command((_context(channel), "PRIVMSG", LONGEST_NICK))
        room = min(room, _SOPEL_CUTS_AT - longest.size)
    room -= len(prefix.encode())
    return [prefix + text for text in render(message.text, message.style, room)]


def public(link: Link, reach: Reach, line: Line, channel: str, now: float) -> Attempt:
    text = without_colour(line.text) if reach.room(channel).is_plain else line.text
    command = Command(("PRIVMSG", channel), text)
    return Attempt(command, now, line, link.fold(channel), "PRIVMSG", expects_echo=link.has_echo)


def private(link: Link, reach: Reach, line: Line, nick: str, now: float) -> Attempt:
    channel, target = line.channel, link.fold(nick)
    by_notice = channel and line.parcel.message.style.notice and not line.needs_answer
    verb = "NOTICE" if by_notice else "PRIVMSG"
    if through := reach.whisper_channel(nick):
        command = Command((f"C{verb}", nick, through), line.text)
        return Attempt(command, now, line, target, verb, link.fold(through))
    tags = (_context(channel),) if channel and link.relays_context else ()
    command = Command((*tags, verb, nick), line.text)
    return Attempt(command, now, line, target, verb, expects_echo=link.has_echo)


def probe(link: Link, token: str, now: float) -> Attempt:
    """A bouncer answers PING itself, but passes on a command that nobody knows.

    The server's complaint about that names the command, so it serves as the token.
    """
    return Attempt(Command((token,) if link.is_bounced else ("PING", token)), now, target=token)


def _context(channel: str) -> str:
    escaped = channel.replace("\\", "\\\\").replace(";", "\\:")
    return f"@+{CONTEXT_TAG}={escaped}"
