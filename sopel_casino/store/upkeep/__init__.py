"""Work on the whole database, from the command line: dumps, restores and renamed channels."""
