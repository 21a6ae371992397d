"""The game that someone asks for, from the words after the command that opens it."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from itertools import takewhile
from types import MappingProxyType
from typing import Any, NamedTuple

from sopel_casino.core.amounts import ALL, is_share, names_amount, read_chips
from sopel_casino.core.durations import DAY, read_duration
from sopel_casino.core.options import Value, Values
from sopel_casino.core.phrases import (
    Refusal,
    Text,
    _,
    duration,
    joined,
    listed,
    ngettext,
    sentences,
)
from sopel_casino.core.text import quoted
from sopel_casino.games import wording
from sopel_casino.games.game import Game

MOST_MATCH_POINTS = 10_000
# TRANSLATORS: Keep `half` `all` `all in`.
HOW_TO_STAKE_ALL = _("To stake a share of your chips, end the line with it: half, all or all in.")
NEW, SLOW = "new", "slow"
_MATCH, _TO = "match", "to"
_SLOW_TURNS = range(60, 7 * DAY + 1)
_WORDS_OF_A_TIME = 5
_SIDES = re.compile(r"\d+((vs?|on|x)\d+)+|\d+(p|players?)")
"""`2v2` and `4p` begin like amounts."""

_ALL_AS_CHAT = sentences(_("Nothing started."), HOW_TO_STAKE_ALL)


class Wish(NamedTuple):
    game: Game[Any]
    usual: str
    """The format that the command stands for when it names none."""
    variant: str | None = None
    amount: str = ""
    settings: Values = MappingProxyType({})
    target: int = 0
    """The points of a match."""
    is_new: bool = False
    """For a table of its own, even if one has that game."""
    is_slow: bool = False
    turn_seconds: int = 0
    """Of a slow game, if a time was named."""
    is_tournament: bool = False

    @property
    def implied(self) -> str:
        """The format, if none is named."""
        return (self.amount and self.game.lobby.staked_format) or self.usual

    def choosing(self, name: str, value: Value) -> "Wish":
        return self._replace(settings={**self.settings, name: value})


def read(typed: Sequence[str], game: Game[Any], usual: str, settings: Values) -> Wish:
    """Chat may follow a format or an amount, unless it looks like a mistyped rule."""
    wish, words = Wish(game, usual), [word.lower() for word in typed]
    rule_words = [*game.lobby.house_rules, *[_MATCH] * bool(game.lobby.match_points)]
    known = {NEW, SLOW, *game.formats, *rule_words, *[_TO] * bool(game.lobby.match_points)}
    targets: list[int] = []

    def is_choice(word: str) -> bool:
        return word in known or any(o.read(word) is not None for o in game.lobby.typed_options)

    while words:
        word = _without_comma(words.pop(0))
        if word in game.formats and wish.variant in (None, word):
            wish = wish._replace(variant=word)
        elif word in game.lobby.house_rules:
            wish = wish.choosing(_rule(word, game, settings), True)
        elif word in game.formats:
            raise Refusal(either(wish.variant, word))
        elif option := next(
            (o for o in game.lobby.typed_options if o.read(word) is not None), None
        ):
            if wish.settings.get(option.name) not in (None, option.read(word)):
                raise Refusal(either(wish.settings[option.name], word))
            wish = wish.choosing(option.name, option.read(word))
        elif word == NEW:
            wish = wish._replace(is_new=True)
        elif word == SLOW:
            wish = wish._replace(is_slow=True, turn_seconds=_slow_turn(words, game))
        elif word == _MATCH and game.lobby.match_points:
            wish = wish._replace(target=wish.target or game.lobby.match_points)
        elif word == _TO and game.lobby.match_points:
            targets.append(_target(words))
            if targets[-1] != targets[0]:
                raise Refusal(either(targets[0], targets[-1]))
            wish = wish._replace(target=targets[0])
        elif _is_amount(word, words, is_choice):
            if wish.amount:
                raise Refusal(either(wish.amount, word))
            wish = wish._replace(amount=word)
            if word == ALL and words and _without_comma(words[0]) == "in":
                del words[0]
        elif is_share(word) and settings["chips"] and not (wish.variant or wish.amount):
            raise Refusal(_ALL_AS_CHAT)
        elif _allows_chat(wish, word) and not get_close_matches(word, rule_words, cutoff=0.7):
            break
        else:
            raise Refusal(_unknown_choice(word, game, settings))
    return wish


def named_amount(words: Sequence[str]) -> str:
    """The amount after a command, if it has one. Chat may follow, but no second amount."""
    if not names_amount(words):
        return ""
    require_one_number(words)
    return words[0].lower()


def require_one_number(words: Sequence[str]) -> None:
    """The first word is an amount or a count. `50 60` may be a slip for 5,060, or a correction."""
    rest = words[2:] if " ".join(words[:2]).lower().rstrip(",") == "all in" else words[1:]
    if names_amount(rest):
        raise Refusal(either(words[0], rest[0]))


def either(first: object, second: object) -> Text:
    return _(
        "Do you mean {first} or {second}? Type it again with only one of them.",
        first=quoted(_without_comma(str(first))),
        second=quoted(str(second)),
    )


def _without_comma(word: str) -> str:
    return word.rstrip(",") or word


def _is_amount(word: str, rest: Sequence[str], is_choice: Callable[[str], bool]) -> bool:
    """A further choice may follow an amount that otherwise has to end the line."""
    if _SIDES.fullmatch(word):
        return False
    return names_amount([word, *takewhile(lambda w: not is_choice(_without_comma(w)), rest)])


def _allows_chat(wish: Wish, word: str) -> bool:
    could_be_value = wish.game.lobby.typed_options and word[0].isdigit()
    return bool(wish.variant or wish.amount) and not (
        wish.settings or wish.target or wish.is_slow or could_be_value
    )


def _rule(word: str, game: Game[Any], settings: Values) -> str:
    name = game.lobby.house_rules[word]
    if not (settings["house_rules"] or settings[name]):
        raise Refusal(_no_house_rules(game))
    return name


def _target(words: list[str]) -> int:
    """Takes the number, and `points` after it, off the front of the words."""
    points = read_chips(words.pop(0)) if words else None
    if not points or points > MOST_MATCH_POINTS:
        raise Refusal(_bad_target(MOST_MATCH_POINTS))
    if words and _without_comma(words[0]) == "points":
        del words[0]
    return points


def _slow_turn(words: list[str], game: Game[Any]) -> int:
    """Takes a time off the front of the words, if they begin with one."""
    if not game.lobby.turn_setting:
        raise Refusal(_("Nothing started: {game} cannot be played slowly.", game=game.title))
    # The longest reading counts, in the fewest words: an amount may follow it.
    times = [read_duration(" ".join(words[:length])) or 0 for length in range(_WORDS_OF_A_TIME + 1)]
    seconds = max(times)
    del words[: times.index(seconds)]
    if seconds and seconds not in _SLOW_TURNS:
        # TRANSLATORS: Keep `slow 12h`.
        raise Refusal(
            _(
                "Nothing started. A slow turn takes from {least} to {most}, as in slow 12h.",
                least=duration(_SLOW_TURNS[0]),
                most=duration(_SLOW_TURNS[-1]),
            )
        )
    return seconds


def _unknown_choice(word: str, game: Game[Any], settings: Values) -> Text:
    command = wording.command(game.name)
    formats = [name for name in list(game.formats)[1:] if name != game.lobby.staked_format]
    ways = [command, *(joined(" ", (command, name)) for name in formats)]
    if game.lobby.match_points:
        # TRANSLATORS: Keep `to 200`.
        ways.append(_("{command} to 200 (a match)", command=command))
    if settings["chips"]:
        ways.append(
            _(
                "{command} {n} (for chips)",
                command=command,
                n=500 if game.lobby.staked_format else 50,
            )
        )
    ways.append(joined(" ", (command, "help")))
    advice: Text = _(
        "I do not know {word}. Try {ways}.", word=quoted(word), ways=listed(ways, "or")
    )
    for option in game.lobby.typed_options:
        # TRANSLATORS: {what} is "a small and a big blind, like 5/10".
        advice = sentences(advice, _("You can add {what}.", what=option.accepts))
    if game.lobby.house_rules and settings["house_rules"]:
        words = listed(game.lobby.house_rule_words().values())
        return sentences(advice, _("House rules: {words}.", words=words))
    return advice


def _no_house_rules(game: Game[Any]) -> Text:
    return _(
        "Nothing started: this channel plays its own rules. Type {prefix}{command} without that "
        "word; {prefix}casino rules lists them.",
        command=game.name,
    )


def _bad_target(most: int) -> Text:
    # TRANSLATORS: The first "to" is the typed word. Keep `to 200`.
    return ngettext(
        "Nothing started. After to, name 1 to {n} point, as in to 200.",
        "Nothing started. After to, name 1 to {n} points, as in to 200.",
        most,
    )
