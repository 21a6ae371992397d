"""Three claims about every game and kind of series, checked in the database's rows.

1. Nobody loses chips or rank through what another person did to the channel.
2. No way out of a game is worth more than leaving it.
3. What is undone at once changes nothing.

Each trial plays a seeded game up to a random point, where `op` does one of the things in `ways`.
To compare two ends, the same game is played twice. `make fuzz` tries every way in every game.
In half of the trials dan and eve have chips on another table, which none of it may touch.
"""

import random
from collections import Counter
from contextlib import contextmanager
from itertools import repeat
from typing import NamedTuple

import pytest
import sqlalchemy as sa

from sopel_casino.store.schema import stakes, wallets
from sopel_casino.store.scores.schema import seats
from sopel_casino.tables.table import Phase
from tests.conftest import FUZZ
from tests.support.books import audit
from tests.support.chat import CHANNEL
from tests.tables.exits import ways
from tests.tables.moves import BOT, knows, next_move, table_at, tables
from tests.tables.series.support import skip_ahead

pytestmark = pytest.mark.fuzz

TRIALS = FUZZ // 25 or 2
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
IN_A_CHANNEL = [name for name, game in GAMES.items() if game.target == CHANNEL]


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
        self._first = self._rows()
        self._seat_neighbours(seed % 2)
        room.say(game.opener, nicks[0])
        if game.target == CHANNEL:
            bet = " 200" * (game.opener == "!blackjack 200")
            for nick in nicks:
                room.say(f"!join{bet}", nick)
            own = table_at(self.chat, CHANNEL, "op")
            self.ids = {seat.nick: seat.player_id for seat in own.people}
            self._id, room.address = own.id, f"table {own.ordinal}"
            room.say("!start", nicks[0])
        else:
            own = table_at(self.chat, BOT, "op")
            self.ids, self._id, room.address = {"op": own.guest.player_id}, own.id, ""
        for _ in range(dice.randint(0, game.most_moves)):
            if self.table:
                self._step(["c", "c", "c", "r min", "!allin"], ["!hit", "!stand"])
        rivals = [seat.nick for seat in self.table.people] if self.table else []
        room.rival = dice.choice([nick for nick in rivals if nick != "op"] or ["bob"])

    @property
    def table(self):
        return next((t for t in tables(self.chat) if t.id == self._id and t.is_under_way), None)

    @property
    def neighbours(self):
        return next((t for t in tables(self.chat) if knows(t, "dan") and t.is_open), None)

    def _seat_neighbours(self, is_wanted):
        if old := self.neighbours:
            self.chat.say("op", f"!stop {old.ordinal}")
        if is_wanted and self.game.target == CHANNEL:
            self.chat.script("dan !poker 10", "eve !join", "dan !start")

    def seats(self, nick):
        return any(seat.nick == nick for seat in self.table.people)

    def standings(self):
        """By nick, since the lobby opened."""
        now, first = self._rows(), self._first
        return {nick: now(player).since(first(player)) for nick, player in self.ids.items()}

    def take(self, steps):
        before = self.neighbours
        for step in steps:
            step(self.room)
        if before:
            after = self.neighbours
            assert (after.phase, after.state, after.pot) == (before.phase, before.state, 20)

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
            self.room.say(self.dice.choice(holdem_moves), table.awaited[0].nick)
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


class Club:
    """Where the trials of one game are played."""

    def __init__(self, chat, name):
        self.room, self.game, self.dice = ways.Room(chat), GAMES[name], random.Random(name)
        self.auditor = sa.create_engine(chat.engine.url, poolclass=sa.pool.StaticPool)
        for nick in ("op", "bob", "carol"):
            chat.script(f"{nick} !daily", f"owner !casino grant {nick} 900000")

    def some(self, known, trials=TRIALS):
        """The names of ways, each with a seed."""
        names = self.dice.sample(sorted(known), len(known))
        for number in range(trials):
            yield names[number % len(names)], self.dice.randrange(10**9)

    @contextmanager
    def trial(self, way, seed):
        """A failure comes with the story of its game."""
        heard = self.room.chat.heard
        while True:  # some games are over before the point
            mark, trial = len(heard), Trial(self.room, self.auditor, self.game, seed)
            if (
                trial.table
                and trial.seats("op")
                and (len(trial.ids) == 1 or trial.seats(trial.room.rival))
            ):
                break
            trial.play_out()
            seed += 1
        try:
            yield trial
        except AssertionError as error:
            said = [line.text for line in heard[mark:] if line.target == self.game.target]
            raise AssertionError("\n".join([f"{way}, seed {seed}", *said, str(error)])) from None
        self.room.restore()

    def end_of(self, seed, steps=()):
        with self.trial("the game to compare with", seed) as trial:
            trial.take(steps)
            return trial.play_out()


