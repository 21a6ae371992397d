"""Blackjack as a table sees it."""

from collections.abc import Sequence
from typing import ClassVar

from sopel_casino.chat.refusal import Refusal
from sopel_casino.games.base import Command, Entrant, Format, Game, Say, Scene, Step, Wait
from sopel_casino.games.blackjack import advice, engine, settlement, wording
from sopel_casino.games.blackjack.legality import Illegal, objection_to
from sopel_casino.games.blackjack.notation import MOVES
from sopel_casino.games.blackjack.rules import COVER_SECONDS, HITS_SOFT_17, SECONDS, SHOE, Rules
from sopel_casino.games.blackjack.state import BLACKJACK, Move, State
from sopel_casino.games.outcome import Outcome
from sopel_casino.games.shuffle import shuffled
from sopel_casino.options import Values


class Blackjack(Game[State]):
    name = "blackjack"
    title = "blackjack"
    state_type = State
    options = (SECONDS, HITS_SOFT_17)
    formats: ClassVar = {
        "dealer": Format(title="blackjack", fewest=1, most=7, against_house=True),
        "duel": Format(title="a blackjack duel", fewest=2, most=7),
    }
    decks: ClassVar = {"blackjack": SHOE}
    moves = frozenset(MOVES)
    questions = frozenset({"status", "hand", "turn"})

    def rules(self, variant: str, settings: Values) -> Values:
        in_force = (SECONDS,) if variant == "duel" else self.options
        return {option.name: settings[option.name] for option in in_force}

    def help(self, topic: str, prefix: str) -> list[str]:
        return advice.help_lines(topic, prefix)

    def deal(
        self,
        variant: str,
        settings: Values,
        entrants: Sequence[Entrant],
        key: bytes,
        scene: Scene,
        *,
        timed: bool = False,
    ) -> Step[State]:
        rules = Rules(
            duel=variant == "duel",
            dealer_hits_soft_17=bool(settings[HITS_SOFT_17.name]),
            seconds=int(str(settings[SECONDS.name])),
        )
        stakes = [entrant.stake for entrant in entrants]
        return _told(engine.deal(rules, stakes, tuple(shuffled(SHOE, key))), scene)

    def move(self, state: State, seat: int, command: Command, scene: Scene) -> Step[State]:
        move = MOVES[command.verb]
        try:
            return _told(engine.play(state, seat, move, scene.wallet), scene)
        except Illegal as illegal:
            raise Refusal(advice.refusal(state, move, illegal.objection, scene)) from None

    def answer(self, state: State, seat: int | None, command: Command, scene: Scene) -> list[Say]:
        if command.verb == "turn":
            return [Say(wording.prompt(state, scene, with_hand=True))]
        if command.verb == "hand" and state.rules.duel and seat is not None:
            return [wording.own_hand(state, seat, scene)]
        return [wording.table(state, scene)]

    def hint(self, state: State, seat: int, scene: Scene) -> str:
        if objection := objection_to(state, seat, Move.STAND):
            raise Refusal(advice.refusal(state, Move.STAND, objection, scene))
        return advice.hint(state, scene.prefix, scene.wallet)

    def waiting(self, state: State) -> Wait:
        assert state.acting is not None
        seconds = state.rules.seconds
        if state.hand.total >= BLACKJACK:
            seconds = min(seconds, COVER_SECONDS)
        return Wait(state.decisions, (state.acting,), seconds)

    def timeout(self, state: State, scene: Scene) -> Step[State]:
        return _told(engine.time_out(state), scene)

    def leave(self, state: State, seat: int, scene: Scene) -> Step[State]:
        return _told(engine.leave(state, seat), scene)

    def staked(self, state: State) -> Sequence[int]:
        return [seat.staked for seat in state.seats]

    def forfeited(self, state: State) -> frozenset[int]:
        return frozenset(index for index, seat in enumerate(state.seats) if seat.conceded)

    def recap(self, state: State, scene: Scene) -> list[Say]:
        says = [wording.table(state, scene)]
        if state.rules.duel:
            to_act = [index for index, seat in enumerate(state.seats) if seat.playing is not None]
            says += [wording.own_hand(state, seat, scene) for seat in to_act]
        return says

    def outcome(self, state: State) -> Outcome | None:
        return settlement.outcome(state)


def _told(transition: engine.Transition, scene: Scene) -> Step[State]:
    state, happened = transition
    return Step(state, wording.narrate(state, happened, scene))
