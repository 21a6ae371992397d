"""The card games, as pure functions: no Sopel, clock, database or global randomness."""
