"""The rules in motion: a state goes in, and a new state and its events come out.

Each public function starts a `NextStep`, which holds a copy of the state and the events so far. Its
`finish` then makes the moves that leave no choice, such as taking a penalty, and prompts whoever
is next. The players' moves come first here, from `apply`; then the deal, and players who come, go
or keep the table waiting. A timeout takes nobody's turn away. It lets the next player jump in, and
only that move passes the idler over.
"""

from collections.abc import Sequence

from sopel_casino.games.events import Event, Left, Refused, TimedOut
from sopel_casino.games.fairness import below, numbers, shuffled
from sopel_casino.games.game import Entrant, Step
from sopel_casino.games.uno import events
from sopel_casino.games.uno.cards import (
    COLOURS,
    DECK,
    PENALTIES,
    WILD_DRAW_FOUR,
    Card,
    Cards,
    Colour,
    Rank,
    Tells,
    holds_colour,
    value,
    without,
)
from sopel_casino.games.uno.rules import (
    Attack,
    Call,
    Catch,
    Challenge,
    Draw,
    Ending,
    IllegalUnoMove,
    NameColour,
    Pass,
    Play,
    Tally,
    UnoMove,
    UnoRules,
    UnoSeat,
    UnoState,
    allows,
    fault_in,
    fault_in_joining,
    playable,
    swaps_hands,
)

MISSED_CALL_PENALTY = 2
FAILED_CHALLENGE_PENALTY = 2
PLACES = 3
_SKIPS_AND_REVERSES = (Rank.SKIP, Rank.REVERSE)


class NextStep:
    """The next state while it is being worked out, and the steps that all moves share."""

    def __init__(self, before: UnoState) -> None:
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
        self.emit(events.Took(seat, self.collect_penalty(seat)))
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

    def finish(self) -> Step[UnoState]:
        """Make the moves that leave no choice, and prompt whoever is then to move."""
        before, state = self._before, self.state
        while not state.ending and self._make_forced_move():
            pass
        if state.ending:
            self.emit(events.GameEnded(state.ending))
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


def apply(state: UnoState, seat: int, move: UnoMove) -> Step[UnoState]:
    """Make a move, or raise `Refused`."""
    if fault := fault_in(state, seat, move):
        raise Refused(IllegalUnoMove(fault, move))
    step = NextStep(state)
    step.state.seats[seat].drafted = False
    match move:
        case Play():
            _act(step, seat)
            _play(step, move)
        case Draw():
            _act(step, seat)
            if step.state.penalty:
                step.take_penalty()
            else:
                _draw(step, move)
        case Pass():
            _act(step, seat)
            step.pass_turn()
        case Challenge():
            _act(step, seat)
            _challenge(step)
        case NameColour():
            _name_colour(step, move)
        case Call():
            _call(step, seat)
        case Catch():
            _catch(step, seat)
    return step.finish()


def _complete_play(step: NextStep, colour: Colour | None) -> None:
    """Let the card on top take effect, now that its colour is known."""
    state = step.state
    seat, rank = state.turn, state.top.rank
    state.colour, state.owes_colour = colour, False
    if not state.seats[seat].hand and _ends_game(state):
        _go_out(step, seat)
        return
    skips = rank is Rank.SKIP
    if rank is Rank.REVERSE:
        state.direction = -state.direction
        head_to_head = len(state.players) == 2
        skips = head_to_head or state.rules.reverse_skips
        if not head_to_head:
            step.emit(events.Reversed())
    step.end_turn()
    if skips:
        step.emit(events.Skipped(state.turn))
        step.end_turn()
    if not state.seats[seat].hand:
        _go_out(step, seat)


def _act(step: NextStep, seat: int) -> None:
    """The seat takes its turn, or jumps in on an idler's."""
    state = step.state
    state.missed_call = None
    state.seats[seat].strikes = 0
    while state.turn != seat:
        idler = state.turn
        if state.penalty:
            count = step.collect_penalty(idler)
        else:
            count = len(step.draw(idler, 1)) if state.drawn is None else 0
        step.emit(events.PassedOver(idler, count))
        step.end_turn()


def _draw(step: NextStep, move: Draw) -> None:
    state = step.state
    if state.seats[state.turn].overdue:
        step.emit(events.Resumed(state.turn))
        step.reopen()
    step.draw_for_turn()
    if move.autopass and not step.drew_a_fit():
        step.pass_turn()


