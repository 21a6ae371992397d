"""What a game tells someone who does not know it: its help, how to move now, and its lessons."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic

from sopel_casino.core.phrases import Text
from sopel_casino.games.wording import S, Scene


class Teacher(ABC, Generic[S]):
    summary: ClassVar[Text]
    """The aim and the main moves, in under 300 characters. It points to `rules` and `more`."""
    topics: ClassVar[Mapping[str, Sequence[Text]]]
    """At most three lines each, by the word that asks for them. `rules` and `more` are there."""

    @abstractmethod
    def how_to_move(self, state: S, seat: int, scene: Scene) -> Text:
        """What the seat can type on this turn, in words. Empty if it has nothing to decide."""

    def tip(self, state: S, seat: int, scene: Scene) -> Text:
        """What a learner's private line says about moving."""
        return self.how_to_move(state, seat, scene)

    @abstractmethod
    def lessons(self, state: S, seat: int) -> Mapping[str, Text]:
        """What matters to the seat now and may be new to it, by name, the most pressing first."""

    def is_face_up(self, state: S) -> bool:
        """Whether players get no private lines, so that their tips are for all to read."""
        return False
