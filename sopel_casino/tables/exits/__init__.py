"""Ways out of a game. None is worth more to a player than playing on."""
