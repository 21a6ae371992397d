"""Poker as a table sees it."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from sopel_casino.core.options import Values
from sopel_casino.core.phrases import _
from sopel_casino.games.events import Asked, Event, Topic
from sopel_casino.games.fairness import shuffled
from sopel_casino.games.game import (
    Circumstances,
    Entrant,
    Format,
    Game,
    Guess,
    LobbyTerms,
    Step,
    Typed,
    Wait,
)
from sopel_casino.games.outcome import Outcome
from sopel_casino.games.poker import engine, events
from sopel_casino.games.poker.commands import COMMANDS
from sopel_casino.games.poker.computer import best_draw
from sopel_casino.games.poker.display import table_view
from sopel_casino.games.poker.rules import (
    JOKERS,
    MOST_JOKERS,
    SECONDS,
    PokerRules,
    PokerState,
    check,
    deck,
    is_only_cards,
    read_discards,
)
from sopel_casino.games.poker.scores import SCORES
from sopel_casino.games.poker.teaching import PokerTeacher
from sopel_casino.games.poker.wording import PokerWording
from sopel_casino.games.view import TableView

_DECKS = {f"poker{jokers}": deck(jokers) for jokers in range(MOST_JOKERS + 1)}


class Poker(Game[PokerState]):
    name = "poker"
    title = _("poker")
    state_type = PokerState
    wording = PokerWording()
    teacher = PokerTeacher()
    scores = SCORES
    options = (SECONDS, JOKERS)
    formats: ClassVar = {
        "draw": Format(
            title=_("poker"), fewest=2, most=5, computer_fills_in=True, hides_hands=False
        )
    }
    decks: ClassVar = dict(_DECKS)
    commands = COMMANDS
    lobby = LobbyTerms(deal_takes_seat=True)

    def is_sentence(self, typed: Typed, names: Collection[str]) -> bool:
        return not (is_only_cards(typed.words) if typed.words else typed.verb == "keep")

    def deck_name(self, settings: Values) -> str:
        return f"poker{settings[JOKERS.name]}"

    def guess(self, state: PokerState, line: str, names: Collection[str]) -> Guess | None:
        """Cards alone do not say whether they are to go or to stay."""
        return Guess() if line and is_only_cards(line) else None

    def rules(self, variant: str, settings: Values) -> Values:
        return {option.name: settings[option.name] for option in self.options}

    def deal(
        self, variant: str, settings: Values, entrants: Sequence[Entrant], key: bytes
    ) -> Step[PokerState]:
        rules = PokerRules(seconds=int(str(settings[SECONDS.name])))
        fixed = [entrant.computer is not None for entrant in entrants]
        cards = tuple(shuffled(_DECKS[self.deck_name(settings)], key))
        return engine.deal(rules, fixed, cards)

    def move(
        self, state: PokerState, seat: int, typed: Typed, around: Circumstances
    ) -> Step[PokerState]:
        if typed.verb == "fold":
            return engine.fold(state, seat)
        return engine.draw(
            state, seat, read_discards(typed.verb, typed.words, state.seats[seat].cards)
        )

    def view(self, state: PokerState, seat: int | None, around: Circumstances) -> TableView:
        return table_view(state, seat)

    def answer(self, state: PokerState, seat: int | None, typed: Typed) -> list[Event]:
        if typed.verb == "turn":
            return [Asked(Topic.TURN)]
        if typed.verb == "status" or seat is None:
            return [Asked(Topic.STATUS)]
        return [events.OpenHandAsked(seat)]

    def hint(self, state: PokerState, seat: int, around: Circumstances) -> Event:
        check(state, seat, frozenset())
        return events.PokerHint(seat, *best_draw(state, seat))

    def waiting(self, state: PokerState) -> Wait:
        return Wait(0, state.choosing, state.rules.seconds)

    def timeout(self, state: PokerState, around: Circumstances) -> Step[PokerState]:
        return engine.time_out(state)

    def leave(self, state: PokerState, seat: int, around: Circumstances) -> Step[PokerState]:
        return engine.leave(state, seat)

    def forfeited(self, state: PokerState) -> frozenset[int]:
        return engine.leavers(state)

    def recap(self, state: PokerState) -> list[Event]:
        return [Asked(Topic.STATUS)]

    def outcome(self, state: PokerState) -> Outcome | None:
        return engine.outcome(state)
