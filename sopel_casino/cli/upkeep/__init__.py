"""The subcommands that look after a bot's database."""
