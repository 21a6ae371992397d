"""The commands that more than one game answers to."""

from sopel_casino.core.commands import Command

DRAW = Command("draw", alone=("dr",), alone_on_turn=("draw",))
CARD = Command("card")
HAND = Command("hand", alone=("ca",))
TURN = Command("turn", alone=("tu",))
STATUS = Command("status")

# Named after UNO, from whose older bots they come. Every table serves them.
REMOVE = Command("unoremove")
KICK = Command("unokick")
STOP = Command("stop")
