"""What the table adds to a game's result."""

from collections.abc import Sequence

from sopel_casino.core.phrases import Painted, Text, _, joined, listed, sections
from sopel_casino.core.text import Ink
from sopel_casino.tables.model.series import Sequel
from sopel_casino.tables.model.table import Table

PRACTICE: Text = _("Practice, not scored.")
NOBODY_ELSE_MOVED: Text = _("Nobody else moved, so it is not scored.")
NOT_SCORED: Text = _("It is not scored.")
STAKES_BACK: Text = _("Stakes go back.")
STAKES_BACK_BUT_LEAVERS: Text = _("Stakes go back, except those of players who left.")


def counts_as_loss(names: Sequence[str]) -> Text:
    return _("It counts as a loss for {names}.", names=listed(names))


def pot(shares: Sequence[tuple[str, int]]) -> Text:
    # TRANSLATORS: "Pot: 40 to alice".
    paid = (_("{n} to {name}", n=share, name=name) for name, share in shares)
    return _("Pot: {shares}", shares=joined(", ", paid))


def balances(wallets: Sequence[tuple[str, int]]) -> Text:
    # TRANSLATORS: "Chips: alice 1,020, bob 980".
    return _("Chips: {balances}", balances=_by_name(wallets))


def match_standings(table: Table, sequel: Sequel) -> Text:
    staying = [seat for seat in table.seats if not seat.left or seat in sequel.winners]
    ranked = sorted(staying, key=lambda seat: -seat.points)
    # TRANSLATORS: "Match: alice 120, bob 45".
    standings = _("Match: {points}", points=_by_name([(seat.nick, seat.points) for seat in ranked]))
    names = [seat.nick for seat in sequel.winners]
    if len(names) == 1:
        return sections(standings, Painted(_("{nick} wins the match!", nick=names[0]), Ink.BOLD))
    if names:
        return sections(standings, _("The match ends level between {names}.", names=listed(names)))
    return standings


def _by_name(numbers: Sequence[tuple[str, int]]) -> Text:
    return joined(", ", (_("{name} {n}", name=name, n=n) for name, n in numbers))
