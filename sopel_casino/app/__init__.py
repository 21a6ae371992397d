"""The one worker's job: route a request, commit its change, publish it, and recover from failure.

Start at `casino.py`. docs/architecture.md follows a move through these files.
"""
