"""The rules that every table follows, whatever its game: seats, stakes, clocks and presence.

A `Table` is data. Each rule is a function of a `Change`, which holds a copy of it. A table's life
runs through `opening`, `lobby`, `play`, `ending` and `resting`, and its `series` says what follows
each hand. `commands` leads from what people type to those rules, and `deadlines` from the clock.
"""
