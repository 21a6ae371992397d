"""A table with chosen cards on it, played by typing."""

import re
from collections import Counter

from msgspec import json

from sopel_casino.games.game import Circumstances, Entrant, Typed
from sopel_casino.games.uno import engine
from sopel_casino.games.uno.cards import DECK, FACES, Colour, Tells
from sopel_casino.games.uno.game import Uno
from sopel_casino.games.uno.rules import PRESETS, UnoSeat, UnoState
from sopel_casino.games.wording import Scene
from tests.games.reading import english, objection_to, read

UNO = Uno()
NAMES = ("alice", "bob", "carol", "dave", "erin", "frank", "gina", "hal", "ivy", "jon", "kim")
ALICE, BOB, CAROL, DAVE = range(4)
HOUSE_RULES = ("stacking", "mixed_stacking", "seven_zero", "draw_to_match")
VERBS = {
    "pl": "play",
    "dr": "draw",
    "pa": "pass",
    "co": "colour",
    "uno": "call",
    "!challenge": "challenge",
}
_BY_NAME = {str(card).lower(): card for card in FACES}


def cards(text):
    return tuple(_BY_NAME[word] for word in text.lower().split())


def rest_of_deck(*heaps):
    left = Counter(DECK)
    for heap in heaps:
        left.subtract(heap)
    assert min(left.values()) >= 0, "more copies of a card than the deck has"
    return tuple(left.elements())


def all_cards(state):
    return Counter([*state.deck, *state.discards, *(c for s in state.seats for c in s.hand)])


def command(typed):
    verb, _, words = typed.lower().partition(" ")
    return Typed(VERBS[verb], words)


def first_card(card, players=3, preset="classic", **settings):
    """A fresh deal in which `card` is turned up, and each hand is one card."""
    hands = cards("g1 g2 g3 g4")[:players]
    deck = hands + cards(card) + rest_of_deck(hands, cards(card))
    rules = PRESETS[preset].overridden({"hand_size": 1, **settings})
    return engine.deal_from(deck, rules, [Entrant()] * players, b"key").state


class Table:
    def __init__(self, state):
        self.state, self.events, self.says = state, [], []
        self.now, self.scene, self.autopass = 0.0, Scene(NAMES), False

    @classmethod
    def holding(cls, *hands, top="r9", deck="", preset="classic", computer=None, **settings):
        """Alice is on turn. The deck starts with `deck` and goes on with the other cards."""
        seats = [
            UnoSeat(hand=hand, tells=Tells().after_taking(len(hand))) for hand in map(cards, hands)
        ]
        if computer is not None:
            seats[computer].computer = "simple"
        rest = rest_of_deck(cards(top), cards(deck), *(seat.hand for seat in seats))
        state = UnoState(
            rules=PRESETS[preset].overridden(settings),
            key=b"key",
            seats=seats,
            deck=cards(deck) + rest,
            discards=cards(top),
            colour=cards(top)[-1].colour or Colour.RED,
        )
        return cls(state)

    @classmethod
    def dealt(cls, entrants, preset="classic", key=b"key", **settings):
        step = UNO.deal(preset, settings, entrants, key)
        return cls(step.state)._take(step)

    @property
    def around(self):
        names = self.scene.names[: len(self.state.seats)]
        seats = {name.lower(): seat for seat, name in enumerate(names)}
        return Circumstances(self.now, seats_by_name=seats, autopass=self.autopass)

    def told(self, happened):
        return UNO.wording.narrate(self.state, happened, self.scene)

    def _take(self, step):
        """With the computer's moves that follow, as a table does it."""
        self.state, self.events = step.state, list(step.events)
        while not self.outcome and self.wait.computer:
            step = UNO.computer_move(self.state, self.around)
            self.state = step.state
            self.events += step.events
        self.says = self.told(self.events)
        return self

    def type(self, seat, *lines):
        for line in lines:
            self._take(UNO.move(self.state, seat, command(line), self.around))
        return self

    def objection(self, seat, line):
        before = json.encode(self.state)
        objection = objection_to(self.type, seat, line)
        assert json.encode(self.state) == before
        return objection

    def refused(self, seat, line):
        return self.objection(seat, line).fault

    def why_not(self, seat, line):
        objection = self.objection(seat, line)
        return english(UNO.wording.explain(self.state, seat, objection, self.scene))

    def timeout(self):
        return self._take(UNO.timeout(self.state, self.around))

    def leave(self, seat):
        return self._take(UNO.leave(self.state, seat, self.around))

    def join(self, seat):
        return self._take(UNO.join(self.state, seat))

    def ask(self, verb, seat=None):
        return self.told(UNO.answer(self.state, seat, Typed(verb)))

    def hint(self, seat):
        (say,) = self.told([UNO.hint(self.state, seat, self.around)])
        assert say.seat == seat
        return read(say)

    def heard(self, seat):
        return "\n".join(read(say) for say in self.says if say.seat == seat)

    @property
    def public(self):
        return self.heard(None)

    @property
    def sizes(self):
        return [len(seat.hand) for seat in self.state.seats]

    @property
    def turn(self):
        return self.state.turn

    @property
    def wait(self):
        return UNO.waiting(self.state)

    @property
    def outcome(self):
        return UNO.outcome(self.state)

    def placings(self, field):
        return [getattr(placing, field) for placing in self.outcome.placings]


def reply_to(line, rng):
    """What a player who reads nothing but their last private line would type."""
    choices = line.rpartition("Playable: ")[2]
    if "Pick a colour" in line:
        return f"co {rng.choice('rgby')}"
    if choices.startswith("none"):
        return "pa" if "pa to pass" in choices else "dr"
    card = rng.choice(re.match(r"[a-z0-9 ]+", choices)[0].split())
    if card.endswith("7") and (offer := re.search(r"\(cards: (.*)\)", choices)):
        return f"pl {card} {rng.choice(offer[1].split(', ')).split()[0]}"
    return f"pl {card} {rng.choice('rgby')}" if card.startswith("w") else f"pl {card}"


def random_settings(rng):
    switches = ("reverse_skips", "auto_draw", "late_join", "play_on", *HOUSE_RULES)
    return {
        "hand_size": rng.randint(1, 10),
        "wild_draw_four": rng.choice(["strict", "challenge", "free"]),
        "uno_call": rng.choice(["auto", "manual"]),
        "after_draw": rng.choice(["drawn", "any"]),
        **{name: rng.random() < 0.5 for name in switches},
        "stack_cap": rng.choice([0, 0, 2, 4, 8]),
    }
