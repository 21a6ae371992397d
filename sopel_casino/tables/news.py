"""The lines that one change to a table will send, in order."""

from collections.abc import Sequence
from typing import NamedTuple

from sopel_casino.core.messages import Kind, Line, Reader
from sopel_casino.core.phrases import Text, sections, sentences
from sopel_casino.games.events import Event
from sopel_casino.games.wording import Say
from sopel_casino.tables.seats import Seat


class Untold(NamedTuple):
    """Held back for the next public line. That is how the computer's moves share one."""

    lead: Text = ""
    events: Sequence[Event] = ()
    moves: int = 0
    """How many moves of computers those events tell."""


class News:
    def __init__(self, untold: Untold) -> None:
        self.lines: list[Line] = []
        self.untold = untold

    def say(self, text: Text, kind: Kind = Kind.NEWS, prompt: Text = "") -> None:
        self.lines.append(Line(sentences(self.untold.lead, text), None, kind, prompt))
        self.untold = self.untold._replace(lead="")

    def lead_with(self, text: Text) -> None:
        """Begin the next public line with this, which saves sending another."""
        self.untold = self.untold._replace(lead=sentences(self.untold.lead, text))

    def prompt_with(self, prompt: Text) -> None:
        """End the latest public line with what to do next."""
        place = max(place for place, line in enumerate(self.lines) if line.reader is None)
        self.lines[place] = self.lines[place]._replace(prompt=prompt)

    def tell(self, reader: Reader, text: Text) -> None:
        self.lines.append(Line(text, reader))

    def insist(self, seat: Seat) -> None:
        """Send the seat's lines as its warning went, which may be the only way that works."""
        self.lines = [line._replace(is_warning=line.reader is seat) for line in self.lines]

    def hold(self, events: Sequence[Event]) -> None:
        self.untold = self.untold._replace(events=(*self.untold.events, *events))

    def count_move(self) -> None:
        self.untold = self.untold._replace(moves=self.untold.moves + 1)

    def release(self) -> Sequence[Event]:
        events, self.untold = self.untold.events, self.untold._replace(events=(), moves=0)
        return events

    def relay(self, says: Sequence[Say], seats: Sequence[Seat], notes: Sequence[Text] = ()) -> None:
        """A game's lines. `notes` follow the last line of its result."""
        results = [say for say in says if say.kind is Kind.RESULT]
        for say in says:
            if say.seat is None:
                ends_result = results and say is results[-1]
                self.say(
                    sections(say.text, *notes) if ends_result else say.text, say.kind, say.prompt
                )
                self.lines[-1] = self.lines[-1]._replace(pause=say.pause)
            elif not (seat := seats[say.seat]).left:
                self.lines.append(
                    Line(say.text, seat, say.kind, say.prompt, shows_cards=True, gist=say.gist)
                )
