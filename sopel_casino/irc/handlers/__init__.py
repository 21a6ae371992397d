"""Sopel's handlers. Each docstring is the text of `help <command>`."""
