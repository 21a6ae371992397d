"""What each bridge sends when someone behind it says something."""


def matterbridge(name, text):
    return [f"\x0307[discord] <{name[:1]}\u200b{name[1:]}> \x0f{text}"]


def discord_irc(name, text):
    if text.startswith(("!", ".")):
        return [f"Command sent from Discord by {name}:", text]
    return [f"<\x0312{name}\x0f> {text}"]


def heisenbridge(name, text):
    return [f"<{name[:1]}\u200b{name[1:]}> {text}"]


FORMS = {matterbridge: "discord", discord_irc: "bridge", heisenbridge: "bridge"}
"""With what the people of a relay called `bridge` are shown under."""


class Bridge:
    """A relay bot in a `Chat`."""

    def __init__(self, chat, form=matterbridge, nick="bridge", channel="#cards", **joining):
        self.chat, self.form, self.nick, self.channel = chat, form, nick, channel
        chat.join(nick, channel, **joining)

    def trusted(self):
        assert (
            "can now play" in self.chat.say("op", f"!casino relay {self.nick}", self.channel).text
        )
        return self

    def say(self, name, text):
        lines = self.form(name, text)
        return self.chat.feed(*(self.chat.line(self.nick, line, self.channel) for line in lines))


def staked_blackjack(bridge):
    """dana is on turn, ahead of eve, who is on the bridge too, and alice."""
    bridge.say("dana", "!blackjack 50")
    bridge.say("eve", "!join 20")
    lines = bridge.chat.script("alice !join 10", "alice !start")
    assert bridge.chat.awaited().startswith("dana/")
    return lines
