"""The deal, and players who come, go or keep the table waiting."""

from collections.abc import Sequence

from sopel_casino.games.events import Refused
from sopel_casino.games.game import Entrant, Step
from sopel_casino.games.shuffle import below, numbers, shuffled
from sopel_casino.games.uno import events
from sopel_casino.games.uno.cards import COLOURS, DECK, PENALTIES, WILD_DRAW_FOUR, Cards, Rank
from sopel_casino.games.uno.engine.draft import Draft
from sopel_casino.games.uno.engine.turns import complete_play
from sopel_casino.games.uno.legality import IllegalMove, fault_in_joining
from sopel_casino.games.uno.rules import Rules
from sopel_casino.games.uno.state import Ending, Seat, State
from sopel_casino.games.uno.tells import Tells


def deal(rules: Rules, entrants: Sequence[Entrant], key: bytes) -> Step[State]:
    return deal_from(tuple(shuffled(DECK, key)), rules, entrants, key)


def deal_from(deck: Cards, rules: Rules, entrants: Sequence[Entrant], key: bytes) -> Step[State]:
    """Deal one card at a time round the seats, then turn the first card."""
    dealt = len(entrants) * rules.hand_size
    seats = [
        Seat(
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
    draft = Draft(
        State(
            rules=rules, key=key, seats=seats, deck=deck[1:], discards=(first,), colour=first.colour
        )
    )
    draft.emit(events.Started(first))
    draft.events += map(events.Dealt, range(len(seats)))
    draft.begin_turn(0)
    if first.rank is Rank.SKIP:
        draft.emit(events.Skipped(0))
        draft.end_turn()
    elif first.rank is Rank.REVERSE:
        draft.state.direction = -1
        draft.emit(events.Reversed())
        draft.end_turn()
    elif first.rank is Rank.DRAW_TWO:
        draft.state.penalty = PENALTIES[first.rank]
        draft.take_penalty()
    return draft.finish()


def timeout(state: State) -> Step[State]:
    """The awaited seat's time is up."""
    draft = Draft(state)
    state = draft.state
    seat = state.awaited
    player = state.seats[seat]
    draft.emit(events.TimedOut(seat))
    draft.new_decision = True
    if player.on_last_chance and player.hand:
        _unseat(draft, seat, idle=True)
    else:
        player.strikes += 1
        if state.owes_colour:
            _pick_colour(draft)
        else:
            player.overdue = True
    _end_if_deserted(draft)
    return draft.finish()


def leave(state: State, seat: int) -> Step[State]:
    draft = Draft(state)
    state = draft.state
    if state.owes_colour and seat == state.turn and not state.seats[seat].hand:
        # Their last card is down, so they have earned their place.
        _pick_colour(draft)
    if state.seats[seat].playing and not state.ending:
        _unseat(draft, seat, idle=False)
        if len(state.players) == 1:
            draft.end(Ending.WALKOVER)
        else:
            _end_if_deserted(draft)
    elif seat in state.places:
        draft.emit(events.Left(seat))
    return draft.finish()


def cut_short(state: State) -> Step[State]:
    """End a game that is only playing on for the places."""
    draft = Draft(state)
    draft.end(Ending.WON)
    return draft.finish()


def give_up(state: State) -> Step[State]:
    draft = Draft(state)
    draft.end(Ending.STALLED)
    return draft.finish()


def join(state: State, seat: int) -> Step[State]:
    """Seat a latecomer or take back a leaver, or raise `Refused`."""
    if fault := fault_in_joining(state, seat):
        raise Refused(IllegalMove(fault))
    draft = Draft(state)
    seats = draft.state.seats
    again = seat < len(seats)
    if again:
        seats[seat].playing, seats[seat].strikes, seats[seat].drafted = True, 0, False
        draft.draw(seat, seats[seat].turns_missed)  # as for being passed over
        seats[seat].turns_missed = 0
    else:
        seats.append(Seat())
        draft.give(seat, state.rules.hand_size)
    # Sitting down just behind an idler must not take away the next player's chance to jump in.
    seats[seat].overdue = draft.state.awaited != state.awaited
    draft.emit(events.Joined(seat, len(seats[seat].hand), again))
    draft.emit(events.Dealt(seat))
    return draft.finish()


def _unseat(draft: Draft, seat: int, *, idle: bool) -> None:
    state, player = draft.state, draft.state.seats[seat]
    player.playing = player.overdue = False
    draft.emit(events.Left(seat, idle))
    if state.missed_call == seat:
        state.missed_call = None
    if seat != state.turn:
        return
    if state.owes_colour:
        _pick_colour(draft)
        return
    if state.penalty:
        draft.emit(events.Took(seat, draft.collect_penalty(seat)))
    elif state.drawn is None:
        player.turns_missed += state.rules.late_join
    draft.pass_leavers()
    # Not `end_turn`: a seat that has timed out already stays open to being passed over.
    state.turn, state.drawn = state.after(seat), None


def _pick_colour(draft: Draft) -> None:
    # By chance, since the colour that suits the hand would tell the table about it.
    state = draft.state
    colour = COLOURS[below(len(COLOURS), numbers(state.key, f"colour {state.steps}"))]
    draft.emit(events.ColourPicked(state.turn, colour))
    complete_play(draft, colour)


def _end_if_deserted(draft: Draft) -> None:
    players = [draft.state.seats[seat] for seat in draft.state.players]
    if all(player.overdue for player in players):
        draft.end(Ending.ABANDONED)
    elif len(players) == 1 or all(player.computer for player in players):
        draft.end(Ending.WALKOVER)
