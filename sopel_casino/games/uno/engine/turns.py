"""The players' moves."""

from sopel_casino.games.events import Refused
from sopel_casino.games.game import Step
from sopel_casino.games.uno import events
from sopel_casino.games.uno.cards import (
    PENALTIES,
    WILD_DRAW_FOUR,
    Card,
    Colour,
    Rank,
    holds_colour,
    value,
    without,
)
from sopel_casino.games.uno.engine.draft import Draft
from sopel_casino.games.uno.engine.swaps import move_hands
from sopel_casino.games.uno.legality import IllegalMove, allows, fault_in, swaps_hands
from sopel_casino.games.uno.moves import Call, Catch, Challenge, Draw, Move, NameColour, Pass, Play
from sopel_casino.games.uno.state import Attack, Ending, State, Tally

MISSED_CALL_PENALTY = 2
FAILED_CHALLENGE_PENALTY = 2
PLACES = 3

_SKIPS_AND_REVERSES = (Rank.SKIP, Rank.REVERSE)


def apply(state: State, seat: int, move: Move) -> Step[State]:
    """Make a move, or raise `Refused`."""
    if fault := fault_in(state, seat, move):
        raise Refused(IllegalMove(fault, move))
    draft = Draft(state)
    draft.state.seats[seat].drafted = False
    match move:
        case Play():
            _act(draft, seat)
            _play(draft, move)
        case Draw():
            _act(draft, seat)
            if draft.state.penalty:
                draft.take_penalty()
            else:
                _draw(draft, move)
        case Pass():
            _act(draft, seat)
            draft.pass_turn()
        case Challenge():
            _act(draft, seat)
            _challenge(draft)
        case NameColour():
            _name_colour(draft, move)
        case Call():
            _call(draft, seat)
        case Catch():
            _catch(draft, seat)
    return draft.finish()


def complete_play(draft: Draft, colour: Colour | None) -> None:
    """Let the card on top take effect, now that its colour is known."""
    state = draft.state
    seat, rank = state.turn, state.top.rank
    state.colour, state.owes_colour = colour, False
    if not state.seats[seat].hand and _ends_game(state):
        _go_out(draft, seat)
        return
    skips = rank is Rank.SKIP
    if rank is Rank.REVERSE:
        state.direction = -state.direction
        head_to_head = len(state.players) == 2
        skips = head_to_head or state.rules.reverse_skips
        if not head_to_head:
            draft.emit(events.Reversed())
    draft.end_turn()
    if skips:
        draft.emit(events.Skipped(state.turn))
        draft.end_turn()
    if not state.seats[seat].hand:
        _go_out(draft, seat)


def _act(draft: Draft, seat: int) -> None:
    """The seat takes its turn, or jumps in on an idler's."""
    state = draft.state
    state.missed_call = None
    state.seats[seat].strikes = 0
    while state.turn != seat:
        idler = state.turn
        if state.penalty:
            count = draft.collect_penalty(idler)
        else:
            count = len(draft.draw(idler, 1)) if state.drawn is None else 0
        draft.emit(events.PassedOver(idler, count))
        draft.end_turn()


def _draw(draft: Draft, move: Draw) -> None:
    state = draft.state
    if state.seats[state.turn].overdue:
        draft.emit(events.Resumed(state.turn))
        draft.reopen()
    draft.draw_for_turn()
    if move.autopass and not draft.drew_a_fit():
        draft.pass_turn()


def _play(draft: Draft, move: Play) -> None:
    state, card = draft.state, move.card
    seat, player = state.turn, state.seats[state.turn]
    named = None if card.colour else move.colour
    swaps = swaps_hands(state, seat, card)

    player.hand = without(player.hand, card)
    player.tells = player.tells.after_playing(card, state.colour)
    if named:
        player.tells = player.tells.after_naming(named)
    player.cards_played += 1
    _count(state.tally, card)
    draft.emit(events.Played(seat, card, named, drew=len(state.drawn or ())))

    state.attack = None
    if card == WILD_DRAW_FOUR and state.rules.wild_draw_four == "challenge":
        state.attack = Attack(seat, player.hand, state.colour, stacked=state.penalty > 0)
    state.penalty += PENALTIES.get(card.rank, 0)
    state.discards += (card,)

    if swaps:
        for other in move_hands(draft, move):
            # Whoever is handed a single card had no chance to call, so cannot be caught.
            if other != seat and len(state.seats[other].hand) == 1:
                _call(draft, other)
    if len(player.hand) == 1 and not player.called:
        if move.call or state.rules.uno_call == "auto":
            _call(draft, seat)
        else:
            state.missed_call = seat

    if card.colour or named or (not player.hand and _ends_game(state)):
        complete_play(draft, card.colour or named)
    else:
        state.colour, state.owes_colour = None, True
        draft.reopen()


def _count(tally: Tally, card: Card) -> None:
    tally.played += 1
    tally.skips_and_reverses += card.rank in _SKIPS_AND_REVERSES
    tally.draw_cards += card.rank in PENALTIES
    tally.wilds += card.colour is None


def _name_colour(draft: Draft, move: NameColour) -> None:
    state = draft.state
    seat, player = state.turn, state.seats[state.turn]
    player.tells = player.tells.after_naming(move.colour)
    draft.emit(events.ColourNamed(seat, move.colour))
    if move.call and allows(state, seat, Call()):
        _call(draft, seat)
    complete_play(draft, move.colour)


def _ends_game(state: State) -> bool:
    """Whether the next player to go out is the last."""
    return not state.rules.play_on or len(state.players) <= 2 or len(state.places) + 1 == PLACES


def _go_out(draft: Draft, seat: int) -> None:
    state = draft.state
    last = _ends_game(state)
    # A last card's penalty can be neither challenged nor stacked, and counts for the winner.
    if state.penalty:
        victim = state.after(seat)
        draft.emit(events.Took(victim, draft.collect_penalty(victim), loses_turn=not last))
        draft.begin_turn(state.after(victim))
    if not state.places:
        state.card_points = sum(value(player.hand) for player in state.seats)
    state.places += (seat,)
    state.seats[seat].playing = False
    if last:
        draft.end(Ending.WON)
    else:
        draft.emit(events.WentOut(seat, len(state.places)))


def _call(draft: Draft, seat: int) -> None:
    state = draft.state
    state.seats[seat].called = True
    if state.missed_call == seat:
        state.missed_call = None
    draft.emit(events.Called(seat))


def _catch(draft: Draft, catcher: int) -> None:
    state = draft.state
    seat, state.missed_call = state.missed_call, None
    assert seat is not None
    draft.emit(events.Caught(seat, by=catcher))
    draft.emit(events.Took(seat, len(draft.draw(seat, MISSED_CALL_PENALTY))))
    draft.new_decision = seat == state.awaited


def _challenge(draft: Draft) -> None:
    state = draft.state
    attack, victim = state.attack, state.turn
    assert attack is not None
    bluffed = not attack.stacked and holds_colour(attack.hand, attack.on)
    draft.emit(events.Shown(victim, attack.seat, attack.hand))
    draft.emit(events.Challenged(attack.seat, by=victim, bluffed=bluffed))
    if bluffed:
        draft.emit(events.Took(attack.seat, draft.collect_penalty(attack.seat)))
        draft.begin_turn(victim)
    else:
        state.penalty += FAILED_CHALLENGE_PENALTY
        draft.take_penalty()
