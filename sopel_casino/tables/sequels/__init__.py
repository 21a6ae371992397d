"""What follows a hand: another on request, or the next of a match."""
