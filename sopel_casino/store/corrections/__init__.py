"""What an admin can take back: a game, and a player's name."""
