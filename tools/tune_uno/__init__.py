"""Tunes the UNO expert's weights by playing: `python -m tools.tune_uno --help`."""
