"""Chips going onto a table."""

from collections.abc import Sequence

from sopel_casino.core.amounts import is_everything, is_share, read_amount
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _, joined, ngettext, sentences
from sopel_casino.games.game import Stacks
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.stacks import wording as stack_wording
from sopel_casino.tables.table import Table

_NO_CHIPS_HERE = _("There are no chips in this channel. Leave out the amount to play for free.")
STAKES_BACK: Text = _("Stakes go back.")
STAKES_BACK_BUT_LEAVERS: Text = _("Stakes go back, except those of players who left.")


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
    if not limits.chips:
        raise Refusal(_NO_CHIPS_HERE)
    amount = amount_of(change, person, word, placed)
    require_wallet(change, person)
    if is_everything(word):
        amount = max(amount, limits.min_bet)  # the wallet then says what is missing
    if is_share(word):
        amount = min(amount, limits.max_bet)
    check_limits(change.table, amount)
    return amount


def buy_in(change: Change, person: Person, word: str, placed: int = 0, held: int = 0) -> int:
    """The chips that `word` brings to a stack of `held`. `placed` would come back first."""
    table, limits = change.table, change.table.rules
    if not limits.chips:
        raise Refusal(_NO_CHIPS_HERE)
    amount = amount_of(change, person, word, placed)
    require_wallet(change, person)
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


def opening_stake(change: Change, person: Person, word: str) -> int:
    """What the opener puts down, which also sets the price for those who follow."""
    table, stacks = change.table, change.table.format.stacks
    if stacks is Stacks.CASH:
        if not word:
            raise Refusal(stack_wording.needs_buy_in(table.game_name))
        table.buy_in = buy_in(change, person, word)
        return table.buy_in
    if word and stacks is Stacks.FREE:
        raise Refusal(stack_wording.is_free(table.game_name))
    stake = bet(change, person, word) if word else 0
    table.ante = 0 if table.format.against_house else stake
    return stake


def check_limits(table: Table, stake: int) -> None:
    limits = table.rules
    if not limits.chips:
        raise Refusal(_NO_CHIPS_HERE)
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
    return _balances([(seat.nick, books.balance(seat.player_id)) for seat in staked])


def pay_pot(change: Change, winners: Sequence[Seat]) -> list[Text]:
    shares = list(zip(winners, split_pot(change.table.pot, len(winners)), strict=True))
    return [pot_shares([(seat.nick, share) for seat, share in shares]), pay(change, shares)]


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
    return sentences(price, _("Type {join} to join, with no amount.", join=table.game.join_with))


def needs_account(nick: str) -> Text:
    return _("Chips need a services account here, and {nick} is not logged in.", nick=nick)


def _outside_limits(least: int, most: int) -> Text:
    return ngettext(
        "Stakes here run from {least} to {n} chip.",
        "Stakes here run from {least} to {n} chips.",
        most,
        least=least,
    )


def pot_shares(shares: Sequence[tuple[str, int]]) -> Text:
    # TRANSLATORS: "Pot: 40 to alice".
    paid = (_("{n} to {name}", n=share, name=name) for name, share in shares)
    return _("Pot: {shares}", shares=joined(", ", paid))


def _balances(wallets: Sequence[tuple[str, int]]) -> Text:
    # TRANSLATORS: "Chips: alice 1,020, bob 980".
    return _("Chips: {balances}", balances=by_name(wallets))


def by_name(numbers: Sequence[tuple[str, int]]) -> Text:
    return joined(", ", (_("{name} {n}", name=name, n=n) for name, n in numbers))
