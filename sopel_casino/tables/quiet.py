"""Quiet tables, which talk only to their players.

The rules word a quiet table's news like any other's. Just before it is saved, `hush` takes the
public lines out and keeps them for each player, whose next private line then begins with them. So
a prompt tells all that has happened since its reader's last turn, and costs no further line.

Some news does not wait. Whoever moves reads what came of it, unless lines are scarce just then.
Everyone reads a result, or what a person has done beside moving, such as a vote to stop. The
channel still hears the first deal and the last result, unless the table is silent, and any advice
to someone whom no private line reaches.
"""

from collections.abc import Sequence

from sopel_casino.core.messages import Kind, Line
from sopel_casino.core.people import Contact
from sopel_casino.core.phrases import Text, _, sections, sentences, without
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Table, Volume

MOST_UNHEARD = 12
"""Lines of news for one player: a round of a full table, and a little more."""
_IN_PRIVATE = _("The game goes on in private messages.")


def hush(change: Change, before: Table | None, asker: Contact | None) -> None:
    table, lines = change.table, change.news.lines
    was_hushed = before is not None and before.is_hushed
    if not (was_hushed or table.is_hushed) or change.clocks.awaits_public_line:
        return
    public = [line for line in lines if line.reader is None]
    private = [line for line in lines if line.reader is not None]
    is_for_all = any(line.kind is Kind.RESULT for line in public) or (
        asker is not None and was_hushed and not change.is_move
    )
    news, unheard = sections(*(line.text for line in public)), {}
    prompted = {seat.player_id for seat in before.awaited} if before else set()
    for seat in _readers(table, before):
        has_moved = change.is_move and seat.contact == asker
        # A move ahead of one's turn answers no prompt, and so shows nothing to have been read.
        has_read = has_moved and seat.player_id in prompted
        earlier = () if has_read else table.unheard.get(seat.player_id)
        story = (*(earlier or ()), *filter(None, [news]))[-MOST_UNHEARD:]
        is_awaited = seat in table.awaited
        has_turn = is_awaited and any(line.prompt for line in public)
        is_owed_answer = (has_moved or earlier == ()) and not change.host.is_behind(table.channel)
        is_due = bool(public) and (
            is_for_all or is_owed_answer or has_turn or not table.seats_now(seat)
        )
        is_here = not seat.away or bool(seat.contact and change.host.reaches(seat.contact))
        is_told = is_here and _tell(private, seat, story, public, is_awaited, is_due)
        # A prompt may have to be sent again, so its story is kept until the move.
        if (story and is_awaited) or (not is_told and (story or is_owed_answer)):
            unheard[seat.player_id] = story
    table.unheard = unheard
    has_started_or_ended = was_hushed != table.is_hushed and table.volume is Volume.QUIET
    aloud = public if has_started_or_ended else []
    if table.is_hushed:
        aloud = [line._replace(prompt=line.prompt and _IN_PRIVATE) for line in aloud]
    change.news.lines = [*aloud, *private]


def _readers(table: Table, before: Table | None) -> list[Seat]:
    """Those who play, and those who did until this change, each as the table now knows them."""
    playing = {seat.player_id: seat for seat in (*(before.people if before else ()), *table.people)}
    known = {seat.player_id: seat for seat in (*table.expected, *table.seats, *table.people)}
    return [known.get(player, seat) for player, seat in playing.items()]


def _tell(
    private: list[Line],
    seat: Seat,
    story: Sequence[Text],
    public: Sequence[Line],
    is_awaited: bool,
    is_due: bool,
) -> bool:
    """Begin the seat's cards with the story, or if it is due give it a line. Whether it is told."""
    prompt = next((line.prompt for line in reversed(public) if line.prompt), "")
    for place, line in enumerate(private):
        is_theirs = isinstance(line.reader, Seat) and line.reader.player_id == seat.player_id
        if is_theirs and (line.shows_cards or line.is_warning):
            # A hand for the turn has all that a move needs. Any other leaves it to the prompt.
            is_whole = line.kind is Kind.TURN_HAND or not (is_awaited or is_due)
            asks = "" if is_whole else prompt
            cards = without(line.text, asks, *(one.text for one in public))
            private[place] = line._replace(
                text=sections(sentences(*story), cards, asks),
                kind=Kind.TURN_HAND if is_awaited else Kind.NEWS,
                gist=(line.gist or line.text) if line.kind is Kind.NEWS else "",
            )
            return True
    if is_due:
        is_prompt = is_awaited and bool(prompt)
        kind = Kind.TURN_HAND if is_prompt else Kind.NEWS
        private.append(Line(sentences(*story), seat, kind, prompt, shows_cards=is_prompt, gist=""))
    return is_due
