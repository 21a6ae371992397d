"""Poker as a table sees it."""

from collections.abc import Sequence
from typing import ClassVar

from sopel_casino.chat.refusal import Refusal
from sopel_casino.games.base import Command, Entrant, Format, Game, Say, Scene, Step, Wait
from sopel_casino.games.outcome import Outcome
from sopel_casino.games.poker import advice, engine, settlement, wording
from sopel_casino.games.poker.legality import Illegal, objection_to
from sopel_casino.games.poker.notation import read_discards
from sopel_casino.games.poker.rules import JOKERS, MOST_JOKERS, SECONDS, Rules, deck
from sopel_casino.games.poker.state import State
from sopel_casino.games.shuffle import shuffled
from sopel_casino.options import Values

_DECKS = {f"poker{jokers}": deck(jokers) for jokers in range(MOST_JOKERS + 1)}


class Poker(Game[State]):
    name = "poker"
    title = "poker"
    state_type = State
    options = (SECONDS, JOKERS)
    formats: ClassVar = {"draw": Format(title="poker", fewest=2, most=5, computer_fills_in=True)}
    decks: ClassVar = dict(_DECKS)
    moves = frozenset({"draw", "keep", "fold"})
    questions = frozenset({"status", "hand", "card", "turn"})
    seats_opener = False
    join_verb = "deal"

    def deck_name(self, settings: Values) -> str:
        return f"poker{settings[JOKERS.name]}"

    def rules(self, variant: str, settings: Values) -> Values:
        return {option.name: settings[option.name] for option in self.options}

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
        rules = Rules(seconds=int(str(settings[SECONDS.name])))
        fixed = [entrant.computer is not None for entrant in entrants]
        cards = tuple(shuffled(_DECKS[self.deck_name(settings)], key))
        return _told(engine.deal(rules, fixed, cards), scene)

    def move(self, state: State, seat: int, command: Command, scene: Scene) -> Step[State]:
        try:
            if command.verb == "fold":
                return _told(engine.fold(state, seat), scene)
            discards = read_discards(command.verb, command.words, scene.prefix)
            return _told(engine.draw(state, seat, discards), scene)
        except Illegal as illegal:
            raise Refusal(advice.refusal(illegal.objection, scene.prefix)) from None

    def answer(self, state: State, seat: int | None, command: Command, scene: Scene) -> list[Say]:
        if command.verb == "turn":
            return [Say(wording.waiting_for(state, scene))]
        if command.verb == "status" or seat is None:
            return wording.table(state, scene)
        return [Say(wording.hand(state, seat, scene))]

    def hint(self, state: State, seat: int, scene: Scene) -> str:
        if objection := objection_to(state, seat, frozenset()):
            raise Refusal(advice.refusal(objection, scene.prefix))
        return advice.hint(state, seat, scene.prefix)

    def waiting(self, state: State) -> Wait:
        return Wait(0, state.choosing, state.rules.seconds)

    def timeout(self, state: State, scene: Scene) -> Step[State]:
        return _told(engine.time_out(state), scene)

    def leave(self, state: State, seat: int, scene: Scene) -> Step[State]:
        return _told(engine.leave(state, seat), scene)

    def forfeited(self, state: State) -> frozenset[int]:
        return settlement.leavers(state)

    def recap(self, state: State, scene: Scene) -> list[Say]:
        return wording.table(state, scene)

    def outcome(self, state: State) -> Outcome | None:
        return settlement.outcome(state)


def _told(transition: engine.Transition, scene: Scene) -> Step[State]:
    state, happened = transition
    return Step(state, wording.narrate(state, happened, scene))
