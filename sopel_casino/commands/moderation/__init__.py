"""Keeping people from a channel's tables."""
