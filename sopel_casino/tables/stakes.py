"""Chips going onto a table."""

from sopel_casino.chat.amounts import read_amount
from sopel_casino.chat.people import Person
from sopel_casino.chat.refusal import Refusal
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.options import TableSettings
from sopel_casino.tables.wording import refusals


def require_wallet(draft: Draft, person: Person) -> None:
    if not draft.books.may_use_chips(person):
        raise Refusal(refusals.needs_account(person.nick))


def bet(draft: Draft, person: Person, word: str, placed: int = 0) -> int:
    """The stake that `word` names, within the limits. `placed` is already on the table."""
    limits = TableSettings.of(draft.table.settings)
    if not limits.chips:
        raise Refusal(refusals.NO_CHIPS_HERE)
    amount = read_amount(word)
    require_wallet(draft, person)
    if amount is None:
        balance = draft.books.balance(draft.books.enrol(person)) + placed
        if balance < limits.min_bet:
            raise Refusal(refusals.too_poor(limits.min_bet, balance))
        return min(balance, limits.max_bet)
    if not limits.min_bet <= amount <= limits.max_bet:
        raise Refusal(refusals.outside_limits(limits.min_bet, limits.max_bet))
    return amount


def set_stake(draft: Draft, seat: Seat, total: int) -> None:
    more = total - seat.stake
    if more and not draft.books.stake(draft.table.id, seat.player_id, more):
        raise Refusal(refusals.too_poor(more, draft.books.balance(seat.player_id)))
    seat.stake = total


def split_pot(pot: int, takers: int) -> list[int]:
    """The odd chips go to the earliest seats."""
    share, odd = divmod(pot, takers)
    return [share + (place < odd) for place in range(takers)]
