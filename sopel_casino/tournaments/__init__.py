"""Tournaments: many tables, one result.

A tournament begins and ends at one ordinary table in its channel, which takes the entries, plays
the final and pays the prizes (`tables/series/tournament.py`). This package does what no one table
can:

    floor       the tournament's tables within one commit, and moving people between them
    rounds      drawing each round, where hands score by place
    balancing   keeping tables even and blinds level, where play is from stacks
    wishes      the words after `!tournament`
    times       when a scheduled one starts
    timetable   scheduled ones, from the first entry to the start
    standings   what `!tournament` tells
    commands    which of those a command means

`app/hosting.py` calls it, in each commit that changes a heat and on each tick.
"""
