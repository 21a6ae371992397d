"""Two people behind a relay and one on IRC play for chips on ngircd."""

import re

import pytest

from tests.support.books import audit
from tests.support.bridges import FORMS
from tests.support.player import Player

pytestmark = pytest.mark.server

RESULT = r"Chips: .*"


class Speaker:
    """Someone who reads the channel through `ear`, and nothing else."""

    def __init__(self, nick, say, ear):
        self.nick, self.say, self.heard, self.text = nick, say, ear.heard, ear.public


def behind(relay, form, name, nick):
    return Speaker(nick, lambda text: [relay.say(line) for line in form(name, text)], relay)


def play(live, people, opening, joining):
    """Returns everyone's chips, as the result has them."""
    first, *others = people
    live.ask(first, opening, f"{first.nick} opens")
    for person in others:
        live.ask(person, joining, f"{person.nick} joins with")
    players, read = [Player(person.nick) for person in people], len(first.heard)
    start = read
    first.say("!start")
    while not (result := re.search(RESULT, first.text(start))):
        live.until(lambda read=read: len(first.heard) > read)
        for line in first.heard[read:]:
            read += 1
            for person, player in zip(people, players, strict=True):
                if command := player.respond(line.text, private=False):
                    person.say(command)
    chips = dict(re.findall(r"(\S+) ([\d,]*\d)", result[0]))
    return [int(chips[person.nick].replace(",", "")) for person in people]


def evening(live, people):
    after_blackjack = play(live, people, "!blackjack 50", "!join 50")
    assert set(after_blackjack) <= {950, 1000, 1050, 1075}
    after_poker = play(live, people, "!poker 30", "!deal")
    assert sum(after_poker) == sum(after_blackjack) == 3000 - audit(live.engine)
    for person, chips in zip(people, after_poker, strict=True):
        stats = live.ask(person, "!stats", f"{person.nick}, all time")
        assert re.search(rf"Blackjack \d wins? in 1 .*Poker \d wins? in 1 .*{chips:,} chips", stats)


@pytest.mark.parametrize("form", FORMS)
def test_staked_blackjack_and_poker(live, form):
    dana, relay = live.connect("dana", "bridge")
    live.configure()
    live.seed(1)
    live.start_bot_in_turn()
    live.ask(dana, "!casino relay bridge", "can now play")
    bridged = [
        behind(relay, form, "dana", f"dana/{FORMS[form]}"),
        behind(relay, form, "Émile Z", f"Émile·Z/{FORMS[form]}"),
    ]
    evening(live, [*bridged, dana])
    assert {line.target for line in relay.heard} == {relay.channel}
