"""The public events, a sentence each."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from sopel_casino.core.phrases import Painted, Text, _, listed, ngettext, sentences
from sopel_casino.core.text import Ink
from sopel_casino.games.events import Event
from sopel_casino.games.uno import events
from sopel_casino.games.uno.wording.display import show_card, show_card_named, show_colour

_UNO = Painted(_("UNO!"), Ink.BOLD)
_LONG_RUN = 4
"""From this many cards in one line, only the last is spelled out."""


def story(happened: Sequence[Event], names: Sequence[str], computers: Collection[int]) -> Text:
    plays = [event for event in happened if isinstance(event, events.Played)]
    covered = plays[:-1] if len(plays) >= _LONG_RUN else []
    told: list[Text] = []
    for in_vain, group in groupby(_effects_before_calls(happened), _drew_in_vain):
        if in_vain:
            passes = [event for event in group if isinstance(event, events.Passed)]
            told += _passes(passes, names, computers)
            continue
        for event in group:
            if isinstance(event, events.Played):
                brief = any(event is play for play in covered)
                told.append(_played(event, names[event.seat], brief=brief))
            else:
                told.append(_sentence(event, names))
    return sentences(*told)


def _passes(
    run: Sequence[events.Passed], names: Sequence[str], computers: Collection[int]
) -> Iterator[Text]:
    """Players who drew and passed, one after another."""
    draws: Counter[int] = Counter()
    for event in run:
        draws[event.seat] += event.drew
    if len(draws) < len(run):
        yield _("Nothing fits for a while.")
        for seat, n in draws.items():
            yield ngettext("{nick} draws {n} card.", "{nick} draws {n} cards.", n, nick=names[seat])
        return
    for alike, group in groupby(run, lambda event: event.seat in computers and event.drew == 1):
        passes = list(group)
        if alike and len(passes) > 1:
            yield _("{names} draw and pass.", names=listed(names[event.seat] for event in passes))
        else:
            yield from (_sentence(event, names) for event in passes)


def _drew_in_vain(event: Event) -> bool:
    return isinstance(event, events.Passed) and event.drew > 0


def _effects_before_calls(happened: Sequence[Event]) -> list[Event]:
    """A call of UNO must not come between a card and what it does."""
    ordered: list[Event] = []
    for event in happened:
        is_effect = isinstance(event, events.Skipped | events.Reversed | events.Took)
        if is_effect and ordered and isinstance(ordered[-1], events.Called):
            ordered.insert(-1, event)
        else:
            ordered.append(event)
    return ordered


def _sentence(event: Event, names: Sequence[str]) -> Text:
    match event:
        case events.Started(card):
            return _("The cards are dealt. The first is {card}.", card=show_card_named(card))
        case events.ColourNamed(seat, colour):
            return _("{nick} picks {colour}.", nick=names[seat], colour=show_colour(colour))
        case events.ColourPicked(seat, colour):
            return _("I pick {colour} for {name}.", colour=show_colour(colour), name=names[seat])
        case events.Passed(seat, drew=0):
            return _("{nick} finds nothing to draw and passes.", nick=names[seat])
        case events.Passed(seat, drew=1):
            return _("{nick} draws and passes.", nick=names[seat])
        case events.Passed(seat, drew):
            return ngettext(
                "{nick} draws {n} card and passes.",
                "{nick} draws {n} cards and passes.",
                drew,
                nick=names[seat],
            )
        case events.Swapped(seat, other, gave, got):
            # TRANSLATORS: They give {n} cards and get {got}.
            return ngettext(
                "{nick} swaps hands with {other}, {n} card for {got}.",
                "{nick} swaps hands with {other}, {n} cards for {got}.",
                gave,
                nick=names[seat],
                other=names[other],
                got=got,
            )
        case events.HandsPassed():
            return _("Every hand passes to the next player.")
        case events.Skipped(seat):
            return _("{nick} is skipped.", nick=names[seat])
        case events.Reversed():
            # TRANSLATORS: The direction of play reverses.
            return _("Play turns around.")
        case events.Took(seat, count, loses_turn=True):
            return ngettext(
                "{nick} takes {n} card and is skipped.",
                "{nick} takes {n} cards and is skipped.",
                count,
                nick=names[seat],
            )
        case events.Took(seat, count):
            return ngettext(
                "{nick} takes {n} card.", "{nick} takes {n} cards.", count, nick=names[seat]
            )
        case events.Called(seat):
            # TRANSLATORS: {uno} is "UNO!".
            return _("{nick} calls {uno}", nick=names[seat], uno=_UNO)
        case events.Caught(seat, by):
            return _("{nick} catches {other} not calling UNO.", nick=names[by], other=names[seat])
        case events.Challenged(seat, by, bluffed=True):
            return _(
                "{nick} challenges {other} and it was a bluff.", nick=names[by], other=names[seat]
            )
        case events.Challenged(seat, by):
            return _(
                "{nick} challenges {other} and the card was legal.",
                nick=names[by],
                other=names[seat],
            )
        case events.Reshuffled():
            return _("The discards are shuffled into a new deck.")
        case events.Ended():
            return ""
    return _seating(event, names)


def _played(event: events.Played, nick: str, *, brief: bool) -> Text:
    card = show_card(event.card) if brief else show_card_named(event.card)
    colour = show_colour(event.colour)
    if colour and event.drew > 1:
        return ngettext(
            "{nick} draws {n} card, then plays {card} and picks {colour}.",
            "{nick} draws {n} cards, then plays {card} and picks {colour}.",
            event.drew,
            nick=nick,
            card=card,
            colour=colour,
        )
    if event.drew > 1:
        return ngettext(
            "{nick} draws {n} card, then plays {card}.",
            "{nick} draws {n} cards, then plays {card}.",
            event.drew,
            nick=nick,
            card=card,
        )
    if colour and event.drew:
        return _(
            "{nick} draws, then plays {card} and picks {colour}.",
            nick=nick,
            card=card,
            colour=colour,
        )
    if colour:
        return _("{nick} plays {card} and picks {colour}.", nick=nick, card=card, colour=colour)
    if event.drew:
        return _("{nick} draws, then plays {card}.", nick=nick, card=card)
    return _("{nick} plays {card}.", nick=nick, card=card)


def _seating(event: Event, names: Sequence[str]) -> Text:
    match event:
        case events.TimedOut(seat):
            return _("{nick} is out of time.", nick=names[seat])
        case events.Resumed(seat):
            return _("{nick} is back and draws.", nick=names[seat])
        case events.PassedOver(seat, count=0):
            # TRANSLATORS: They were too slow, and the next player has moved.
            return _("{nick} is passed over.", nick=names[seat])
        case events.PassedOver(seat, count):
            return ngettext(
                "{nick} is passed over and takes {n} card.",
                "{nick} is passed over and takes {n} cards.",
                count,
                nick=names[seat],
            )
        case events.Left(seat, idle=True):
            return _("{nick} loses the seat.", nick=names[seat])
        case events.Left(seat):
            return _("{nick} leaves the game.", nick=names[seat])
        case events.Joined(seat, count, again=True):
            return ngettext(
                "{nick} is back with {n} card.",
                "{nick} is back with {n} cards.",
                count,
                nick=names[seat],
            )
        case events.Joined(seat, count):
            return ngettext(
                "{nick} joins with {n} card.",
                "{nick} joins with {n} cards.",
                count,
                nick=names[seat],
            )
        case events.WentOut(seat, place=1):
            # TRANSLATORS: They have played their last card.
            return _("{nick} goes out first. Play goes on.", nick=names[seat])
        case events.WentOut(seat, place=2):
            return _("{nick} goes out second. Play goes on.", nick=names[seat])
    raise TypeError(f"No wording for {type(event).__name__}")
