"""A command's declaration: how it is typed, who may use it, and its help."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto

from sopel_casino.core.people import Request
from sopel_casino.core.phrases import ENGLISH, Text, _, sentences
from sopel_casino.core.refusal import Refusal
from sopel_casino.core.vocabulary import Vocabulary


class Rank(Enum):
    ANYONE = auto()
    OPERATOR = auto()
    """Or an admin."""
    ADMIN = auto()


@dataclass(frozen=True, eq=False)
class Command:
    name: str
    """Also its label, for Sopel's `help` and `disable_commands`."""
    help: Text = ""
    _: KW_ONLY
    aliases: tuple[str, ...] = ()
    examples: tuple[str, ...] = ("",)
    """What may follow the name."""
    alone: tuple[str, ...] = ()
    """Words that count without a prefix if they are the whole line."""
    leading: tuple[str, ...] = ()
    """Words that count without a prefix if they begin the line."""
    arguments_alone: tuple[str, ...] = ()
    """Like `alone`, for words that are the command's argument: `red` for `co red`."""
    alone_on_turn: tuple[str, ...] = ()
    """Like `alone`, for everyday words: they are chat from anyone who is not on turn."""
    leading_on_turn: tuple[str, ...] = ()
    letters: tuple[str, ...] = ()
    """Like `alone_on_turn`, and also with a prefix. Sopel's `help` leaves them to other plugins."""
    digits: bool = False
    """A number may follow the name without a space."""
    amounts: bool = False
    """Numbers may follow, written as the channel's language writes them."""
    vocabulary: Vocabulary | None = None
    means: str = ""
    """The verb that a game knows it by, if that is not its name."""
    rank: Rank = Rank.ANYONE
    in_channel: bool = False
    logs_words: bool = True
    """Whether the log's line for an admin's action repeats what was typed and answered."""

    @property
    def verb(self) -> str:
        return self.means or self.name

    @property
    def on_turn(self) -> tuple[str, ...]:
        return *self.alone_on_turn, *self.leading_on_turn, *self.letters

    @property
    def bare_words(self) -> set[str]:
        return {*self.alone, *self.leading, *self.arguments_alone, *self.on_turn}

    def takes_bare(self, word: str, arguments: Sequence[str]) -> bool:
        if word in (*self.leading, *self.leading_on_turn):
            return True
        return word in self.bare_words and len(arguments) == (word in self.arguments_alone)

    def covers(self, request: Request) -> bool:
        """Several may share a name, and each has bare words of its own."""
        return request.verb == self.name and (
            not request.bare or self.takes_bare(request.bare_word, request.words)
        )


def merged(namesakes: Sequence[Command]) -> Command:
    """All the ways to type commands that share a name."""

    def every(field: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(word for one in namesakes for word in getattr(one, field)))

    helps = {ENGLISH.say(one.help): one.help for one in namesakes}
    return Command(
        namesakes[0].name,
        sentences(*helps.values()),
        aliases=every("aliases"),
        examples=every("examples"),
        alone=every("alone"),
        leading=every("leading"),
        arguments_alone=every("arguments_alone"),
        alone_on_turn=every("alone_on_turn"),
        leading_on_turn=every("leading_on_turn"),
        letters=every("letters"),
        digits=any(one.digits for one in namesakes),
        vocabulary=namesakes[0].vocabulary,
    )


def check_access(command: Command, request: Request) -> None:
    if command.in_channel and request.channel is None:
        raise Refusal(_("Type that in the channel it is for."))
    if command.rank is Rank.OPERATOR and not request.can_moderate:
        raise Refusal(_("Only an operator or an admin can do that."))
    if command.rank is Rank.ADMIN and not request.is_admin:
        raise Refusal(_("Only an admin can do that."))
