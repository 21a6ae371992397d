"""What stands around a live bot: services, a bouncer, a tap, stock clients, scripted servers."""
