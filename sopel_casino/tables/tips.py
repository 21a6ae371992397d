"""Teaching a player their first games, without a line more.

A learner's private line ends with how to move, and with one lesson that they have not had. Where
cards lie face up there is no private line, and the public prompt, which has the moves, takes only
the lesson. Delivery leaves out a tip that would make its line spill into another.
"""

from collections.abc import Mapping, Sequence

from sopel_casino.core.phrases import Text, _, sentences
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat

# TRANSLATORS: Keep `casino me tips off`.
_HOW_TO_END = {"tips": _("{prefix}casino me tips off ends these tips.")}


def count_deal(change: Change) -> None:
    for seat in change.table.dealt_seats:
        if not seat.computer:
            change.books.tuition.count_deal(seat, change.table.game_name)


def add(change: Change) -> None:
    """To the lines of the step that has just been put into words."""
    table, lines = change.table, change.news.lines
    if table.game.teacher.is_face_up(table.state):
        prompts = [place for place, line in enumerate(lines) if line.prompt]
        for place in prompts[-1:]:
            lines[place] = lines[place]._replace(tip=_lesson(change, table.awaited, {}))
        return
    for seat in table.people:
        hands = [
            place for place, line in enumerate(lines) if line.reader is seat and line.shows_cards
        ]
        if not hands or change.books.tuition.lessons_had(seat, table.game_name) is None:
            continue
        if how := table.game.teacher.tip(table.state, table.number(seat), change.scene()):
            tip = sentences(how, _lesson(change, [seat], _HOW_TO_END))
            lines[hands[-1]] = lines[hands[-1]]._replace(tip=tip)


def _lesson(change: Change, readers: Sequence[Seat], last: Mapping[str, Text]) -> Text:
    """The first that one of them has not had, with `last` after the game's.

    Then all who read it have had it.
    """
    table, tuition = change.table, change.books.tuition
    learners = [
        (seat, had)
        for seat in readers
        if (had := tuition.lessons_had(seat, table.game_name)) is not None
    ]
    due = (
        lesson
        for seat, had in learners
        for lesson in {
            **table.game.teacher.lessons(table.state, table.number(seat)),
            **last,
        }.items()
        if lesson[0] not in had
    )
    name, text = next(due, ("", ""))
    for seat in table.people if table.game.teacher.is_face_up(table.state) else readers:
        had_already = tuition.lessons_had(seat, table.game_name) if name else None
        if had_already is not None and name not in had_already:
            tuition.note_lesson(seat, table.game_name, name)
    return text
