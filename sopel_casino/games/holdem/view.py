"""What one seat may know when it is to move."""

from msgspec import Struct

from sopel_casino.games.cards import Card
from sopel_casino.games.holdem.rules import (
    CALL,
    CHECK,
    FOLD,
    Action,
    Choices,
    Move,
    State,
    Verb,
    choices,
)


class View(Struct, frozen=True, kw_only=True):
    seat: int
    cards: tuple[Card, ...]
    board: tuple[Card, ...]
    big_blind: int
    blind_seats: tuple[int | None, int]
    price: int
    choices: Choices
    opponents: tuple[int, ...]
    """Those still in the hand."""
    stacks: tuple[int, ...]
    paid: tuple[int, ...]
    actions: tuple[Action, ...]

    @property
    def pot(self) -> int:
        """Without what the seat is too short to win."""
        most = self.stacks[self.seat] + self.paid[self.seat]
        return sum(min(paid, most) for paid in self.paid)

    @property
    def pot_odds(self) -> float:
        """The equity at which a call breaks even."""
        return self.choices.to_call / (self.pot + self.choices.to_call)

    @property
    def depth(self) -> int:
        """The most that the seat can lose in the whole hand."""
        deepest = max(self.stacks[other] + self.paid[other] for other in self.opponents)
        return min(self.stacks[self.seat] + self.paid[self.seat], deepest)

    @property
    def acts_last(self) -> bool:
        """After the flop."""
        return self.seat > max(self.opponents)

    @property
    def raises(self) -> list[Action]:
        """On this street."""
        return [a for a in self.actions if a.verb is Verb.RAISE and a.board == len(self.board)]

    def raise_to(self, total: float) -> Move:
        """The nearest legal raise, or a call if there is none."""
        if self.choices.no_raise is not None:
            return self.stay()
        return Move(Verb.RAISE, min(max(round(total), self.choices.least), self.choices.most))

    def part_of_pot(self, part: float) -> float:
        """The total that calls, and then raises by that part of the pot."""
        return self.price + part * (self.pot + self.choices.to_call)

    def stay(self) -> Move:
        return CALL if self.choices.to_call else CHECK

    def give_up(self) -> Move:
        return FOLD if self.choices.to_call else CHECK


def view_of(state: State, seat: int) -> View:
    return View(
        seat=seat,
        cards=state.seats[seat].cards,
        board=state.board,
        big_blind=state.blinds.big,
        blind_seats=state.blind_seats,
        price=state.price,
        choices=choices(state, seat),
        opponents=tuple(other for other in state.contenders if other != seat),
        stacks=tuple(each.stack for each in state.seats),
        paid=tuple(each.paid for each in state.seats),
        actions=tuple(state.actions),
    )
