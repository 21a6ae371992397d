"""A table as data."""
