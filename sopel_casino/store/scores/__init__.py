"""Every finished game, and the leaderboards and records that follow from them.

The `history` and what was imported are the facts. `summaries` keeps running `totals` of the
history under each `calendar` in use, and can always make them again: `recount` does so after a
correction. `boards` and `records` read both, and `rivals` the history.
"""
