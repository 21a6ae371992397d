"""The next hand."""

from sopel_casino.core.phrases import Painted, Text, _, listed, ngettext, sentences
from sopel_casino.core.text import Ink
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.table import Table

_AGAIN = Painted("again", Ink.BOLD)

# TRANSLATORS: {again} is the word to type, "again", in bold.
HOW_TO_GO_ON = _("Type {again} to play on.", again=_AGAIN)
AUTO_OFF = _("{prefix}auto is off.")
AUTO_ENDED = _("You sit this hand out, and {prefix}auto is off.")
AUTO_TIMED_OUT = _("You ran out of time, so {prefix}auto is off.")
NO_NEXT_GAME = _("No game follows that one, so you are off the list.")
LEFT_THE_LIST = _("You are off the list.")
MATCH_CALLED_OFF = _("The match has no winner.")
OFF_THE_LIST = _("You are off the list for this hand.")


def next_hand_in(seconds: int) -> Text:
    return _("Next hand in {n} s.", n=seconds)


def next_lobby(table: Table) -> Text:
    names = listed(seat.nick for seat in table.people)
    if table.deals_when_ready:
        return sentences(_("In for the next hand: {names}.", names=names), how_to_follow(table))
    return _("Next hand in {n} s, with {names}.", n=table.lobby_seconds, names=names)


def how_to_follow(table: Table) -> Text:
    if table.awaited_back:
        return _(
            "Type {again} to play too; cards within {n} s.", again=_AGAIN, n=table.lobby_seconds
        )
    return _("It takes another player: type {prefix}join within {n} s.", n=table.lobby_seconds)


def is_in(seat: Seat) -> Text:
    if seat.stake:
        return ngettext(
            "{nick} is in for {n} chip.", "{nick} is in for {n} chips.", seat.stake, nick=seat.nick
        )
    # TRANSLATORS: They will play the next hand.
    return _("{nick} is in.", nick=seat.nick)


def in_for_next(table: Table, seat: Seat) -> Text:
    news = _("You are in for the next game.")
    if stake := table.ante or seat.next_bet or seat.bet:
        news = ngettext(
            "You are in for the next game, for {n} chip.",
            "You are in for the next game, for {n} chips.",
            stake,
        )
    more = ngettext(
        "That holds for {n} hand on {prefix}auto.",
        "That holds for all {n} hands on {prefix}auto.",
        seat.auto,
    )
    return sentences(news, more if seat.auto > 1 else "", _("{prefix}auto off takes that back."))


def on_the_list(table: Table, seat: Seat) -> Text:
    news = _("The next game has a seat for you.")
    if stake := table.ante or seat.bet:
        news = ngettext(
            "The next game has a seat for you, and will take {n} chip.",
            "The next game has a seat for you, and will take {n} chips.",
            stake,
        )
    return sentences(news, _("{prefix}leave takes you off the list."))


def auto_on(hands: int) -> Text:
    return ngettext(
        "You are in for the next hand. {prefix}auto off ends that.",
        "You are in for the next {n} hands. {prefix}auto off ends that.",
        hands,
    )


def leaves_match(nick: str) -> Text:
    return _("{nick} leaves the match.", nick=nick)
