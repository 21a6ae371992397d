"""Events as lines. However much happened, the channel gets one line and each seat what it needs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from sopel_casino.chat.messages import Kind
from sopel_casino.games.base import Say, Scene
from sopel_casino.games.uno import events, scoring
from sopel_casino.games.uno.cards import Cards
from sopel_casino.games.uno.state import Ending, State
from sopel_casino.games.uno.wording import display
from sopel_casino.text import Ink, counted, listed, paint

_PLACES = ("first", "second", "third")
_CAUSES = (events.Started, events.Played, events.ColourNamed, events.ColourPicked)
_UNO = paint("UNO!", Ink.BOLD)


def narrate(state: State, happened: Sequence[events.Event], scene: Scene) -> list[Say]:
    """The lines for the events that led to `state`."""
    story = _story([event for event in happened if isinstance(event, events.TableEvent)], scene)
    secrets = [
        event
        for event in happened
        if isinstance(event, events.SeatEvent) and not state.seats[event.seat].computer
    ]
    shown = [_shown(event, scene) for event in secrets if isinstance(event, events.Shown)]
    if state.ending:
        return [*shown, Say(f"{story} {_result(state, scene)}".strip(), kind=Kind.RESULT)]
    moved_on = any(isinstance(event, events.Prompted) for event in happened)
    public = [Say(story, prompt=display.prompt(state, scene) if moved_on else "")] if story else []
    return [*public, *shown, *_hands(state, secrets, scene)]


def _story(happened: Sequence[events.TableEvent], scene: Scene) -> str:
    parts = []
    for in_vain, group in groupby(happened, lambda e: isinstance(e, events.Passed) and e.drew):
        run = list(group)
        draws = Counter(event.seat for event in run if isinstance(event, events.Passed))
        if in_vain and len(draws) < len(run):
            each = [f"{scene.names[seat]} draws {count}" for seat, count in draws.items()]
            parts.append(f"Nothing fits while {listed(each)}.")
        else:
            parts.append(_sentences(run, scene.names))
    return " ".join(parts)


def _sentences(happened: Sequence[events.TableEvent], names: Sequence[str]) -> str:
    sentences: list[str] = []
    cause = None  # The sentence that a card's effects continue, ahead of a call of UNO.
    for event in happened:
        clause = _clause(event, names)
        follows = isinstance(event, events.Skipped | events.Reversed | events.Took)
        if follows and cause is not None:
            sentences[cause] = f"{sentences[cause][:-1]}, {clause}"
            continue
        if not isinstance(event, events.Called):
            cause = len(sentences) if isinstance(event, _CAUSES) else None
        sentences.append(clause)
    return " ".join(sentences)


def _clause(event: events.TableEvent, names: Sequence[str]) -> str:
    match event:
        case events.Started(card):
            return f"The cards are dealt. The first is {display.show_card_named(card)}."
        case events.Played(seat, card, colour, after_drawing):
            plays = "draws, then plays" if after_drawing else "plays"
            picks = f" and picks {display.show_colour(colour)}" if colour else ""
            return f"{names[seat]} {plays} {display.show_card_named(card)}{picks}."
        case events.ColourNamed(seat, colour):
            return f"{names[seat]} picks {display.show_colour(colour)}."
        case events.ColourPicked(seat, colour):
            return f"I pick {display.show_colour(colour)} for {names[seat]}."
        case events.Passed(seat, drew):
            return f"{names[seat]} {'draws' if drew else 'finds nothing to draw'} and passes."
        case events.Skipped(seat):
            return f"{names[seat]} is skipped."
        case events.Reversed():
            return "play turns around."
        case events.Took(seat, count, loses_turn):
            skipped = " and is skipped" if loses_turn else ""
            return f"{names[seat]} takes {counted(count, 'card')}{skipped}."
        case events.Called(seat):
            return f"{names[seat]} calls {_UNO}"
        case events.Caught(seat, by):
            return f"{names[by]} catches {names[seat]} not calling UNO."
        case events.Challenged(seat, by, bluffed):
            verdict = "it was a bluff" if bluffed else "the card was legal"
            return f"{names[by]} challenges {names[seat]} and {verdict}."
        case events.Reshuffled():
            return "The discards are shuffled into a new deck."
        case events.TimedOut(seat):
            return f"{names[seat]} is out of time."
        case events.Resumed(seat):
            return f"{names[seat]} is back and draws."
        case events.PassedOver(seat, count):
            takes = f" and takes {counted(count, 'card')}" if count else ""
            return f"{names[seat]} is passed over{takes}."
        case events.Left(seat, idle):
            return f"{names[seat]} {'loses the seat' if idle else 'leaves the game'}."
        case events.Joined(seat, count, again):
            return f"{names[seat]} {'is back' if again else 'joins'} with {counted(count, 'card')}."
        case events.WentOut(seat, place):
            return f"{names[seat]} goes out {_PLACES[place - 1]}. Play goes on."
    raise TypeError(f"No wording for {type(event).__name__}")


def _shown(event: events.Shown, scene: Scene) -> Say:
    return Say(f"{scene.names[event.attacker]} held {display.show_cards(event.hand)}", event.seat)


def _hands(state: State, secrets: Sequence[events.SeatEvent], scene: Scene) -> Iterator[Say]:
    """One line for each seat with a new hand or a new decision, the awaited seat first."""
    due = {
        event.seat
        for event in secrets
        if isinstance(event, events.Dealt)
        or (isinstance(event, events.Prompted) and event.seat == state.awaited)
    }
    drawn: dict[int, Cards] = {}
    for event in secrets:
        if isinstance(event, events.Drew):
            drawn[event.seat] = drawn.get(event.seat, ()) + event.cards
    for seat in sorted({*due, *drawn}, key=lambda seat: (seat != state.awaited, seat)):
        hand = display.hand_line(state, seat, scene)
        if seat not in drawn:
            yield hand
        elif seat in due or seat != state.turn:
            yield replace(hand, text=f"{_drew(drawn[seat])} | {hand.text}")
        else:
            yield Say(f"{_drew(drawn[seat])} | {display.show_choices(state, seat, scene)}", seat)


def _drew(cards: Cards) -> str:
    return f"You drew {display.show_cards(cards) if cards else 'nothing: no cards are left'}."


def _result(state: State, scene: Scene) -> str:
    winner = scoring.winner(state)
    if winner is None:
        why = "Everyone timed out" if state.ending is Ending.ABANDONED else "Nobody can move"
        lowest = listed([scene.names[seat] for seat in scoring.lowest_hands(state)])
        return f"{why}, so the game ends unscored. Lowest hand: {lowest}."
    wins = paint(f"{scene.names[winner]} wins", Ink.BOLD)
    if state.ending is Ending.WALKOVER:
        return f"{wins} as the last player left, for no points."
    (_, points), *runners_up = scoring.points(state).items()
    bonus = state.rules.win_bonus
    parts = f" ({state.card_points:,} in cards + {bonus:,} bonus)" if bonus else ""
    sentences = [f"{wins} with {counted(points, 'point')}{parts}!"]
    for place, (seat, points) in zip(_PLACES[1:], runners_up, strict=False):
        sentences.append(f"{scene.names[seat]} is {place} with {points}.")
    return " ".join(sentences)
