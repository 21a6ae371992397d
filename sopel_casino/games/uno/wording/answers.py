"""Replies to questions, and help."""

from collections.abc import Callable

from sopel_casino.games.base import Scene
from sopel_casino.games.uno.state import State
from sopel_casino.games.uno.wording import display
from sopel_casino.text import unhighlighted


def _top(state: State, scene: Scene) -> str:
    top = display.show_top(state)
    return f"{top}, colour to come" if state.owes_colour else top


def _order(state: State, scene: Scene) -> str:
    names = (unhighlighted(scene.names[seat]) for seat in state.order_from(state.turn))
    return f"Order of play: {', '.join(names)}"


def _count(state: State, scene: Scene) -> str:
    counts = (
        f"{unhighlighted(scene.names[seat])} {len(state.seats[seat].hand)}"
        for seat in state.order_from(state.turn)
    )
    return f"Cards held: {', '.join(counts)} | Deck: {len(state.deck)}"


def _stats(state: State, scene: Scene) -> str:
    tally = state.tally
    return (
        f"This game: played {tally.played}, drawn {tally.drawn}, passes {tally.passes}, "
        f"skips and reverses {tally.skips_and_reverses}, draw cards {tally.draw_cards}, "
        f"wilds {tally.wilds}"
    )


PUBLIC: dict[str, Callable[[State, Scene], str]] = {
    "top": _top,
    "card": _top,
    "turn": display.show_turn,
    "status": display.prompt,
    "order": _order,
    "count": _count,
    "stats": _stats,
}


def help_lines(prefix: str) -> list[str]:
    lines = (
        "UNO: match the top card's colour, number or action, and be first to run out. "
        "!uno opens a game (add classic, official or quick), jo joins, !aijoin adds the computer, "
        "!start deals, !uwait waits longer.",
        "Moves: pl b4 plays blue 4 (rs skip, gr reverse, yd draw two, w red wild, wd red wild draw "
        "four), dr draws, pa passes, co b picks a colour, UNO calls it, !challenge doubts a draw "
        "four or catches a missed call.",
        "Ask: ca your cards, cd top card, tu turn, od order, ct counts, st statistics, ti time, "
        "!hint advice. !leave leaves, !stop stops. Scores: !unowon, !unotop10, !utop, !ustats.",
    )
    return [line.replace("!", prefix) for line in lines]
