"""All that one page shows, in its reader's language. static/types.js describes the same shapes.

This is the only place where a table becomes data for a browser, and cards enter it only through
`Game.view`, for the reader's own seat or for none.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from sopel_casino.core.people import Contact
from sopel_casino.core.phrases import Capitalised, Number, Text, Voice, _
from sopel_casino.core.text import Ink, plain, spans
from sopel_casino.games.game import Circumstances
from sopel_casino.games.outcome import Verdict
from sopel_casino.games.view import FaceUp, HandView, SeatView, TableView
from sopel_casino.tables.clocks import is_unhurried, time_allowed
from sopel_casino.tables.describing import title_and_price
from sopel_casino.tables.seats import Exit, Seat, numbers_by_name
from sopel_casino.tables.table import Phase
from sopel_casino.tournaments.standings import is_tournament
from sopel_casino.web.moves import Tappable
from sopel_casino.web.stages import STORY_LINES, LastHand, Stage, StoryLine
from sopel_casino.web.words import WORDS

Data = dict[str, Any]

_OVER = _("The hand is over.")


class Sight(NamedTuple):
    """A stage from one reader's place."""

    seats: Sequence[Seat]
    """Those that the view has come first."""
    own: int | None
    view: TableView | None
    ending: LastHand | None
    """If the view is of a hand that is over."""


def sight_of(stage: Stage, contact: Contact | None, wallet: int | None, now: float) -> Sight:
    """The last hand stays on show for those who played it, until they sit down again."""
    table, ending = stage.table, stage.ending
    seats: Sequence[Seat] = [s for s in table.seats if not s.left or s.exit is Exit.ELSEWHERE]
    if ending and not table.is_dealt:
        has_played = contact is not None and any(s.contact == contact for s in ending.seats)
        if table.phase is Phase.LOBBY and not (contact and has_played and table.expecting(contact)):
            return Sight(seats, _place_of(contact, seats), None, None)
        seats, state = ending.seats, ending.state
    elif table.is_dealt:
        seats = [seat for seat in table.seats if not (seat.left and seat.sits_out)]
        state, ending = table.state, None
    else:
        return Sight(seats, _place_of(contact, seats), None, None)
    own = _place_of(contact, seats)
    reader = None if own is None or seats[own].sits_out else own
    view = table.game.view(state, reader, Circumstances(now, wallet, numbers_by_name(seats)))
    return Sight(seats, own, view, ending)


def _place_of(contact: Contact | None, seats: Sequence[Seat]) -> int | None:
    places = (n for n, seat in enumerate(seats) if seat.contact == contact and not seat.left)
    return None if contact is None else next(places, None)


def clock_of(stage: Stage | None, contact: Contact | None) -> Data | None:
    live = stage and stage.live
    if not live or live.suspension or live.table.phase is Phase.RESTING:
        return None
    table, clocks = live.table, live.clocks
    if is_unhurried(table) or table.awaits_computer or not time_allowed(table):
        return None
    is_own = any(seat.contact == contact for seat in table.awaited if contact)
    if table.waiting().is_secret and not is_own:
        return None
    left, total = clocks.turn_left(table), time_allowed(table)
    if not left and table.awaited and table.waiting().reserve:
        left, total = clocks.reserve(table, table.awaited[0]), table.waiting().reserve
    return {"left": round(left, 1), "total": total}


