"""The commands that more than one game answers to."""

from sopel_casino.core.commands import Command
from sopel_casino.core.phrases import _

DRAW = Command(
    "draw",
    _("UNO and blackjack: draw a card."),
    aliases=("dr",),
    alone=("dr",),
    alone_on_turn=("draw",),
)
CARD = Command("card", _("Blackjack: take a card. UNO: show the top card."))
HAND = Command("hand", _("See your hand again."), aliases=("cards", "ca"), alone=("ca",))
TURN = Command("turn", _("Show whose turn it is."), aliases=("tu",), alone=("tu",))
STATUS = Command("status", _("Show the table as it stands."))

# Named after UNO, from whose older bots they come. Every table serves them.
REMOVE = Command(
    "unoremove",
    _("Give up your seat. Admins can name someone else."),
    aliases=("remove",),
    examples=("", "bob"),
)
KICK = Command("unokick", _("Take someone's seat away (admins)."), examples=("bob",))
STOP = Command("stop", _("Stop the game, or vote to stop it."), aliases=("end", "unostop", "ustop"))
