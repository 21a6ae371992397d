"""One hand of hold'em as a table sees it. `series` joins the hands up."""

from collections.abc import Sequence
from itertools import islice
from typing import ClassVar

from sopel_casino.games.cards import DECK
from sopel_casino.games.events import Event, Objection
from sopel_casino.games.game import Circumstances, Entrant, Format, Game, Step, Typed, Wait
from sopel_casino.games.holdem import commands, computer, engine, events, legality, notation, rules
from sopel_casino.games.holdem.ranking import strength
from sopel_casino.games.holdem.rules import BLINDS, FEWEST_SEATS, LEVEL_HANDS, MOST_SEATS, SECONDS
from sopel_casino.games.holdem.scores import SCORES
from sopel_casino.games.holdem.state import Seat, State
from sopel_casino.games.holdem.view import view_of
from sopel_casino.games.holdem.wording import advice, narration, refusals
from sopel_casino.games.holdem.wording.names import hand_name
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.games.shuffle import dealing
from sopel_casino.games.wording import Say, Scene, Wording
from sopel_casino.options import Values
from sopel_casino.phrases import ENGLISH, Text, _

_TOPICS = {topic.name.lower(): topic for topic in events.Topic}


class HoldemWording(Wording[State]):
    def narrate(self, state: State, events: Sequence[Event], scene: Scene) -> list[Say]:
        return narration.narrate(state, events, scene.names)

    def warn(self, warning: Event) -> Text:
        return _("Your hand is folded when the time is up.")

    def explain(self, state: State, seat: int, objection: Objection, scene: Scene) -> Text:
        return refusals.explain(state, seat, objection, scene.names)

    def help(self, topic: str) -> list[Text]:
        return advice.help_lines(topic)


class Holdem(Game[State]):
    name = "holdem"
    title = _("hold'em")
    state_type = State
    wording = HoldemWording()
    scores = SCORES
    options = (SECONDS, BLINDS, LEVEL_HANDS)
    formats: ClassVar = {
        "free": Format(
            title=_("free hold'em"), fewest=FEWEST_SEATS, most=MOST_SEATS, computer_fills_in=True
        ),
        "cash": Format(title=_("hold'em for chips"), fewest=FEWEST_SEATS, most=MOST_SEATS),
        "tournament": Format(title=_("a hold'em tournament"), fewest=FEWEST_SEATS, most=MOST_SEATS),
    }
    decks: ClassVar = {"holdem": DECK}
    command = commands.HOLDEM
    moves = commands.MOVES
    questions = commands.QUESTIONS
    takes_bare_words = True
    computer_levels = tuple(computer.LEVELS)
    practice_levels = ("simple", "random")

    def rules(self, variant: str, settings: Values) -> Values:
        options = (SECONDS, LEVEL_HANDS if variant == "tournament" else BLINDS)
        return {option.name: settings[option.name] for option in options}

    def deal(
        self,
        variant: str,
        settings: Values,
        entrants: Sequence[Entrant],
        key: bytes,
        *,
        timed: bool = False,
    ) -> Step[State]:
        """`entrants` run from the left of the button, each with their stack as `stake`."""
        blinds = rules.read_blinds(str(settings[BLINDS.name]))
        if not blinds or not FEWEST_SEATS <= len(entrants) <= MOST_SEATS:
            raise ValueError("a hand needs blinds and 2 to 9 seats")
        if any(entrant.stake < 1 for entrant in entrants):
            raise ValueError("every seat needs chips")
        cards = dealing(DECK, key)
        timeouts = str(settings.get(rules.TIMEOUTS, "")).split() or ["0"] * len(entrants)
        seats = [
            Seat(
                cards=tuple(islice(cards, 2)),
                stack=entrant.stake,
                started_with=entrant.stake,
                computer=entrant.computer,
                timeouts=int(missed),
            )
            for entrant, missed in zip(entrants, timeouts, strict=True)
        ]
        state = State(
            blinds=blinds,
            seats=seats,
            full_board=tuple(islice(cards, 5)),
            number=int(str(settings.get(rules.HAND_NUMBER, 1))),
            seconds=int(str(settings[SECONDS.name])),
            key=key,
        )
        return engine.start(state)

    def move(self, state: State, seat: int, typed: Typed, around: Circumstances) -> Step[State]:
        if typed.verb == "show":
            return engine.show(state, seat)
        if typed.verb == "back":
            return engine.come_back(state, seat)
        if typed.verb in notation.FOLDS and seat != state.turn:
            return engine.fold_later(state, seat)
        legality.require_turn(state, seat)
        return engine.play(state, seat, notation.read_move(typed, view_of(state, seat)))

    def computer_move(self, state: State, around: Circumstances) -> Step[State]:
        assert state.turn is not None
        level = state.seats[state.turn].computer or ""
        decision = computer.decide(computer.LEVELS[level], state, state.turn)
        return engine.play(state, state.turn, decision.move)

    def answer(self, state: State, seat: int | None, typed: Typed) -> list[Event]:
        if typed.verb == "hand" and seat is not None:
            return [events.Holding(seat, state.seats[seat].cards, state.board)]
        return [events.Asked(_TOPICS.get(typed.verb, events.Topic.STATUS))]

    def hint(self, state: State, seat: int, around: Circumstances) -> Event:
        legality.require_turn(state, seat)
        return events.Hinted(seat, computer.decide(computer.LEVELS["expert"], state, seat))

    def waiting(self, state: State) -> Wait:
        assert state.turn is not None
        seat = state.seats[state.turn]
        if seat.computer:
            return Wait(len(state.actions), (), 0, computer=True)
        warning = events.FoldLooms() if seat.bet < state.price else None
        return Wait(len(state.actions), (state.turn,), state.seconds, warning)

    def timeout(self, state: State, around: Circumstances) -> Step[State]:
        return engine.time_out(state)

    def leave(self, state: State, seat: int, around: Circumstances) -> Step[State]:
        return engine.leave(state, seat)

    def recap(self, state: State) -> list[Event]:
        return [*engine.holdings(state), events.Asked(events.Topic.TURN)]

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        return Outcome(tuple(_placing(state, seat) for seat in state.seats))


def _placing(state: State, seat: Seat) -> Placing:
    net = seat.stack - seat.started_with
    shown = strength(seat.cards + state.board) if seat.shown else 0
    return Placing(
        verdict=Verdict.WIN if net > 0 else Verdict.LOSS if net < 0 else Verdict.PUSH,
        showing=ENGLISH.say(hand_name(shown)) if shown else "",
        strength=shown,
        payout=seat.stack,
    )
