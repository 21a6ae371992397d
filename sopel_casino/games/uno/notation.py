"""Reading cards and colours as people type them."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

from msgspec.structs import replace

from sopel_casino.core.commands import Vocabulary
from sopel_casino.core.phrases import pgettext
from sopel_casino.games.events import Refused, Unreadable
from sopel_casino.games.uno.cards import (
    NUMBERS,
    WILD,
    WILD_DRAW_FOUR,
    Card,
    Cards,
    Colour,
    Rank,
    in_order,
)
from sopel_casino.games.uno.rules import NameColour, Play

_COLOURS = {word.lower(): colour for colour in Colour for word in (colour.name, colour.value)}
_RANKS = {
    **{word.lower(): rank for rank in NUMBERS for word in (rank.name, rank.value)},
    **dict.fromkeys(("s", "skip"), Rank.SKIP),
    **dict.fromkeys(("r", "rev", "reverse"), Rank.REVERSE),
    **dict.fromkeys(("d", "d2", "dt", "+2", "draw", "draw2", "drawtwo"), Rank.DRAW_TWO),
    **dict.fromkeys(("draw 2", "draw two", "plus 2", "plus two", "plus2"), Rank.DRAW_TWO),
}
COLOUR_WORDS = Vocabulary(
    {
        # TRANSLATORS: Never shown: every way to type this colour, between spaces, such as "rot rote
        # roter rotes". Case and accents do not matter. No abbreviations, and no everyday words.
        "red": pgettext("typed", "red"),
        "green": pgettext("typed", "green"),
        "blue": pgettext("typed", "blue"),
        "yellow": pgettext("typed", "yellow"),
    },
    reserved={*_COLOURS, *_RANKS, "wild", "w", "wd", "wdf", "uno", "pl", "co", "play"},
)
CARD_WORDS = Vocabulary(
    {
        **COLOUR_WORDS.spellings,
        # TRANSLATORS: Never shown: every way to type this card, between spaces, as for the colours.
        # Include its name in your other entries. Join a name of two words with a hyphen.
        "skip": pgettext("typed", "skip"),
        "reverse": pgettext("typed", "reverse"),
        "wild": pgettext("typed", "wild"),
        # TRANSLATORS: Never shown: the ways to type the + of +2 and +4 as a word.
        "plus": pgettext("typed", "plus"),
    },
    COLOUR_WORDS.reserved,
)


class NotACard(Unreadable, frozen=True):
    words: str
    """Empty if none were given."""


class NotAColour(Unreadable, frozen=True):
    words: str


class WhichCard(Unreadable, frozen=True):
    """A rank without its colour, where not just one card of that rank can be played."""

    fitting: Cards


def _one_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_COLOUR = f"(?P<colour>{_one_of(_COLOURS)})"
_RANK = f"(?P<rank>{_one_of(_RANKS)})"
_FOUR = r"(?:(?:wild|w) ?(?:(?:draw|d|plus|\+) ?)?(?:four|4)|wdf|wd|(?:draw ?|plus ?|\+)(?:four|4))"
# `wild draw two` and `w d` are no cards, and must not cost the player a Wild.
_WILD = r"(?:wild|w)(?! ?(?:draw|plus|\+)| (?:d|d2|dt|df)(?: |$))"
# A word must end here, so that the `y` of `y'all` or `you` is never a colour.
_END = r"(?= |$|[,.!?;:]+(?: |$))"
_GAP = "[ ,.!?;:]*"

# The most specific first: `red draw four` is no red Draw Two, and `wild 4` no plain Wild.
_SPELLINGS = [
    (re.compile(pattern + _END), wild)
    for pattern, wild in (
        (f"{_COLOUR} ?{_FOUR}", WILD_DRAW_FOUR),
        (f"{_FOUR}(?: ?{_COLOUR})?", WILD_DRAW_FOUR),
        (f"{_COLOUR} ?{_WILD}", WILD),
        (f"{_WILD}(?: ?{_COLOUR})?", WILD),
        (f"{_COLOUR} ?{_RANK}", None),
        (f"{_RANK} ?{_COLOUR}", None),
    )
]
# Not `r`, `d` or `draw`, which may mean red or a draw, nor `one`.
_LONE_RANK = re.compile(
    r"(?P<rank>[0-9]|s|skip|rev|reverse|\+2|d2|dt|(?:draw|plus) ?(?:2|two))" + _END
)
_PASTED = re.compile(r"\[w\] (?=wild\b)|\[wd\] (?=wild (?:draw four|\+4)\b)")
_PUNCTUATION = "@,.!?;:"
_BEFORE_A_NAME = ("uno", "swap", "with")
_SHADES = [*COLOUR_WORDS.spellings, "black", "orange", "pink", "purple", "white"]
_NEAR_A_CARD = [*_SHADES, *(word for word in _RANKS if len(word) > 2), "wild", "uno"]
_PLEAS = {"help", "stop", "wait", "hurry", "go", "no", "don't", "dont", "explain", "move", "play"}
"""`pl` is also short for please."""
_SLIP = re.compile(r"[a-z]*\+?\d{1,2}[a-z]?|[rgbyw]?[a-z]")
_THEN_COLOUR = re.compile(f"{_GAP}(?:uno{_END}{_GAP})?{_COLOUR}{_END}")
_THEN_CALL = re.compile(f"{_GAP}(?:{_COLOUR}{_END}{_GAP})?uno{_END}")


def read_play(words: str, as_typed: str = "") -> Play:
    """A card, then perhaps a wild's colour and `uno`. Whatever follows those is chat."""
    text = _tidy(words)
    for spelling, wild in _SPELLINGS:
        if match := spelling.match(text):
            rest = text[match.end() :]
            colour = _COLOURS.get(match["colour"])
            call = bool(_THEN_CALL.match(rest))
            if not wild:
                return Play(Card(colour, _RANKS[match["rank"]]), call=call)
            if not colour and (later := _THEN_COLOUR.match(rest)):
                colour = _COLOURS[later["colour"]]
            return Play(wild, colour, call)
    raise Refused(NotACard(as_typed or words if text else ""))


