"""`sopel-casino import`: other bots' scores.

`batch` finds the files, and `reading` turns each into `sheets` by way of its format: `columns`,
`marky_config`, `cbot` or UnoBot's JSON. `planning` decides what they add to the channel's earlier
imports, `importer` reports that, and `storing` writes it.
"""
