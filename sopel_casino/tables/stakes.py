"""Chips going onto a table."""

from collections.abc import Sequence

from sopel_casino.core.amounts import is_everything, is_share, read_amount
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text
from sopel_casino.games.game import Stacks
from sopel_casino.tables.draft import Draft
from sopel_casino.tables.model.seats import Seat
from sopel_casino.tables.model.table import Table
from sopel_casino.tables.wording import refusals, results
from sopel_casino.tables.wording import stacks as stack_wording


def require_wallet(draft: Draft, person: Person) -> None:
    if not draft.books.may_use_chips(person):
        raise Refusal(refusals.needs_account(person.nick))


def amount_of(draft: Draft, person: Person, word: str, placed: int = 0) -> int:
    """`placed` is on the table already, and counts as part of the wallet."""

    def wallet() -> int:
        require_wallet(draft, person)
        return draft.books.balance(draft.books.enrol(person)) + placed

    return read_amount(word, wallet)


def require_price(draft: Draft, person: Person, word: str, placed: int = 0) -> None:
    """Where everyone pays the same, an amount that is named must be that."""
    if word and amount_of(draft, person, word, placed) != draft.table.ante:
        raise Refusal(refusals.wrong_price(draft.table))


def bet(draft: Draft, person: Person, word: str, placed: int = 0) -> int:
    """The stake that `word` names, within the limits. `placed` is already on the table."""
    limits = draft.table.rules
    if not limits.chips:
        raise Refusal(refusals.NO_CHIPS_HERE)
    amount = amount_of(draft, person, word, placed)
    require_wallet(draft, person)
    if is_everything(word) and amount < limits.min_bet:
        raise Refusal(refusals.too_poor(limits.min_bet, amount, limits.min_bet))
    if is_share(word):
        amount = min(amount, limits.max_bet)
    check_limits(draft.table, amount)
    return amount


def buy_in(draft: Draft, person: Person, word: str, placed: int = 0, held: int = 0) -> int:
    """The chips that `word` brings to a stack of `held`. `placed` would come back first."""
    table, limits = draft.table, draft.table.rules
    if not limits.chips:
        raise Refusal(refusals.NO_CHIPS_HERE)
    amount = amount_of(draft, person, word, placed)
    require_wallet(draft, person)
    stacks = table.stacked_game.buy_ins(table.settings)
    least = max(stacks[0] - held, 1 if held else limits.min_bet)
    most = min(stacks[-1] - held, limits.max_bet)
    if is_share(word):
        amount = min(amount, most)
    if is_everything(word):
        amount = max(amount, least)  # the wallet then says what is missing
    if not least <= amount <= most:
        raise Refusal(stack_wording.outside_buy_ins(least, most, adding=bool(held)))
    return amount


def opening_stake(draft: Draft, person: Person, word: str) -> int:
    """What the opener puts down, which also sets the price for those who follow."""
    table, stacks = draft.table, draft.table.format.stacks
    if stacks is Stacks.CASH:
        if not word:
            raise Refusal(stack_wording.needs_buy_in(table.game_name))
        table.buy_in = buy_in(draft, person, word)
        return table.buy_in
    if word and stacks is Stacks.FREE:
        raise Refusal(stack_wording.is_free(table.game_name))
    stake = bet(draft, person, word) if word else 0
    table.ante = 0 if table.format.against_house else stake
    return stake


def check_limits(table: Table, stake: int) -> None:
    limits = table.rules
    if not limits.chips:
        raise Refusal(refusals.NO_CHIPS_HERE)
    if not limits.min_bet <= stake <= limits.max_bet:
        raise Refusal(refusals.outside_limits(limits.min_bet, limits.max_bet))


def require_cover(draft: Draft, seat: Seat, stake: int) -> None:
    if (balance := draft.books.balance(seat.player_id)) < stake:
        raise Refusal(refusals.too_poor(stake, balance, draft.table.rules.min_bet))


def set_stake(draft: Draft, seat: Seat, total: int) -> None:
    more = total - seat.stake
    if more and not draft.books.stake(draft.table.id, seat.player_id, more):
        balance = draft.books.balance(seat.player_id)
        raise Refusal(refusals.too_poor(more, balance, draft.table.rules.min_bet))
    seat.stake = total


def forfeit(draft: Draft, seat: Seat) -> None:
    if seat.stake > seat.forfeited:
        draft.books.forfeit(draft.table.id, seat.player_id, seat.stake - seat.forfeited)
        seat.forfeited = seat.stake


def pay(draft: Draft, shares: Sequence[tuple[Seat, int]]) -> Text:
    """Clear the table. Returns the new balances."""
    table, books = draft.table, draft.books
    books.pay(table.id, [(seat.player_id, share) for seat, share in shares])
    staked = [seat for seat in table.seats if seat.stake]
    return results.balances([(seat.nick, books.balance(seat.player_id)) for seat in staked])


def pay_pot(draft: Draft, winners: Sequence[Seat]) -> list[Text]:
    shares = list(zip(winners, split_pot(draft.table.pot, len(winners)), strict=True))
    return [results.pot([(seat.nick, share) for seat, share in shares]), pay(draft, shares)]


def split_pot(pot: int, takers: int) -> list[int]:
    """The odd chips go to the earliest seats."""
    share, odd = divmod(pot, takers)
    return [share + (place < odd) for place in range(takers)]
