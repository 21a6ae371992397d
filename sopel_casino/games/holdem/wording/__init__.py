"""Hold'em in words."""
