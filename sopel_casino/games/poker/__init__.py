"""Five-card draw poker, face up, with jokers."""
