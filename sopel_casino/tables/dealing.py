"""From a full lobby to the first turn."""

from sopel_casino.chat.messages import Kind
from sopel_casino.games.fairness import Proof
from sopel_casino.games.game import Entrant
from sopel_casino.tables import ending, play, seating, stakes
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
        ending.abandon(draft)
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
    table, game, deal = draft.table, draft.table.game, draft.table.round
    for news in () if table.guest else draft.books.opening_news(table.channel, game.name):
        draft.news.say(news, Kind.RESULT)
    names = [seat.nick for seat in table.seats]
    proof = Proof.of(deal.seed, game.deck_name(table.settings), names, list(deal.cuts.values()))
    deal.proof, deal.started_at = " ".join(proof.words()), draft.now
    table.deals_when_ready = False
    for seat in table.seats:
        seat.wants_stop, seat.bet = False, 0 if table.ante else seat.stake
    entrants = [
        Entrant(seat.computer, seat.bet, seat.drafted, draft.circumstances(seat).wallet)
        for seat in table.seats
    ]
    table.enter(Cue.DEAL)
    step = game.deal(table.variant, table.settings, entrants, proof.key, timed=table.has_chips)
    play.take(draft, step)
