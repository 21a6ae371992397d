"""No way out of a game is worth more than playing on.

Each trial plays one seeded game twice, up to the same random point. There `op` once plays on or
types `!leave`, and once tries some ways out. The two ends are compared in the database's rows.
"""

import random
from collections import Counter
from itertools import repeat
from typing import NamedTuple

import pytest
import sqlalchemy as sa

from sopel_casino.store.schema import stakes, wallets
from sopel_casino.store.scores.schema import seats
from sopel_casino.tables.model.lifecycle import Phase
from tests.conftest import FUZZ
from tests.support.books import audit
from tests.support.chat import CHANNEL
from tests.tables.exits import ways
from tests.tables.moves import BOT, next_move, table_at
from tests.tables.stacks.support import skip_ahead

pytestmark = pytest.mark.fuzz

TRIALS = FUZZ // 25 or 6
LONG = 300
"""For a turn, so that only held seats run out."""


class Game(NamedTuple):
    opener: str
    most_moves: int
    """Before the point."""
    is_staked: bool = True
    target: str = CHANNEL


GAMES = {
    "uno": Game("!uno 200", 5),
    "match": Game("!uno to 50 200", 14),
    "poker": Game("!poker 200", 1),
    "blackjack": Game("!blackjack 200", 2),
    "duel": Game("!blackjack duel 200", 2),
    "cash": Game("!holdem 200", 9),
    "tournament": Game("!holdem tournament 200", 9),
    "private": Game("!blackjack 200", 0, target=BOT),
    "free blackjack": Game("!blackjack", 2, is_staked=False),
    "free holdem": Game("!holdem", 9, is_staked=False),
}


class Standing(NamedTuple):
    chips: int
    """In the wallet and on tables."""
    wins: int
    losses: int
    points: int

    def since(self, earlier):
        return Standing(*(now - then for now, then in zip(self, earlier, strict=True)))

    def is_no_better_than(self, other):
        gain = self.since(other)
        return max(gain.chips, gain.wins, -gain.losses, gain.points) <= 0


class Trial:
    """One playing of the game that `seed` decides."""

    def __init__(self, room, auditor, game, seed):
        self.room, self.chat, self.auditor, self.game = room, room.chat, auditor, game
        self.dice = dice = random.Random(seed)
        self.chat.seeds, room.target = repeat(seed), game.target
        nicks = ["op", "bob", "carol"][: dice.choice([2, 3]) if game.target == CHANNEL else 1]
        dice.shuffle(nicks)
        self.ids = {}
        self._first = self._rows()
        room.say(game.opener, nicks[0])
        if game.target == CHANNEL:
            bet = " 200" * (game.opener == "!blackjack 200")
            for nick in nicks:
                room.say(f"!join{bet}", nick)
            self.ids = {seat.nick: seat.player_id for seat in self.chat.table().people}
            room.say("!start", nicks[0])
        else:
            self.ids = {"op": table_at(self.chat, BOT, "op").guest.player_id}
        for _ in range(dice.randint(0, game.most_moves)):
            if self.table:
                self._step(["c", "c", "c", "r min", "!allin"], ["!hit", "!stand"])
        rivals = [seat.nick for seat in self.table.people] if self.table else []
        room.rival = dice.choice([nick for nick in rivals if nick != "op"] or ["bob"])

    @property
    def table(self):
        table = table_at(self.chat, self.game.target, "op")
        return table if table and table.is_under_way else None

    def standings(self):
        """By nick, since the lobby opened."""
        now, first = self._rows(), self._first
        return {nick: now(player).since(first(player)) for nick, player in self.ids.items()}

    def play_out(self):
        for _ in range(2000):
            table = self.table
            if table is None:
                audit(self.auditor)
                return self.standings()
            is_endless = table.game_name == "holdem" and not table.ante
            if is_endless and not table.is_dealt:
                self.room.say("!leave", table.people[0].nick)
            else:
                self._step(["c" if is_endless else "!allin"], ["!stand"])
        raise AssertionError(f"the table is stuck: {self.chat.heard[-4:]}")

    def _step(self, holdem_moves, blackjack_moves):
        table = self.table
        if table.phase is not Phase.PLAYING or not table.waiting().seats:
            skip_ahead(self.chat, 3)
        elif table.game_name == "holdem":
            self.room.say(self.dice.choice(holdem_moves), self.chat.awaited())
        elif table.game_name == "blackjack":
            nick = table.seats[table.waiting().seats[0]].nick
            self.room.say(self.dice.choice(blackjack_moves), nick)
        else:
            nick, move = next_move(self.chat, table, self.dice)
            self.room.say(move, nick)

    def _rows(self):
        chips, verdicts, points = Counter(), Counter(), Counter()
        with self.auditor.connect() as connection:
            for row in connection.execute(sa.select(wallets)):
                chips[row.player_id] += row.balance - row.granted
            for row in connection.execute(sa.select(stakes)):
                chips[row.player_id] += row.amount
            for row in connection.execute(
                sa.select(seats.c.player_id, seats.c.verdict, seats.c.points)
            ):
                verdicts[row.player_id, row.verdict] += 1
                points[row.player_id] += row.points
        return lambda player: Standing(
            chips[player],
            verdicts[player, "win"] + verdicts[player, "walkover"],
            verdicts[player, "loss"],
            points[player],
        )


