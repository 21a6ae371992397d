"""Blackjack, against the dealer or as a duel between players."""
