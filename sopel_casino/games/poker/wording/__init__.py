"""Everything that poker says."""

from collections.abc import Sequence

from sopel_casino.core.phrases import Text
from sopel_casino.games.events import Event, Objection
from sopel_casino.games.poker.events import Dealt, HandAsked, Hint, TableAsked, TurnAsked
from sopel_casino.games.poker.state import State
from sopel_casino.games.poker.wording import advice, narration
from sopel_casino.games.wording import Say, Scene, Wording


class PokerWording(Wording[State]):
    def narrate(self, state: State, events: Sequence[Event], scene: Scene) -> list[Say]:
        says = narration.narrate(state, events, scene)
        for event in events:
            match event:
                case Dealt() | TableAsked():
                    says += narration.table(state, scene)
                case TurnAsked():
                    says.append(Say(narration.waiting_for(state, scene)))
                case HandAsked(seat):
                    says.append(Say(narration.hand(state, seat, scene)))
                case Hint(seat):
                    says.append(Say(advice.hint(state, event), seat))
        return says

    def warn(self, warning: Event) -> Text:
        raise TypeError("Poker gives no warnings")

    def explain(self, state: State, seat: int, objection: Objection, scene: Scene) -> Text:
        return advice.refusal(objection)

    def help(self, topic: str) -> list[Text]:
        return list(advice.TOPICS.get(topic, advice.OVERVIEW))
