"""Alembic migrations. A released revision is never edited; a change is a new one."""
