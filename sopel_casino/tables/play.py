"""A dealt round: moves, questions, hints and pauses."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sopel_casino.core.people import Request
from sopel_casino.core.phrases import Refusal, _, duration
from sopel_casino.games.events import Refused
from sopel_casino.games.game import Step, Typed
from sopel_casino.tables import bare_words, ending, stakes
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.lifecycle import Phase
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.stacks.hands import keep_history
from sopel_casino.tables.wording import refusals, seating, stacks

IDLE_MOVES = 60
MOST_MOVES = 2000


def take(draft: Draft, step: Step[Any]) -> None:
    """Adopt a game's next state, with all that follows for chips, seats and scores."""
    table, game = draft.table, draft.table.game
    table.round.state = step.state
    if table.format.against_house:
        for seat, total in zip(table.seats, game.staked(step.state), strict=True):
            stakes.set_stake(draft, seat, total)
    for number in game.forfeited(step.state):
        seat = table.seats[number]
        if not seat.left:
            table.vacate(seat)
            stakes.forfeit(draft, seat)
    draft.news.hold(step.events)
    if outcome := game.outcome(step.state):
        ending.conclude(draft, outcome, draft.news.release())
    elif not table.awaits_computer:
        draft.relay(draft.news.release())


@contextmanager
def explaining(draft: Draft, seat: int) -> Iterator[None]:
    """Turns the game's objection into a refusal in words."""
    table = draft.table
    try:
        yield
    except Refused as refused:
        why = table.game.wording.explain(table.state, seat, refused.objection, draft.scene())
        raise Refusal(why) from None


def command(draft: Draft, request: Request) -> None:
    """A move or a question of any game, at this table."""
    table, game, verb = draft.table, draft.table.game, request.verb
    seat, words = table.seat_of(request.person.contact), " ".join(request.words).lower()
    move = game.move_for(request)
    if not table.is_dealt and (verb == "status" or (table.keeps_seed and _asks(draft, request))):
        draft.news.say(seating.describe(table, to_a_player=bool(seat)))
    elif seat and move and _follows_a_hand(table, seat, move.verb):
        _move_after_hand(draft, seat, Typed(move.verb, words))
    elif not _is_for_a_dealt_game(draft, request):
        return
    elif question := game.question_for(request):
        if table.phase is Phase.PAUSED and verb in ("status", "turn"):
            draft.news.lead_with(_("Paused."))
        typed = Typed(question.verb, words, request.bare)
        number = table.number(seat) if seat and not seat.sits_out else None
        draft.relay(game.answer(table.state, number, typed))
    elif seat and move:
        _move(draft, seat, Typed(move.verb, words, request.bare, original=request.original))
    elif seat:
        raise Refusal(refusals.no_such_move(game))


def show_time(draft: Draft, request: Request) -> None:
    table = draft.table
    if _is_for_a_dealt_game(draft, request):
        time = duration(table.round.seconds(draft.now))
        if table.phase is Phase.PAUSED:
            draft.news.say(_("This game has run for {time}, and is paused.", time=time))
        else:
            # TRANSLATORS: {time} is "3 min 5 s".
            draft.news.say(_("This game has run for {time}.", time=time))


def hint(draft: Draft, request: Request) -> None:
    table, seat = draft.table, draft.table.seat_of(request.person.contact)
    if not (_is_for_a_dealt_game(draft, request) and seat):
        return
    if not table.settings["hints"]:
        raise Refusal(refusals.HINTS_OFF)
    if table.has_chips and not table.format.against_house:
        raise Refusal(refusals.NO_HINTS_FOR_A_POT)
    number = _number_in_hand(table, seat)
    with explaining(draft, number):
        draft.relay([table.game.hint(table.state, number, draft.circumstances(seat))])


def move_computer(draft: Draft) -> None:
    table = draft.table
    if table.awaits_computer:
        take(draft, table.game.computer_move(table.state, draft.circumstances()))


def _is_for_a_dealt_game(draft: Draft, request: Request) -> bool:
    table, seat = draft.table, draft.table.seat_of(request.person.contact)
    if request.bare:
        return bare_words.counts(table, request)
    if seat and not table.is_dealt:
        raise Refusal(refusals.BETWEEN_HANDS if table.is_under_way else refusals.NOT_DEALT)
    return table.is_dealt


def _move(draft: Draft, seat: Seat, typed: Typed) -> None:
    table = draft.table
    if table.phase is Phase.PAUSED:
        raise Refusal(refusals.PAUSED)
    number = _number_in_hand(table, seat)
    with explaining(draft, number):
        step = table.game.move(table.state, number, typed, draft.circumstances(seat))
    if step.state != table.state:
        seat.moved = draft.is_move = True
        step = _ended_if_endless(draft, step)
    take(draft, step)


def _ended_if_endless(draft: Draft, step: Step[Any]) -> Step[Any]:
    """People who only draw and pass, or never go out, must not hold the table for ever."""
    game, deal = draft.table.game, draft.table.round
    deal.moves += 1
    if game.progress(step.state) != game.progress(deal.state):
        deal.moves_at_progress = deal.moves
    is_endless = deal.moves - deal.moves_at_progress >= IDLE_MOVES or deal.moves >= MOST_MOVES
    if is_endless and not game.outcome(step.state) and (last := game.give_up(step.state)):
        draft.is_timeout = True
        return Step(last.state, [*step.events, *last.events])
    return step


def _number_in_hand(table: Table, seat: Seat) -> int:
    if seat.sits_out:
        raise Refusal(stacks.NOT_IN_HAND)
    return table.number(seat)


def _asks(draft: Draft, request: Request) -> bool:
    is_chat = request.bare and not draft.table.seat_of(request.person.contact)
    return bool(draft.table.game.question_for(request)) and not is_chat


def _follows_a_hand(table: Table, seat: Seat, verb: str) -> bool:
    has_hand = table.keeps_seed and not (table.is_dealt or seat.sits_out or table.state is None)
    return has_hand and verb in table.stacked_game.moves_after_hand


def _move_after_hand(draft: Draft, seat: Seat, typed: Typed) -> None:
    table = draft.table
    with explaining(draft, table.number(seat)):
        step = table.game.move(table.state, table.number(seat), typed, draft.circumstances(seat))
    table.round.state = step.state
    draft.relay(step.events)
    keep_history(draft)
