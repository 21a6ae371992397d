"""From a full lobby to the first turn."""

from sopel_casino.core.messages import Kind
from sopel_casino.tables import ending, play, seating, series, stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Cue
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.wording import seating as wording


def has_enough(table: Table) -> bool:
    fewest = 1 if table.format.computer_fills_in else table.format.fewest
    return len(table.people) >= fewest


def deal_if_answered(draft: Draft) -> bool:
    """A next hand waits only for those who may still answer, or for a lobby that was extended."""
    table = draft.table
    is_waiting = table.awaited_back or table.lacks_players or table.extensions
    if is_ready := table.deals_when_ready and not is_waiting:
        close_lobby(draft)
    return is_ready


def deal_if_ready(draft: Draft) -> bool:
    """For when someone has just sat down."""
    table = draft.table
    if len(table.seats) < table.format.most:
        return deal_if_answered(draft)
    close_lobby(draft)
    return True


def close_lobby(draft: Draft) -> None:
    """With a game, if enough people are here for one."""
    table = draft.table
    for seat in table.people:
        if seat.away:
            draft.news.say(wording.left_out(seat.nick))
            seating.unseat(draft, seat)
    if not has_enough(table):
        draft.news.lead_with(wording.too_few(table))
        ending.give_up_lobby(draft)
        return
    if len(table.seats) < table.format.fewest:
        seating.seat_computer(draft).fills_in = True
    if table.ante and len(table.people) < max(2, len(table.seats)):
        for seat in table.people:
            stakes.set_stake(draft, seat, 0)
        table.ante = 0
        draft.news.say(wording.POT_CALLED_OFF)
    deal(draft)


def deal(draft: Draft) -> None:
    table, game = draft.table, draft.table.game
    hand = series.of(table).line_up(draft)
    if hand is None:
        return
    for news in () if table.guest else draft.books.opening_news(table.channel, game.name):
        draft.news.say(news, Kind.RESULT)
    table.round.started_at, table.round.paused_at = draft.now, None
    table.deals_when_ready = False
    for seat in table.seats:
        seat.wants_stop = False
        seat.has_alibi &= seat.away
    table.enter(Cue.DEAL)
    step = game.deal(table.variant, hand.settings, hand.entrants, hand.key, timed=table.has_chips)
    play.take(draft, step)
