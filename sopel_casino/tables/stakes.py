"""Amounts as people type them, and chips going onto a table."""

import re
from collections.abc import Sequence

from sopel_casino.chat.people import Person
from sopel_casino.chat.refusal import Refusal
from sopel_casino.options import Values, whole_number
from sopel_casino.store.bank import Short
from sopel_casino.tables.change import Change
from sopel_casino.tables.model import Seat, Table
from sopel_casino.tables.options import TableSettings
from sopel_casino.text import counted, quoted

ALL = "all"
ALL_AS_CHAT = "To stake all your chips, end the line with all, or say all in."
"""`!join all right` must not cost anyone their wallet."""


def names_amount(words: Sequence[str]) -> bool:
    """Whether the first word is meant as one. A mistyped amount is refused; chat is ignored."""
    text = " ".join(words).lower()
    return re.match(r"all$|all in\b|[-+$€£.]*\d", text) is not None


def read_amount(word: str) -> int | None:
    """None stands for `all`."""
    if word == ALL:
        return None
    amount = whole_number(word)
    if not amount:
        raise Refusal(
            f"{quoted(word)} is not an amount. Use a positive whole number (50 or 1,000) or all."
        )
    return amount


def require_chips(settings: Values) -> None:
    if not settings["chips"]:
        raise Refusal("There are no chips in this channel. Leave out the amount to play for free.")


def require_wallet(change: Change, person: Person) -> None:
    if change.house.policy.chips_need_account and not person.account:
        raise Refusal(f"Chips need a services account here, and {person.nick} is not logged in.")


def bet(change: Change, settings: Values, person: Person, word: str, placed: int = 0) -> int:
    """The stake that `word` names, within the limits. `placed` is already on the table."""
    require_chips(settings)
    amount = read_amount(word)
    require_wallet(change, person)
    limits = TableSettings.of(settings)
    if amount is None:
        player = change.players.enrol(person.nick, person.account, change.now)
        balance = change.bank.wallet(player.id).balance + placed
        if balance < limits.min_bet:
            raise _too_poor(change, Short(limits.min_bet, balance))
        return min(balance, limits.max_bet)
    if not limits.min_bet <= amount <= limits.max_bet:
        raise Refusal(f"Stakes here run from {limits.min_bet:,} to {limits.max_bet:,} chips.")
    return amount


def set_stake(change: Change, table: Table, seat: Seat, total: int) -> None:
    if total != seat.stake:
        try:
            change.bank.stake(table.id, change.owner(seat), total - seat.stake)
        except Short as short:
            raise _too_poor(change, short) from None
        seat.stake = total


def split_pot(pot: int, takers: int) -> list[int]:
    """The odd chips go to the earliest seats."""
    share, odd = divmod(pot, takers)
    return [share + (place < odd) for place in range(takers)]


def _too_poor(change: Change, short: Short) -> Refusal:
    return Refusal(
        f"That takes {counted(short.wanted, 'chip')} and you have {short.available:,}. "
        f"{change.prefix}daily brings more once a day."
    )
