"""What the wallet commands say."""

from collections.abc import Sequence

from sopel_casino.core.phrases import Text, _, duration, joined, ngettext
from sopel_casino.core.text import quoted, unhighlighted

HOW_TO_GIVE = _("Type {prefix}give <nick> <amount> in a channel that you share.")
HOW_TO_GRANT = _("Type {prefix}casino grant <nick> <n>.")
SHARE_AS_CHAT = _("Nothing was given. To give a share of your chips, end the line with it.")
NOTHING_TO_GIVE = _("That comes to less than one chip.")
NO_DAILY = _("This casino hands out no daily chips.")
OWN_CHIPS = _("Those chips are yours already.")


def has(nick: str, chips: int) -> Text:
    return ngettext("{nick} has {n} chip.", "{nick} has {n} chips.", chips, nick=nick)


def has_only(nick: str, chips: int) -> Text:
    return ngettext("{nick} has only {n} chip.", "{nick} has only {n} chips.", chips, nick=nick)


def unknown(name: str) -> Text:
    return _("I know nobody called {name}.", name=quoted(name))


def not_here(name: str, channel: str) -> Text:
    return _(
        "I do not see a player called {name} in {channel}.", name=quoted(name), channel=channel
    )


def richest(rows: Sequence[tuple[str, int]]) -> Text:
    if not rows:
        return _("Nobody has used their chips yet. Try {prefix}blackjack 50.")
    amounts = [chips for _name, chips in rows]
    ranked = (
        _("{rank}. {name} {n}", rank=amounts.index(chips) + 1, name=unhighlighted(name), n=chips)
        for name, chips in rows
    )
    return _("Richest: {players}", players=joined(" · ", ranked))


def had_daily(timezone: str) -> Text:
    return _("You have had today's chips. More come at midnight ({zone}).", zone=timezone)


def collects(nick: str, chips: int, balance: int) -> Text:
    return ngettext(
        "{nick} collects {n} chip and has {balance}.",
        "{nick} collects {n} chips and has {balance}.",
        chips,
        nick=nick,
        balance=balance,
    )


def can_still_bet(chips: int, min_bet: int) -> Text:
    # TRANSLATORS: A bailout is a few free chips for someone who is broke.
    return ngettext(
        "A bailout is for a wallet below the smallest bet, {least}, and you have {n} chip.",
        "A bailout is for a wallet below the smallest bet, {least}, and you have {n} chips.",
        chips,
        least=min_bet,
    )


def above_bailout(chips: int, target: int) -> Text:
    return ngettext(
        "A bailout lifts a wallet to {target} and no higher, and you have {n} chip.",
        "A bailout lifts a wallet to {target} and no higher, and you have {n} chips.",
        chips,
        target=target,
    )


def still_at_stake(chips: int) -> Text:
    return ngettext(
        "You still have {n} chip at stake. Ask again when that is settled.",
        "You still have {n} chips at stake. Ask again when those are settled.",
        chips,
    )


def had_bailout(seconds: int) -> Text:
    return _(
        "You get one bailout in four hours. Your next is due in {time}.", time=duration(seconds)
    )


def bailed_out(nick: str, chips: int) -> Text:
    return ngettext(
        "{nick} is bailed out and has {n} chip.",
        "{nick} is bailed out and has {n} chips.",
        chips,
        nick=nick,
    )


def only_winnings(chips: int) -> Text:
    return ngettext(
        "You can give only your winnings, what you hold beyond all you were granted: {n} chip.",
        "You can give only your winnings, what you hold beyond all you were granted: {n} chips.",
        chips,
    )


def gives(nick: str, other: str, chips: int) -> Text:
    return ngettext(
        "{nick} gives {other} {n} chip.",
        "{nick} gives {other} {n} chips.",
        chips,
        nick=nick,
        other=other,
    )


def bad_grant(typed: str) -> Text:
    return _(
        "{word} is not an amount. Use a whole number up to a billion, like 500, or -500 to take "
        "chips back.",
        word=quoted(typed),
    )


def granted(nick: str, amount: int, balance: int) -> Text:
    # TRANSLATORS: {sign}{amount} is "+500" or "-500".
    return ngettext(
        "{nick} is granted {sign}{amount} and has {n} chip.",
        "{nick} is granted {sign}{amount} and has {n} chips.",
        balance,
        nick=nick,
        sign="-" if amount < 0 else "+",
        amount=abs(amount),
    )
