"""Everything that a table says, apart from its game."""
