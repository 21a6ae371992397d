"""A player who knows nothing but the lines that the bot sends."""

import re


class Player:
    def __init__(self, nick):
        self.nick = nick
        self._has_hit = False

    def respond(self, text, private):
        """The command that this line calls for, if any."""
        if private and "Pick a colour: " in text:
            return "co b"
        if private:
            return self._uno(text) if "Playable:" in text else None
        turn = text.rpartition("Turn: ")[2].partition(" | ")[0] if "Turn: " in text else ""
        if "!draw" in text and self.nick in turn.split(", "):
            return "!draw 14"
        if turn.startswith(f"{self.nick}, ") and "!enough" in turn:
            self._has_hit = not self._has_hit
            return "!card" if self._has_hit and "Dealer:" in text else "!enough"
        return None

    @staticmethod
    def _uno(text):
        choices = text.partition("Playable: ")[2]
        card = re.match(r"\w+", choices)[0]
        if card == "none":
            return "pa" if "pa to" in choices else "dr"
        colour = " blue" if card.startswith("w") else ""
        return f"pl {card}{colour}" + (" uno" if "uno" in choices else "")
