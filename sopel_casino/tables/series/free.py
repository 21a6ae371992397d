"""A free table: its stacks touch no wallet, and whoever runs out takes a fresh one."""

from collections.abc import Sequence

from sopel_casino.core.people import Person
from sopel_casino.core.phrases import Refusal, Text, _
from sopel_casino.games.stacks import Stack
from sopel_casino.tables import stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.series.stacked import SHORT_WAIT, StackedSeries, game_of


class FreeTable(StackedSeries):
    is_drop_in = True

    def open(self, change: Change, person: Person, amount: str) -> int:
        game = game_of(change.table)
        if amount:
            raise Refusal(
                _(
                    "Nothing started: a free table takes no chips. {prefix}{command} 500 opens one "
                    "for chips.",
                    command=game.name,
                )
            )
        if game.free_stack < game.buy_ins(change.table.settings)[0]:
            raise Refusal(
                _(
                    "Nothing started: those blinds are too high for a stack of {n}. Try "
                    "{prefix}{command} 25/50, or less.",
                    n=game.free_stack,
                    command=game.name,
                )
            )
        return 0

    def stake_for(self, change: Change, person: Person, amount: str, placed: int = 0) -> int:
        return stakes.ante(change, person, amount, placed)

    def take_in(self, change: Change, gone: Sequence[Stack]) -> list[Text]:
        table, fresh = change.table, game_of(change.table).free_stack
        broke = [table.seat_for(player.key) for player in self.session.players if not player.chips]
        for seat in broke:
            self.session = self.session.rebuy(seat.key, fresh)
        # TRANSLATORS: A new stack of {n} chips, at a free table.
        return [_("{nick} takes a fresh {n}.", nick=seat.nick, n=fresh) for seat in broke]

    def pay_out(self, change: Change) -> list[Text]:
        return []

    def waiting_for_players(self) -> Text:
        return _(
            "Too few to deal. I wait {time} for {prefix}back or {prefix}join.",
            time=SHORT_WAIT,
        )
