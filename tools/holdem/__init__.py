"""The programs that work out the hold'em opponent's data files."""