class Painter:
    """Puts the parts of a scene into one voice."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice

    def say(self, text: Text) -> str:
        return plain(self._voice.say(text)).replace("\u200b", "")

    def frame(self) -> Data:
        return {"language": self._voice.language.replace("_", "-"), "words": _words(self._voice)}

    def table(self, stage: Stage, sight: Sight) -> Data:
        table, view, ending = stage.table, sight.view, sight.ending
        seen = view.seats if view else ()
        verdicts = ending.verdicts if ending else ()
        on_turn = view.on_turn if view and table.phase is Phase.PLAYING else ()
        seats = [
            self._seat(seat, seen[number] if number < len(seen) else None, is_dealt=bool(view))
            | {"onTurn": number in on_turn, "verdict": _verdict(verdicts, number)}
            for number, seat in enumerate(sight.seats)
        ]
        pot = view.pot if view and view.pot is not None else table.pot if table.ante else 0
        return {
            "id": table.id,
            "round": ending.round_id if ending else table.round.id,
            "game": table.game_name,
            "title": self.say(Capitalised(title_and_price(table))),
            "status": self.say(_status(stage)),
            "own": sight.own,
            "seats": seats,
            "isDealt": view is not None,
            "board": self._hand(view.board if view else HandView()),
            "colour": view.colour if view else "",
            "direction": view.direction if view else 1,
            "pot": self._chips(pot),
            "notes": [self.say(note) for note in view.notes] if view else [],
            "result": self._headline(ending.result) if ending else None,
        }

    def move(self, move: Tappable) -> Data:
        offer, amounts = move.offer, move.offer.amounts
        return {
            "command": move.command,
            "turn": move.turn,
            "place": move.place,
            "label": _unbracketed(self.say(offer.label)),
            "cards": offer.cards,
            "colour": offer.colour,
            "isEarly": offer.is_early,
            "isGrave": move.is_grave,
            "amounts": amounts
            and {
                "least": amounts.least,
                "most": amounts.most,
                "usual": [{"label": self.say(label), "size": n} for label, n in amounts.usual],
            },
        }

    def story(self, stage: Stage | None, private: Iterable[StoryLine]) -> list[Data]:
        entries = [(entry, False) for entry in (stage.story if stage else ())]
        entries += [(entry, True) for entry in private if not stage or entry.serial > stage.serial]
        entries.sort(key=lambda pair: pair[0].serial)
        return [
            {
                "id": entry.serial,
                "line": self._line(entry.text),
                "isPrivate": is_private,
                "isAnswer": entry.is_answer,
            }
            for entry, is_private in entries[-STORY_LINES:]
        ]

    def _seat(self, seat: Seat, seen: SeatView | None, *, is_dealt: bool) -> Data:
        notes = list(seen.notes) if seen else []
        if seat.away and not seat.left:
            # TRANSLATORS: A player who has lost the connection.
            notes.append(_("away"))
        if seat.points:
            notes.append(_("Points: {n}", n=seat.points))
        return {
            "nick": seat.nick,
            "isComputer": bool(seat.computer),
            "isIn": seen.is_in if seen else not is_dealt,
            "hands": [self._hand(hand) for hand in seen.hands] if seen else [],
            "stack": "" if not seen or seen.stack is None else self.say(Number(seen.stack)),
            "bet": self._chips(seen.bet if seen else seat.stake),
            "notes": [_unbracketed(self.say(note)) for note in notes],
        }

    def _hand(self, hand: HandView) -> Data:
        return {
            "cards": [self._card(card) for card in hand.cards],
            "hidden": hand.hidden,
            "note": self.say(hand.note),
            "isInPlay": hand.is_in_play,
        }

    def _card(self, card: FaceUp) -> Data:
        spoken = "".join(span.spoken for span in spans(self._voice.say(card.label)))
        label = _unbracketed(spoken)
        return {"name": card.name, "rank": card.rank, "suit": card.suit, "label": label}

    def _chips(self, chips: int) -> str:
        return self.say(Number(chips)) if chips else ""

    def _headline(self, result: Text) -> str:
        """What the channel reads in bold. The rest is on the table, and in the story."""
        bold = [span.shown for span in spans(self._voice.say(result)) if span.ink is Ink.BOLD]
        return " ".join(bold).replace("\u200b", "") or self.say(result) or self.say(_OVER)

    def _line(self, text: Text) -> list[Data]:
        return [
            {"text": span.shown.replace("\u200b", "")}
            | ({"ink": span.ink.value, "spoken": _unbracketed(span.spoken)} if span.ink else {})
            for span in spans(self._voice.say(text))
        ]


@lru_cache(maxsize=20)
def _words(voice: Voice) -> dict[str, str]:
    return {name: voice.say(text) for name, text in WORDS.items()}


def _unbracketed(text: str) -> str:
    return text[1:-1] if text[:1] + text[-1:] in ("[]", "()") else text


def _verdict(verdicts: Sequence[Verdict], number: int) -> str:
    if number >= len(verdicts):
        return ""
    return "win" if verdicts[number] is Verdict.WALKOVER else verdicts[number].value


def _status(stage: Stage) -> Text:
    table = stage.table
    if stage.live and stage.live.suspension:
        return _("The table waits until the bot can play again.")
    has_hand_in_sight = stage.live and (table.is_dealt or table.lobby_seconds)
    if (table.part_of or is_tournament(table)) and not has_hand_in_sight:
        return _("The tournament goes on.")
    if stage.live is None:
        return _("This table has closed.")
    return {
        Phase.LOBBY: _("Waiting for players"),
        Phase.PAUSED: _("Paused."),
        Phase.INTERVAL: _("The next hand is coming"),
    }.get(table.phase, "")
