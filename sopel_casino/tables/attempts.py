"""A player's line that is none of the table's commands, and may yet be meant as a move.

`interpret` judges it by its words. A move by another name (`hit me`, `I fold`, `g4`) is made as if
its command had been typed. Whatever only comes near one (`help`, `!flod`, another game's word) is
answered with what would work. All else is chat. Without a prefix or the bot's nick, an attempt
must be the whole line, and counts only on the player's turn.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from sopel_casino.core.commands import Command
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import ENGLISH, Refusal, Text, Voice, _, pgettext, sentences
from sopel_casino.core.spelling import QUESTION_MARK, Manner, Utterance, without_flourish
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.game import Circumstances, Game, Typed
from sopel_casino.locales.languages import folded
from sopel_casino.tables import play
from sopel_casino.tables.change import Change
from sopel_casino.tables.table import Phase, Table

ATTEMPT = Command("attempt")
"""Its words are the whole line."""

_MOST_WORDS = 7
_LIKENESS = 0.75
# TRANSLATORS: Never shown: what a lost player types, between commas. Case and accents do not
# matter.
_LOST = pgettext(
    "typed",
    "help, help me, hint, rules, commands, how, how do i play, how to play, what now, now what, "
    "what do i do, what do i type, my turn, is it my turn",
)
# TRANSLATORS: Never shown: what a player types who wants to leave the table, between commas.
_LEAVING = pgettext(
    "typed", "leave, quit, exit, cash out, i'm done, i am done, i quit, how do i leave"
)
_LEAVE = Command("leave")
"""No saying gives up a seat: it is only told the command."""
# TRANSLATORS: Never shown: what may come before or after a move, between commas, of up to three
# words each. Include any that your prompts put round an amount, such as "auf".
_COURTESIES = pgettext("typed", "i, i'll, i'm, ok, okay, just, please, pls, plz, or more")
_ENDS = [end for words in (3, 2, 1) for end in (slice(words), slice(-words, None))]
_GLUED = re.compile(r"^([a-z]{3,})(?=\d)")


class Intent(NamedTuple):
    move: Command | None = None
    """None if it is only clear that the player wants to move."""
    words: Sequence[str] = ()


def interpret(tables: Sequence[Table], said: Utterance, voices: Collection[Voice]) -> Intent | None:
    """None for chat, and for a command of one of the sender's tables. Any thread may ask."""
    words = without_flourish(said.text).lower().split()
    for table in tables:
        if _is_command(table, _in_english(table.game, words, voices).split(), said.manner):
            return None
    return next(
        filter(None, (_intent(table, words, said.manner, voices) for table in tables)), None
    )


def _intent(
    table: Table, words: list[str], manner: Manner, voices: Collection[Voice]
) -> Intent | None:
    if manner is Manner.PREFIXED and words[:1] == [table.game.name]:
        return _after_game_name(table, words[1:], voices)
    if attempt := _move_in(table, words, voices):
        return attempt
    asked = _key(QUESTION_MARK.sub("", " ".join(words)))
    if asked in _phrases(_LEAVING, voices):
        return Intent(_LEAVE)
    if manner is Manner.PREFIXED:
        return Intent() if _is_near_miss(table, words, voices) else None
    is_lost = asked in _phrases(_LOST, voices) if asked else bool(words)  # or only `?`
    return Intent() if is_lost or manner is Manner.ADDRESSED else None


def resolve(table: Table, request: Request, voices: Collection[Voice]) -> Request | None:
    """The move as a command, or else a request for advice if it is the sender's turn."""
    attempt = _intent_of(table, request, voices)
    move, command = attempt.move, replace(request, bare_word="")
    if move and move is not _LEAVE and not (request.bare and move.needs_prefix):
        return replace(command, verb=move.name, words=tuple(attempt.words))
    if not is_on_turn(table, request):
        return None
    return replace(command, words=(move.name,) if move else ())


def is_a_move(table: Table, request: Request, voices: Collection[Voice]) -> bool:
    """Of this table's game, by another name."""
    return _intent_of(table, request, voices).move not in (None, _LEAVE)


def _intent_of(table: Table, request: Request, voices: Collection[Voice]) -> Intent:
    manner = Manner.BARE if request.bare else Manner.PREFIXED
    return interpret([table], Utterance(" ".join(request.words), manner), voices) or Intent()


def is_on_turn(table: Table, request: Request) -> bool:
    seat = table.seat_of(request.person.contact)
    if seat is None or seat.sits_out or not table.is_dealt:
        return False
    return table.number(seat) in table.game.view(table.state, None, Circumstances()).on_turn


def advise(change: Change, request: Request) -> None:
    """For what `resolve` made of an attempt: its word, if any, is a move that needs a prefix."""
    table, seat = change.table, change.table.seat_of(request.person.contact)
    if seat is None or not table.is_dealt:
        return
    if table.phase is Phase.PAUSED:
        raise Refusal(play.PAUSED)
    if request.words:
        raise Refusal(needs_prefix(request.word()))
    how = table.game.teacher.how_to_move(table.state, table.number(seat), change.scene())
    # TRANSLATORS: Keep `rules`.
    rules = _("{prefix}{command} rules explains the game.", command=table.game.name)
    raise Refusal(sentences(how, rules))


