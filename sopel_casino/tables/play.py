"""A round from its deal on: moves, questions and hints.

The game makes each step, and `take` adopts it with all that follows for chips and seats. The step
that brings an outcome goes on to `ending`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from sopel_casino.core.commands import Command
from sopel_casino.core.messages import Kind
from sopel_casino.core.people import Request
from sopel_casino.core.phrases import ENGLISH, Refusal, Text, _, duration, sentences
from sopel_casino.core.text import plain
from sopel_casino.games.commands import HAND
from sopel_casino.games.events import Refused, SeatEvent
from sopel_casino.games.game import Step, Typed
from sopel_casino.tables import describing, ending, stakes, tips
from sopel_casino.tables.change import Change
from sopel_casino.tables.clocks import is_unhurried
from sopel_casino.tables.meaning import Meaning
from sopel_casino.tables.options import CHANNEL_OPTIONS
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.series import no_such_move
from sopel_casino.tables.table import PAUSE_SECONDS, Cue, Phase, Table

IDLE_MOVES = 60
MOST_MOVES = 2000
MOVES_A_LINE = 3
_FULL_LINE = 90
"""Characters. One more move and a prompt then bring a line to about 200."""
BETWEEN_HANDS = _("No hand is being played. {prefix}status shows the table.")
NOT_DEALT = _("The cards are not dealt yet. They come soon, or on {prefix}start.")
PAUSED = _(
    "The game is paused, for {time} at most. An operator resumes it with {prefix}upause.",
    time=duration(PAUSE_SECONDS),
)


def deal(change: Change) -> None:
    table, game = change.table, change.table.game
    if table.phase is Phase.INTERVAL and ending.close_if_off(change):
        return
    hand = table.series.line_up(change)
    if hand is None:
        return
    for news in () if table.guest else change.books.opening_news(table.channel, game.name):
        change.news.say(news, Kind.RESULT)
    table.round.started_at, table.round.paused_at = change.now, None
    table.deals_when_ready = False
    table.stop_votes = frozenset()
    for seat in table.seats:
        seat.alibi = seat.alibi if seat.away else None
    table.enter(Cue.DEAL)
    tips.count_deal(change)
    settings, limit = dict(hand.settings), game.lobby.turn_setting
    if table.has_chips and limit and not settings[limit]:  # no stake may wait for ever
        settings[limit] = CHANNEL_OPTIONS[limit].default
    take(change, game.deal(table.variant, settings, hand.entrants, hand.key))


def take(change: Change, step: Step[Any]) -> None:
    """Adopt a game's next state, with all that follows for chips, seats and scores."""
    table, game = change.table, change.table.game
    table.round.state = step.state
    if table.format.against_house:
        view = game.view(step.state, None, change.circumstances())
        for seat, seen in zip(table.seats, view.seats, strict=True):
            stakes.set_stake(change, seat, seen.bet)
    for number in game.forfeited(step.state):
        seat = table.seats[number]
        if not seat.left:
            table.vacate(seat)
            stakes.forfeit(change, seat)
    change.events += step.events
    change.news.hold(step.events)
    if outcome := game.outcome(step.state):
        ending.conclude(change, outcome, change.news.release())
    elif not table.awaits_computer:
        change.relay(change.news.release())
        tips.add(change)


@contextmanager
def explaining(change: Change, seat: int) -> Iterator[None]:
    """Turns the game's objection into a refusal in words."""
    table = change.table
    try:
        yield
    except Refused as refused:
        why = table.game.wording.explain(table.state, seat, refused.objection, change.scene())
        raise Refusal(why) from None


def command(change: Change, request: Request, meaning: Meaning) -> None:
    """A move or a question of any game, at this table."""
    table, game, verb = change.table, change.table.game, request.verb
    seat, words = table.seat_of(request.person.contact), " ".join(request.words).lower()
    move, question = meaning
    if seat and move and table.series.move_after_hand(change, seat, move.verb):
        return
    asks_about_table = question and (question is not HAND or table.keeps_seed)
    if not table.is_dealt and (verb == "status" or asks_about_table):
        change.news.say(describing.describe(table, to_a_player=bool(seat)))
    elif not _is_for_a_dealt_game(change, request, move):
        return
    elif question:
        if table.phase is Phase.PAUSED and verb in ("status", "turn"):
            change.news.lead_with(_("Paused."))
        typed = Typed(question.verb, words, request.bare)
        number = table.number(seat) if seat and not seat.sits_out else None
        change.relay(game.answer(table.state, number, typed))
    elif seat and move:
        _move(change, seat, Typed(move.verb, words, request.bare, original=request.original))
    elif seat:
        raise Refusal(no_such_move(table))