def completed(words: str, playable: Cards, names: Collection[str]) -> str:
    """With a rank that came alone, as in `pl skip`, spelled as the one card that it can mean."""
    lone = _LONE_RANK.match(words)
    if lone is None or _card_in(_tidy(words)) or not is_only_a_play(words, names):
        return words  # what follows it may be a mistyped colour
    fitting = in_order({card for card in playable if card.rank is _RANKS[lone["rank"]]})
    if len(fitting) != 1:
        raise Refused(WhichCard(fitting))
    return spell(fitting[0]) + words[lone.end() :]


def _card_in(text: str) -> re.Match[str] | None:
    return next(filter(None, (spelling.match(text) for spelling, _ in _SPELLINGS)), None)


def read_swap(words: str, seats: Mapping[str, int], rivals: Collection[int]) -> Play:
    """A 7, then a nick and `uno` in either order. Without a clear nick it has no target."""
    play, rest = read_play(words), _after_card(words)
    lead = []
    while rest and rest[0] in _BEFORE_A_NAME and rest[0] not in seats:
        lead.append(rest.pop(0))
    name, *after = rest or [""]
    target = seats.get(name)
    # The start of a nick counts only at the end of the line, since chat begins many nicks.
    if name and target is None and after in ([], ["uno"]):
        starting = {seats[nick] for nick in seats if nick.startswith(name)}.intersection(rivals)
        target = starting.pop() if len(starting) == 1 else None
    return replace(play, target=target, call="uno" in (*lead, *after[:1]))


def _after_card(words: str) -> list[str]:
    """With their brackets, which a nick may have."""
    typed = words.lower().split()
    is_one_word = _card_in(_tidy(typed[0]))
    bare = (word.strip(_PUNCTUATION) for word in typed[1 if is_one_word else 2 :])
    return list(filter(None, bare))


def read_colour(words: str, as_typed: str = "") -> NameColour:
    text = _tidy(words)
    if match := _THEN_COLOUR.match(text):
        return NameColour(_COLOURS[match["colour"]], call=bool(_THEN_CALL.match(text)))
    raise Refused(NotAColour(as_typed or words if text else ""))


def is_colour(words: str) -> bool:
    return _tidy(words).removesuffix(" uno") in _COLOURS


def is_only_a_play(words: str, names: Collection[str]) -> bool:
    """A card, and after it nothing but a colour, a player and `uno`."""
    text = _tidy(words)
    match = _card_in(text) or _LONE_RANK.match(text)
    if match is None:
        return False
    allowed = {*_COLOURS, *_BEFORE_A_NAME, *(word for n in names for word in _tidy(n).split())}
    return all(word.strip(_PUNCTUATION) in {"", *allowed} for word in text[match.end() :].split())


def is_card_alone(line: str, names: Collection[str]) -> bool:
    """Safe to play without a command. Only a 7 takes a nick: `wd bob` is praise."""
    text = _tidy(line)
    if not _card_in(text) or text.startswith("draw"):  # `draw 4` may mean taking them
        return False
    card = read_play(text).card
    if len(text) == 2 and text.isalpha():
        return text == spell(card)  # as the prompt has it, and not `wb`
    return is_only_a_play(text, names if card.rank is Rank.SEVEN else ())


def is_nearly_a_card(line: str) -> bool:
    """A rank without its colour, a slip such as `g44` or `gren 4`, or a card that is not safe."""
    text = _tidy(line).removeprefix("uno ")
    if is_only_a_play(text, ()):
        return True
    colour, _, rank = text.partition(" ")
    if rank in _RANKS:
        return bool(get_close_matches(colour, _SHADES, cutoff=0.75))
    return re.fullmatch(r"[rgby]\d\d", text) is not None


def may_be_meant(words: str, *, as_card: bool) -> bool:
    """A card or a colour, or a slip for one that deserves an answer: `b44`, `bleu`, `purple`."""
    text = _tidy(words)
    if _THEN_COLOUR.match(text) and not as_card:
        return True
    if as_card and (_card_in(text) or is_only_a_play(words, ())):
        return True
    typed = [word.strip(_PUNCTUATION) for word in text.split()]
    if as_card and len(typed) == 1:
        return typed[0] not in _PLEAS
    if as_card and len(typed) == 2 and any(word in COLOUR_WORDS.spellings for word in typed):
        return _PLEAS.isdisjoint(typed)
    return len(typed) <= 3 and all(
        _SLIP.fullmatch(word) or get_close_matches(word, _NEAR_A_CARD, cutoff=0.75)
        for word in typed
    )


def spell(card: Card) -> str:
    """The shortest way to type it."""
    return str(card).lower()


def _tidy(words: str) -> str:
    # A wild pasted with its name counts once, so that a colour after the name is still found.
    text = _PASTED.sub("", words.lower())
    return " ".join(re.sub(r"[][]", " ", text).split())
