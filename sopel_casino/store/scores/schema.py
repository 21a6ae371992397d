"""The scores' tables. Channels are stored under `names.widest_fold`, and times as Unix time."""

from typing import Any

import msgspec
import sqlalchemy as sa

from sopel_casino.store.schema import NAME, table


class Counts(sa.types.TypeDecorator):  # type: ignore[type-arg]
    """A game's own columns, as a JSON object; NULL if it has counted none."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: dict[str, int] | None, dialect: Any) -> str | None:
        return msgspec.json.encode(value).decode() if value else None

    def process_result_value(self, value: str | None, dialect: Any) -> dict[str, int] | None:
        return msgspec.json.decode(value, type=dict[str, int]) if value else None


games = table(
    "games",
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("table_id", sa.String(32), nullable=False, unique=True),
    sa.Column("channel", NAME, nullable=False),
    sa.Column("game", sa.String(32), nullable=False),
    sa.Column("variant", sa.String(32), nullable=False),
    sa.Column("ended_at", sa.BigInteger, nullable=False),
    sa.Column("seconds", sa.Integer, nullable=False),
    sa.Column("cards_played", sa.Integer, nullable=False),
    sa.Column("void", sa.Boolean, nullable=False, server_default=sa.false()),
    # For a later hand of a match or a tournament: the id of the first.
    sa.Column("part_of", sa.Integer),
    # A JSON object of net chips by player id.
    sa.Column("gains", sa.Text),
    sa.Index("casino_games_by_board", "channel", "game", "id"),
    sa.Index("casino_games_by_series", "part_of"),
    sa.Index("casino_games_by_variant", "channel", "variant", "id"),
)

seats = table(
    "seats",
    sa.Column("game_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("player_id", sa.Integer),
    sa.Column("verdict", sa.String(16), nullable=False),
    sa.Column("points", sa.Integer, nullable=False),
    sa.Column("card_points", sa.Integer, nullable=False),
    sa.Column("caught", sa.Integer, nullable=False),
    sa.Column("cards_played", sa.Integer, nullable=False),
    sa.Column("hands", sa.Integer, nullable=False),
    sa.Column("hands_won", sa.Integer, nullable=False),
    sa.Column("hands_pushed", sa.Integer, nullable=False),
    sa.Column("busts", sa.Integer, nullable=False),
    sa.Column("naturals", sa.Integer, nullable=False),
    sa.Column("showing", NAME, nullable=False),
    sa.Column("strength", sa.BigInteger, nullable=False),
    sa.Column("counts", Counts),
    sa.Index("casino_seats_by_player", "player_id", "game_id"),
)

# One for each channel, game and calendar. It has counted the games up to the id `through`.
summaries = table(
    "summaries",
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("channel", NAME, nullable=False),
    sa.Column("game", sa.String(32), nullable=False),
    sa.Column("timezone", sa.String(64), nullable=False),
    sa.Column("period_days", sa.Integer, nullable=False),
    sa.Column("through", sa.Integer, nullable=False),
    sa.Column("greeted_at", sa.BigInteger, nullable=False),
    sa.Index(
        "casino_summaries_by_board", "channel", "game", "timezone", "period_days", unique=True
    ),
)

totals = table(
    "totals",
    sa.Column("summary_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("span", sa.String(16), primary_key=True),
    sa.Column("player_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("plays", sa.Integer, nullable=False),
    sa.Column("wins", sa.Integer, nullable=False),
    sa.Column("losses", sa.Integer, nullable=False),
    sa.Column("points", sa.BigInteger, nullable=False),
    sa.Column("challenge", sa.BigInteger, nullable=False),
    sa.Column("best_game", sa.Integer, nullable=False),
    sa.Column("twenty_ones", sa.Integer, nullable=False),
    sa.Column("run", sa.Integer, nullable=False),
    sa.Column("streak", sa.Integer, nullable=False),
    sa.Column("hands", sa.Integer, nullable=False),
    sa.Column("hands_won", sa.Integer, nullable=False),
    sa.Column("hands_pushed", sa.Integer, nullable=False),
    sa.Column("busts", sa.Integer, nullable=False),
    sa.Column("naturals", sa.Integer, nullable=False),
    sa.Column("best_period", sa.BigInteger, nullable=False),
    sa.Column("best_period_challenge", sa.BigInteger, nullable=False),
    sa.Column("counts", Counts),
    sa.Column("barred_points", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("barred_wins", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("marks", sa.Text),  # see `totals.OWN_MARKS`
    sa.Index("casino_totals_by_player", "summary_id", "player_id", "span"),
)

records = table(
    "records",
    sa.Column("summary_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("span", sa.String(16), primary_key=True),
    sa.Column("feat", sa.String(16), primary_key=True),
    sa.Column("value", sa.BigInteger, nullable=False),
    sa.Column("player_id", sa.Integer, nullable=False),
    sa.Column("game_id", sa.Integer, nullable=False),
    sa.Column("at", sa.BigInteger, nullable=False),
    sa.Column("detail", NAME, nullable=False),
)

# One for each sheet of an import, a `FiledSheet`. Its rows count only while it is `live`.
imports = table(
    "imports",
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("channel", NAME, nullable=False),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("month", sa.Integer),
    sa.Column("digest", sa.String(64), nullable=False),
    sa.Column("source", NAME, nullable=False),
    sa.Column("imported_at", sa.BigInteger, nullable=False),
    sa.Column("live", sa.Boolean, nullable=False),
    sa.Column("number", sa.Integer),
    sa.Column("stated_month", sa.Integer),
    sa.Column("month_is_given", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("mode", sa.String(16)),
)

imported_totals = table(
    "imported_totals",
    sa.Column("import_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("name", NAME, primary_key=True),
    sa.Column("player_id", sa.Integer, nullable=False, index=True),
    sa.Column("plays", sa.BigInteger, nullable=False),
    sa.Column("wins", sa.BigInteger, nullable=False),
    sa.Column("losses", sa.BigInteger, nullable=False),
    sa.Column("points", sa.BigInteger, nullable=False),
    sa.Column("twenty_ones", sa.BigInteger, nullable=False),
    sa.Column("caught", sa.BigInteger, nullable=False, server_default="0"),
)

imported_records = table(
    "imported_records",
    sa.Column("import_id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("feat", sa.String(16), primary_key=True),
    sa.Column("of_month", sa.Boolean, primary_key=True, autoincrement=False),
    sa.Column("player_id", sa.Integer, nullable=False),
    sa.Column("value", sa.BigInteger, nullable=False),
)


# Some of the games' own counts have a column each, named by their key. All others share
# the JSON in `counts`. Neither a game nor a reply can tell which is which.
SEAT_COUNTS = (
    *("card_points", "caught", "cards_played"),
    *("hands", "hands_won", "hands_pushed", "busts", "naturals"),
)
TOTAL_COUNTS = (
    *("challenge", "best_game", "twenty_ones", "best_period", "best_period_challenge"),
    *("hands_won", "hands_pushed", "busts", "naturals"),
)
