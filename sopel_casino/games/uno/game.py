"""UNO as a table sees it: commands in, lines out."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import asdict, replace

from sopel_casino.chat.messages import Kind
from sopel_casino.chat.refusal import Refusal
from sopel_casino.games.base import Command, Entrant, Format, Game, Say, Scene, Step, Wait
from sopel_casino.games.outcome import Outcome
from sopel_casino.games.uno import computer, engine, notation, rules, scoring
from sopel_casino.games.uno.cards import DECK
from sopel_casino.games.uno.legality import Fault, IllegalMove, allows, fault_in_joining
from sopel_casino.games.uno.moves import Call, Catch, Challenge, Draw, Move, Pass
from sopel_casino.games.uno.state import State
from sopel_casino.games.uno.view import view_from
from sopel_casino.games.uno.wording import answers, display, hints, refusals
from sopel_casino.games.uno.wording.narration import narrate
from sopel_casino.options import Values, choice

CATCH_SECONDS = 3
"""How long the computer lets a missed call stand."""
SETTLE_SECONDS = 3
"""How long a challenge that lost the race for a missed call is kept from meaning anything else."""

_AI_LEVEL = choice("ai_level", "expert", "How well the computer plays UNO.", *computer.LEVELS)
_PLAIN_MOVES: dict[str, Move] = {"draw": Draw(), "pass": Pass(), "call": Call()}


class Uno(Game[State]):
    name = "uno"
    title = "UNO"
    state_type = State
    options = (*rules.OPTIONS, _AI_LEVEL)
    formats: ClassVar[dict[str, Format]] = {
        preset: Format(
            title=f"UNO ({preset} rules)",
            fewest=rules.FEWEST_PLAYERS,
            most=rules.MOST_PLAYERS,
            computer_fills_in=True,
        )
        for preset in rules.PRESETS
    }
    decks: ClassVar[dict[str, Sequence[str]]] = {"uno": [str(card) for card in DECK]}
    moves = frozenset({"play", "colour", "challenge", *_PLAIN_MOVES})
    questions = frozenset({"hand", *answers.PUBLIC})
    join_verb = "jo"
    takes_bare_words = True
    computer_levels = tuple(computer.LEVELS)
    practice_levels = ("random", "simple")

    def choose_format(self, asked: str, settings: Values) -> str:
        return str(settings.get("uno_preset") or asked)

    def rules(self, variant: str, settings: Values) -> Values:
        return {
            "uno_preset": variant,
            **asdict(rules.PRESETS[variant].overridden(settings)),
            _AI_LEVEL.name: settings.get(_AI_LEVEL.name) or _AI_LEVEL.default,
        }

    def help(self, topic: str, prefix: str) -> list[str]:
        return answers.help_lines(prefix)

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
        house = rules.PRESETS[variant].overridden(settings)
        if timed and not house.turn_seconds:
            house = replace(house, turn_seconds=rules.CLASSIC.turn_seconds)
        return _step(None, engine.deal(house, entrants, key), scene)

    def move(self, state: State, seat: int, command: Command, scene: Scene) -> Step[State]:
        move = _read(state, seat, command, scene)
        try:
            transition = engine.apply(state, seat, move)
        except IllegalMove as illegal:
            raise Refusal(refusals.explain(illegal.fault, state, seat, move, scene)) from None
        return _step(state, transition, scene)

    def answer(self, state: State, seat: int | None, command: Command, scene: Scene) -> list[Say]:
        if command.verb != "hand":
            return [Say(answers.PUBLIC[command.verb](state, scene))]
        if seat is None:
            return []
        return [Say(display.show_hand(state, seat, scene), seat, Kind.HAND)]

    def hint(self, state: State, seat: int, scene: Scene) -> str:
        if allows(state, seat, Catch()):
            return f"{scene.prefix}challenge: someone has not called UNO."
        if state.missed_call == seat:
            return "UNO: call it before someone catches you."
        if state.ending or seat not in state.open_seats:
            fault = Fault.NOT_YOUR_TURN if state.seats[seat].playing else Fault.NOT_PLAYING
            raise Refusal(refusals.explain(fault, state, seat, None, scene))
        return hints.advice(view_from(state, seat), scene.prefix)

    def waiting(self, state: State) -> Wait:
        if state.catcher is not None:
            return Wait(state.clock, (), CATCH_SECONDS)
        seconds = state.rules.turn_seconds
        return Wait(state.clock, (state.awaited,), seconds, refusals.warning(state))

    def timeout(self, state: State, scene: Scene) -> Step[State]:
        if state.catcher is not None:
            return _step(state, engine.apply(state, state.catcher, Catch()), scene)
        return _step(state, engine.timeout(state), scene)

    def leave(self, state: State, seat: int, scene: Scene) -> Step[State]:
        return _step(state, engine.leave(state, seat), scene)

    def admits(self, state: State) -> bool:
        seats = (*state.leavers, len(state.seats))
        return any(fault_in_joining(state, seat) is None for seat in seats)

    def join(self, state: State, seat: int, scene: Scene) -> Step[State]:
        try:
            transition = engine.join(state, seat)
        except IllegalMove as illegal:
            raise Refusal(refusals.explain(illegal.fault, state, seat, None, scene)) from None
        return _step(state, transition, scene)

    def cut_short(self, state: State, scene: Scene) -> Step[State] | None:
        return _step(state, engine.cut_short(state), scene) if state.places else None

    def forfeited(self, state: State) -> frozenset[int]:
        return state.leavers

    def recap(self, state: State, scene: Scene) -> list[Say]:
        people = [seat for seat in state.order_from(state.turn) if not state.seats[seat].computer]
        hands = [display.hand_line(state, seat, scene) for seat in people]
        return [Say("", prompt=display.prompt(state, scene)), *hands]

    def outcome(self, state: State) -> Outcome | None:
        return scoring.outcome(state) if state.ending else None


def _read(state: State, seat: int, command: Command, scene: Scene) -> Move:
    match command.verb:
        case "play" if state.owes_colour and notation.is_colour(command.words):
            return notation.read_colour(command.words)
        case "play":
            return notation.read_play(command.words)
        case "colour":
            return notation.read_colour(command.words)
        case "challenge":
            return _which_challenge(state, seat, scene)
    return _PLAIN_MOVES[command.verb]


def _which_challenge(state: State, seat: int, scene: Scene) -> Move:
    if allows(state, seat, Catch()):
        return Catch()
    closed_at = state.call_closed_at
    if closed_at is not None and 0 <= scene.now - closed_at < SETTLE_SECONDS:
        raise Refusal(refusals.call_just_closed(state, seat, scene))
    return Challenge()


def _step(before: State | None, transition: engine.Transition, scene: Scene) -> Step[State]:
    """Add the computer's moves to a transition, and put it all into words."""
    state, happened = transition
    while not state.ending and state.catcher is None:
        level = state.seats[state.awaited].computer
        if level is None:
            break
        move = computer.decide(state, state.awaited, computer.LEVELS[level])
        state, more = engine.apply(state, state.awaited, move)
        happened += more
    if before and before.missed_call not in (None, state.missed_call):
        state = replace(state, call_closed_at=scene.now)
    return Step(state, narrate(state, happened, scene))