def needs_prefix(command: str) -> Text:
    return _("If you mean it, type {prefix}{command}.", command=command)


def _after_game_name(table: Table, words: list[str], voices: Collection[Voice]) -> Intent | None:
    """`!uno play green 6`. Anything but a move is for the game's own command."""
    for move in table.game.commands.moves:
        if words and words[0] in {move.name, *move.bare_words} - set(move.arguments_alone):
            return Intent(move, words[1:])
    attempt = _move_in(table, words, voices)
    return attempt if attempt and attempt.move else None


def _is_command(table: Table, words: list[str], manner: Manner) -> bool:
    if manner is Manner.PREFIXED or not words:
        return False
    word, *rest = words
    commands = table.game.commands
    return any(
        command.takes_bare(word, words if word in command.arguments_alone else rest)
        and not (word in command.leading_on_turn and _is_sentence(table, command, rest))
        for command in (*commands.moves, *commands.questions)
    )


def _move_in(table: Table, typed: list[str], voices: Collection[Voice]) -> Intent | None:
    game, words = table.game, _without_courtesies(typed, voices)
    if not 0 < len(words) <= _MOST_WORDS or QUESTION_MARK.search(" ".join(words)):
        return None
    if guess := game.guess(table.state, _in_english(game, words, voices), _nicks(table)):
        return Intent(guess.move, words)
    words = _GLUED.sub(r"\1 ", " ".join(words)).split()
    for move, rest in _readings(game, words, voices):
        if not (rest or move.leading_on_turn):
            return Intent(move)
        takes_words = move.leading or move.leading_on_turn or move.amounts
        if takes_words and not _is_sentence(table, move, _in_english(game, rest, voices).split()):
            return Intent(move, rest)
        if not rest:
            return Intent()
    if _is_command(table, words, Manner.BARE):
        return Intent()  # `dr please`, but also `i c`
    # A short word of another game, such as `f` or `no`, says too little.
    is_long = len(" ".join(words)) > 2
    elsewhere = (rest for other in GAMES.values() for _, rest in _readings(other, words, voices))
    return Intent() if is_long and [] in elsewhere else None


def _readings(
    game: Game[Any], words: list[str], voices: Collection[Voice]
) -> Iterator[tuple[Command, list[str]]]:
    """Each move that the words name, the longest name first, with the rest of them.

    An amount may come before its move, as in the prompt's `25 to call`.
    """
    names = _names(game, tuple(voices))
    for length in range(len(words), 0, -1):
        if move := names.get(_key(" ".join(words[:length]))):
            yield move, words[length:]
    move = names.get(_key(" ".join(words[1:])))
    if move and move.amounts and words[0][0].isdigit():
        yield move, words[:1]


def _is_near_miss(table: Table, words: list[str], voices: Collection[Voice]) -> bool:
    """`!flod`, `!sta`, `!all in now`, `!put g6`; but not `!weather`, which is another bot's."""
    if not words:
        return False
    first, names = _key(words[0]), _names(table.game, tuple(voices))
    return bool(
        get_close_matches(first, names, cutoff=_LIKENESS)
        or any(name.startswith(first) or sorted(name) == sorted(first) for name in names)
        or table.game.guess(table.state, _in_english(table.game, words[1:], voices), _nicks(table))
    )


def _is_sentence(table: Table, move: Command, words: Sequence[str]) -> bool:
    typed = Typed(move.verb, " ".join(words), bare=True, in_full=True)
    return table.game.is_sentence(typed, _nicks(table))


def _nicks(table: Table) -> list[str]:
    return [seat.nick.lower() for seat in table.seats]


def _in_english(game: Game[Any], words: list[str], voices: Collection[Voice]) -> str:
    for move in game.commands.moves:
        if vocabulary := move.vocabulary:
            words = [vocabulary.in_english(w, voices) for w in vocabulary.hyphenated(words, voices)]
    return " ".join(words)


def _without_courtesies(typed: list[str], voices: Collection[Voice]) -> list[str]:
    words, courtesies = list(typed), _phrases(_COURTESIES, voices)

    def is_courtesy(end: slice) -> bool:
        return _key(" ".join(words[end]).rstrip(",")) in courtesies

    while end := next(filter(is_courtesy, _ENDS), None):
        del words[end]
    return words if words == typed else " ".join(words).rstrip(",").split()


@lru_cache(maxsize=100)
def _names(game: Game[Any], voices: tuple[Voice, ...]) -> dict[str, Command]:
    """A game's own words keep their meaning, whatever a translation lists."""
    moves = game.commands.moves
    sayings = {saying: move for move in moves for saying in _phrases(move.sayings, voices)}
    return sayings | {
        word: move
        for move in moves
        for word in (move.name, *move.on_turn)
        if len(word) > 2  # `no` and `h` are too common to be read into a line
    }


def _phrases(listing: Text, voices: Collection[Voice]) -> set[str]:
    return {phrase for voice in (ENGLISH, *voices) for phrase in _listed(voice.say(listing))}


@lru_cache(maxsize=500)
def _listed(listing: str) -> frozenset[str]:
    return frozenset(map(_key, listing.split(","))) - {""}


def _key(text: str) -> str:
    """As it is compared: without case, accents, apostrophes or hyphens."""
    return " ".join(re.sub("['\u2019]", "", folded(text)).replace("-", " ").split())
