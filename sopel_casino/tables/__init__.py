"""One table per channel: lobby, seats, clocks, permissions, and what each command means."""
