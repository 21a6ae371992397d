"""The phases of a table, and the only ways between them."""

from enum import Enum, auto


class Phase(Enum):
    LOBBY = "lobby"
    PLAYING = "playing"
    PAUSED = "paused"
    INTERVAL = "interval"
    """Between two hands of one series. Seats and chips stay."""
    RESTING = "resting"
    """Its players may ask for another hand. To anyone else the channel is free."""
    CLOSED = "closed"


class Cue(Enum):
    DEAL = auto()
    PAUSE = auto()
    RESUME = auto()
    CONTINUE = auto()
    REST = auto()
    REOPEN = auto()
    CLOSE = auto()


_ENDINGS = {Cue.REST: Phase.RESTING, Cue.CLOSE: Phase.CLOSED}

TRANSITIONS: dict[Phase, dict[Cue, Phase]] = {
    Phase.LOBBY: {Cue.DEAL: Phase.PLAYING, **_ENDINGS},
    Phase.PLAYING: {Cue.PAUSE: Phase.PAUSED, Cue.CONTINUE: Phase.INTERVAL, **_ENDINGS},
    Phase.PAUSED: {Cue.RESUME: Phase.PLAYING, Cue.CONTINUE: Phase.INTERVAL, **_ENDINGS},
    Phase.INTERVAL: {Cue.DEAL: Phase.PLAYING, **_ENDINGS},
    Phase.RESTING: {Cue.REOPEN: Phase.LOBBY, Cue.CLOSE: Phase.CLOSED},
    Phase.CLOSED: {},
}


class WrongPhase(Exception):
    """A fault in the code: what players may not do is refused before it gets here."""


def after(phase: Phase, cue: Cue) -> Phase:
    if cue not in TRANSITIONS[phase]:
        raise WrongPhase(f"no {cue.name} in {phase.name}")
    return TRANSITIONS[phase][cue]
