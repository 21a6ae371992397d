"""One hand of hold'em as a table sees it. `session` joins the hands up."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import ClassVar

from sopel_casino.core.amounts import read_chips
from sopel_casino.core.options import Values
from sopel_casino.core.phrases import ENGLISH, Text, _
from sopel_casino.games.cards import DECK
from sopel_casino.games.events import Asked, Event, Topic
from sopel_casino.games.fairness import dealing
from sopel_casino.games.game import (
    Circumstances,
    Entrant,
    Format,
    Guess,
    LobbyTerms,
    Stacks,
    Step,
    Typed,
    Wait,
)
from sopel_casino.games.holdem import computer, engine, events, notation, rules
from sopel_casino.games.holdem.commands import COMMANDS
from sopel_casino.games.holdem.computer import expert
from sopel_casino.games.holdem.display import table_view
from sopel_casino.games.holdem.phh import writing
from sopel_casino.games.holdem.ranking import strength
from sopel_casino.games.holdem.rules import (
    BLINDS,
    FEWEST_SEATS,
    LEVEL_HANDS,
    MOST_SEATS,
    SECONDS,
    HoldemSeat,
    State,
)
from sopel_casino.games.holdem.scores import SCORES, TOURNAMENTS, badges_for, counts
from sopel_casino.games.holdem.session import FREE_STACK, HoldemSession, HoldemStack
from sopel_casino.games.holdem.teaching import HoldemTeacher
from sopel_casino.games.holdem.view import view_of
from sopel_casino.games.holdem.wording import HoldemWording, hand_name
from sopel_casino.games.outcome import Outcome, Placing, Verdict
from sopel_casino.games.stacks import StackedGame
from sopel_casino.games.view import TableView


class Holdem(StackedGame[State]):
    name = "holdem"
    title = _("hold'em")
    state_type = State
    wording = HoldemWording()
    teacher = HoldemTeacher()
    scores = SCORES
    options = (SECONDS, BLINDS, LEVEL_HANDS)
    formats: ClassVar = {
        "free": Format(
            # TRANSLATORS: Played without stakes.
            title=_("free hold'em"),
            rules_title=title,
            fewest=FEWEST_SEATS,
            most=MOST_SEATS,
            computer_fills_in=True,
            stacks=Stacks.FREE,
        ),
        "cash": Format(
            title=_("hold'em for chips"), fewest=FEWEST_SEATS, most=MOST_SEATS, stacks=Stacks.CASH
        ),
        "tournament": Format(
            title=_("a hold'em tournament"),
            fewest=FEWEST_SEATS,
            most=MOST_SEATS,
            computer_fills_in=True,
            stacks=Stacks.TOURNAMENT,
        ),
    }
    decks: ClassVar = {"holdem": DECK}
    commands = COMMANDS
    lobby = LobbyTerms(
        typed_options=(BLINDS,), staked_format="cash", computer_levels=tuple(computer.LEVELS)
    )
    session_type = HoldemSession
    free_stack = FREE_STACK
    title_counts: ClassVar = {TOURNAMENTS.key: 1}
    moves_after_hand = frozenset({"show"})

    def guess(self, state: State, line: str, names: Collection[str]) -> Guess | None:
        """An amount alone does not say whether it is a call or a raise."""
        return Guess() if notation.is_nearly_a_bet(line) else None

    def rules(self, variant: str, settings: Values) -> Values:
        options = (SECONDS, LEVEL_HANDS if variant == "tournament" else BLINDS)
        return {option.name: settings[option.name] for option in options}

    def title_for(self, variant: str, settings: Values) -> Text:
        title = self.formats[variant].title
        if variant == "tournament":
            return title
        return _("{game} (blinds {blinds})", game=title, blinds=str(_blinds(settings)))

    def buy_ins(self, settings: Values) -> range:
        big = _blinds(settings).big
        return range(rules.FEWEST_BIG_BLINDS * big, rules.MOST_BIG_BLINDS * big + 1)

    def open_session(
        self, variant: str, settings: Values, entrants: Mapping[str, Entrant]
    ) -> HoldemSession:
        if variant == "tournament":
            levels = {key: entrant.computer for key, entrant in entrants.items()}
            return HoldemSession.sit_and_go(levels, int(str(settings[LEVEL_HANDS.name])))
        players = (HoldemStack(key, one.stake, one.computer) for key, one in entrants.items())
        return HoldemSession(first_blinds=_blinds(settings), players=tuple(players))

    def come_back(self, state: State, seat: int) -> Step[State] | None:
        return engine.come_back(state, seat) if state.seats[seat].away else None

    def contenders(self, state: State) -> Sequence[int]:
        return state.contenders

    def put_in(self, state: State, seat: int) -> int:
        return state.seats[seat].paid

    def counts(self, state: State, seat: int) -> dict[str, int]:
        return counts(state, seat)

    def history(self, state: State, names: Sequence[str], about: Mapping[str, str | int]) -> str:
        return writing.write(state, names, about)

    def deal(
        self, variant: str, settings: Values, entrants: Sequence[Entrant], key: bytes
    ) -> Step[State]:
        """`entrants` run from the left of the button, each with their stack as `stake`."""
        if not FEWEST_SEATS <= len(entrants) <= MOST_SEATS:
            raise ValueError("a hand needs 2 to 9 seats")
        if any(entrant.stake < 1 for entrant in entrants):
            raise ValueError("every seat needs chips")
        cards = dealing(DECK, key)
        timeouts = str(settings.get(rules.TIMEOUTS, "")).split() or ["0"] * len(entrants)
        seats = [
            HoldemSeat(
                cards=tuple(islice(cards, 2)),
                stack=entrant.stake,
                started_with=entrant.stake,
                computer=entrant.computer,
                timeouts=int(missed),
            )
            for entrant, missed in zip(entrants, timeouts, strict=True)
        ]
        state = State(
            blinds=_blinds(settings),
            dead_small_blind=bool(settings.get(rules.DEAD_SMALL_BLIND)),
            dead_button=bool(settings.get(rules.DEAD_BUTTON)),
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
        rules.require_stake(state, seat)
        is_early = seat != state.turn
        if is_early and typed.verb in ("fold", "check/fold"):
            return engine.move_early(state, seat, rules.FOLD)
        if typed.bare or typed.verb not in ("check", "call"):
            rules.require_turn(state, seat)
        if not around.has_seen_prompt:
            typed = _as_meant(state, seat, typed)
        move = notation.read_move(typed, view_of(state, seat))
        return (engine.move_early if is_early else engine.play)(state, seat, move)

    def is_sentence(self, typed: Typed, names: Collection[str]) -> bool:
        return not notation.is_only_a_size(typed.words)

    def computer_move(self, state: State, around: Circumstances) -> Step[State]:
        assert state.turn is not None
        level = state.seats[state.turn].computer or ""
        move = computer.decide(computer.LEVELS[level], state, state.turn)
        return engine.play(state, state.turn, move)

    def view(self, state: State, seat: int | None, around: Circumstances) -> TableView:
        return table_view(state, seat)

    def answer(self, state: State, seat: int | None, typed: Typed) -> list[Event]:
        if typed.verb == "hand" and seat is not None:
            return [events.HoleCards(seat, state.seats[seat].cards, state.board)]
        return [Asked(Topic.STATUS if typed.verb == "hand" else Topic(typed.verb))]

    def hint(self, state: State, seat: int, around: Circumstances) -> Event:
        rules.require_turn(state, seat)
        return events.Hinted(seat, expert.usual_move(view_of(state, seat)))

    def waiting(self, state: State) -> Wait:
        assert state.turn is not None
        seat = state.seats[state.turn]
        if seat.computer:
            return Wait(len(state.actions), (), 0, computer=True)
        warning = events.FoldLooms() if seat.bet < state.price else None
        turn = len(state.actions)
        return Wait(turn, (state.turn,), state.seconds, warning, reserve=rules.RESERVE_SECONDS)

    def timeout(self, state: State, around: Circumstances) -> Step[State]:
        return engine.time_out(state)

    def leave(self, state: State, seat: int, around: Circumstances) -> Step[State]:
        return engine.leave(state, seat)

    def recap(self, state: State) -> list[Event]:
        return [*engine.holdings(state), Asked(Topic.TURN)]

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        return Outcome(tuple(_placing(state, seat) for seat in state.seats))


def _as_meant(state: State, seat: int, typed: Typed) -> Typed:
    """A move that was typed before the latest prompt went out was an early one."""
    if typed.verb == "fold":
        return Typed("check/fold")
    has_risen = any(action.seat != seat for action in view_of(state, seat).raises)
    if typed.verb == "call" and read_chips(typed.words) is None and (typed.bare or has_risen):
        return Typed("check")  # it was an answer to an older price
    return typed


def _blinds(settings: Values) -> rules.Blinds:
    blinds = rules.read_blinds(str(settings[BLINDS.name]))
    if blinds is None:
        raise ValueError("a hand needs blinds")
    return blinds


def _placing(state: State, seat: HoldemSeat) -> Placing:
    shown = strength(seat.cards + state.board) if seat.shown else 0
    return Placing(
        verdict=Verdict.by_gain(seat.stack - seat.started_with),
        showing=ENGLISH.say(hand_name(shown)) if shown else "",
        strength=shown,
        payout=seat.stack,
        counts=badges_for(state, seat),
    )
