"""Players: their records and their own choices."""
