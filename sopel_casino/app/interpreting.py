"""A request's numbers and words, from the languages that its sender reads into English."""

from collections.abc import Collection
from math import inf

from msgspec.structs import replace

from sopel_casino.app import catalog
from sopel_casino.commands.context import Services
from sopel_casino.core.amounts import plain_numbers
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal, Voice
from sopel_casino.locales.languages import SOURCE
from sopel_casino.tables import attempts
from sopel_casino.tables.table import Table
from sopel_casino.tables.wishes import MOST_MATCH_POINTS

_VOCABULARIES = {command.name: command.vocabulary for command in catalog.ALL if command.vocabulary}
_WITH_AMOUNTS = {command.name for command in catalog.ALL if command.amounts} | {
    f"casino {command.name}" for command in catalog.UNDER_CASINO if command.amounts
}
_WITH_MATCHES = {
    *(command.name for command, game in catalog.GAME_NAMES.items() if game.lobby.match_points),
    *(
        command.name
        for command, opening in catalog.OPENERS.items()
        if opening.game.lobby.match_points
    ),
}


def words_in_english(
    request: Request, voices: Collection[Voice], nicks: Collection[str] = ()
) -> Request:
    """`nicks` are in lower case, and stay what they are."""
    if not (vocabulary := _VOCABULARIES.get(request.verb)):
        return request
    words = [
        word if place and word.lower() in nicks else vocabulary.in_english(word, voices)
        for place, word in enumerate(vocabulary.hyphenated(request.words, voices))
    ]
    bare_word = vocabulary.meaning(request.bare_word, voices) or request.bare_word
    original = " ".join(request.words).lower()
    return replace(request, words=tuple(words), original=original, bare_word=bare_word)


def as_meant(services: Services, table: Table, request: Request) -> Request | None:
    """An attempt becomes a command, or None if it does not count. `!help` on turn is one too."""
    if request.verb == "help" and not request.words and attempts.is_on_turn(table, request):
        return replace(request, verb=attempts.ATTEMPT.name)
    if request.verb != attempts.ATTEMPT.name:
        return request
    if not table.is_dealt or (request.bare and not attempts.is_on_turn(table, request)):
        return None
    return attempts.resolve(table, request, _foreign_voices(services, request))


def moves_in_english(services: Services, table: Table, request: Request) -> Request:
    if request.verb not in _VOCABULARIES or not table.seat_of(request.person.contact):
        return request
    # Only a 7 under the 7-0 rule is followed by a nick.
    nicks = [seat.nick.lower() for seat in table.seats if "7" in "".join(request.words[:2])]
    return words_in_english(request, _foreign_voices(services, request), nicks)


def numbers_in_english(services: Services, table: Table | None, request: Request) -> Request:
    names = {request.verb, f"{request.verb} {request.word()}"}
    if names.isdisjoint(_WITH_AMOUNTS) or not any(map(str.isdigit, "".join(request.words))):
        return request
    languages = {voice.language for voice in _voices(services, request)}
    if languages == {SOURCE}:
        return request
    most = MOST_MATCH_POINTS if request.verb in _WITH_MATCHES else inf
    try:
        return replace(request, words=plain_numbers(request.words, languages, most))
    except Refusal:
        is_seated = table and table.seat_of(request.person.contact)
        if is_seated or (not request.bare and services.preferences.games_on(request.channel)):
            raise
        return request  # it is chat, or the casino is off here


def _foreign_voices(services: Services, request: Request) -> list[Voice]:
    return [voice for voice in _voices(services, request) if voice.language != SOURCE]


def _voices(services: Services, request: Request) -> list[Voice]:
    """The channel's, and that of the sender's private lines."""
    own = services.voice(request.channel, request.person)
    return [services.voice(request.channel), own] if request.channel else [own]
