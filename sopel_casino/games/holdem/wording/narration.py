"""A hand as lines of chat: one for each action, and two or so for a showdown."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sopel_casino.core.messages import Kind
from sopel_casino.core.phrases import Painted, Text, _, listed, sections, sentences
from sopel_casino.core.text import Ink
from sopel_casino.games.cards import painted
from sopel_casino.games.events import Event
from sopel_casino.games.holdem import events
from sopel_casino.games.holdem.state import State, Verb, blind_seats
from sopel_casino.games.holdem.wording import advice, display
from sopel_casino.games.holdem.wording.names import deciding_card, hand_name, highest_first
from sopel_casino.games.wording import Say

_PER_LINE = 3


def narrate(state: State, happened: Sequence[Event], names: Sequence[str]) -> list[Say]:
    """Private lines come first, so that a player has their cards by the time of the prompt."""
    says = [say for event in happened if (say := _aside(event, state, names))]
    lines = list(_streets(state, happened, names))
    has_board = any(isinstance(event, events.BoardDealt) for event in happened)
    if any(isinstance(event, events.Ended | events.Shown) for event in happened):
        if lines and not has_board and any(seat.shown for seat in state.seats):
            lines[-1] = sections(lines[-1], display.board(state.board))
        return says + [Say(line, kind=Kind.RESULT) for line in _result(lines, happened, names)]
    if lines:
        says += map(Say, lines[:-1])
        says.append(Say(lines[-1], prompt=display.prompt(state, names, with_board=not has_board)))
    return says


def _aside(event: Event, state: State, names: Sequence[str]) -> Say | None:
    match event:
        case events.Holding():
            return display.holding(event)
        case events.FoldWaits(seat):
            return Say(_("You will fold when your turn comes."), seat)
        case events.Hinted(seat, decision):
            return Say(advice.hint(state, seat, decision), seat)
        case events.Asked(topic):
            return Say(display.answer(topic, state, names))
    return None


def _streets(state: State, happened: Sequence[Event], names: Sequence[str]) -> Iterator[Text]:
    """Moves in a row share a line, which ends once it has shown a board and reached another."""
    line: Text = ""
    news: list[Text] = []
    for event in happened:
        if isinstance(event, events.BoardDealt):
            if line:
                yield sections(line, sentences(*news))
                news = []
            line, news = sections(sentences(*news), display.board(event.board)), []
        else:
            news.append(_news(event, state, names))
    if last := sections(line, sentences(*news)):
        yield last


def _news(event: Event, state: State, names: Sequence[str]) -> Text:
    match event:
        case events.Dealt():
            return _deal(event, state, names)
        case events.Acted():
            return _action(event, names[event.action.seat])
        case events.SatOut(seat):
            return _("{nick} sits out until they type {prefix}back.", nick=names[seat])
        case events.CameBack(seat):
            return _("{nick} is back.", nick=names[seat])
        case events.Left(seat, folds=True):
            return _("{nick} folds and leaves the table.", nick=names[seat])
        case events.Left(seat, plays_on=True):
            return _("{nick} leaves the table, but the all-in hand plays on.", nick=names[seat])
        case events.Left(seat):
            return _("{nick} leaves the table.", nick=names[seat])
        case events.Returned(seat, n):
            return _("{nick} takes back {n} that nobody called.", nick=names[seat], n=n)
    return ""


def _deal(event: events.Dealt, state: State, names: Sequence[str]) -> Text:
    small, big = blind_seats(len(state.seats))
    # TRANSLATORS: {name} pays the small blind, {small}, and {other} the big one.
    opening = _(
        "Hand {n}: {nick} has the button. Blinds: {name} {small}, {other} {big}.",
        n=state.number,
        nick=names[state.button],
        name=names[small],
        small=event.small,
        other=names[big],
        big=event.big,
    )
    how = _(
        "On your turn type {prefix}check, {prefix}call, {prefix}bet {n}, {prefix}raise {n} or "
        "{prefix}fold.",
        n=2 * state.blinds.big,
    )
    return sentences(opening, how if state.number == 1 else "")


def _action(event: events.Acted, nick: str) -> Text:
    action = event.action
    match action.verb:
        case Verb.FOLD if event.timed_out:
            return _("{nick} runs out of time and folds.", nick=nick)
        case Verb.FOLD:
            return _("{nick} folds.", nick=nick)
        case Verb.CHECK if event.timed_out:
            return _("{nick} runs out of time and checks.", nick=nick)
        case Verb.CHECK:
            return _("{nick} checks.", nick=nick)
        case Verb.CALL if event.all_in:
            return _("{nick} calls {n} and is all in.", nick=nick, n=action.added)
        case Verb.CALL:
            # TRANSLATORS: They match the bet, with {n} chips.
            return _("{nick} calls {n}.", nick=nick, n=action.added)
    if action.price and event.all_in:
        return _("{nick} raises to {n} and is all in.", nick=nick, n=action.to)
    if action.price:
        return _("{nick} raises to {n}.", nick=nick, n=action.to)
    if event.all_in:
        return _("{nick} bets {n} and is all in.", nick=nick, n=action.to)
    return _("{nick} bets {n}.", nick=nick, n=action.to)


def _result(lines: list[Text], happened: Sequence[Event], names: Sequence[str]) -> list[Text]:
    hands = [_shown(event, names) for event in happened if isinstance(event, events.Shown)]
    pots = [event for event in happened if isinstance(event, events.Awarded)]
    awards = [_award(event, before, names) for before, event in pairwise([None, *pots]) if event]
    if not hands:  # a pot that nobody fought for needs no line of its own
        awards[:1] = [sentences(*lines[-1:], *awards[:1])]
        lines = lines[:-1]
    showdown = [sections(*hands[at : at + _PER_LINE]) for at in range(0, len(hands), _PER_LINE)]
    showdown += [sentences(*awards[at : at + _PER_LINE]) for at in range(0, len(awards), _PER_LINE)]
    if len(showdown) > 1 and len(hands) % _PER_LINE and len(awards) == 1:
        showdown[-2:] = [sections(*showdown[-2:])]  # the last line of hands has room
    lines += showdown
    for event in happened:
        if isinstance(event, events.Ended):
            lines[-1] = sections(lines[-1], display.stacks(event.stacks, names))
    return lines


def _shown(event: events.Shown, names: Sequence[str]) -> Text:
    nick, cards = names[event.player], painted(highest_first(event.cards))
    return _("{nick} shows {cards}: {hand}", nick=nick, cards=cards, hand=hand_name(event.strength))


def _award(event: events.Awarded, before: events.Awarded | None, names: Sequence[str]) -> Text:
    n = sum(event.shares.values())
    if event.pots == 1:
        # TRANSLATORS: Each pot is the object of "wins" or "share".
        pot = _("the pot of {n}", n=n)
    else:
        pot = _("a side pot of {n}", n=n) if event.pot else _("the main pot of {n}", n=n)
    nick = names[next(iter(event.shares))]
    is_named_already = (
        before and len(event.shares) == 1 and before.shares.keys() == event.shares.keys()
    )
    if not event.strength or is_named_already:
        return Painted(_("{nick} wins {pot}.", nick=nick, pot=pot), Ink.BOLD)
    hand = hand_name(event.strength)
    if len(event.shares) == 1:
        # TRANSLATORS: "bob wins the pot of 120 with a pair of kings."
        verdict = _("{nick} wins {pot} with {hand}.", nick=nick, pot=pot, hand=hand)
    else:
        shares = (_("{name} ({n})", name=names[i], n=share) for i, share in event.shares.items())
        verdict = _("{names} share {pot} with {hand}.", names=listed(shares), pot=pot, hand=hand)
    kicker = deciding_card(event.strength, event.runner_up)
    return sentences(Painted(verdict, Ink.BOLD), kicker and _("The {rank} decides.", rank=kicker))
