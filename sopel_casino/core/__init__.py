"""What every layer shares: people, commands, lines and their receipts, options and phrases."""
