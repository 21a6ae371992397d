"""Everything that UNO says."""

from collections.abc import Sequence

from sopel_casino.core.phrases import Text
from sopel_casino.games.events import Event, Objection
from sopel_casino.games.uno.events import Warned
from sopel_casino.games.uno.state import State
from sopel_casino.games.uno.wording import answers, narration, refusals
from sopel_casino.games.wording import Say, Scene, Wording


class UnoWording(Wording[State]):
    def narrate(self, state: State, events: Sequence[Event], scene: Scene) -> list[Say]:
        happened, replies = [], []
        for event in events:
            if reply := answers.reply(state, event, scene):
                replies.append(reply)
            else:
                happened.append(event)
        return [*narration.narrate(state, happened, scene), *replies]

    def warn(self, warning: Event) -> Text:
        assert isinstance(warning, Warned)
        return refusals.WARNINGS[warning.cost]

    def explain(self, state: State, seat: int, objection: Objection, scene: Scene) -> Text:
        return refusals.explain(state, seat, objection, scene)

    def help(self, topic: str) -> list[Text]:
        return list(answers.HELP)
