"""What one person may do with one wallet, at a table or in a command.

Someone who is logged in, or at the wallet's home address, may do anything. From elsewhere they
cannot give, and can lose only a tenth of it in a day. Without an account, free chips also depend on
how many other nicks at their address have had some today. A refusal says what would work instead.
"""

from functools import cached_property
from math import ceil

from sqlalchemy.engine import Connection

from sopel_casino.commands.context import Services
from sopel_casino.core.bridged import is_bridged
from sopel_casino.core.people import Identity
from sopel_casino.core.phrases import Refusal, Text, _, duration, ngettext, sentences
from sopel_casino.store import homes
from sopel_casino.store.bank import Wallet
from sopel_casino.tables.options import TableSettings

BAILOUT_BETS = 10
BAILOUT_SECONDS = 4 * 3600


class WalletUser:
    """Whatever moves chips needs a connection from `Database.write`."""

    def __init__(
        self, services: Services, connection: Connection, now: float, who: Identity, player: int
    ) -> None:
        """`player` is 0 for someone who has no record yet."""
        self._services, self._connection, self._now, self._who = services, connection, now, who
        self._players = services.players(connection)
        self._day = services.policy.calendar.day(now).toordinal()
        self._bank = services.bank(connection, now)
        self.player = self._players.current(player)

    @property
    def wallet(self) -> Wallet:
        return Wallet(0, 0) if self.must_wait_to_open() else self._bank.wallet(self.player)

    def must_wait_to_open(self) -> bool:
        """The wallet stays unopened meanwhile, so that it has its opening chips tomorrow."""
        return self._is_due_opening_chips() and not self._has_handout()

    def spendable(self) -> int:
        balance = self.wallet.balance
        if self._is_owner:
            return balance
        return max(0, min(balance, self._bank.allowance(self.player, self._day)))

    def require_cover(self, amount: int, min_bet: int) -> None:
        if amount <= (spendable := self.spendable()):
            return
        if self.must_wait_to_open():
            raise Refusal(no_more_handouts(self._who))
        if spendable < (balance := self.wallet.balance):
            limit = ngettext(
                "From here it can lose a tenth in a day, which leaves {n} chip to stake today.",
                "From here it can lose a tenth in a day, which leaves {n} chips to stake today.",
                spendable,
            )
            raise Refusal(not_at_home(self._who, limit))
        lack = ngettext(
            "That takes {n} chip and you have {balance}.",
            "That takes {n} chips and you have {balance}.",
            amount,
            balance=balance,
        )
        raise Refusal(sentences(lack, self._way_to_more(min_bet)))

    def stake(self, table_id: str, amount: int, min_bet: int) -> None:
        """A negative amount takes chips back."""
        if amount > 0:
            self.require_cover(amount, min_bet)
            self._open()
        is_away = amount > 0 and not self._is_owner
        self._bank.stake(table_id, self.player, amount, away_on=self._day if is_away else 0)

    def give(self, taker: "WalletUser", amount: int) -> None:
        if not self._is_owner:
            why = _("Its chips cannot be given away from here.")
            raise Refusal(not_at_home(self._who, why))
        winnings = self.wallet.winnings
        if amount > winnings or not winnings:
            raise Refusal(_only_winnings(winnings))
        if not amount:
            raise Refusal(_("That comes to less than one chip."))
        if taker.must_wait_to_open():
            raise Refusal(_("{nick} cannot have a wallet before tomorrow.", nick=taker._who.nick))
        taker._open()
        self._bank.give(self.player, taker.player, amount)

    def collect_daily(self) -> None:
        if obstacle := self._against_daily():
            raise Refusal(obstacle)
        self._note_handout()
        self._bank.daily(self.player, self._day, self._services.policy.daily_chips)

    def bail_out(self, min_bet: int) -> None:
        if obstacle := self._against_bailout(min_bet):
            raise Refusal(obstacle)
        self._note_handout()
        self._bank.bail_out(self.player, self._bailout_target(min_bet) - self.wallet.balance)

    @cached_property
    def _is_owner(self) -> bool:
        return self._players.is_owner(self._who, self.player)

    def _is_due_opening_chips(self) -> bool:
        return bool(self._bank.unopened.balance) and not self._bank.is_open(self.player)

    def _open(self) -> None:
        """The bank grants the chips at the first movement; this counts them."""
        if self._is_due_opening_chips():
            self._note_handout()

    def _has_handout(self) -> bool:
        return bool(self._who.account) or homes.has_handout_for(
            self._connection, self.player, self._who.userhost, self._day
        )

    def _note_handout(self) -> None:
        if not self._who.account:
            homes.note_handout(self._connection, self.player, self._who.userhost, self._day)

    def _way_to_more(self, min_bet: int) -> Text:
        has_daily, has_bailout = not self._against_daily(), not self._against_bailout(min_bet)
        if has_daily and has_bailout:
            return _("{prefix}daily and {prefix}bailout bring more.")
        if has_daily:
            return _("{prefix}daily brings more once a day.")
        if has_bailout:
            return _("{prefix}bailout brings more.")
        return _("Without an amount, every game is free.")

    def _against_daily(self) -> Text:
        policy = self._services.policy
        if not policy.daily_chips:
            return _("This casino hands out no daily chips.")
        if self.wallet.last_daily >= self._day:
            zone = policy.calendar.timezone
            return _("You have had today's chips. More come at midnight ({zone}).", zone=zone)
        return "" if self._has_handout() else no_more_handouts(self._who)

    def _bailout_target(self, min_bet: int) -> int:
        """Chips are good in every channel, so no channel's operator decides how many are made."""
        bots_own = TableSettings.of(self._services.preferences.defaults).min_bet
        return BAILOUT_BETS * min(min_bet, bots_own)

    def _against_bailout(self, min_bet: int) -> Text:
        wallet, target = self.wallet, self._bailout_target(min_bet)
        if wallet.balance >= min_bet:
            # TRANSLATORS: A bailout is a few free chips for someone who is broke.
            return ngettext(
                "A bailout is for a wallet below the smallest bet, {least}, and you have {n} chip.",
                "A bailout is for a wallet below the smallest bet, {least}, and you have {n} "
                "chips.",
                wallet.balance,
                least=min_bet,
            )
        if wallet.balance >= target:
            return ngettext(
                "A bailout lifts a wallet to {target} and no higher, and you have {n} chip.",
                "A bailout lifts a wallet to {target} and no higher, and you have {n} chips.",
                wallet.balance,
                target=target,
            )
        if at_stake := self._bank.at_stake(self.player):
            return ngettext(
                "You still have {n} chip at stake. Ask again when that is settled.",
                "You still have {n} chips at stake. Ask again when those are settled.",
                at_stake,
            )
        if (wait := wallet.last_bailout + BAILOUT_SECONDS - self._now) > 0:
            due = duration(ceil(wait))
            return _("You get one bailout in four hours. Your next is due in {time}.", time=due)
        return "" if self._has_handout() else no_more_handouts(self._who)


def no_more_handouts(who: Identity) -> Text:
    if is_bridged(who):
        return _("Your bridge has had all its free chips for today. Come back tomorrow.")
    return _(
        "Three other nicks at your address have had free chips today. Log in, or come back "
        "tomorrow."
    )


def not_at_home(who: Identity, effect: Text) -> Text:
    if is_bridged(who):
        whose = _("This wallet belongs to another relay, or to this name in other capitals.")
        return sentences(whose, effect)
    whose = _("This wallet belongs to another address.")
    return sentences(whose, effect, _("Logging in to an account ends that."))


def _only_winnings(chips: int) -> Text:
    return ngettext(
        "You can give only your winnings, what you hold beyond all you were granted: {n} chip.",
        "You can give only your winnings, what you hold beyond all you were granted: {n} chips.",
        chips,
    )
