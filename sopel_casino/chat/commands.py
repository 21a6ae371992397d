"""A command's declaration: how it is typed, who may use it, and its help."""

from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto

from sopel_casino.chat.people import Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.phrases import Text, _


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
    digits: bool = False
    """A number may follow the name without a space."""
    means: str = ""
    """The verb that a game knows it by, if that is not its name."""
    rank: Rank = Rank.ANYONE
    in_channel: bool = False

    @property
    def verb(self) -> str:
        return self.means or self.name


def check_access(command: Command, request: Request) -> None:
    if command.in_channel and request.channel is None:
        raise Refusal(_("Type that in the channel it is for."))
    if command.rank is Rank.OPERATOR and not request.can_moderate:
        raise Refusal(_("Only an operator or an admin can do that."))
    if command.rank is Rank.ADMIN and not request.is_admin:
        raise Refusal(_("Only an admin can do that."))
