"""Wallets: the commands that show, grant and give chips."""
