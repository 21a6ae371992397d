"""Blackjack as a table sees it."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import ClassVar

from sopel_casino.core.options import Values
from sopel_casino.core.phrases import _
from sopel_casino.games.blackjack import computer, engine, events
from sopel_casino.games.blackjack.commands import COMMANDS, NO
from sopel_casino.games.blackjack.display import table_view
from sopel_casino.games.blackjack.rules import (
    BLACKJACK,
    COVER_SECONDS,
    HITS_SOFT_17,
    INSURANCE,
    INSURANCE_SECONDS,
    MOVES,
    SECONDS,
    SHOE,
    BlackjackRules,
    BlackjackState,
)
from sopel_casino.games.blackjack.scores import SCORES
from sopel_casino.games.blackjack.teaching import BlackjackTeacher
from sopel_casino.games.blackjack.wording import BlackjackWording
from sopel_casino.games.events import Asked, Event, HandAsked, Topic
from sopel_casino.games.fairness import shuffled
from sopel_casino.games.game import (
    Circumstances,
    Entrant,
    Format,
    Game,
    Guess,
    Step,
    Typed,
    Wait,
)
from sopel_casino.games.outcome import Outcome
from sopel_casino.games.view import TableView


class Blackjack(Game[BlackjackState]):
    name = "blackjack"
    title = _("blackjack")
    state_type = BlackjackState
    wording = BlackjackWording()
    teacher = BlackjackTeacher()
    scores = SCORES
    options = (SECONDS, HITS_SOFT_17, INSURANCE)
    formats: ClassVar = {
        "dealer": Format(
            title=_("blackjack"), fewest=1, most=7, against_house=True, hides_hands=False
        ),
        "duel": Format(title=_("a blackjack duel"), fewest=2, most=7),
    }
    decks: ClassVar = {"blackjack": SHOE}
    commands = COMMANDS

    def guess(self, state: BlackjackState, line: str, names: Collection[str]) -> Guess | None:
        if state.offered and line in ("no", "no thanks", "n"):
            return Guess(NO)
        return Guess() if state.offered and line in ("yes", "y") else None

    def rules(self, variant: str, settings: Values) -> Values:
        in_force = (SECONDS,) if variant == "duel" else self.options
        return {option.name: settings[option.name] for option in in_force}

    def deal(
        self, variant: str, settings: Values, entrants: Sequence[Entrant], key: bytes
    ) -> Step[BlackjackState]:
        rules = BlackjackRules(
            duel=variant == "duel",
            dealer_hits_soft_17=bool(settings[HITS_SOFT_17.name]),
            seconds=int(str(settings[SECONDS.name])),
            insurance=bool(settings[INSURANCE.name]),
        )
        stakes = [entrant.stake for entrant in entrants]
        wallets = [entrant.wallet for entrant in entrants]
        return engine.deal(rules, stakes, tuple(shuffled(SHOE, key)), wallets)

    def move(
        self, state: BlackjackState, seat: int, typed: Typed, around: Circumstances
    ) -> Step[BlackjackState]:
        return engine.play(state, seat, MOVES[typed.verb], around.wallet)

    def view(self, state: BlackjackState, seat: int | None, around: Circumstances) -> TableView:
        return table_view(state, seat, around.wallet)

    def answer(self, state: BlackjackState, seat: int | None, typed: Typed) -> list[Event]:
        if typed.verb == "turn":
            return [Asked(Topic.TURN)]
        if typed.verb == "hand" and state.rules.duel and seat is not None:
            return [HandAsked(seat)]
        return [Asked(Topic.STATUS)]

    def hint(self, state: BlackjackState, seat: int, around: Circumstances) -> Event:
        return computer.hint(state, seat, around.wallet)

    def waiting(self, state: BlackjackState) -> Wait:
        seconds = state.rules.seconds
        if state.offered:
            return Wait(state.decisions, state.offered, min(seconds, INSURANCE_SECONDS))
        assert state.acting is not None
        wait = partial(Wait, state.decisions, (state.acting,), is_secret=state.rules.duel)
        if state.hand.total >= BLACKJACK:  # a duellist who can only stand needs no warning
            return wait(min(seconds, COVER_SECONDS))
        return wait(seconds, events.StandLooms())

    def timeout(self, state: BlackjackState, around: Circumstances) -> Step[BlackjackState]:
        return engine.time_out(state)

    def leave(
        self, state: BlackjackState, seat: int, around: Circumstances
    ) -> Step[BlackjackState]:
        return engine.leave(state, seat)

    def withdraw(self, state: BlackjackState, seat: int) -> BlackjackState | None:
        return state if state.rules.duel else engine.withdraw(state, seat)

    def forfeited(self, state: BlackjackState) -> frozenset[int]:
        return frozenset(index for index, seat in enumerate(state.seats) if seat.conceded)

    def recap(self, state: BlackjackState) -> list[Event]:
        to_act = [index for index, seat in enumerate(state.seats) if seat.playing is not None]
        return [Asked(Topic.STATUS), *map(HandAsked, to_act if state.rules.duel else ())]

    def outcome(self, state: BlackjackState) -> Outcome | None:
        return engine.outcome(state)
