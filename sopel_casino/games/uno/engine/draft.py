"""The next state while it is being worked out, and the steps that all moves share."""

from sopel_casino.games.events import Event
from sopel_casino.games.game import Step
from sopel_casino.games.shuffle import shuffled
from sopel_casino.games.uno import events
from sopel_casino.games.uno.cards import Cards
from sopel_casino.games.uno.legality import playable
from sopel_casino.games.uno.state import Ending, State


class Draft:
    def __init__(self, before: State) -> None:
        self._before = before
        self.state = before.copy()
        self.state.steps += 1
        self.events: list[Event] = []
        self.new_decision = False
        """Set when someone must be prompted afresh, though it may be the same seat again."""

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def give(self, seat: int, count: int) -> Cards:
        """Move cards from the deck to a hand: fewer than `count` if there are no more."""
        state, player = self.state, self.state.seats[seat]
        if len(state.deck) < count and len(state.discards) > 1:
            state.deck += tuple(
                shuffled(state.discards[:-1], state.key, f"reshuffle {state.steps}")
            )
            state.discards = state.discards[-1:]
            self.emit(events.Reshuffled())
        cards, state.deck = state.deck[:count], state.deck[count:]
        if cards:
            player.hand += cards
            player.tells = player.tells.after_taking(len(cards))
            player.called = False
            if state.missed_call == seat:
                state.missed_call = None
        return cards

    def draw(self, seat: int, count: int) -> Cards:
        """Like `give`, for cards that count as drawn rather than dealt."""
        cards = self.give(seat, count)
        self.state.tally.drawn += len(cards)
        return cards

    def collect_penalty(self, seat: int) -> int:
        """Settle the penalty on this seat, and return how many cards it got."""
        state = self.state
        owed, state.penalty, state.attack = state.penalty, 0, None
        return len(self.draw(seat, owed))

    def begin_turn(self, seat: int) -> None:
        self.state.turn, self.state.drawn = seat, None
        self.reopen()

    def reopen(self) -> None:
        """Play has moved on, so earlier timeouts no longer let anyone jump in."""
        self.new_decision = True
        for player in self.state.seats:
            player.overdue = False

    def pass_leavers(self) -> None:
        """Count a turn missed for each empty seat between this turn and the next."""
        state, seat = self.state, self.state.turn
        while not state.seats[seat := (seat + state.direction) % len(state.seats)].playing:
            state.seats[seat].turns_missed += state.rules.late_join

    def end_turn(self) -> None:
        self.pass_leavers()
        self.begin_turn(self.state.after(self.state.turn))

    def take_penalty(self) -> None:
        seat = self.state.turn
        self.emit(events.Took(seat, self.collect_penalty(seat), loses_turn=True))
        self.end_turn()

    def draw_for_turn(self) -> None:
        state = self.state
        self._decline()
        state.drawn = self.draw(state.turn, 1)
        while state.rules.draw_to_match and state.drawable and not self.drew_a_fit():
            self._decline()
            state.drawn += self.draw(state.turn, 1)
        self.emit(events.Drew(state.turn, state.drawn))

    def drew_a_fit(self) -> bool:
        drawn = self.state.drawn
        return bool(drawn and drawn[-1] in playable(self.state, self.state.turn))

    def pass_turn(self) -> None:
        state = self.state
        self._decline()
        state.tally.passes += 1
        self.emit(events.Passed(state.turn, drew=len(state.drawn or ())))
        self.end_turn()

    def end(self, ending: Ending) -> None:
        # Once someone has gone out, nothing that the others do takes the win away.
        self.state.ending = Ending.WON if self.state.places else ending

    def finish(self) -> Step[State]:
        """Make the moves that leave no choice, and prompt whoever is then to move."""
        before, state = self._before, self.state
        while not state.ending and self._make_forced_move():
            pass
        if state.ending:
            self.emit(events.Ended(state.ending))
        elif self.new_decision or state.awaited != before.awaited:
            state.clock += 1
            self.emit(events.Prompted(state.awaited))
        elif state.catcher != before.catcher:
            state.clock += 1
        return Step(state, self.events)

    def _make_forced_move(self) -> bool:
        state = self.state
        if state.owes_colour or state.drawn is not None or state.seats[state.turn].overdue:
            return False
        if state.penalty:
            if state.attack or playable(state, state.turn):
                return False
            self.take_penalty()
        elif not state.drawable and self._nothing_fits():
            self.end(Ending.BLOCKED)
        elif state.rules.auto_draw and not playable(state, state.turn):
            self.draw_for_turn()
            if not playable(state, state.turn):
                self.pass_turn()
        else:
            return False
        return True

    def _nothing_fits(self) -> bool:
        state = self.state
        held = (card for seat in state.players for card in state.seats[seat].hand)
        return not any(card.matches(state.top, state.colour) for card in held)

    def _decline(self) -> None:
        state, player = self.state, self.state.seats[self.state.turn]
        player.tells = player.tells.after_declining(state.top, state.colour)