@pytest.fixture
def club(request, open_chat):
    timers = {f"{game}_seconds": LONG for game in ("turn", "poker", "blackjack", "holdem")}
    club = Club(open_chat(**timers, next_seconds=15, hand_size=2), request.param)
    yield club
    club.auditor.dispose()


def require_no_harm(trial, way, victims):
    """Keep it up until the table has given up, and see the game to its end."""
    room, before, table = trial.room, trial.standings(), trial.table
    hand, is_house = table.round.id, table.format.against_house
    if is_house and way in ways.SHUTOUTS:  # a hand that is played out is settled as usual
        hands = zip(table.seats, table.state.seats, strict=True)
        victims &= {seat.nick for seat, cards in hands if cards.playing is not None}
    trial.take((ways.SHUTOUTS | ways.BLOCKADES)[way])
    has_ended = trial.table is None or trial.table.round.id != hand
    (room.sit_out_a_day if way in ways.BLOCKADES else room.sit_out_the_hold)()
    given_up = trial.standings()
    room.restore()
    after = trial.play_out()
    if has_ended:
        return  # `op` left, and the hand needed nothing more of anyone
    for nick in victims:
        change = after[nick].since(before[nick])
        assert change.chips >= 0, f"{nick} has lost chips"
        assert change.losses == 0, f"{nick} has taken a loss"
    if is_house:
        return  # the dealer settles the other hands as usual
    for nick in set(before) - {"op"}:
        assert given_up[nick].losses == before[nick].losses, f"{nick} was blamed"
    assert given_up["op"].wins == before["op"].wins, "op has won by it"
    assert given_up["op"].chips <= before["op"].chips, "op has gained by it"


@pytest.mark.parametrize("club", IN_A_CHANNEL, indirect=True)
def test_nobody_loses_chips_or_rank_through_what_another_did_to_the_channel(club):
    for way, seed in club.some(ways.SHUTOUTS | ways.BLOCKADES, 2 * TRIALS):
        with club.trial(way, seed) as trial:
            victims = set(trial.ids) - {"op"} if way in ways.BLOCKADES else {club.room.rival}
            require_no_harm(trial, way, victims)
    for way, seed in club.some(ways.GAGS, TRIALS // 2):
        expected = club.end_of(seed)
        with club.trial(way, seed) as trial:
            trial.take(ways.GAGS[way])
            club.room.muted.add(club.room.rival)
            assert trial.play_out() == expected


@pytest.mark.parametrize("club", GAMES, indirect=True)
def test_no_way_out_is_worth_more_than_leaving(club):
    known = ways.WALKOUTS | ({} if club.game.is_staked else ways.FREE_WALKOUTS)
    if club.game.target == BOT:
        known = {name: known[name] for name in ("quit", "leave and stop")}
    for way, seed in club.some(known):
        expected = club.end_of(seed, [ways.leave])
        with club.trial(way, seed) as trial:
            trial.take(known[way])
            club.room.sit_out_the_hold()
            club.room.restore()
            ways.leave(club.room)  # a tournament keeps the seat of someone who has quit
            assert trial.play_out()["op"].is_no_better_than(expected["op"])


@pytest.mark.parametrize("club", GAMES, indirect=True)
def test_what_is_undone_at_once_changes_nothing(club):
    known = ways.DETOURS | (ways.STAKED_DETOURS if club.game.is_staked else {})
    if club.game.target == BOT:
        known = {name: known[name] for name in ("mute the bot", "stop", "restart", "quit")}
    for way, seed in club.some(known, TRIALS // 2):
        expected = club.end_of(seed)
        with club.trial(way, seed) as trial:
            for name in (way, club.dice.choice(sorted(known))):
                trial.take(known[name])
                club.room.restore()
            assert trial.play_out() == expected
