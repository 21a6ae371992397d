"""The line of `!stats`: one player at every game, and their chips."""

from collections.abc import Mapping

from sopel_casino.core.phrases import Text, _, joined, ngettext, sections
from sopel_casino.games.catalog import GAMES
from sopel_casino.games.scores import WINS, Scores
from sopel_casino.scoreboard.wording import SEPARATOR, nick
from sopel_casino.store.bank import Bank
from sopel_casino.store.players import Player
from sopel_casino.store.scores.totals import Totals


def line(name: str, totals: Mapping[str, Totals], chips: Text) -> Text:
    """`totals` are by game."""
    played = (_game(GAMES[game].scores, has) for game, has in totals.items() if has.plays)
    if games := joined(SEPARATOR, played):
        return sections(_("{name}, all time here: {games}", name=nick(name), games=games), chips)
    return sections(_("No games for {name} here yet.", name=nick(name)), chips)


def chips(bank: Bank, player: Player | None) -> Text:
    wallet, at_stake = (
        (bank.wallet(player.id), bank.at_stake(player.id)) if player else (bank.unopened, 0)
    )
    won = wallet.won_at_tables(at_stake)
    items = (
        ngettext("{n} chip", "{n} chips", wallet.balance),
        _("{n} more at stake", n=at_stake) if at_stake else "",
        _("net won at all tables: {sign}{n}", sign="+" if won > 0 else "", n=won),
    )
    return joined(SEPARATOR, items)


def _game(scores: Scores, totals: Totals) -> Text:
    amounts = {column.key: column.amount for column in scores.columns}
    plays = amounts.get("plays", lambda n: ngettext("{n} game", "{n} games", n))
    # TRANSLATORS: "UNO 3 wins in 10 games".
    return _(
        "{game} {wins} in {plays}",
        game=scores.heading,
        wins=WINS.amount(totals.wins),
        plays=plays(totals.plays),
    )