def show_time(change: Change, request: Request) -> None:
    table = change.table
    if not _is_for_a_dealt_game(change, request):
        return
    time, seat = duration(table.round.seconds(change.now)), table.seat_of(request.person.contact)
    # TRANSLATORS: {time} is "3 min 5 s".
    text: Text = _("This game has run for {time}.", time=time)
    if table.phase is Phase.PAUSED:
        text = _("This game has run for {time}, and is paused.", time=time)
    change.news.say(sentences(_own_clock(change, seat) if seat else "", text))


def _own_clock(change: Change, seat: Seat) -> Text:
    table, clocks = change.table, change.clocks
    if not table.waiting().reserve or is_unhurried(table):
        return ""
    left = clocks.turn_left(table) if seat in table.awaited else table.waiting().seconds
    return _(
        "{nick} has {time} for a move, and {reserve} in reserve.",
        nick=seat.nick,
        time=duration(left),
        reserve=duration(clocks.reserve(table, seat)),
    )


def hint(change: Change, request: Request) -> None:
    table, seat = change.table, change.table.seat_of(request.person.contact)
    if not (_is_for_a_dealt_game(change, request) and seat):
        return
    if not table.settings["hints"]:
        raise Refusal(_("Hints are off in this channel."))
    if table.has_chips and not table.format.against_house:
        raise Refusal(_("There are no hints when you play for each other's chips."))
    number = _number_in_hand(table, seat)
    with explaining(change, number):
        change.relay([table.game.hint(table.state, number, change.circumstances(seat))])


def move_computer(change: Change) -> None:
    """Its move shares a line with those before it, until that is full or the result comes."""
    table, news = change.table, change.news
    if not table.awaits_computer:
        return
    step = table.game.computer_move(table.state, change.circumstances())
    if news.untold.moves and table.game.outcome(step.state):
        _tell_so_far(change)
    take(change, step)
    if table.awaits_computer and not all(isinstance(event, SeatEvent) for event in step.events):
        news.count_move()
        if news.untold.moves == MOVES_A_LINE or _length_so_far(change) > _FULL_LINE:
            _tell_so_far(change)


def _length_so_far(change: Change) -> int:
    """In English, so that every language has the same lines."""
    public = [say.text for say in change.word(change.news.untold.events) if say.seat is None]
    return len(plain(ENGLISH.say(public[-1]))) if public else 0


def _tell_so_far(change: Change) -> None:
    """Without a prompt, since a computer is next."""
    says = [replace(say, prompt="") for say in change.word(change.news.release())]
    change.news.relay(says, change.table.seats)
    tips.add(change)


def _is_for_a_dealt_game(change: Change, request: Request, move: Command | None = None) -> bool:
    table, seat = change.table, change.table.seat_of(request.person.contact)
    if request.bare and move:
        return _bare_word_counts(table, request, move)
    if seat and not table.is_dealt:
        raise Refusal(BETWEEN_HANDS if table.is_under_way else NOT_DEALT)
    return table.is_dealt


def _move(change: Change, seat: Seat, typed: Typed) -> None:
    table = change.table
    if table.phase is Phase.PAUSED:
        raise Refusal(PAUSED)
    number = _number_in_hand(table, seat)
    with explaining(change, number):
        step = table.game.move(table.state, number, typed, change.circumstances(seat, typed=True))
    if step.state != table.state:
        seat.moved = change.is_move = True
        step = _ended_if_endless(change, step)
    take(change, step)
    if change.clocks.has_warned(table, seat):
        change.news.insist(seat)


def _ended_if_endless(change: Change, step: Step[Any]) -> Step[Any]:
    """People who only draw and pass, or never go out, must not hold the table for ever."""
    game, deal = change.table.game, change.table.round
    deal.moves += 1
    if game.outcome(step.state):
        return step
    if game.waiting(step.state).progress != game.waiting(deal.state).progress:
        deal.moves_at_progress = deal.moves
    is_endless = deal.moves - deal.moves_at_progress >= IDLE_MOVES or deal.moves >= MOST_MOVES
    if is_endless and (last := game.end_now(step.state)):
        change.is_timeout = True
        return Step(last.state, [*step.events, *last.events])
    return step


def _number_in_hand(table: Table, seat: Seat) -> int:
    if seat.sits_out:
        raise Refusal(_("You are not in this hand."))
    return table.number(seat)


def _bare_word_counts(table: Table, request: Request, move: Command) -> bool:
    """Only a player's move does, and an everyday word only on their turn."""
    seat = table.seat_of(request.person.contact)
    if seat is None or not table.is_dealt:
        return False
    if request.bare_word in move.on_turn:
        return table.number(seat) in table.waiting().seats
    return table.game.commands.takes_bare_words
