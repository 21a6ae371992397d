"""A game as finished English lines, for the tables until they take events themselves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from msgspec import Struct, convert
from msgspec.structs import asdict

from sopel_casino.chat.messages import Kind
from sopel_casino.chat.refusal import Refusal
from sopel_casino.games import game, wording
from sopel_casino.games.events import Event, Refused
from sopel_casino.games.game import Circumstances, Entrant
from sopel_casino.games.game import Typed as Command
from sopel_casino.options import Values
from sopel_casino.phrases import ENGLISH, Voice

__all__ = ["Command", "Entrant", "Format", "Game", "Say", "Scene", "Step", "Wait"]

S = TypeVar("S", bound=Struct)


class Say(Struct, frozen=True):
    text: str
    seat: int | None = None
    kind: Kind = Kind.NEWS
    prompt: str = ""

    @property
    def line(self) -> str:
        return " | ".join(filter(None, (self.text, self.prompt)))


class Scene(Struct, frozen=True):
    names: Sequence[str]
    prefix: str = "!"
    now: float = 0.0
    wallet: int | None = None

    @property
    def around(self) -> Circumstances:
        return Circumstances(self.now, self.wallet)


class Format(game.Format, frozen=True, kw_only=True):
    title: str


class Wait(Struct, frozen=True):
    turn: int
    seats: tuple[int, ...]
    seconds: int
    warning: str = ""


class Step(Struct, Generic[S], frozen=True):
    state: S
    says: Sequence[Say]


class Game(Generic[S]):
    """Every step includes the computer's moves that follow from it."""

    def __init__(self, real: game.Game[S]) -> None:
        self._real = real
        self.name, self.title = real.name, ENGLISH.say(real.title)
        self.formats = {
            word: convert(asdict(each) | {"title": ENGLISH.say(each.title)}, Format)
            for word, each in real.formats.items()
        }
        self.state_type, self.options, self.decks = real.state_type, real.options, real.decks
        self.moves, self.questions, self.join_verb = real.moves, real.questions, real.join_verb
        self.seats_opener, self.takes_bare_words = real.seats_opener, real.takes_bare_words
        self.computer_levels, self.practice_levels = real.computer_levels, real.practice_levels
        self.choose_format, self.deck_name = real.choose_format, real.deck_name
        self.rules, self.admits, self.staked = real.rules, real.admits, real.staked
        self.forfeited, self.outcome = real.forfeited, real.outcome

    def help(self, topic: str, prefix: str) -> list[str]:
        return list(map(Voice(prefix).say, self._real.wording.help(topic)))

    def deal(
        self,
        variant: str,
        settings: Values,
        entrants: Sequence[Entrant],
        key: bytes,
        scene: Scene,
        *,
        timed: bool = False,
    ) -> Step[S]:
        return self._told(self._real.deal(variant, settings, entrants, key, timed=timed), scene)

    def move(self, state: S, seat: int, command: Command, scene: Scene) -> Step[S]:
        with self._explaining(state, seat, scene):
            step = self._real.move(state, seat, command, scene.around)
        return self._told(step, scene)

    def answer(self, state: S, seat: int | None, command: Command, scene: Scene) -> list[Say]:
        return self._says(state, self._real.answer(state, seat, command), scene)

    def hint(self, state: S, seat: int, scene: Scene) -> str:
        with self._explaining(state, seat, scene):
            return self._says(state, [self._real.hint(state, seat, scene.around)], scene)[0].text

    def waiting(self, state: S) -> Wait:
        wait = self._real.waiting(state)
        warning = ENGLISH.say(self._real.wording.warn(wait.warning)) if wait.warning else ""
        return Wait(wait.turn, wait.seats, wait.seconds, warning)

    def timeout(self, state: S, scene: Scene) -> Step[S]:
        return self._told(self._real.timeout(state, scene.around), scene)

    def leave(self, state: S, seat: int, scene: Scene) -> Step[S]:
        return self._told(self._real.leave(state, seat, scene.around), scene)

    def join(self, state: S, seat: int, scene: Scene) -> Step[S]:
        try:
            with self._explaining(state, seat, scene):
                return self._told(self._real.join(state, seat), scene)
        except NotImplementedError:
            raise Refusal("The cards are dealt. Join the next game.") from None

    def cut_short(self, state: S, scene: Scene) -> Step[S] | None:
        step = self._real.cut_short(state)
        return self._told(step, scene) if step else None

    def recap(self, state: S, scene: Scene) -> list[Say]:
        return self._says(state, self._real.recap(state), scene)

    def _told(self, step: game.Step[S], scene: Scene) -> Step[S]:
        events = list(step.events)
        while not self._real.outcome(step.state) and self._real.waiting(step.state).computer:
            step = self._real.computer_move(step.state, scene.around)
            events += step.events
        return Step(step.state, self._says(step.state, events, scene))

    def _says(self, state: S, events: Sequence[Event], scene: Scene) -> list[Say]:
        voice = Voice(scene.prefix)
        says = self._real.wording.narrate(state, events, wording.Scene(scene.names))
        return [Say(voice.say(s.text), s.seat, s.kind, voice.say(s.prompt)) for s in says]

    @contextmanager
    def _explaining(self, state: S, seat: int, scene: Scene) -> Iterator[None]:
        try:
            yield
        except Refused as refused:
            names = wording.Scene(scene.names)
            why = self._real.wording.explain(state, seat, refused.objection, names)
            raise Refusal(Voice(scene.prefix).say(why)) from None
