"""A hand as lines of chat: one for each player's cards, and one for everything else."""

from collections.abc import Sequence

from sopel_casino.chat.messages import Kind
from sopel_casino.games.base import Say, Scene
from sopel_casino.games.cards import painted
from sopel_casino.games.poker import events
from sopel_casino.games.poker.names import deciding_card, hand_name
from sopel_casino.games.poker.state import Seat, State, Status
from sopel_casino.text import Ink, counted, listed, paint


def narrate(state: State, happened: Sequence[events.Public], scene: Scene) -> list[Say]:
    cause = happened[0]
    match happened[-1]:
        case events.Dealt():
            return table(state, scene)
        case events.Unopposed(winner):
            verdict = paint(f"{scene.names[winner]} wins as the last player in.", Ink.BOLD)
            return [Say(f"{_news(cause, scene)} {verdict}", kind=Kind.RESULT)]
        case events.Showdown() as showdown:
            # A last draw needs no announcing: the hands show it.
            news = "" if isinstance(cause, events.Chose) else _news(cause, scene)
            lines = [_final_hand(scene.names[i], seat) for i, seat in showdown.hands.items()]
            lines.append(f"{news} {paint(_verdict(showdown, scene), Ink.BOLD)}".lstrip())
            return [Say(line, kind=Kind.RESULT) for line in lines]
    return [Say(_news(cause, scene), prompt=waiting_for(state, scene))]


def table(state: State, scene: Scene) -> list[Say]:
    """Every hand still in, and how to draw."""
    says = [Say(hand(state, seat, scene)) for seat in state.contenders]
    prefix = scene.prefix
    how = (
        f"Cards are 1 to 5 from the left: {prefix}draw 4 5 swaps those two, {prefix}keep holds "
        f"all five, {prefix}fold gives up."
    )
    return [*says, Say(how, prompt=waiting_for(state, scene))]


def hand(state: State, seat: int, scene: Scene) -> str:
    player = state.seats[seat]
    text = _cards(scene.names[seat], player)
    if player.status is Status.CHOOSING:
        return text
    return f"{text} ({_draws(len(player.discards)) if player.in_hand else 'folded'})"


def waiting_for(state: State, scene: Scene) -> str:
    if state.over:
        return ""
    return f"Turn: {', '.join(scene.names[seat] for seat in state.choosing)}"


def _cards(name: str, seat: Seat) -> str:
    return f"{name}: {painted(seat.cards)} {hand_name(seat.value)}"


def _draws(number: int) -> str:
    return f"draws {counted(number, 'card')}" if number else "holds all five"


def _news(event: events.Public, scene: Scene) -> str:
    match event:
        case events.Chose(seat, cards_wanted, wild_is_ace):
            remark = "; the WILD becomes an ace" if wild_is_ace else ""
            return f"{scene.names[seat]} {_draws(cards_wanted)}{remark}."
        case events.Folded(seat):
            return f"{scene.names[seat]} folds."
        case events.Left(seat):
            return f"{scene.names[seat]} leaves the table."
        case events.TimedOut(seats):
            names = listed([scene.names[seat] for seat in seats])
            return f"Time is up, so {names} {'holds' if len(seats) == 1 else 'hold'} all five."
    return ""


def _final_hand(name: str, seat: Seat) -> str:
    if not seat.discards:
        return _cards(name, seat)
    remark = ", so the WILD kept is an ace" if seat.wild_is_ace else ""
    return f"{_cards(name, seat)} (took {len(seat.discards)}{remark})"


def _verdict(showdown: events.Showdown, scene: Scene) -> str:
    best = showdown.hands[showdown.winners[0]].value
    names = listed([scene.names[seat] for seat in showdown.winners])
    verb = "wins" if len(showdown.winners) == 1 else "tie and win"
    beaten = [seat.value for seat in showdown.hands.values() if seat.value < best]
    kicker = deciding_card(best, max(beaten)) if beaten else None
    remark = f"; the {kicker} decides" if kicker else ""
    return f"{names} {verb} with {hand_name(best)}{remark}."
