"""`!sitout`, `!back` and `!rebuy`."""

from sopel_casino.core.amounts import names_amount
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal
from sopel_casino.games.game import Stacks
from sopel_casino.tables import play, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.stacks import wording
from sopel_casino.tables.stacks.hands import time_next_hand


def sit_out(change: Change, request: Request) -> None:
    table = change.table
    if seat := _seat_with_stack(change, request):
        player = table.session.player(seat.key)
        if player.out_since is not None:
            raise Refusal(wording.ALREADY_OUT if player.chips else wording.REBUY_FIRST)
        table.keep_session(table.session.sit_out(seat.key, change.now))
        change.news.say(wording.sits_out(seat.nick))


def come_back(change: Change, request: Request) -> None:
    table = change.table
    if not (seat := _seat_with_stack(change, request)):
        return
    player = table.session.player(seat.key)
    step = None
    if table.is_dealt and not seat.sits_out:
        step = table.stacked_game.come_back(table.state, table.number(seat))
    if not player.chips:
        raise Refusal(wording.REBUY_FIRST)
    if player.out_since is None and step is None:
        raise Refusal(wording.NOT_OUT)
    table.keep_session(table.session.come_back(seat.key))
    if step:
        play.take(change, step)
    else:
        change.news.say(wording.is_back(seat.nick))
    if not table.is_dealt:
        time_next_hand(table)


def rebuy(change: Change, request: Request) -> None:
    """With no amount, up to what the player first bought in for."""
    table = change.table
    if not (seat := _seat_with_stack(change, request)):
        return
    if table.format.stacks is not Stacks.CASH:
        raise Refusal(wording.NO_REBUYS)
    if not (names_amount(request.words) if request.words else seat.stake < seat.bet):
        raise Refusal(wording.HOW_TO_REBUY)
    word = request.word() or str(seat.bet - seat.stake)
    chips = stakes.buy_in(change, request.person, word, held=seat.stake)
    stakes.set_stake(change, seat, seat.stake + chips)
    table.keep_session(table.session.rebuy(seat.key, chips))
    change.news.say(wording.adds(seat.nick, chips))
    if not table.is_dealt:
        time_next_hand(table)


def _seat_with_stack(change: Change, request: Request) -> Seat | None:
    table, seat = change.table, change.table.seat_of(request.person.contact)
    if seat and not table.format.stacks:
        raise Refusal(play.no_such_move(table.game))
    if seat and not table.is_under_way:
        raise Refusal(play.NOT_DEALT)
    return seat
