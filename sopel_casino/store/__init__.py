"""The `casino_*` tables in the bot's database."""