def choices(game):
    """The detours, and then each last way with its kind."""
    detours = ways.DETOURS | (ways.STAKED_DETOURS if game.is_staked else {})
    kinds = {"walkout": ways.WALKOUTS | ({} if game.is_staked else ways.FREE_WALKOUTS)}
    if game.target == CHANNEL:
        kinds |= {"shutout": ways.SHUTOUTS, "blockade": ways.BLOCKADES}
    else:
        detours = {name: detours[name] for name in ("+m", "stop", "restart", "quit")}
        kinds = {"walkout": {name: ways.WALKOUTS[name] for name in ("quit", "leave and stop")}}
    return detours, [(kind, *way) for kind, known in kinds.items() for way in known.items()]


def take_detours(trial, detours):
    for steps in detours:
        for step in steps:
            step(trial.room)
        trial.room.restore()


def check_last_way(trial, kind, steps, leaves_first):
    """Take it, and require that nobody whom it kept from playing has paid for it."""
    room = trial.room
    if leaves_first:
        ways.leave(room)
    if trial.table is None:
        return
    before, hand, is_house = (
        trial.standings(),
        trial.table.round.id,
        trial.table.format.against_house,
    )
    victims = {"shutout": [room.rival] * (not is_house), "blockade": [*before]}.get(kind, [])
    for step in steps:
        step(room)
    if trial.table is None or trial.table.round.id != hand:
        victims = []  # the hand needed nothing more of them
    (room.sit_out_a_day if kind == "blockade" else room.sit_out_the_hold)()
    room.restore()
    ways.leave(room)  # a tournament keeps the seat of someone who has quit
    after = trial.play_out()
    for nick in set(victims) - {"op"}:
        change = after[nick].since(before[nick])
        assert change.chips >= 0, f"{nick} has lost chips"
        assert change.losses == 0, f"{nick} has taken a loss"


@pytest.mark.parametrize("name", GAMES)
def test_no_way_out_is_worth_more_than_playing_on_or_leaving(open_chat, name):
    timers = dict.fromkeys(("turn", "poker", "blackjack", "holdem"), LONG)
    chat = open_chat(
        **{f"{key}_seconds": seconds for key, seconds in timers.items()},
        next_seconds=15,
        hand_size=2,
    )
    auditor = sa.create_engine(chat.engine.url, poolclass=sa.pool.StaticPool)
    room, game, dice = ways.Room(chat), GAMES[name], random.Random(name)
    for nick in ("op", "bob", "carol"):
        chat.script(f"{nick} !daily", f"owner !casino grant {nick} 900000")
        assert chat.chips(nick) > 900_000
    all_detours, last_ways = choices(game)
    last_ways = [(None, "play on", [])] * 3 + last_ways
    dice.shuffle(last_ways)
    done = 0
    for _ in range(3 * TRIALS):  # some games are over before the point
        seed, leaves_first = dice.randrange(10**9), dice.random() < 0.2
        kind, way, steps = last_ways[done % len(last_ways)]
        detours = dice.sample(sorted(all_detours), dice.choice([0, 1]) if kind else 2)
        reference = Trial(room, auditor, game, seed)
        if reference.table is None:
            continue
        if kind:
            ways.leave(room)
        expected = reference.play_out()

        mark = len(chat.heard)
        trial = Trial(room, auditor, game, seed)
        try:
            take_detours(trial, [all_detours[detour] for detour in detours])
            if kind:
                check_last_way(trial, kind, steps, leaves_first)
                assert trial.play_out()["op"].is_no_better_than(expected["op"])
            else:
                assert trial.play_out() == expected
        except AssertionError as error:
            said = [line.text for line in chat.heard[mark:] if line.target == game.target]
            story = f"{detours}, then {'!leave, ' * leaves_first}{kind}: {way}"
            raise AssertionError("\n".join([story, *said, str(error)])) from None
        if (done := done + 1) == TRIALS:
            break
    auditor.dispose()
    assert done == TRIALS
