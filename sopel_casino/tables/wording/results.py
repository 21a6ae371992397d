"""What the table adds to a game's result."""

from collections.abc import Sequence

from sopel_casino.phrases import Text, _, joined

PRACTICE: Text = _("Practice, not scored.")
NOT_SCORED: Text = _("It is not scored.")
STAKES_BACK: Text = _("Stakes go back.")
STAKES_BACK_BUT_LEAVERS: Text = _("Stakes go back, except those of players who left.")


def counts_as_loss(name: str) -> Text:
    return _("It counts as a loss for {name}.", name=name)


def pot(shares: Sequence[tuple[str, int]]) -> Text:
    paid = (_("{n} to {name}", n=share, name=name) for name, share in shares)
    return _("Pot: {shares}", shares=joined(", ", paid))
