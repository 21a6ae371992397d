"""The commands that are not about a table: chips, settings, moderation and players."""
