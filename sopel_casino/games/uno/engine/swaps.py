"""Hands that change owners under the 7-0 rule."""

from sopel_casino.games.uno import events
from sopel_casino.games.uno.cards import Rank
from sopel_casino.games.uno.engine.draft import Draft
from sopel_casino.games.uno.moves import Play


def move_hands(draft: Draft, move: Play) -> list[int]:
    """Let the 7 or 0 just played take effect, and return the seats that have a new hand."""
    state, seat = draft.state, draft.state.turn
    circle = state.order_from(seat)
    if move.card.rank is Rank.ZERO:
        draft.emit(events.HandsPassed())
    else:
        other = circle[1] if len(circle) == 2 else move.target
        assert other is not None
        circle = [seat, other]
        gave, got = (len(state.seats[owner].hand) for owner in circle)
        draft.emit(events.Swapped(seat, other, gave, got))

    held = [(state.seats[owner].hand, state.seats[owner].tells) for owner in circle]
    for place, owner in enumerate(circle):
        player = state.seats[owner]
        player.hand, player.tells = held[place - 1]
        # A call made just before the play stands if the play does leave one card.
        player.called &= owner == seat and len(player.hand) == 1
        draft.emit(events.Dealt(owner))
    return circle
