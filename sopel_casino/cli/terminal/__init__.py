"""A chat channel in the terminal, for `sopel-casino play`."""