def _play(step: NextStep, move: Play) -> None:
    state, card = step.state, move.card
    seat, player = state.turn, state.seats[state.turn]
    named = None if card.colour else move.colour
    swaps = swaps_hands(state, seat, card)

    player.hand = without(player.hand, card)
    player.tells = player.tells.after_playing(card, state.colour)
    if named:
        player.tells = player.tells.after_naming(named)
    player.cards_played += 1
    _count(state.tally, card)
    step.emit(events.Played(seat, card, named, drew=len(state.drawn or ())))

    state.attack = None
    if card == WILD_DRAW_FOUR and state.rules.wild_draw_four == "challenge":
        state.attack = Attack(seat, player.hand, state.colour, stacked=state.penalty > 0)
    state.penalty += PENALTIES.get(card.rank, 0)
    state.discards += (card,)

    if swaps:
        for other in _move_hands(step, move):
            # Whoever is handed a single card had no chance to call, so cannot be caught.
            if other != seat and len(state.seats[other].hand) == 1:
                _call(step, other)
    if len(player.hand) == 1 and not player.called:
        if move.call or state.rules.uno_call == "auto":
            _call(step, seat)
        else:
            state.missed_call = seat

    if card.colour or named or (not player.hand and _ends_game(state)):
        _complete_play(step, card.colour or named)
    else:
        state.colour, state.owes_colour = None, True
        step.reopen()


def _count(tally: Tally, card: Card) -> None:
    tally.played += 1
    tally.skips_and_reverses += card.rank in _SKIPS_AND_REVERSES
    tally.draw_cards += card.rank in PENALTIES
    tally.wilds += card.colour is None


def _name_colour(step: NextStep, move: NameColour) -> None:
    state = step.state
    seat, player = state.turn, state.seats[state.turn]
    player.tells = player.tells.after_naming(move.colour)
    step.emit(events.ColourNamed(seat, move.colour))
    if move.call and allows(state, seat, Call()):
        _call(step, seat)
    _complete_play(step, move.colour)


def _ends_game(state: UnoState) -> bool:
    """Whether the next player to go out is the last."""
    return not state.rules.play_on or len(state.players) <= 2 or len(state.places) + 1 == PLACES


def _go_out(step: NextStep, seat: int) -> None:
    state = step.state
    last = _ends_game(state)
    # A last card's penalty can be neither challenged nor stacked, and counts for the winner.
    if state.penalty:
        victim = state.after(seat)
        step.emit(events.Took(victim, step.collect_penalty(victim)))
        step.begin_turn(state.after(victim))
    if not state.places:
        state.card_points = sum(value(player.hand) for player in state.seats)
        state.winning_card = state.top
    state.places += (seat,)
    state.seats[seat].playing = False
    if last:
        step.end(Ending.WON)
    else:
        step.emit(events.WentOut(seat, len(state.places)))


def _call(step: NextStep, seat: int) -> None:
    state = step.state
    state.seats[seat].called = True
    if state.missed_call == seat:
        state.missed_call = None
    step.emit(events.Called(seat))


def _catch(step: NextStep, catcher: int) -> None:
    state = step.state
    seat, state.missed_call = state.missed_call, None
    assert seat is not None
    step.emit(events.Caught(seat, by=catcher))
    step.emit(events.Took(seat, len(step.draw(seat, MISSED_CALL_PENALTY))))
    step.new_decision = seat == state.awaited


def _challenge(step: NextStep) -> None:
    state = step.state
    attack, victim = state.attack, state.turn
    assert attack is not None
    bluffed = not attack.stacked and holds_colour(attack.hand, attack.on)
    step.emit(events.Revealed(victim, attack.seat, attack.hand))
    step.emit(events.Challenged(attack.seat, by=victim, bluffed=bluffed))
    if bluffed:
        step.emit(events.Took(attack.seat, step.collect_penalty(attack.seat)))
        step.begin_turn(victim)
    else:
        state.penalty += FAILED_CHALLENGE_PENALTY
        step.take_penalty()


def _move_hands(step: NextStep, move: Play) -> list[int]:
    """Let the 7 or 0 just played take effect, and return the seats that have a new hand."""
    state, seat = step.state, step.state.turn
    circle = state.order_from(seat)
    if move.card.rank is Rank.ZERO:
        step.emit(events.HandsPassed())
    else:
        other = circle[1] if len(circle) == 2 else move.target
        assert other is not None
        circle = [seat, other]
        gave, got = (len(state.seats[owner].hand) for owner in circle)
        step.emit(events.Swapped(seat, other, gave, got))

    held = [(state.seats[owner].hand, state.seats[owner].tells) for owner in circle]
    for place, owner in enumerate(circle):
        player = state.seats[owner]
        player.hand, player.tells = held[place - 1]
        # A call made just before the play stands if the play does leave one card.
        player.called &= owner == seat and len(player.hand) == 1
        step.emit(events.NewHand(owner))
    return circle


def deal(rules: UnoRules, entrants: Sequence[Entrant], key: bytes) -> Step[UnoState]:
    return deal_from(tuple(shuffled(DECK, key)), rules, entrants, key)


