"""Chips going onto a table, and off it again.

A stake is a bet against the house, an ante that makes a pot, or a stack. It stays in the books
under the table's id until it is paid, refunded or taken back. The series says which, and when.
"""

from collections.abc import Sequence

from sopel_casino.core.amounts import is_everything, is_share, read_amount
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _, joined, ngettext, sentences
from sopel_casino.tables.change import Change
from sopel_casino.tables.options import TableSettings
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.table import Table


def require_wallet(change: Change, person: Person) -> None:
    if not change.books.may_use_chips(person):
        raise Refusal(needs_account(person.nick))


def amount_of(change: Change, person: Person, word: str, placed: int = 0) -> int:
    """`placed` is on the table already, and counts as part of the wallet."""

    def wallet() -> int:
        require_wallet(change, person)
        return change.books.balance(change.books.enrol(person)) + placed

    return read_amount(word, wallet)


def require_price(change: Change, person: Person, word: str, placed: int = 0) -> None:
    """Where everyone pays the same, an amount that is named must be that."""
    if word and amount_of(change, person, word, placed) != change.table.ante:
        raise Refusal(_wrong_price(change.table))


def bet(change: Change, person: Person, word: str, placed: int = 0) -> int:
    """The stake that `word` names, within the limits. `placed` is already on the table."""
    limits = change.table.rules
    require_chips(limits)
    amount = amount_of(change, person, word, placed)
    require_wallet(change, person)
    if is_everything(word):
        amount = max(amount, limits.min_bet)  # the wallet then says what is missing
    if is_share(word):
        amount = min(amount, limits.max_bet)
    check_limits(limits, amount)
    return amount


def set_ante(change: Change, person: Person, word: str) -> int:
    """What the opener puts into the pot is the price for those who follow."""
    change.table.ante = bet(change, person, word) if word else 0
    return change.table.ante


def ante(change: Change, person: Person, word: str, placed: int = 0) -> int:
    require_price(change, person, word, placed)
    if change.table.ante:
        require_wallet(change, person)
    return change.table.ante


def require_chips(limits: TableSettings) -> None:
    if not limits.chips:
        raise Refusal(
            _("There are no chips in this channel. Leave out the amount to play for free.")
        )


def check_limits(limits: TableSettings, stake: int) -> None:
    require_chips(limits)
    if not limits.min_bet <= stake <= limits.max_bet:
        raise Refusal(_outside_limits(limits.min_bet, limits.max_bet))


def require_cover(change: Change, seat: Seat, stake: int) -> None:
    change.books.require_cover(seat, stake, change.table.rules.min_bet)


def set_stake(change: Change, seat: Seat, total: int) -> None:
    """Every chip that goes onto a table goes through here."""
    if more := total - seat.stake:
        change.books.stake(change.table.id, seat, more, change.table.rules.min_bet)
    seat.stake = total


def forfeit(change: Change, seat: Seat) -> None:
    if seat.stake > seat.forfeited:
        change.books.forfeit(change.table.id, seat.player_id, seat.stake - seat.forfeited)
        seat.forfeited = seat.stake


def pay(change: Change, shares: Sequence[tuple[Seat, int]]) -> Text:
    """Clear the table. Returns the new balances."""
    table, books = change.table, change.books
    books.pay(table.id, [(seat.player_id, share) for seat, share in shares])
    staked = [seat for seat in table.seats if seat.stake]
    wallets = [(seat.nick, books.balance(seat.player_id)) for seat in staked]
    # TRANSLATORS: "Chips: alice 1,020, bob 980".
    return _("Chips: {balances}", balances=by_name(wallets))


def pay_pot(change: Change, winners: Sequence[Seat]) -> list[Text]:
    shares = split_pot(change.table.pot, len(winners))
    return pay_shares(change, list(zip(winners, shares, strict=True)))


def pay_shares(change: Change, shares: Sequence[tuple[Seat, int]]) -> list[Text]:
    # TRANSLATORS: "Pot: 40 to alice".
    paid = (_("{n} to {name}", n=share, name=seat.nick) for seat, share in shares)
    return [_("Pot: {shares}", shares=joined(", ", paid)), pay(change, shares)]


def refund(change: Change) -> list[Text]:
    table = change.table
    if not table.has_chips:
        return []
    change.books.refund(table.id)
    if table.left_behind or any(seat.forfeited for seat in table.seats):
        return [_("Stakes go back, except those of players who left.")]
    return [_("Stakes go back.")]


def split_pot(pot: int, takers: int) -> list[int]:
    """The odd chips go to the earliest seats."""
    share, odd = divmod(pot, takers)
    return [share + (place < odd) for place in range(takers)]


def _wrong_price(table: Table) -> Text:
    price = _("This game is free.")
    if table.ante:
        price = ngettext(
            "This game costs {n} chip a seat.", "This game costs {n} chips a seat.", table.ante
        )
    return sentences(price, _("Type {join} to join, with no amount.", join=table.how_to_join))


def needs_account(nick: str) -> Text:
    return _("Chips need a services account here, and {nick} is not logged in.", nick=nick)


def _outside_limits(least: int, most: int) -> Text:
    return ngettext(
        "Stakes here run from {least} to {n} chip.",
        "Stakes here run from {least} to {n} chips.",
        most,
        least=least,
    )


def by_name(numbers: Sequence[tuple[str, int]]) -> Text:
    return joined(", ", (_("{name} {n}", name=name, n=n) for name, n in numbers))
