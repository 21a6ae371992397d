"""The phases of a table, and the only ways between them."""

from enum import Enum, auto


class Phase(Enum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    CLOSED = "closed"


class Cue(Enum):
    DEAL = auto()
    PAUSE = auto()
    RESUME = auto()
    CLOSE = auto()


TRANSITIONS: dict[Phase, dict[Cue, Phase]] = {
    Phase.LOBBY: {Cue.DEAL: Phase.PLAYING, Cue.CLOSE: Phase.CLOSED},
    Phase.PLAYING: {Cue.PAUSE: Phase.PAUSED, Cue.CLOSE: Phase.CLOSED},
    Phase.PAUSED: {Cue.RESUME: Phase.PLAYING, Cue.CLOSE: Phase.CLOSED},
    Phase.CLOSED: {},
}


class WrongPhase(Exception):
    """A fault in the code: what players may not do is refused before it gets here."""


def after(phase: Phase, cue: Cue) -> Phase:
    if cue not in TRANSITIONS[phase]:
        raise WrongPhase(f"no {cue.name} in {phase.name}")
    return TRANSITIONS[phase][cue]
