"""The rules that every table follows, whatever its game: seats, stakes, clocks and presence."""
