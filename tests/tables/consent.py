"""What each person has agreed to stake, worked out from what they typed and not from the tables."""

import re
from collections import defaultdict
from dataclasses import dataclass
from math import inf

import sqlalchemy as sa

from sopel_casino.store.schema import identities, ledger
from sopel_casino.tables.table import Phase

TAKES_A_SEAT = ("!blackjack", "!poker", "!uno", "!join", "!bet")
RAISES = ("!double", "!split", "!insure")
KEPT_FOR_LATER = re.compile(r"The next game has a seat for you|You are in for the next game")


@dataclass
class Word:
    """One person's, at one table."""

    price: float = 0
    """Of the last hand that they paid for."""
    next_price: float | None = None
    hands: int = 0
    """For how many more it holds."""

    @property
    def standing_price(self):
        return self.price if self.next_price is None else self.next_price

    def pay(self, price):
        self.price, self.next_price = price, None

    def withdraw(self):
        self.hands, self.next_price = 0, None


class Consent:
    def __init__(self, engine):
        self._engine, self._seen = engine, 0
        self._words = defaultdict(Word)
        self.paid_later = 0
        """How many stakes were covered by `!auto`, the list or a word given ahead."""

    def check_command(self, nick, text, table, reply):
        """`table` is the one that the command found."""
        verb, *rest = text.split()
        word = self._words[nick, table.id] if table else Word()
        offer = _offer(verb, rest, table, word)
        if verb == "!leave" or (text == "!auto off" and "is for someone" not in reply.text):
            word.withdraw()
        elif verb == "!auto" and "auto off ends that" in reply.text:
            word.hands = int(rest[0])
        elif offer is not None and KEPT_FOR_LATER.search(reply.text):
            word.hands, word.next_price, offer = max(1, word.hands), offer, None
        stakes = self._new_stakes()
        own = next((stake for stake in stakes if nick in stake[0]), None)
        if own and offer is not None:
            stakes.remove(own)
            _, table_id, amount = own
            assert amount <= offer, f"{nick} typed {text!r}, and paid {amount}"
            if verb not in RAISES:
                self._words[nick, table_id].pay(offer)
        self._check_standing(stakes)

    def withdraw(self, nick, table):
        """They have gone to another table."""
        self._words[nick, table.id].withdraw()

    def check_unasked(self, tables, lines):
        """After anything but a player's command. `tables` are as they were before it."""
        for table in tables:
            told = lines.to(table.guest.nick if table.guest else table.channel).text
            for nick in re.findall(r"(\w+) is out of time", told):
                self._words[nick, table.id].withdraw()
        self._check_standing(self._new_stakes())

    def _check_standing(self, stakes):
        for nicks, table_id, amount in stakes:
            words = (self._words[nick, table_id] for nick in nicks)
            word = next((w for w in words if w.hands and amount <= w.standing_price), None)
            assert word, f"{nicks} paid {amount} without their word"
            word.hands -= 1
            word.pay(word.standing_price)
            self.paid_later += 1

    def _new_stakes(self):
        """Each as its wallet's nicks, its table and its amount."""
        new = sa.select(ledger).where(ledger.c.id > self._seen).order_by(ledger.c.id)
        stakes = []
        with self._engine.connect() as connection:
            for row in connection.execute(new).all():
                self._seen = row.id
                source, _, player = row.source.partition(":")
                target, _, table_id = row.target.partition(":")
                if (source, target) == ("wallet", "table"):
                    owners = sa.select(identities.c.name).where(identities.c.player_id == player)
                    stakes.append((connection.scalars(owners).all(), table_id, row.amount))
        return stakes


def _offer(verb, rest, table, word):
    """The most that a command may cost, or None if it is no way to stake."""
    if verb in RAISES:
        return word.price or None  # at a free hand, a stake can only be for the next one
    if verb in ("again", "!again"):
        has_ended_a_hand = table and (table.phase is Phase.RESTING or table.round.id != table.id)
        return max(word.standing_price, table.ante if has_ended_a_hand else 0)
    if verb not in TAKES_A_SEAT:
        return None
    if rest[-1:] == ["all"]:
        return inf
    if rest and rest[-1].isdigit() and rest[-2:-1] not in (["to"], ["table"]):
        return int(rest[-1])
    return table.ante if table else 0
