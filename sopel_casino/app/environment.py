"""What `sopel-casino play` and the tests replace. No setting reaches these."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Environment:
    clock: Callable[[], float] = time.time
    monotonic: Callable[[], float] = time.monotonic
    new_seed: Callable[[], str] = secrets.token_hex
    paced: bool = True
    limit_replies: bool = True
    teaches: bool = True
    pauses: bool = True
