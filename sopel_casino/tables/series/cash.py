"""A cash table: stacks are bought from wallets, and go back to them.

Each seat's stake is its stack as it stood after the last hand, with what was added since. So the
books always know what a table that is closed in mid-hand owes to whom.
"""

from collections.abc import Sequence

from msgspec import field

from sopel_casino.core.amounts import is_everything, is_share, names_amount
from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Number, Refusal, Text, _, listed, ngettext
from sopel_casino.games.stacks import Stack
from sopel_casino.tables import ending, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.seats import Seat
from sopel_casino.tables.series.stacked import SHORT_WAIT, StackedSeries, game_of
from sopel_casino.tables.table import Table


class CashTable(StackedSeries, kw_only=True):
    buy_in: int = 0
    """What its opener brought."""
    brought: dict[str, int] = field(default_factory=dict)
    """All that each player has bought, by `Seat.key`. A table saved without it tells no gains."""

    is_drop_in = True
    cashes_out = True

    def open(self, change: Change, person: Person, amount: str) -> int:
        if not amount:
            raise Refusal(
                _(
                    "Nothing started. Name your buy-in, as in {prefix}{command} 500.",
                    command=change.table.game_name,
                )
            )
        self.buy_in = _chips_for(change, person, amount)
        return self.buy_in

    def stake_for(self, change: Change, person: Person, amount: str, placed: int = 0) -> int:
        return _chips_for(change, person, amount or str(self.buy_in), placed)

    def room_for_computers(self, table: Table) -> int:
        raise Refusal(_("A cash table is for people only."))

    def open_session(self, table: Table) -> None:
        super().open_session(table)
        self.brought = {seat.key: seat.stake for seat in table.seats}

    def admit(self, change: Change, person: Person, stake: int) -> bool:
        super().admit(change, person, stake)
        self.brought = self.brought | {change.table.seats[-1].key: stake}
        return True

    def rebuy(self, change: Change, seat: Seat, person: Person, words: Sequence[str]) -> None:
        """With no amount, up to what the player first bought in for."""
        ending.require_next_hand(change)
        if not (names_amount(words) if words else seat.stake < seat.bet):
            raise Refusal(_("Name the chips to add, as in {prefix}rebuy 200."))
        amount = words[0].lower() if words else str(seat.bet - seat.stake)
        chips = _chips_for(change, person, amount, held=seat.stake)
        stakes.set_stake(change, seat, seat.stake + chips)
        self.session = self.session.rebuy(seat.key, chips)
        if seat.key in self.brought:
            self.brought = self.brought | {seat.key: self.brought[seat.key] + chips}
        change.news.say(
            ngettext(
                "{nick} adds {n} chip for the next hand.",
                "{nick} adds {n} chips for the next hand.",
                chips,
                nick=seat.nick,
            )
        )
        self.wake(change)

    def take_in(self, change: Change, gone: Sequence[Stack]) -> list[Text]:
        table, broke = change.table, list[str]()
        stacks = [(table.seat_for(p.key), p.chips) for p in (*self.session.players, *gone)]
        change.books.shift(table.id, [(s.player_id, chips - s.stake) for s, chips in stacks])
        for seat, chips in stacks:
            if seat.stake and not (chips or seat.left) and change.around.is_on(table):
                broke.append(seat.nick)
            seat.stake = chips
        notes = [_out_of_chips(broke)] if broke else []
        return notes + [self._cash_out(change, table.seat_for(p.key)) for p in gone if p.chips]

    def _cash_out(self, change: Change, seat: Seat) -> Text:
        stack = seat.stake
        stakes.set_stake(change, seat, 0)
        balance = change.books.balance(seat.player_id)
        if gain := stack - self.brought.get(seat.key, stack):
            # TRANSLATORS: {gain} is "+120" or "-40", against what they brought.
            return _(
                "{nick} cashes out {n} ({gain}) and has {balance}.",
                nick=seat.nick,
                n=stack,
                gain=Number(gain, signed=True),
                balance=balance,
            )
        # TRANSLATORS: {n} chips go back to their wallet, which then holds {balance}.
        return _(
            "{nick} cashes out {n} and has {balance}.", nick=seat.nick, n=stack, balance=balance
        )

    def pay_out(self, change: Change) -> list[Text]:
        shares = [(seat, seat.stake) for seat in change.table.seats if seat.stake]
        return [_("Stacks go back to their wallets."), stakes.pay(change, shares)] if shares else []

    def charge_kicker(self, change: Change, kicker: Seat, victim: Seat) -> None:
        super().charge_kicker(change, kicker, victim)
        table = change.table
        bet = game_of(table).put_in(table.state, table.number(kicker))
        self.session = self.session.hand_over(kicker.key, victim.key, bet).leave(kicker.key)[0]
        table.vacate(kicker)
        if bet:
            change.news.lead_with(
                _(
                    "What {name} had bet, {n}, goes to {names}.",
                    name=kicker.nick,
                    n=bet,
                    names=victim.nick,
                )
            )

    def invitation(self, table: Table) -> Text:
        # TRANSLATORS: {n} chips, as their stack.
        return _("Type {prefix}join to bring {n}, or name another amount.", n=self.buy_in)

    def opened_with(self, nick: str, game: Text, stake: int) -> Text:
        return _("{nick} opens {game} and brings {n}.", nick=nick, game=game, n=stake)

    def staked(self, seat: Seat) -> Text:
        return _("{nick} brings {n}.", nick=seat.nick, n=seat.stake)

    def waiting_for_players(self) -> Text:
        return _(
            "Too few to deal. I wait {time} for {prefix}back, {prefix}rebuy or {prefix}join.",
            time=SHORT_WAIT,
        )


def _out_of_chips(nicks: Sequence[str]) -> Text:
    return ngettext(
        "{names} is out of chips; {prefix}rebuy plays on.",
        "{names} are out of chips; {prefix}rebuy plays on.",
        len(nicks),
        names=listed(nicks),
    )


def _chips_for(change: Change, person: Person, word: str, placed: int = 0, held: int = 0) -> int:
    """The chips that `word` brings to a stack of `held`. `placed` would come back first."""
    table, limits = change.table, change.table.rules
    stakes.require_chips(table.rules)
    amount = stakes.amount_of(change, person, word, placed)
    stakes.require_wallet(change, person)
    stacks = game_of(table).buy_ins(table.settings)
    least = max(stacks[0] - held, 1 if held else limits.min_bet)
    most = min(stacks[-1] - held, limits.max_bet)
    if is_share(word):
        amount = min(amount, most)
    if is_everything(word):
        amount = max(amount, least)  # the wallet then says what is missing
    if not least <= amount <= most:
        raise Refusal(_outside_buy_ins(least, most, adding=bool(held)))
    return amount


def _outside_buy_ins(least: int, most: int, *, adding: bool) -> Text:
    if least > most:
        return _("No amount fits both these blinds and this channel's limits.")
    if adding:
        return ngettext(
            "You can add {least} to {n} chip.",
            "You can add {least} to {n} chips.",
            most,
            least=least,
        )
    return ngettext(
        "You can bring {least} to {n} chip to this table.",
        "You can bring {least} to {n} chips to this table.",
        most,
        least=least,
    )
