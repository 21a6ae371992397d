"""Everything that blackjack says."""

from collections.abc import Sequence

from sopel_casino.core.phrases import Text
from sopel_casino.games.blackjack.events import HandAsked, TableAsked, TurnAsked
from sopel_casino.games.blackjack.hints import Hint
from sopel_casino.games.blackjack.legality import IllegalMove
from sopel_casino.games.blackjack.state import State
from sopel_casino.games.blackjack.wording import advice, display, narration
from sopel_casino.games.events import Event, Objection
from sopel_casino.games.wording import Say, Scene, Wording


class BlackjackWording(Wording[State]):
    def narrate(self, state: State, events: Sequence[Event], scene: Scene) -> list[Say]:
        says = narration.narrate(state, events, scene)
        for event in events:
            match event:
                case TableAsked():
                    says.append(display.table(state, scene))
                case TurnAsked():
                    says.append(Say(display.prompt(state, scene, with_hand=True)))
                case HandAsked(seat):
                    says.append(display.own_hand(state, seat))
                case Hint(seat):
                    says.append(Say(advice.hint(state, event), seat))
        return says

    def warn(self, warning: Event) -> Text:
        return advice.WARNING

    def explain(self, state: State, seat: int, objection: Objection, scene: Scene) -> Text:
        assert isinstance(objection, IllegalMove)
        return advice.refusal(state, seat, objection, scene)

    def help(self, topic: str) -> list[Text]:
        return [advice.DUEL_HELP] if topic == "duel" else [*advice.HELP, advice.DUEL_HELP]
