"""Where the stacks come from and where they go: nowhere, wallets, or prizes."""

from collections.abc import Sequence

from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, sections, sentences
from sopel_casino.games.stacks import Stack
from sopel_casino.tables import seating, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.stacks import wording
from sopel_casino.tables.stacks.hands import StackedHands, time_next_hand
from sopel_casino.tables.table import Cue, Table


class FreeTable(StackedHands):
    def take_in(self, change: Change, gone: Sequence[Stack]) -> list[Text]:
        table, notes = change.table, []
        fresh = table.stacked_game.free_stack
        for player in table.session.players:
            if not player.chips:
                table.keep_session(table.session.rebuy(player.key, fresh))
                notes.append(wording.takes_fresh_stack(table.seat_for(player.key).nick, fresh))
        return notes

    def admit(self, change: Change, person: Person, stake: int) -> bool:
        table, seat = change.table, seating.new_seat(change, person)
        if any(player.key == seat.key for player in table.session.players):
            raise Refusal(wording.STILL_IN_HAND)
        room = _make_room(table)
        stakes.set_stake(change, seat, stake)
        seat.bet, seat.sits_out = stake, True
        table.seats.append(seat)
        chips = stake or table.stacked_game.free_stack
        table.keep_session(table.session.join(seat.key, chips))
        change.news.say(sentences(wording.sits_down(seat.nick, chips), room))
        if not table.is_dealt:
            time_next_hand(table)
        return True


class CashTable(FreeTable):
    """Each seat's stake is its stack as it stood after the last hand, with what was added since."""

    def take_in(self, change: Change, gone: Sequence[Stack]) -> list[Text]:
        table, notes = change.table, []
        stacks = [(table.seat_for(p.key), p.chips) for p in (*table.session.players, *gone)]
        change.books.shift(
            table.id, [(seat.player_id, chips - seat.stake) for seat, chips in stacks]
        )
        for seat, chips in stacks:
            if seat.stake and not (chips or seat.left):
                notes.append(wording.out_of_chips(seat.nick))
            seat.stake = chips
        for seat in (table.seat_for(player.key) for player in gone if player.chips):
            stack = seat.stake
            stakes.set_stake(change, seat, 0)
            notes.append(wording.cashes_out(seat.nick, stack, change.books.balance(seat.player_id)))
        return notes

    def pay_out(self, change: Change) -> list[Text]:
        shares = [(seat, seat.stake) for seat in change.table.seats if seat.stake]
        return [wording.STACKS_BACK, stakes.pay(change, shares)] if shares else []


class Tournament(StackedHands):
    """Each seat's stake is its entry. The absent are not waited for: they pay their blinds."""

    def take_in(self, change: Change, gone: Sequence[Stack]) -> list[Text]:
        table, nicks = change.table, []
        for seat in (table.seat_for(player.key) for player in gone):
            if not seat.left:
                nicks.append(seat.nick)
                table.vacate(seat)
                seat.knocked_out = True
            elif seat.stake:
                stakes.forfeit(change, seat)
        return [wording.knocked_out(nicks)] if nicks else []

    def wind_up(self, change: Change) -> tuple[Cue, list[Text]] | None:
        table = change.table
        if prizes := table.session.prizes(table.pot):
            notes = [wording.wins_tournament(table.seat_for(next(iter(prizes))).nick)]
            if table.has_chips:
                shares = [(table.seat_for(key), chips) for key, chips in prizes.items() if chips]
                notes.append(stakes.pot_shares([(seat.nick, chips) for seat, chips in shares]))
                notes.append(stakes.pay(change, shares))
            return Cue.REST, notes
        return None if table.people else (Cue.REST, [wording.ONLY_COMPUTERS_LEFT])

    def release(self, change: Change, seat: Seat) -> None:
        stakes.set_stake(change, seat, 0)
        super().release(change, seat)

    def pay_out(self, change: Change) -> list[Text]:
        table = change.table
        if not table.has_chips:
            return []
        resigned = [s for s in table.seats if s.stake and s.left and not s.knocked_out]
        for seat in resigned:
            stakes.forfeit(change, seat)
        change.books.refund(table.id)
        return [
            stakes.STAKES_BACK_BUT_LEAVERS
            if any(s.forfeited for s in table.seats)
            else stakes.STAKES_BACK
        ]

    def _close(self, change: Change) -> tuple[Cue, list[Text]]:
        """Nobody is there to play. Those who were knocked out have lost all the same."""
        table = change.table
        if not (table.has_chips and any(seat.knocked_out for seat in table.seats)):
            return super()._close(change)
        shares = _unfinished_prizes(table)
        paid = stakes.pot_shares([(seat.nick, chips) for seat, chips in shares])
        notes = sections(wording.TABLE_CLOSES, paid, stakes.pay(change, shares))
        return Cue.CLOSE, [notes]


def _make_room(table: Table) -> Text:
    """At a full table a computer goes, once it has played the running hand."""
    staying = [seat for seat in table.seats if not seat.left]
    if len(staying) < table.format.most:
        return ""
    computers = [seat for seat in staying if seat.computer]
    if not computers:
        raise Refusal(seating.table_full(table.format.most))
    newest = max(computers, key=lambda seat: seat.suffix)
    table.keep_session(table.session.leave(newest.key)[0])
    table.vacate(newest)
    return wording.makes_room(newest.nick)


def _unfinished_prizes(table: Table) -> list[tuple[Seat, int]]:
    """Decided places are paid. Those still in have their entries, and the rest by their stacks."""
    session = table.session
    still_in = sorted(session.players, key=lambda player: -player.chips)
    for player in still_in[1:]:
        session = session.leave(player.key)[0]
    prizes = session.prizes(table.pot)
    rest = sum(prizes[player.key] - table.ante for player in still_in)
    all_chips = sum(player.chips for player in still_in)
    prizes |= {player.key: table.ante + rest * player.chips // all_chips for player in still_in}
    prizes[still_in[0].key] += table.pot - sum(prizes.values())
    return [(table.seat_for(key), chips) for key, chips in prizes.items() if chips]
