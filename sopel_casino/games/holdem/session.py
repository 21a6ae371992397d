"""What carries from hand to hand: stacks, the order of the blinds, and who is sitting out.

The players form a queue for the big blind. Whoever posts it goes to the back, so the last two
before them post the small blind and hold the button. A newcomer, or someone who sat out past their
turn, is at the front and posts it next. By the dead-button rule, nobody stands in for one who has
gone: that small blind is not posted, or that button not held.
So nobody posts the same blind twice running.
"""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from sopel_casino.games.game import Entrant
from sopel_casino.games.holdem import rules
from sopel_casino.games.holdem.rules import TIMEOUTS_TO_SIT_OUT, Blinds, State
from sopel_casino.games.stacks import Deal

FREE_STACK = 1_000
TOURNAMENT_STACK = 1_500
_SMALL_BLINDS = (10, 15, 25, 50, 75, 100, 150, 200, 300, 400, 600, 1000, 1500, 2500, 4000, 7000)
"""A tournament's levels. The last big blind is more than all the chips of nine players."""
SECONDS_OUT = 600
"""How long a seat is kept for someone who sits out, except in a tournament."""


class HoldemStack(Struct, frozen=True, omit_defaults=True):
    key: str
    stack: int
    """During a hand: as it was at the deal, with `added` still to come."""
    computer: str | None = None
    added: int = 0
    timeouts: int = 0
    out_since: float | None = None
    leaving: bool = False
    is_new: bool = False
    was_absent: bool = False
    """At the latest deal. That hand plays itself, and is not held against them."""

    @property
    def chips(self) -> int:
        return self.stack + self.added


