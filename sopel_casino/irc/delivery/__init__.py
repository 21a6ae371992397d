"""Getting each line to its readers. Only `outbox` has a thread, and none of it knows the bot."""
