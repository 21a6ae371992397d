"""From a typed command to the code that serves it."""