class HoldemSession(Struct, frozen=True, kw_only=True):
    """Every change returns a new one."""

    first_blinds: Blinds
    players: tuple[HoldemStack, ...] = ()
    level_hands: int = 0
    """0 unless it is a tournament."""
    hands: int = 0
    """How many are over, void or not. A hand's number also picks its shuffle."""
    head_start: int = 0
    """How many hands further the blinds are, to keep up with the rest of a tournament."""
    dealt: tuple[str, ...] = ()
    """The seats of the running hand."""
    last_big_blind: str | None = None
    last_small_blind: str | None = None
    """Whose it was, posted or not."""
    knocked_out: tuple[tuple[str, ...], ...] = ()
    """The best place first. Players who tied share an entry."""

    @classmethod
    def sit_and_go(cls, levels_by_key: dict[str, str | None], level_hands: int) -> "HoldemSession":
        """Each key comes with its computer's level, or None for a person."""
        players = (
            HoldemStack(key, TOURNAMENT_STACK, level) for key, level in levels_by_key.items()
        )
        return cls(first_blinds=_level(0), players=tuple(players), level_hands=level_hands)

    @property
    def blinds(self) -> Blinds:
        """For the running hand, or else the next."""
        if self.level_hands:
            return _level((self.hands + self.head_start) // self.level_hands)
        return self.first_blinds

    @property
    def ready(self) -> list[HoldemStack]:
        """Those who would be dealt in. A tournament deals to the absent too."""
        return [p for p in self.players if p.chips and (self.level_hands or p.out_since is None)]

    @property
    def standings(self) -> tuple[tuple[str, ...], ...] | None:
        """A finished tournament's places, the winner first."""
        if not self.level_hands or len(self.players) > 1:
            return None
        return ((self.players[0].key,), *self.knocked_out)

    def player(self, key: str) -> HoldemStack:
        return {player.key: player for player in self.players}[key]

    def overdue(self, now: float) -> list[str]:
        """Who has sat out for too long, and is to `leave`."""
        since = {p.key: p.out_since for p in self.players if not (self.level_hands or p.leaving)}
        return [key for key, at in since.items() if at is not None and now - at >= SECONDS_OUT]

    def join(self, key: str, stack: int) -> "HoldemSession":
        keys = [player.key for player in self.players]
        is_full = sum(not player.leaving for player in self.players) == rules.MOST_SEATS
        if self.level_hands or key in keys or is_full:
            raise ValueError(f"there is no seat for {key}")
        return self.move_in(HoldemStack(key, stack))

    def move_in(self, player: HoldemStack) -> "HoldemSession":
        players = list(self.players)
        place = max((at + 1 for at, other in enumerate(players) if other.is_new), default=0)
        players.insert(place, replace(player, is_new=True))
        return replace(self, players=tuple(players))

    def move_out(self, key: str) -> "HoldemSession":
        return replace(self, players=tuple(p for p in self.players if p.key != key))

    def paced(self, hands: int) -> "HoldemSession":
        return replace(self, head_start=hands - self.hands)

    def rebuy(self, key: str, chips: int) -> "HoldemSession":
        """They count from the next deal. Someone who had none left is back in."""
        if self.level_hands:
            raise ValueError("a tournament has no rebuys")
        if chips <= 0:
            raise ValueError("a rebuy adds chips")
        player = self.player(key)
        session = self._with(replace(player, added=player.added + chips))
        return session if player.chips else session.come_back(key)

    def hand_over(self, key: str, to: str, chips: int) -> "HoldemSession":
        """Move chips between the stacks as they were at the deal, which `void` goes back to."""
        giver, taker = self.player(key), self.player(to)
        if not 0 <= chips <= giver.stack:
            raise ValueError(f"{key} cannot hand that over")
        session = self._with(replace(giver, stack=giver.stack - chips))
        return session._with(replace(taker, stack=taker.stack + chips))

    def sit_out(self, key: str, now: float) -> "HoldemSession":
        player = self.player(key)
        return self._with(replace(player, out_since=now)) if player.out_since is None else self

    def come_back(self, key: str) -> "HoldemSession":
        """Without chips, only a `rebuy` brings a player back."""
        player = self.player(key)
        return self._with(replace(player, out_since=None, timeouts=0)) if player.chips else self

    def leave(self, key: str) -> tuple["HoldemSession", list[HoldemStack]]:
        """With those who are gone now. Someone in the running hand goes when it ends."""
        return self._with(replace(self.player(key), leaving=True))._without_leavers()

    def deal(self, absent: Collection[str] = ()) -> tuple["HoldemSession", Deal]:
        """Needs two who are `ready`. The `absent` sit out this one hand."""
        ready = [player for player in self.ready if self.level_hands or player.key not in absent]
        if self.dealt or len(ready) < rules.FEWEST_SEATS:
            raise ValueError("no hand can be dealt now")
        by_key = {player.key: player for player in ready}
        small, big = self._next_blinds(list(by_key))
        first = (big, small) if len(ready) == 2 else (small, big)
        seated = [by_key[key] for key in dict.fromkeys((*first, *by_key)) if key in by_key]
        has_button = len(ready) == 2 or self.last_small_blind in (None, seated[-1].key)
        out = {*absent, *(player.key for player in seated if player.out_since is not None)}
        timeouts = (TIMEOUTS_TO_SIT_OUT if p.key in out else p.timeouts for p in seated)
        deal = Deal(
            tuple(player.key for player in seated),
            tuple(Entrant(player.computer, player.chips) for player in seated),
            {
                rules.BLINDS.name: str(self.blinds),
                rules.HAND_NUMBER: self.hands + 1,
                rules.DEAD_SMALL_BLIND: small not in by_key,
                rules.DEAD_BUTTON: not has_button,
                rules.TIMEOUTS: " ".join(map(str, timeouts)),
            },
        )
        queue = sorted(self.players, key=lambda player: player.key == big)
        players = tuple(
            replace(p, stack=p.chips, added=0, is_new=False, was_absent=p.key in absent)
            for p in queue
        )
        session = replace(self, players=players, dealt=deal.keys)
        return replace(session, last_small_blind=small, last_big_blind=big), deal

    def _next_blinds(self, ready: Sequence[str]) -> tuple[str, str]:
        """Whose the small and the big blind are. With three or more, the first may have gone."""
        big = next(key for key in ready if key != self.last_big_blind)
        if len(ready) > 2:
            return self.last_big_blind or ready[-1], big
        (other,) = set(ready) - {big}
        return (big, other) if other == self.last_small_blind else (other, big)

    def finish(self, hand: State, now: float) -> tuple["HoldemSession", list[HoldemStack]]:
        """Take in the finished hand. With those who are gone now."""
        session = replace(self, hands=self.hands + 1, dealt=())
        busted: dict[int, tuple[str, ...]] = {}
        for key, seat in zip(self.dealt, hand.seats, strict=True):
            timeouts = 0 if self.player(key).was_absent else seat.timeouts
            player = replace(self.player(key), stack=seat.stack, timeouts=timeouts)
            session = session._with(player)
            if timeouts >= TIMEOUTS_TO_SIT_OUT or not player.chips:
                session = session.sit_out(key, now)
            if self.level_hands and not seat.stack:
                busted[seat.started_with] = (*busted.get(seat.started_with, ()), key)
        gone = [session.player(key) for keys in busted.values() for key in keys]
        for stack in sorted(busted):  # the larger starting stack finishes higher
            session = session._without(busted[stack])
        session, leavers = session._without_leavers()
        return session, gone + leavers

    def void(self) -> tuple["HoldemSession", list[HoldemStack]]:
        """Forget the running hand: every stack is as it was at the deal."""
        return replace(self, hands=self.hands + 1, dealt=())._without_leavers()

    def _with(self, player: HoldemStack) -> "HoldemSession":
        players = tuple(player if each.key == player.key else each for each in self.players)
        return replace(self, players=players)

    def _without(self, keys: Sequence[str]) -> "HoldemSession":
        players = tuple(player for player in self.players if player.key not in keys)
        knocked_out = (tuple(keys), *self.knocked_out) if self.level_hands else ()
        return replace(self, players=players, knocked_out=knocked_out)

    def _without_leavers(self) -> tuple["HoldemSession", list[HoldemStack]]:
        session, gone = self, []
        for player in sorted(self.players, key=lambda player: player.chips):
            if player.leaving and player.key not in self.dealt and not session.standings:
                session = session._without([player.key])
                gone.append(player)
        return session, gone


def _level(level: int) -> Blinds:
    small = _SMALL_BLINDS[min(level, len(_SMALL_BLINDS) - 1)]
    return Blinds(small, 2 * small)
