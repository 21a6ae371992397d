"""What the casino and a chat network exchange: people, commands, lines and their receipts."""
