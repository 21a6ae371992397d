"""UNO as a table sees it: commands in, events out."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from msgspec.structs import asdict, replace

from sopel_casino.core.options import Values, choice
from sopel_casino.core.phrases import _
from sopel_casino.games.events import Asked, Event, HandAsked, Refused, Topic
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
from sopel_casino.games.uno import computer, engine, events, notation, rules
from sopel_casino.games.uno.cards import DECK, Rank
from sopel_casino.games.uno.commands import COLOUR, COMMANDS, PLAY
from sopel_casino.games.uno.computer import hints
from sopel_casino.games.uno.display import table_view
from sopel_casino.games.uno.events import Cost
from sopel_casino.games.uno.rules import (
    Call,
    Catch,
    Challenge,
    Draw,
    IllegalUnoMove,
    Pass,
    UnoFault,
    UnoMove,
    UnoState,
    allows,
    fault_in_joining,
    swaps_hands,
)
from sopel_casino.games.uno.scores import SCORES, outcome
from sopel_casino.games.uno.teaching import UnoTeacher
from sopel_casino.games.uno.wording import UnoWording
from sopel_casino.games.view import TableView

CATCH_SECONDS = 3
"""How long the computer lets a missed call stand."""
SETTLE_SECONDS = 3
"""How long a challenge that lost the race for a missed call is kept from meaning anything else."""

_AI_LEVEL = choice("ai_level", "expert", "How well the computer plays UNO.", *computer.LEVELS)
_PLAIN_MOVES: dict[str, UnoMove] = {"pass": Pass(), "call": Call()}
_TITLES = {
    # TRANSLATORS: Game titles follow "opens", "for" and "is playing", so choose a form that fits
    # all.
    "classic": _("UNO (classic rules)"),
    "official": _("UNO (official rules)"),
    "quick": _("UNO (quick rules)"),
}


class Uno(Game[UnoState]):
    name = "uno"
    title = _("UNO")
    state_type = UnoState
    wording = UnoWording()
    teacher = UnoTeacher()
    scores = SCORES
    options = (*rules.OPTIONS, _AI_LEVEL)
    formats: ClassVar[dict[str, Format]] = {
        preset: Format(
            title=_TITLES[preset],
            fewest=rules.FEWEST_PLAYERS,
            most=rules.MOST_PLAYERS,
            computer_fills_in=True,
        )
        for preset in rules.PRESETS
    }
    decks: ClassVar[dict[str, Sequence[str]]] = {"uno": [str(card) for card in DECK]}
    commands = COMMANDS
    lobby = LobbyTerms(
        house_rules=rules.HOUSE_RULES,
        format_setting="uno_preset",
        quick_format="quick",
        match_points=500,
        turn_setting="turn_seconds",
        again_seconds=0,
        join_with="jo",
        computer_levels=tuple(computer.LEVELS),
    )

    def is_sentence(self, typed: Typed, names: Collection[str]) -> bool:
        if typed.in_full:
            return not notation.is_only_a_play(typed.words, names)
        return not notation.may_be_meant(typed.words, as_card=typed.verb == "play")

    def guess(self, state: UnoState, line: str, names: Collection[str]) -> Guess | None:
        if notation.is_card_alone(line, names):
            return Guess(PLAY)
        if notation.is_colour(line):
            return Guess(COLOUR)
        return Guess() if notation.is_nearly_a_card(line) else None

    def rules(self, variant: str, settings: Values) -> Values:
        house = rules.PRESETS[variant].overridden(settings)
        return {
            "uno_preset": variant,
            **asdict(replace(house, stacking=house.stacks)),
            _AI_LEVEL.name: settings.get(_AI_LEVEL.name) or _AI_LEVEL.default,
        }

    def deal(
        self, variant: str, settings: Values, entrants: Sequence[Entrant], key: bytes
    ) -> Step[UnoState]:
        return engine.deal(rules.PRESETS[variant].overridden(settings), entrants, key)

    def move(
        self, state: UnoState, seat: int, typed: Typed, around: Circumstances
    ) -> Step[UnoState]:
        move = _read(state, seat, typed, around)
        return _stamped(state, engine.apply(state, seat, move), around)

    def computer_move(self, state: UnoState, around: Circumstances) -> Step[UnoState]:
        seat = state.awaited
        level = state.seats[seat].computer
        assert level is not None
        move = computer.decide(state, seat, computer.LEVELS[level])
        return _stamped(state, engine.apply(state, seat, move), around)

    def view(self, state: UnoState, seat: int | None, around: Circumstances) -> TableView:
        return table_view(state, seat, around.seats_by_name)

    def answer(self, state: UnoState, seat: int | None, typed: Typed) -> list[Event]:
        if typed.verb != "hand":
            return [Asked(Topic.TOP if typed.verb == "card" else Topic(typed.verb))]
        return [] if seat is None else [HandAsked(seat)]

    def hint(self, state: UnoState, seat: int, around: Circumstances) -> Event:
        return hints.hint(state, seat)

    def waiting(self, state: UnoState) -> Wait:
        played = state.tally.played
        if state.catcher is not None:
            return Wait(state.clock, (), CATCH_SECONDS, progress=played)
        seat = state.awaited
        if state.seats[seat].computer:
            return Wait(state.clock, (), 0, computer=True, progress=played)
        warning = events.Warned(seat, _cost_of_timeout(state))
        return Wait(state.clock, (seat,), state.rules.turn_seconds, warning, progress=played)

    def timeout(self, state: UnoState, around: Circumstances) -> Step[UnoState]:
        if state.catcher is not None:
            return _stamped(state, engine.apply(state, state.catcher, Catch()), around)
        return _stamped(state, engine.timeout(state), around)

    def leave(self, state: UnoState, seat: int, around: Circumstances) -> Step[UnoState]:
        return _stamped(state, engine.leave(state, seat), around)

    def admits(self, state: UnoState) -> bool:
        seats = (*state.leavers, len(state.seats))
        return any(fault_in_joining(state, seat) is None for seat in seats)

    def join(self, state: UnoState, seat: int) -> Step[UnoState]:
        return engine.join(state, seat)

    def end_now(self, state: UnoState) -> Step[UnoState]:
        return engine.end_now(state)

    def forfeited(self, state: UnoState) -> frozenset[int]:
        return state.leavers

    def recap(self, state: UnoState) -> list[Event]:
        people = [seat for seat in state.order_from(state.turn) if not state.seats[seat].computer]
        return [events.Recapped(), *map(events.HandRecapped, people)]

    def outcome(self, state: UnoState) -> Outcome | None:
        return outcome(state) if state.ending else None


def _read(state: UnoState, seat: int, typed: Typed, around: Circumstances) -> UnoMove:
    match typed.verb:
        case "play" if state.owes_colour and notation.is_colour(typed.words):
            return notation.read_colour(typed.words)
        case "play":
            fitting = rules.playable(state, seat)
            words = notation.completed(typed.words, fitting, around.seats_by_name)
            play = notation.read_play(words, typed.original)
            if play.card.rank is Rank.SEVEN and swaps_hands(state, seat, play.card):
                rivals = set(state.players) - {seat}
                return notation.read_swap(words, around.seats_by_name, rivals)
            return play
        case "draw":
            return Draw(around.autopass)
        case "colour":
            return notation.read_colour(typed.words, typed.original)
        case "challenge" if typed.words == "wd":
            return Challenge()
        case "challenge":
            return _which_challenge(state, seat, around.now)
    return _PLAIN_MOVES[typed.verb]


def _which_challenge(state: UnoState, seat: int, now: float) -> UnoMove:
    if allows(state, seat, Catch()):
        return Catch()
    closed_at = state.call_closed_at
    if closed_at is not None and 0 <= now - closed_at < SETTLE_SECONDS:
        raise Refused(IllegalUnoMove(UnoFault.CALL_JUST_SETTLED, Catch()))
    return Challenge()


def _stamped(before: UnoState, step: Step[UnoState], around: Circumstances) -> Step[UnoState]:
    """Note the time if the step settled a missed call."""
    if before.missed_call in (None, step.state.missed_call):
        return step
    return Step(replace(step.state, call_closed_at=around.now), step.events)


def _cost_of_timeout(state: UnoState) -> Cost:
    player = state.seats[state.awaited]
    if player.on_last_chance and player.hand:
        return Cost.SEAT
    if state.owes_colour:
        return Cost.COLOUR
    return Cost.GAME if len(state.open_seats) == len(state.players) else Cost.TURN