def deal_from(
    deck: Cards, rules: UnoRules, entrants: Sequence[Entrant], key: bytes
) -> Step[UnoState]:
    """Deal one card at a time round the seats, then turn the first card."""
    dealt = len(entrants) * rules.hand_size
    seats = [
        UnoSeat(
            computer=entrant.computer,
            drafted=entrant.drafted,
            hand=deck[seat : dealt : len(entrants)],
            tells=Tells().after_taking(rules.hand_size),
        )
        for seat, entrant in enumerate(entrants)
    ]
    deck = deck[dealt:]
    while deck[0] == WILD_DRAW_FOUR:
        deck = deck[1:] + deck[:1]
    first = deck[0]
    step = NextStep(
        UnoState(
            rules=rules, key=key, seats=seats, deck=deck[1:], discards=(first,), colour=first.colour
        )
    )
    step.emit(events.Started(first))
    step.events += map(events.NewHand, range(len(seats)))
    step.begin_turn(0)
    if first.rank is Rank.SKIP:
        step.emit(events.Skipped(0))
        step.end_turn()
    elif first.rank is Rank.REVERSE:
        step.state.direction = -1
        step.emit(events.Reversed())
        step.end_turn()
    elif first.rank is Rank.DRAW_TWO:
        step.state.penalty = PENALTIES[first.rank]
        step.take_penalty()
    return step.finish()


def timeout(state: UnoState) -> Step[UnoState]:
    """The awaited seat's time is up."""
    step = NextStep(state)
    state = step.state
    seat = state.awaited
    player = state.seats[seat]
    step.emit(TimedOut(seat))
    step.new_decision = True
    if player.on_last_chance and player.hand:
        _unseat(step, seat, idle=True)
    else:
        player.strikes += 1
        if state.owes_colour:
            _pick_colour(step)
        else:
            player.overdue = True
    _end_if_deserted(step)
    return step.finish()


def leave(state: UnoState, seat: int) -> Step[UnoState]:
    step = NextStep(state)
    state = step.state
    if state.owes_colour and seat == state.turn and not state.seats[seat].hand:
        # Their last card is down, so they have earned their place.
        _pick_colour(step)
    if state.seats[seat].playing and not state.ending:
        _unseat(step, seat, idle=False)
        if len(state.players) == 1:
            step.end(Ending.WALKOVER)
        else:
            _end_if_deserted(step)
    elif seat in state.places:
        step.emit(Left(seat))
    return step.finish()


def end_now(state: UnoState) -> Step[UnoState]:
    """A game that is only playing on for the places stays won."""
    step = NextStep(state)
    step.end(Ending.STALLED)
    return step.finish()


def join(state: UnoState, seat: int) -> Step[UnoState]:
    """Seat a latecomer or take back a leaver, or raise `Refused`."""
    if fault := fault_in_joining(state, seat):
        raise Refused(IllegalUnoMove(fault))
    step = NextStep(state)
    seats = step.state.seats
    again = seat < len(seats)
    if again:
        seats[seat].playing, seats[seat].strikes, seats[seat].drafted = True, 0, False
        step.draw(seat, seats[seat].turns_missed)  # as for being passed over
        seats[seat].turns_missed = 0
    else:
        seats.append(UnoSeat())
        step.give(seat, state.rules.hand_size)
    # Sitting down just behind an idler must not take away the next player's chance to jump in.
    seats[seat].overdue = step.state.awaited != state.awaited
    step.emit(events.JoinedLate(seat, len(seats[seat].hand), again))
    step.emit(events.NewHand(seat))
    return step.finish()


def _unseat(step: NextStep, seat: int, *, idle: bool) -> None:
    state, player = step.state, step.state.seats[seat]
    player.playing = player.overdue = False
    step.emit(events.IdledOut(seat) if idle else Left(seat))
    if state.missed_call == seat:
        state.missed_call = None
    if seat != state.turn:
        return
    if state.owes_colour:
        _pick_colour(step)
        return
    if state.penalty:
        step.emit(events.Took(seat, step.collect_penalty(seat)))
    elif state.drawn is None:
        player.turns_missed += state.rules.late_join
    step.pass_leavers()
    # Not `end_turn`: a seat that has timed out already stays open to being passed over.
    state.turn, state.drawn = state.after(seat), None


def _pick_colour(step: NextStep) -> None:
    # By chance, since the colour that suits the hand would tell the table about it.
    state = step.state
    colour = COLOURS[below(len(COLOURS), numbers(state.key, f"colour {state.steps}"))]
    step.emit(events.ColourPicked(state.turn, colour))
    _complete_play(step, colour)


def _end_if_deserted(step: NextStep) -> None:
    players = [step.state.seats[seat] for seat in step.state.players]
    if all(player.overdue for player in players):
        step.end(Ending.ABANDONED)
    elif len(players) == 1 or all(player.computer for player in players):
        step.end(Ending.WALKOVER)
