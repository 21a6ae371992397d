"""The public events, a sentence each."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from sopel_casino.games.events import Event
from sopel_casino.games.uno import events
from sopel_casino.games.uno.wording.display import show_card_named, show_colour
from sopel_casino.phrases import Painted, Text, _, ngettext, sentences
from sopel_casino.text import Ink

_UNO = Painted(_("UNO!"), Ink.BOLD)


def story(happened: Sequence[Event], names: Sequence[str]) -> Text:
    told: list[Text] = []
    for in_vain, group in groupby(_effects_before_calls(happened), _drew_in_vain):
        run = list(group)
        draws = Counter(event.seat for event in run if isinstance(event, events.Passed))
        if in_vain and len(draws) < len(run):
            told.append(_("Nothing fits for a while."))
            told += (
                ngettext("{nick} draws {n} card.", "{nick} draws {n} cards.", n, nick=names[seat])
                for seat, n in draws.items()
            )
        else:
            told += (_sentence(event, names) for event in run)
    return sentences(*told)


def _drew_in_vain(event: Event) -> bool:
    return isinstance(event, events.Passed) and event.drew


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
        case events.Played(seat):
            return _played(event, names[seat])
        case events.ColourNamed(seat, colour):
            return _("{nick} picks {colour}.", nick=names[seat], colour=show_colour(colour))
        case events.ColourPicked(seat, colour):
            return _("I pick {colour} for {name}.", colour=show_colour(colour), name=names[seat])
        case events.Passed(seat, drew=True):
            return _("{nick} draws and passes.", nick=names[seat])
        case events.Passed(seat):
            return _("{nick} finds nothing to draw and passes.", nick=names[seat])
        case events.Skipped(seat):
            return _("{nick} is skipped.", nick=names[seat])
        case events.Reversed():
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


def _played(event: events.Played, nick: str) -> Text:
    card, colour = show_card_named(event.card), show_colour(event.colour)
    if colour and event.after_drawing:
        return _(
            "{nick} draws, then plays {card} and picks {colour}.",
            nick=nick,
            card=card,
            colour=colour,
        )
    if colour:
        return _("{nick} plays {card} and picks {colour}.", nick=nick, card=card, colour=colour)
    if event.after_drawing:
        return _("{nick} draws, then plays {card}.", nick=nick, card=card)
    return _("{nick} plays {card}.", nick=nick, card=card)


def _seating(event: Event, names: Sequence[str]) -> Text:
    match event:
        case events.TimedOut(seat):
            return _("{nick} is out of time.", nick=names[seat])
        case events.Resumed(seat):
            return _("{nick} is back and draws.", nick=names[seat])
        case events.PassedOver(seat, count=0):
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
            return _("{nick} goes out first. Play goes on.", nick=names[seat])
        case events.WentOut(seat, place=2):
            return _("{nick} goes out second. Play goes on.", nick=names[seat])
    raise TypeError(f"No wording for {type(event).__name__}")
