"""Saying no to a command."""

from sopel_casino.core.phrases import ENGLISH, Text


class Refusal(Exception):
    """Nothing changed. `text` tells the player, in private, why and what would work."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return ENGLISH.say(self.text)
